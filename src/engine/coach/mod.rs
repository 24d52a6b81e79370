//! Analysis, hints and reviews, with the reason for each move.

mod analysis;
mod explainer;
mod five;
mod hint;
mod outlook;
mod rated;
mod reason;
mod review;
mod reviewer;

pub use analysis::{Analysis, analyze};
pub use hint::hint;
pub use outlook::Outlook;
pub use rated::RatedMove;
pub use reason::{Reason, Threat};
pub use review::{Fault, Review, ReviewedMove};
pub use reviewer::review;
