//! `noughts train`, a developer's tool.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;

use anyhow::{Error, Result};
use clap::{Args, Subcommand};
use noughts::engine::training::Generation;

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct TrainArgs {
    #[command(subcommand)]
    step: Option<Step>,
    /// With no command: how many games to learn the pair weights from
    #[arg(long, value_name = "N", default_value = "24000")]
    games: NonZeroU64,
}

#[derive(Debug, Subcommand)]
enum Step {
    /// Play games of five in a row, and print a line for each
    Generate {
        /// How many games to play
        #[arg(long, value_name = "N")]
        games: u64,
        /// How many positions to search for each move
        #[arg(long, value_name = "N", default_value_t = 2000)]
        nodes: u64,
        /// Picks the games
        #[arg(long, value_name = "N")]
        seed: u64,
    },
}

pub fn train(args: &TrainArgs) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match args.step {
        Some(Step::Generate { games, nodes, seed }) => {
            Generation { games, nodes, seed }.run(&mut out)?;
        }
        None => {
            let source = noughts::engine::train(args.games.get()).map_err(Error::from_boxed)?;
            out.write_all(source.as_bytes())?;
        }
    }
    Ok(out.flush()?)
}
