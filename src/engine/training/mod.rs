//! Makes the timed search's weights from games that it plays against itself.

mod pairs;

pub use pairs::train;
