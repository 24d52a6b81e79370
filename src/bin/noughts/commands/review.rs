//! `noughts review`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anstyle::Style;
use anyhow::{Context, Result};
use clap::Args;
use noughts::engine::{self, Reason, ReviewedMove, Value};
use noughts::{Cell, Mark};
use serde::Serialize;

use super::options::{LimitArgs, REVIEW_TIME, parse_count};
use super::progress::watch;
use crate::exit::warn;
use crate::json::{self, Text};
use crate::records::{self, Archive, Opened, Wanted};
use crate::session::sentences::{mistake, review_summary};
use crate::session::{ByMark, Notation, Record, Verdict, Voice};
use crate::text::{BAD, BOLD, DIM};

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
    let Opened { record, note, .. } = match &args.file {
        Some(path) => records::open(path, args.game)?,
        None => Archive::of_user()
            .find_latest(Wanted::Any)?
            .context("there is no saved game yet: play one, or name a file")?,
    };
    if let Some(note) = note {
        warn(&note);
    }
    let review =
        watch(args.limits.limits(REVIEW_TIME), |limits| engine::review(&record.game, limits))?;
    let out = &mut anstream::stdout().lock();
    if args.json {
        json::write_line(out, &to_json(&record, review.moves()))?;
    } else {
        print(out, &record, review.moves())?;
    }
    Ok(())
}

#[derive(Serialize)]
struct ReviewJson {
    board: String,
    win: usize,
    names: ByMark<String>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: Text<Cell>,
    player: Text<Mark>,
    before: Text<Value>,
    after: Text<Value>,
    reason: Text<Reason>,
    better: Option<Text<Cell>>,
}

fn to_json(record: &Record, moves: &[ReviewedMove]) -> ReviewJson {
    let entry = |reviewed: &ReviewedMove| MoveJson {
        cell: Text(reviewed.cell()),
        player: Text(reviewed.player()),
        before: Text(reviewed.before()),
        after: Text(reviewed.after()),
        reason: Text(reviewed.reason()),
        better: reviewed.better().map(|better| Text(better.cell())),
    };
    let board = record.game.position().board();
    ReviewJson {
        board: format!("{}x{}", board.width(), board.height()),
        win: board.win(),
        names: record.players.clone().map(|player| player.name),
        moves: moves.iter().map(entry).collect(),
    }
}

fn print(out: &mut impl Write, record: &Record, moves: &[ReviewedMove]) -> io::Result<()> {
    let (position, voice) = (record.game.position(), Voice::new(record, Notation::Names));
    let [x, o] = [Mark::X, Mark::O].map(|mark| record.players[mark].title());
    let mut result = record
        .result()
        .map_or("not played to the end".to_owned(), |outcome| voice.outcome(outcome));
    if let Some(Verdict::ResignedBy(_)) = record.verdict {
        result += " by resignation";
    }
    writeln!(out, "{BOLD}X: {x}, O: {o}{BOLD:#}\n{}: {result}.\n", position.board())?;
    writeln!(out, "{DIM}Move       Before   After   (for the player who moved){DIM:#}")?;
    for (number, reviewed) in (1..).zip(moves) {
        let (player, cell) = (reviewed.player(), reviewed.cell());
        let mut line =
            format!("{number:3} {player} {cell:4} {:8} {:7}", reviewed.before(), reviewed.after());
        if reviewed.reason() != Reason::Unproved {
            line = format!("{line} {}", reviewed.reason());
        }
        let dim = if reviewed.after() == Value::Unknown { DIM } else { Style::new() };
        writeln!(out, "{dim}{}{dim:#}", line.trim_end())?;
        if reviewed.is_mistake() {
            let better =
                reviewed.better().map(|better| format!(" Better: {}", voice.advice(better)));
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
