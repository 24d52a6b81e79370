//! Testing anyone's solution to either assignment.

pub mod case;
mod compare;
pub mod diagnosis;
pub mod expected;
mod follow;
mod hangs;
mod pattern;
mod process;
pub mod program;
pub mod report;
pub mod runner;
pub mod suite;
mod verdict;
