//! Testing anyone's solution to either assignment.

pub mod case;
mod cause;
mod compare;
pub mod expected;
mod pattern;
pub mod program;
pub mod report;
pub mod runner;
pub mod suite;
