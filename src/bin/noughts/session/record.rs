//! A game and its players: all that is saved of it.

use noughts::{Board, Game, Mark};

use super::by_mark::ByMark;
use super::seat::Seat;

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
    pub players: ByMark<Player>,
}

impl Record {
    pub fn new(board: Board, players: ByMark<Player>) -> Self {
        Self { game: Game::new(board, Mark::X), players }
    }

    pub const fn is_finished(&self) -> bool {
        self.game.position().outcome().is_some()
    }

    pub fn is_unfinished(&self) -> bool {
        !self.game.moves().is_empty() && !self.is_finished()
    }
}
