//! Saved games: their SGF form, where they are kept, and their index.

mod archive;
mod draft;
mod file;
mod formats;
mod index;
mod json;
mod listing;

pub use archive::Archive;
pub use file::{Opened, SaveFile, from_text, open, to_text};
pub use index::{Wanted, result_name};
pub use json::{GameJson, StandingsJson};
pub use listing::Listing;
