//! A match, and every sentence about it.

mod seat;
pub mod sentences;

pub use seat::Seat;
