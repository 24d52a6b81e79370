//! Makes the timed search's weights from games that it plays against itself.

mod games;
mod generate;
mod openings;
mod pairs;
mod workers;

pub use generate::Generation;
pub use pairs::train;
