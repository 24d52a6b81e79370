//! `noughts review`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anstyle::Style;
use anyhow::{Context, Result};
use clap::Args;
use noughts::Mark;
use noughts::engine::{self, ReviewedMove, Value};
use serde_json::json;

use super::options::{LimitArgs, REVIEW_TIME, parse_count};
use super::progress::watch;
use crate::records;
use crate::session::Record;
use crate::session::sentences::{advice, mistake, outcome, review_summary};
use crate::text::{BAD, BOLD, DIM, json_text};

#[derive(Debug, Args)]
pub struct ReviewArgs {
    /// An SGF file [default: your latest game]
    file: Option<PathBuf>,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value = "1", requires = "file", value_parser = parse_count)]
    game: NonZeroUsize,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn review(args: &ReviewArgs) -> Result<()> {
    let (record, _) = match &args.file {
        Some(path) => records::open(path, args.game)?,
        None => records::latest(|record| !record.game.moves().is_empty())
            .context("there is no saved game yet: play one, or name a file")?,
    };
    let review =
        watch(args.limits.limits(REVIEW_TIME), |limits| engine::review(&record.game, limits))?;
    let out = &mut anstream::stdout().lock();
    if args.json {
        writeln!(out, "{}", json_text(&to_json(&record, review.moves())))?;
    } else {
        print(out, &record, review.moves())?;
    }
    Ok(())
}

fn to_json(record: &Record, moves: &[ReviewedMove]) -> serde_json::Value {
    let entry = |reviewed: &ReviewedMove| {
        json!({
            "cell": reviewed.cell().to_string(),
            "player": reviewed.player().to_string(),
            "before": reviewed.before().to_string(),
            "after": reviewed.after().to_string(),
            "reason": reviewed.reason().to_string(),
            "better": reviewed.better().map(|better| better.cell().to_string()),
        })
    };
    let board = record.game.position().board();
    json!({
        "board": format!("{}x{}", board.width(), board.height()),
        "win": board.win(),
        "names": {"X": record.players.x.name, "O": record.players.o.name},
        "moves": moves.iter().map(entry).collect::<Vec<_>>(),
    })
}

fn print(out: &mut impl Write, record: &Record, moves: &[ReviewedMove]) -> io::Result<()> {
    let position = record.game.position();
    let [x, o] = [Mark::X, Mark::O].map(|mark| record.players[mark].title());
    let result = position.outcome().map_or("not played to the end".to_owned(), outcome);
    writeln!(out, "{BOLD}X: {x}, O: {o}{BOLD:#}\n{}: {result}.\n", position.board())?;
    writeln!(out, "{DIM}Move       Before   After   (for the player who moved){DIM:#}")?;
    for (number, reviewed) in (1..).zip(moves) {
        let (player, cell) = (reviewed.player(), reviewed.cell());
        let mut line =
            format!("{number:3} {player} {cell:4} {:8} {:7}", reviewed.before(), reviewed.after());
        if reviewed.reason() != engine::Reason::Unproved {
            line = format!("{line} {}", reviewed.reason());
        }
        let dim = if reviewed.after() == Value::Unknown { DIM } else { Style::new() };
        writeln!(out, "{dim}{}{dim:#}", line.trim_end())?;
        if reviewed.is_mistake() {
            let better = reviewed.better().map(|better| format!(" Better: {}", advice(better)));
            writeln!(
                out,
                "      {BAD}This {}.{BAD:#}{}",
                mistake(reviewed),
                better.unwrap_or_default()
            )?;
        }
    }
    writeln!(out, "\n{}", review_summary(moves))
}
