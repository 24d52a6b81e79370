//! Saved games: their SGF form, where they are kept, and their index.

mod archive;
mod collection;
mod draft;
mod encoding;
mod file;
mod index;
mod json;
mod listing;
mod rule;
mod sgf;

pub use archive::Archive;
pub use file::{Opened, SaveFile, from_text, open, to_text};
pub use index::{Wanted, result_name};
pub use json::{GameJson, StandingsJson};
pub use listing::Listing;
