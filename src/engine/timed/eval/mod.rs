//! The learned evaluation: how good a position looks, and how likely a move is to be best. No proof
//! rests on it.

pub mod features;
mod pairs;

pub use pairs::{Evaluator, promise};
