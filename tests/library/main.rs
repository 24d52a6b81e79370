//! The library, through its public interface.

mod assignments;
mod clubs;
mod coach;
mod computer;
mod dialogue_input;
mod engine;
#[cfg(feature = "app")]
mod formats;
mod minimax;
mod rules;
mod search;
mod solver;
mod support;
mod tactics;
