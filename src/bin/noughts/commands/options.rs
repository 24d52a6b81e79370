//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use noughts::app::session::{ByMark, Origin, Seat, chosen_board};
use noughts::app::text::parse_size;
use noughts::engine::Limits;
use noughts::{Board, Mark, Rule};

use crate::exit::Usage;

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, like 2 or 0.5")
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct BoardArgs {
    /// Columns by rows, each 3 to 26; 15 means 15x15 [default: 3x3]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    board: Option<(usize, usize)>,
    /// Marks in a row that win [default: the shorter side, at most 5]
    #[arg(long, value_name = "K")]
    win: Option<usize>,
    /// What wins five in a row; standard and renju make the default board 15x15 [default: a file's, or freestyle]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = rule_parser())]
    pub rule: Option<Rule>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name())).try_map(|name| name.parse())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Args)]
pub struct OriginArgs {
    /// Where row 1 is, for reading, printing and drawing cells [default: top]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = origin_parser())]
    pub origin: Option<Origin>,
}

fn origin_parser() -> impl TypedValueParser<Value = Origin> {
    PossibleValuesParser::new([Origin::Top, Origin::Bottom].map(Origin::name))
        .try_map(Origin::try_from)
}

impl OriginArgs {
    pub fn get(self) -> Origin {
        self.origin.unwrap_or_default()
    }
}

impl BoardArgs {
    pub const fn has_size(&self) -> bool {
        self.board.is_some()
    }

    /// Whether `board` has the size and the winning length, where those were given.
    pub fn allows(&self, board: Board) -> bool {
        self.board.is_none_or(|size| size == (board.width(), board.height()))
            && self.win.is_none_or(|win| win == board.win())
    }

    pub fn board(&self) -> Result<Board, Usage> {
        self.of_size(self.board)
    }

    /// With this side, unless a size was given.
    pub fn board_or(&self, side: usize) -> Result<Board, Usage> {
        self.of_size(self.board.or(Some((side, side))))
    }

    fn of_size(&self, size: Option<(usize, usize)>) -> Result<Board, Usage> {
        chosen_board(size, self.win, self.rule.unwrap_or_default())
            .map_err(|error| Usage(error.to_string()))
    }
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct LimitArgs {
    /// The engine's time [default: 1 for a move in a game, 10 for a review, otherwise 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// The most positions to search, in place of the default time and threads, so that every machine
    /// gives the same answer
    #[arg(long, value_name = "N", value_parser = parse_count)]
    nodes: Option<NonZeroUsize>,
    /// The engine's threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    threads: Option<NonZeroUsize>,
    /// The most memory that the engine may take [default: 512]
    #[arg(long, value_name = "MIB", value_parser = parse_count)]
    memory: Option<NonZeroUsize>,
}

/// How long the computer thinks about a move in a game, unless told otherwise.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
pub const REVIEW_TIME: Duration = Duration::from_secs(10);

impl LimitArgs {
    pub fn limits(&self, default_time: Duration) -> Limits {
        let mut limits = match self.nodes {
            Some(nodes) => Limits::default().nodes(nodes.get() as u64),
            None => Limits::default().time(default_time),
        };
        if let Some(time) = self.time {
            limits = limits.time(time);
        }
        if let Some(threads) = self.threads {
            limits = limits.threads(threads.get());
        }
        if let Some(memory) = self.memory {
            limits = limits.memory_mib(memory.get());
        }
        limits
    }
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct SeatArgs {
    /// Who plays X [default: human]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = seat_parser())]
    x: Option<Seat>,
    /// Who plays O [default: human]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = seat_parser())]
    o: Option<Seat>,
    /// Repeat the computer's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn seat_parser() -> impl TypedValueParser<Value = Seat> {
    let names = PossibleValuesParser::new(Seat::all().map(Seat::name));
    names.try_map(|name| Seat::named(&name).ok_or("there is no such player"))
}

impl SeatArgs {
    pub fn seat(&self, mark: Mark) -> Option<Seat> {
        ByMark { x: self.x, o: self.o }[mark]
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}

pub fn parse_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected a whole number, 1 or more"))
}
