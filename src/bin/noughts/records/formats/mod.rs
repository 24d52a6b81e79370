//! The kinds of record that can be read.

mod collection;
mod encoding;
mod rule;
pub mod sgf;
