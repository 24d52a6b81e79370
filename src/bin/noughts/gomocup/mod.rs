//! Piskvork's Gomocup protocol, apart from its streams.

mod brain;
mod clock;

pub use brain::Brain;
