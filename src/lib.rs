//! Tic-tac-toe, and k in a row on any board from 3x3 to 26x26.
//!
//! ```
//! use noughts::{Board, Game, Mark, Outcome};
//!
//! let mut game = Game::from_moves(Board::new(4, 4, 3)?, "b2 a1 c2 a2")?;
//! game.play("d2".parse()?)?;
//! assert_eq!(game.position().outcome(), Some(Outcome::Win(Mark::X)));
//!
//! game.undo();
//! assert_eq!(game.position().outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Board`], [`Position`] and [`Game`] are the rules.
//! - [`engine`] solves positions and plays.
//! - [`TicTacToe`] and [`dialogue`] are the two programming assignments.

/// For the binary, and no part of the library's promise.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
pub mod dialogue;
mod encoding;
pub mod engine;
mod rules;
mod tictactoe;

pub use rules::{
    Board, BoardError, Cell, Foul, Game, Line, Mark, MoveError, MoveListError, Outcome,
    ParseCellError, ParseRuleError, Position, PositionError, Rule,
};
pub use tictactoe::{Status, TicTacToe};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
