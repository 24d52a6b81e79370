//! Saved games: their SGF form, and where they are kept.

mod collection;
mod draft;
mod encoding;
mod file;
mod rule;
mod sgf;

pub use file::{Opened, SaveFile, latest, open};
