//! How results and values are put to people, in every command alike.

use noughts::engine::{RatedMove, ReviewedMove, Value};
use noughts::{Mark, Outcome};

use crate::text::plural;

/// How a sentence should look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Waiting,
    Advice,
    Good,
    Bad,
}

pub const VALUE_KEY: &str = "W5 wins in 5 turns, D draws, L loses, ? unproved";

pub fn value_code(value: Value) -> String {
    let letter = match value {
        Value::Win { .. } => 'W',
        Value::Draw => 'D',
        Value::Loss { .. } => 'L',
        Value::Unknown => '?',
    };
    value.plies().map_or(letter.into(), |plies| format!("{letter}{plies}"))
}

pub fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => format!("{winner} wins"),
        Outcome::Draw => "it is a draw".to_owned(),
    }
}

/// What best play gives `player`, as a clause.
pub fn prospect(player: Mark, value: Value) -> String {
    let winner = match value {
        Value::Win { .. } => player,
        Value::Loss { .. } => player.opponent(),
        Value::Draw => return "a draw with best play".to_owned(),
        Value::Unknown => return "the result is unknown, as nothing was proved in time".to_owned(),
    };
    match value.plies() {
        Some(plies) => format!("{winner} wins in {}", plural(plies.div_ceil(2), "move")),
        None => format!("{winner} wins with best play"),
    }
}

/// Like "b2 stops a fork."
pub fn advice(rated: RatedMove) -> String {
    format!("{} {}.", rated.cell(), rated.reason())
}

/// What a mistake did.
pub const fn mistake(reviewed: &ReviewedMove) -> &'static str {
    match reviewed.before() {
        Value::Win { .. } => "threw away the win",
        _ => "threw away the draw",
    }
}

pub fn review_summary(moves: &[ReviewedMove]) -> String {
    let mistakes = moves.iter().filter(|reviewed| reviewed.is_mistake()).count();
    // Nothing can be thrown away from a loss, or by a move that wins.
    let is_unproved = |reviewed: &&ReviewedMove| {
        let (before, after) = (reviewed.before(), reviewed.after());
        !before.is_loss() && !after.is_win() && [before, after].contains(&Value::Unknown)
    };
    let unproved = moves.iter().filter(is_unproved).count();
    let found = format!("{} found", plural(mistakes, "mistake"));
    match (mistakes, unproved, first_forced_win(moves)) {
        (0, 0, _) => "No move threw anything away.".to_owned(),
        (_, 0, _) => format!("{found}."),
        (0, _, Some((number, winner))) => {
            format!(
                "{winner} had a forced win by move {number}, with {} unproved.",
                plural(unproved, "move")
            )
        }
        _ => format!("{found}, and {} unproved.", plural(unproved, "move")),
    }
}

/// The number of the first move after which a player is proved to be winning, and who.
fn first_forced_win(moves: &[ReviewedMove]) -> Option<(usize, Mark)> {
    (1..).zip(moves).find_map(|(number, reviewed)| match reviewed.after() {
        Value::Win { .. } => Some((number, reviewed.player())),
        Value::Loss { .. } => Some((number, reviewed.player().opponent())),
        Value::Draw | Value::Unknown => None,
    })
}
