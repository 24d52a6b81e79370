//! Saved games: their SGF form, where they are kept, and their index.

mod archive;
mod draft;
mod file;
mod formats;
mod index;
mod json;
mod listing;
mod settings;

pub use archive::Archive;
pub use file::{Opened, SaveFile, from_bytes, open, to_text};
pub use formats::{Choice, moves};
pub use index::{Wanted, result_name};
pub use json::{GameJson, StandingsJson};
pub use listing::Listing;
pub use settings::Settings;
