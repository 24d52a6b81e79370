//! The four levels.

mod computer;
pub(super) mod expert;
mod lower_levels;

pub use computer::{Computer, Level, ParseLevelError};
