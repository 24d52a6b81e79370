//! Saved games: their SGF form, and where they are kept.

mod collection;
mod encoding;
mod sgf;
mod store;

pub use store::{SaveFile, latest, open};
