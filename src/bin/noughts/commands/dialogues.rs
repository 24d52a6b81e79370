//! `noughts named` and `noughts numbered`.

use std::io::{self, BufWriter};

use anyhow::Result;
use clap::Args;
use noughts::app::session::{MARKS, Seat};
use noughts::dialogue::{Named, Numbered, Options};
use noughts::engine::Computer;

use super::options::{BoardArgs, LimitArgs, MOVE_TIME, SeatArgs};

#[derive(Debug, Default, Args)]
pub struct DialogueArgs {
    /// Print each line read, as a terminal would show it
    #[arg(long)]
    echo: bool,
    #[command(flatten, next_help_heading = "Beyond the assignment")]
    seats: SeatArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn named(args: &DialogueArgs) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(Named::with_options(options(args)?).run(io::stdin().lock(), &mut out)?)
}

pub fn numbered(args: &DialogueArgs) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(Numbered::with_options(options(args)?).run(io::stdin().lock(), &mut out)?)
}

fn options(args: &DialogueArgs) -> Result<Options> {
    let mut options = Options::default().echo(args.echo).board(args.board.board()?);
    for mark in MARKS {
        if let Some(Seat::Computer(level)) = args.seats.seat(mark) {
            let computer = Computer::new(level, args.seats.seed().wrapping_add(mark as u64));
            options = options.computer(mark, computer, args.limits.limits(MOVE_TIME));
        }
    }
    Ok(options)
}
