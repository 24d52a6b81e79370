//! The real binary, as its users run it.

mod check;
mod dialogues;
mod engine;
mod gomocup;
mod history;
mod records;
mod review;
mod support;
#[cfg(unix)]
mod terminal;
