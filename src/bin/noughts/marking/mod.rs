//! Testing anyone's solution to either assignment.

pub mod case;
mod cause;
mod compare;
pub mod expected;
mod hangs;
mod pattern;
mod process;
pub mod program;
pub mod report;
pub mod runner;
pub mod suite;
