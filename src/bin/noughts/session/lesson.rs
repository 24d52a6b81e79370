//! The review of a game: step through it, and try each mistake again.

use noughts::engine::{RatedMove, ReviewedMove, Value};
use noughts::{Cell, Game, Mark};

use super::by_mark::MARKS;
use super::command::Command;
use super::job::{Answer, Job};
use super::record::Record;
use super::seat::Seat;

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
    pub answer: RatedMove,
    pub stage: Stage,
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
        let people = MARKS.into_iter().filter(|&mark| record.players[mark].seat == Seat::Human);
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

    /// Returns a cell to draw the player's eye to.
    pub fn apply(&mut self, command: Command) -> Option<Cell> {
        match (command, self.attempt) {
            (Command::NextMistake, _) => self.next_mistake(),
            (Command::Back, _) => self.attempt = None,
            (Command::Play(cell), Some(attempt)) if self.is_free(cell) => {
                self.attempt = Some(Attempt { stage: Stage::Judging(cell), ..attempt });
            }
            (Command::StepBack, None) => self.step = self.step.saturating_sub(1),
            (Command::StepForward, None) => self.step = self.game.moves().len().min(self.step + 1),
            (Command::StepTo(step), _) => {
                (self.step, self.attempt) = (self.game.moves().len().min(step), None);
            }
            (Command::Retry, None) => {
                self.begin_attempt(Stage::Choosing)?;
                return self.current().map(ReviewedMove::cell);
            }
            (Command::ShowAnswer, _) => return self.begin_attempt(Stage::Revealed),
            _ => {}
        }
        None
    }

    /// Returns the answer, or `None` if this move has no better one to look for.
    fn begin_attempt(&mut self, stage: Stage) -> Option<Cell> {
        let answer = self.current()?.better()?;
        self.attempt = Some(Attempt { answer, stage });
        Some(answer.cell())
    }

    fn is_free(&self, cell: Cell) -> bool {
        let shown = self.shown();
        shown.position().board().contains(cell) && shown.position().mark_at(cell).is_none()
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
