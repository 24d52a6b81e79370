//! The review of a finished game: step through it, and try each mistake again.

use noughts::engine::{RatedMove, ReviewedMove, Value};
use noughts::{Cell, Game, Mark};

use super::input::{Cursor, Direction, Key};
use super::jobs::{Answer, Job};
use crate::records::Record;
use crate::session::Seat;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub game: Game,
    /// `None` until the engine has been through the game.
    pub moves: Option<Vec<ReviewedMove>>,
    /// How many moves are on the board, counting the one being tried again.
    pub step: usize,
    pub attempt: Option<Attempt>,
    people: Vec<Mark>,
}

/// A second go at the move under review.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub cursor: Cursor,
    pub answer: RatedMove,
    pub stage: Stage,
}

impl Attempt {
    const fn revealed(mut self) -> Self {
        (self.stage, self.cursor.cell) = (Stage::Revealed, self.answer.cell());
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Choosing,
    Judging(Cell),
    Right(Cell),
    /// With the move's value for the opponent.
    Wrong(Cell, Value),
    Revealed,
}

impl Lesson {
    pub fn new(record: &Record) -> Self {
        let people =
            [Mark::X, Mark::O].into_iter().filter(|&mark| record.player(mark).seat == Seat::Human);
        let game = record.game.clone();
        Self {
            step: game.moves().len(),
            game,
            moves: None,
            attempt: None,
            people: people.collect(),
        }
    }

    /// The review of the last move on the board.
    pub fn current(&self) -> Option<&ReviewedMove> {
        self.moves.as_ref()?.get(self.step.checked_sub(1)?)
    }

    /// The game as the board shows it.
    pub fn shown(&self) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() + usize::from(self.attempt.is_some()) > self.step
            && game.undo().is_some()
        {}
        if let Some(Attempt { stage: Stage::Judging(cell) | Stage::Right(cell), .. }) = self.attempt
        {
            // Only free cells get to these stages.
            let _ = game.play(cell);
        }
        game
    }

    pub fn press(&mut self, key: Key) {
        match (key, &mut self.attempt) {
            (Key::Char('m'), _) => self.next_mistake(),
            (Key::Escape, _) | (Key::Enter, Some(Attempt { stage: Stage::Right(_), .. })) => {
                self.attempt = None;
            }
            (Key::Char('s'), Some(attempt)) => *attempt = attempt.revealed(),
            (_, Some(attempt)) => {
                attempt.cursor.press(key).into_iter().for_each(|cell| self.choose(cell));
            }
            (Key::Arrow(Direction::Left | Direction::Up), None) => {
                self.step = self.step.saturating_sub(1);
            }
            (Key::Arrow(_), None) => self.step = self.game.moves().len().min(self.step + 1),
            (Key::Enter, None) => self.attempt = self.new_attempt(),
            (Key::Char('s'), None) => self.attempt = self.new_attempt().map(Attempt::revealed),
            _ => {}
        }
    }

    fn new_attempt(&self) -> Option<Attempt> {
        let mistake = self.current()?;
        let cursor = Cursor::new(self.game.position().board(), Some(mistake.cell()));
        Some(Attempt { cursor, answer: mistake.better()?, stage: Stage::Choosing })
    }

    pub fn choose(&mut self, cell: Cell) {
        let is_free = self.shown().position().mark_at(cell).is_none();
        if let Some(attempt) = self.attempt.as_mut().filter(|_| is_free) {
            (attempt.cursor.cell, attempt.stage) = (cell, Stage::Judging(cell));
        }
    }

    /// Each mistake's step, and who made it.
    fn mistakes(&self) -> impl Iterator<Item = (usize, Mark)> {
        let numbered = (1..).zip(self.moves.iter().flatten());
        numbered
            .filter(|(_, reviewed)| reviewed.is_mistake())
            .map(|(step, reviewed)| (step, reviewed.player()))
    }

    /// Goes round to the first after the last.
    fn next_mistake(&mut self) {
        let next = self.mistakes().min_by_key(|&(step, _)| (step <= self.step, step));
        self.step = next.map_or(self.step, |(step, _)| step);
        self.attempt = None;
    }

    pub fn job(&self) -> Option<Job> {
        match self.attempt.map(|attempt| attempt.stage) {
            _ if self.moves.is_none() => Some(Job::Review(self.game.clone())),
            Some(Stage::Judging(_)) => Some(Job::Solve(self.shown().position().clone())),
            _ => None,
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        match (answer, &mut self.attempt) {
            (Answer::Review(review), _) => {
                self.moves = Some(review.moves().to_vec());
                // Unless the player is already looking round, go to a person's first mistake.
                let first = self
                    .mistakes()
                    .min_by_key(|(step, player)| (!self.people.contains(player), *step));
                if let Some((step, _)) = first.filter(|_| self.step == self.game.moves().len()) {
                    self.step = step;
                }
            }
            (Answer::Solved(reply), Some(attempt)) => {
                let Stage::Judging(cell) = attempt.stage else { return };
                let keeps_value = if attempt.answer.value().is_win() {
                    reply.is_loss()
                } else {
                    reply == Value::Draw
                };
                let is_right = keeps_value || cell == attempt.answer.cell();
                attempt.stage =
                    if is_right { Stage::Right(cell) } else { Stage::Wrong(cell, reply) };
            }
            _ => {}
        }
    }
}
