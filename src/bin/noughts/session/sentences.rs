//! How results and values are put to people, in every command alike.

use noughts::engine::{RatedMove, Reason, ReviewedMove, Value};
use noughts::{Cell, Mark, Outcome};

use super::by_mark::ByMark;
use super::notation::Notation;
use super::record::Record;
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

pub const VALUE_KEY: &str = "W3 wins in 3 moves, L loses, D draws, ? unproved";

pub fn value_code(value: Value) -> String {
    let letter = match value {
        Value::Win { .. } => 'W',
        Value::Draw => 'D',
        Value::Loss { .. } => 'L',
        Value::Unknown => '?',
    };
    winners_moves(value).map_or(letter.into(), |moves| format!("{letter}{moves}"))
}

/// The one way in which people are told the length of a win.
fn winners_moves(value: Value) -> Option<usize> {
    value.plies().map(|plies| plies.div_ceil(2))
}

/// What players and cells are called.
#[derive(Clone, Debug, Default)]
pub struct Voice {
    names: ByMark<Option<String>>,
    pub notation: Notation,
}

impl Voice {
    pub fn new(record: &Record, notation: Notation) -> Self {
        let name = |mark: Mark| {
            let [own, other] = [mark, mark.opponent()].map(|mark| &record.players[mark].name);
            (!own.is_empty() && own != other).then(|| own.clone())
        };
        Self { names: ByMark::from_fn(name), notation }
    }

    /// The player's name, or else their mark.
    pub fn who(&self, mark: Mark) -> String {
        self.names[mark].clone().unwrap_or_else(|| mark.to_string())
    }

    pub fn cell(&self, cell: Cell) -> String {
        self.notation.cell(cell)
    }

    pub fn reason(&self, reason: Reason) -> String {
        reason.worded(|cell| self.cell(cell), |line| self.notation.line(line))
    }

    pub fn outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(winner) => format!("{} wins", self.who(winner)),
            Outcome::Draw => "it is a draw".to_owned(),
        }
    }

    /// Like "Mia wins!"
    pub fn announcement(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(winner) if self.names[winner].is_some() => self.outcome(outcome) + "!",
            Outcome::Win(_) => self.outcome(outcome),
            Outcome::Draw => "It is a draw".to_owned(),
        }
    }

    /// What best play gives `player`, as a clause.
    pub fn prospect(&self, player: Mark, value: Value) -> String {
        let winner = self.who(match value {
            Value::Win { .. } => player,
            Value::Loss { .. } => player.opponent(),
            Value::Draw => return "a draw with best play".to_owned(),
            Value::Unknown => {
                return "the result is unknown, as nothing was proved in time".to_owned();
            }
        });
        match winners_moves(value) {
            Some(moves) => format!("{winner} wins in {}", plural(moves, "move")),
            None => format!("{winner} wins with best play"),
        }
    }

    /// Like "b2 stops a fork."
    pub fn advice(&self, rated: RatedMove) -> String {
        format!("{} {}.", self.cell(rated.cell()), self.reason(rated.reason()))
    }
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
