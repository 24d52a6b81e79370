//! The `noughts` command.

mod chart;
mod commands;
mod exit;
mod gomocup;
mod json;
mod marking;
mod records;
mod session;
mod text;
mod tui;
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run(commands::parse()).unwrap_or_else(|error| exit::report(&error))
}
