//! Analysis, hints and reviews, with the reason for each move.

mod analysis;
mod hint;
mod reason;
mod review;

pub use analysis::{Analysis, RatedMove, analyze};
pub use hint::hint;
pub use reason::Reason;
pub use review::{Review, ReviewedMove, review};
