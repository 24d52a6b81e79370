//! The two assignments' console games, exact to the byte, over any reader and writer.
//!
//! ```
//! use noughts::dialogue::{GameState, Named};
//!
//! let input = "Ada\nBo\n0 0\n1 0\n0 1\n1 1\n0 2\n";
//! let mut output = Vec::new();
//! let mut game = Named::new();
//! game.run(input.as_bytes(), &mut output)?;
//!
//! assert_eq!(game.game_state(), GameState::OWon);
//! assert!(output.ends_with(b"Game over. Ada won!\n"));
//! # Ok::<(), noughts::dialogue::Error>(())
//! ```
//!
//! Input is UTF-8, UTF-16 with a byte-order mark, or an older encoding such as Windows-1252, with
//! any line ends. It is read in blocks, so a dialogue may take more from its reader than it uses.
//! Output is UTF-8, and is flushed before every read.

mod console;
mod error;
mod lines;
mod named;
mod numbered;
mod options;

/// For the binary, and no part of the library's promise.
#[doc(hidden)]
pub use console::printable;
pub use error::Error;
pub use named::{GameState, Named};
pub use numbered::Numbered;
pub use options::Options;
