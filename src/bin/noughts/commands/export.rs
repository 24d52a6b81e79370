//! `noughts export`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use noughts::app::formats::{Imprint, moves, sgf};

use super::source::SourceArgs;
use crate::archive::Opened;
use crate::exit::warn;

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
    let Opened { record, mut unread, date, .. } = args.source.load_aloud(&args.words)?;
    let text = match args.format {
        Format::Sgf => sgf::write(&record, date.map_or(Imprint::UNDATED, Imprint::on)),
        Format::Moves => {
            unread.extend(moves::lost(&record));
            unread.extend(date.map(|_| "the date".to_owned()));
            moves::write(&record.game, args.source.origin.get())? + "\n"
        }
    };
    if !unread.is_empty() {
        warn(&format!("this leaves out {}", unread.join(", ")));
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}
