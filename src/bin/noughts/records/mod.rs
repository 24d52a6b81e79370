//! Saved games: what one holds, its SGF form, and where it is kept.

mod collection;
mod sgf;
mod store;

use noughts::{Game, Mark};

use crate::session::Seat;
pub use store::{SaveFile, latest, open};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Free of control codes. It may be empty.
    pub name: String,
    pub seat: Seat,
}

impl Player {
    pub const fn unnamed(seat: Seat) -> Self {
        Self { name: String::new(), seat }
    }

    /// Like "Ada" or "Computer (hard)".
    pub fn title(&self) -> String {
        match (self.name.as_str(), self.seat) {
            ("", Seat::Human) => "Player".to_owned(),
            (name, Seat::Human) => name.to_owned(),
            ("", level) => format!("Computer ({level})"),
            (name, level) => format!("{name} ({level})"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// X, then O.
    pub players: [Player; 2],
}

impl Record {
    pub const fn player(&self, mark: Mark) -> &Player {
        &self.players[mark as usize]
    }

    pub const fn is_finished(&self) -> bool {
        self.game.position().outcome().is_some()
    }

    pub fn is_unfinished(&self) -> bool {
        !self.game.moves().is_empty() && !self.is_finished()
    }
}
