//! The `noughts` command.

mod archive;
mod chart;
mod commands;
mod exit;
mod json;
mod marking;
mod server;
mod style;
mod toml_file;
mod tui;
mod user_folders;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run(commands::parse()).unwrap_or_else(|error| exit::report(&error))
}
