//! Saved games: their SGF form, where they are kept, and their index.

mod draft;
mod file;
mod folder;
mod formats;
mod index;
mod json;
mod listing;
mod settings;

pub use file::{Opened, SaveFile, from_bytes, open, to_text};
pub use folder::Archive;
pub use formats::{Choice, moves};
pub use index::{Wanted, result_name};
pub use json::{GameJson, StandingsJson};
pub use listing::Listing;
pub use settings::Settings;
