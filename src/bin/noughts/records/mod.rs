//! Saved games: their SGF form, and where they are kept.

mod collection;
mod draft;
mod encoding;
mod rule;
mod sgf;
mod store;

pub use store::{Opened, SaveFile, latest, open};
