//! The board that a player's choices stand for.

use crate::{Board, BoardError, Rule};

/// The boards that a screen offers: width, height and winning length. The first is the default.
pub const PRESETS: [(usize, usize, usize); 4] = [(3, 3, 3), (4, 4, 4), (6, 5, 4), (15, 15, 5)];

/// Without a size it is 3x3, or 15x15 under a club's rule.
pub fn chosen_board(
    size: Option<(usize, usize)>,
    win: Option<usize>,
    rule: Rule,
) -> Result<Board, BoardError> {
    let (width, height) = size.unwrap_or(if rule == Rule::Freestyle { (3, 3) } else { (15, 15) });
    let board = match win {
        Some(win) => Board::new(width, height, win),
        None => Board::with_size(width, height),
    };
    board?.with_rule(rule)
}
