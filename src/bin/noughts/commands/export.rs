//! `noughts export`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use noughts::app::formats::moves;

use super::source::SourceArgs;
use crate::archive;

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// A record's file, or moves like h8i9 [default: your latest game]
    #[arg(value_name = "FILE_OR_MOVES")]
    words: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Sgf)]
    format: Format,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Sgf,
    /// A move string; with --origin bottom, as gomocalc reads it
    Moves,
}

pub fn export(args: &ExportArgs) -> Result<()> {
    let record = args.source.load_aloud(&args.words)?;
    let text = match args.format {
        Format::Sgf => archive::to_text(&record),
        Format::Moves => moves::write(&record.game, args.source.origin.get())? + "\n",
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
