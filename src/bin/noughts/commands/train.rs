//! `noughts train`, a developer's tool.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::{Error, Result};
use clap::Args;

#[derive(Debug, Args)]
pub struct TrainArgs {
    /// How many games to learn from
    #[arg(long, value_name = "N", default_value = "24000")]
    games: NonZeroU64,
}

pub fn train(args: &TrainArgs) -> Result<()> {
    let source = noughts::engine::train(args.games.get()).map_err(Error::from_boxed)?;
    Ok(io::stdout().write_all(source.as_bytes())?)
}
