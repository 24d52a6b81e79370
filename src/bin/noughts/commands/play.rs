//! `noughts play`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use noughts::{Game, Mark};

use super::options::{BoardArgs, LimitArgs, MOVE_TIME, REVIEW_TIME, SeatArgs};
use crate::exit::Usage;
use crate::records::{self, Player, Record, SaveFile};
use crate::session::Seat;
use crate::tui::{self, Play, Screen, Setup};

#[derive(Debug, Default, PartialEq, Args)]
pub struct PlayArgs {
    /// Continue a saved game [default: your latest unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "win"])]
    #[expect(clippy::option_option, reason = "this is how clap spells an optional value")]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    seats: SeatArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn play(args: &PlayArgs) -> Result<()> {
    if !tui::is_available() {
        let advice =
            "play needs a terminal; `noughts numbered` and `noughts named` play in plain lines";
        return Err(Usage(advice.to_owned()).into());
    }
    let limits = [MOVE_TIME, REVIEW_TIME / 3].map(|time| args.limits.limits(time));
    tui::run(first_screen(args)?, args.seats.seed(), limits)
}

fn first_screen(args: &PlayArgs) -> Result<Screen> {
    let (mut record, file) = match &args.resume {
        None if *args == PlayArgs::default() => {
            return Ok(Screen::Setup(Setup::new(records::latest(Record::is_unfinished))));
        }
        None => {
            let game = Game::new(args.board.board()?, Mark::X);
            (Record { game, players: [Seat::Human; 2].map(Player::unnamed) }, SaveFile::default())
        }
        Some(None) => records::latest(Record::is_unfinished)
            .context("there is no unfinished game to resume")?,
        Some(Some(path)) => records::open(path, NonZeroUsize::MIN)?,
    };
    for (player, seat) in record.players.iter_mut().zip([args.seats.x, args.seats.o]) {
        player.seat = seat.unwrap_or(player.seat);
    }
    Ok(Screen::Play(Play::new(record, file)))
}
