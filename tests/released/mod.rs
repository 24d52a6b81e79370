//! What earlier releases promised. The listings beside this file may only grow.

mod commands;
mod json;
mod library;
mod saved_games;
