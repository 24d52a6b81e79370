//! What the timed search says of fixed positions with fixed work. A test shares this file.

use std::error::Error;
use std::fmt::Write;

use noughts::engine::{Engine, Limits};
use noughts::{Board, Game, Rule};

/// A side, a win, a rule and moves.
const POSITIONS: [(usize, usize, Rule, &str); 8] = [
    (15, 5, Rule::Freestyle, "c3 e4 g3"),
    (15, 5, Rule::Freestyle, "h8 h9 i9 g7 i7 i8 g10 j6 j8 k7"),
    (15, 5, Rule::Standard, "h8 i9 j10 i7 i8 g8 h7 h9 g6 f5 g9"),
    (15, 5, Rule::Renju, "h8 h9 h6 i10 i6 i9"),
    (15, 5, Rule::Renju, "h8 i9 j6 i7 i8 g8 j7"),
    (10, 5, Rule::Freestyle, "e5 f6 f4 d6"),
    (26, 5, Rule::Freestyle, "x3 w4 v3 w3"),
    (13, 6, Rule::Freestyle, "g7 h8 h6 f8 g8"),
];

/// A line for each position, with the move, its chance and the line that is expected.
pub fn signature(limits: &Limits) -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    for (side, win, rule, moves) in POSITIONS {
        let game = Game::from_moves(Board::new(side, side, win)?.with_rule(rule)?, moves)?;
        let outlook = Engine::new().advise(game.position(), limits);
        let line: Vec<String> = outlook.line().iter().map(ToString::to_string).collect();
        writeln!(text, "{side}x{side} {rule}: {:.4} {}", outlook.chance().get(), line.join(" "))?;
    }
    Ok(text)
}
