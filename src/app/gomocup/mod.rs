//! Piskvork's Gomocup protocol, apart from its streams and its stopwatch.

mod brain;
mod clock;

pub use brain::Brain;
