//! Testing and marking anyone's solution to either assignment.
//!
//! A command's output goes through `suite`, `runner`, `follow` and `diagnosis`. A Java submission goes
//! through those too, and `marker` adds `source` and `methods`, and weighs the findings in a `sheet`.

mod behaviour;
pub mod case;
pub mod class;
mod compare;
pub mod diagnosis;
pub mod digest;
pub mod expected;
mod finding;
mod follow;
mod hangs;
pub mod java;
pub mod marker;
mod methods;
mod pattern;
mod process;
pub mod program;
pub mod report;
pub mod rubric;
pub mod runner;
mod sheet;
mod source;
pub mod submission;
pub mod suite;
mod verdict;
