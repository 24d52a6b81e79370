//! The engine's work, done on another thread so that the screen stays live.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use noughts::engine::{self, Analysis, Computer, Level, Limits, Monitor, RatedMove, Review, Value};
use noughts::{Cell, Game, Position};

use super::input::Input;

/// Everything that the main loop waits for.
pub enum Event {
    Input(Input),
    Answer(Ticket, Answer),
    Failed(anyhow::Error),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// `pace` is the least time to take, so that two computers can be followed.
    Move {
        position: Position,
        level: Level,
        seed: u64,
        pace: Duration,
    },
    Hint(Position),
    Values(Position),
    Solve(Position),
    Review(Game),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Option<Cell>),
    Hint(Option<RatedMove>),
    Values(Analysis),
    Solved(Value),
    Review(Review),
}

impl Job {
    pub fn answer(&self, limits: &Limits) -> Answer {
        match self {
            Self::Move { position, level, seed, pace } => {
                let started = Instant::now();
                let cell = Computer::new(*level, *seed).choose(position, limits);
                thread::sleep(pace.saturating_sub(started.elapsed()));
                Answer::Move(cell)
            }
            Self::Hint(position) => Answer::Hint(engine::hint(position, limits)),
            Self::Values(position) => Answer::Values(engine::analyze(position, limits)),
            Self::Solve(position) => Answer::Solved(engine::solve(position, limits).value()),
            Self::Review(game) => Answer::Review(engine::review(game, limits)),
        }
    }
}

/// Tells the answer that is awaited from those of cancelled jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

pub struct Worker {
    move_limits: Limits,
    review_limits: Limits,
    events: Sender<Event>,
    current: Option<(Job, Monitor)>,
    ticket: Ticket,
}

impl Worker {
    pub const fn new(move_limits: Limits, review_limits: Limits, events: Sender<Event>) -> Self {
        Self { move_limits, review_limits, events, current: None, ticket: Ticket(0) }
    }

    /// Carries on if `wanted` is the job in hand. Otherwise drops that and starts `wanted`.
    pub fn work_on(&mut self, wanted: Option<Job>) -> Result<()> {
        if self.current.as_ref().map(|(job, _)| job) == wanted.as_ref() {
            return Ok(());
        }
        if let Some((_, monitor)) = self.current.take() {
            monitor.cancel();
        }
        self.ticket.0 += 1;
        let Some(job) = wanted else { return Ok(()) };
        let limits =
            if matches!(job, Job::Review(_)) { &self.review_limits } else { &self.move_limits };
        let monitor = Monitor::default();
        let (limits, ticket, events) =
            (limits.clone().monitor(monitor.clone()), self.ticket, self.events.clone());
        self.current = Some((job.clone(), monitor));
        thread::Builder::new()
            .spawn(move || events.send(Event::Answer(ticket, job.answer(&limits))).is_ok())?;
        Ok(())
    }

    /// Whether `ticket` is that of the job in hand, which is then finished.
    pub fn collect(&mut self, ticket: Ticket) -> bool {
        self.current.take_if(|_| ticket == self.ticket).is_some()
    }
}
