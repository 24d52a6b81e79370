//! What a session needs from the engine. Its owner decides where and when that runs.

use std::time::Duration;

use crate::engine::{Analysis, Computer, Engine, Level, Limits, Outlook, Review};
use crate::{Cell, Game, Position};

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Move { position: Position, level: Level, seed: u64, pace: Duration },
    Hint(Position),
    Values(Position),
    Solve(Position),
    Review(Game),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Option<Cell>),
    Hint(Outlook),
    Values(Analysis),
    Solved(Outlook),
    Review(Review),
}

impl Job {
    pub fn answer(&self, engine: &mut Engine, limits: &Limits) -> Answer {
        match self {
            Self::Move { position, level, seed, .. } => {
                Answer::Move(engine.choose(&mut Computer::new(*level, *seed), position, limits))
            }
            Self::Hint(position) => Answer::Hint(engine.advise(position, limits)),
            Self::Values(position) => Answer::Values(engine.analyze(position, limits)),
            Self::Solve(position) => Answer::Solved(engine.outlook(position, limits)),
            Self::Review(game) => Answer::Review(engine.review(game, limits)),
        }
    }

    /// The least time to take over the answer, so that two computers can be followed.
    pub const fn pace(&self) -> Duration {
        if let Self::Move { pace, .. } = self { *pace } else { Duration::ZERO }
    }
}

/// The engine's limits for each kind of job.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub position: Limits,
    pub whole_game: Limits,
}

impl Allowance {
    pub fn limits(&self, job: &Job) -> Limits {
        if matches!(job, Job::Review(_)) { &self.whole_game } else { &self.position }.clone()
    }
}
