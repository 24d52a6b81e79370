//! The rules of k in a row, which every front end shares.

mod board;
mod cell;
mod game;
mod line;
mod mark;
mod position;
mod renju;
mod rule;

pub use board::{Board, BoardError};
pub use cell::{Cell, ParseCellError};
pub use game::{Game, MoveListError};
pub use line::Line;
pub use mark::{Mark, Outcome};
pub use position::{MoveError, Position, PositionError};
pub use rule::{Foul, ParseRuleError, Rule};
