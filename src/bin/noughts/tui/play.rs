//! A game in progress, and the match that it is part of.

use std::time::Duration;

use noughts::engine::{Analysis, RatedMove};
use noughts::{Cell, Game, Mark, MoveError, Outcome, Position};

use super::input::{Cursor, Key};
use super::jobs::{Answer, Job};
use crate::records::{Record, SaveFile};
use crate::session::Seat;

const WATCHING_PACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// For whoever now plays X, then O.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Score {
    const fn games(self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Hint {
    #[default]
    Unasked,
    Awaited,
    Given(RatedMove),
}

/// What belongs to one position, and goes when that changes.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub hint: Hint,
    pub values: Option<Analysis>,
    /// Why the last key did nothing.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Play {
    pub record: Record,
    pub file: SaveFile,
    pub cursor: Cursor,
    pub shows_values: bool,
    pub notes: Notes,
    /// The next to redo is last.
    undone: Vec<Cell>,
    earlier: Score,
}

impl Play {
    pub fn new(record: Record, file: SaveFile) -> Self {
        let cursor =
            Cursor::new(record.game.position().board(), record.game.moves().last().copied());
        let (notes, undone, earlier) = Default::default();
        Self { record, file, cursor, shows_values: false, notes, undone, earlier }
    }

    pub const fn position(&self) -> &Position {
        self.record.game.position()
    }

    pub const fn is_over(&self) -> bool {
        self.record.is_finished()
    }

    /// Includes this game if it is over, so that an undo takes its result back.
    pub const fn score(&self) -> Score {
        let mut score = self.earlier;
        match self.position().outcome() {
            Some(Outcome::Win(winner)) => score.wins[winner as usize] += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// Two players of the same name are numbered, so that each can follow their score.
    pub fn title(&self, mark: Mark) -> String {
        let [title, other] = [mark, mark.opponent()].map(|mark| self.record.player(mark).title());
        let number = 1 + (self.earlier.games() + mark as u32) % 2;
        if title == other { format!("{title} {number}") } else { title }
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.record.player(self.position().to_move()).seat != Seat::Human
    }

    fn has_human(&self) -> bool {
        self.record.players.iter().any(|player| player.seat == Seat::Human)
    }

    /// Two computers wait after an undo, or they would play the move again at once.
    pub fn is_paused(&self) -> bool {
        !self.has_human() && !self.undone.is_empty()
    }

    /// Looking back through a finished game changes nothing on disk until a new move is played.
    pub fn save(&mut self) -> anyhow::Result<()> {
        if self.file.is_finished() && !self.undone.is_empty() {
            return Ok(());
        }
        self.file.save(&self.record)
    }

    pub fn press(&mut self, key: Key) {
        self.notes.refusal = None;
        match key {
            Key::Char('u') => self.undo(),
            Key::Char('r') => self.redo(),
            Key::Char('i') if !self.is_over() => self.notes.hint = Hint::Awaited,
            Key::Char('v') => {
                (self.shows_values, self.notes.hint) = (!self.shows_values, Hint::Unasked);
            }
            Key::Char('a') if self.is_over() => self.rematch(),
            Key::Enter if self.is_paused() => self.undone.clear(),
            _ => self.cursor.press(key).into_iter().for_each(|cell| self.choose(cell)),
        }
    }

    /// The player's own move.
    pub fn choose(&mut self, cell: Cell) {
        self.cursor.cell = cell;
        if self.is_computers_turn() {
            self.notes.refusal = Some("It is the computer's turn.".to_owned());
            return;
        }
        match self.play(cell) {
            Ok(()) => self.undone.clear(),
            Err(MoveError::GameOver) => {}
            Err(_) => self.notes.refusal = Some(format!("{cell} is taken.")),
        }
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.record.game.play(cell)?;
        self.notes = Notes::default();
        Ok(())
    }

    fn undo(&mut self) {
        let mut earlier = self.clone();
        while let Some(cell) = earlier.record.game.undo() {
            earlier.undone.push(cell);
            if earlier.is_stopping_point() {
                earlier.cursor.cell = cell;
                *self = Self { notes: Notes::default(), ..earlier };
                return;
            }
        }
        self.notes.refusal = Some("There is nothing to undo.".to_owned());
    }

    fn redo(&mut self) {
        self.notes.refusal = Some("There is nothing to redo.".to_owned());
        while let Some(cell) = self.undone.pop() {
            if self.play(cell).is_err() || self.is_stopping_point() {
                break;
            }
        }
    }

    /// Undo and redo stop at a person's turn, if there is a person.
    fn is_stopping_point(&self) -> bool {
        !self.is_computers_turn() || !self.has_human()
    }

    /// X always starts, so the players change marks.
    fn rematch(&mut self) {
        let (mut players, mut earlier) = (self.record.players.clone(), self.score());
        players.reverse();
        earlier.wins.reverse();
        let record = Record { game: Game::new(self.position().board(), Mark::X), players };
        *self = Self {
            earlier,
            shows_values: self.shows_values,
            ..Self::new(record, SaveFile::default())
        };
    }

    pub fn job(&self, seed: u64) -> Option<Job> {
        let position = self.position().clone();
        match self.record.player(position.to_move()).seat {
            _ if self.is_over() => None,
            Seat::Computer(level) if !self.is_paused() => {
                let games = self.earlier.games();
                let seed =
                    seed ^ u64::from(games) << 48 ^ (self.record.game.moves().len() as u64) << 32;
                let pace = if self.has_human() { Duration::ZERO } else { WATCHING_PACE };
                Some(Job::Move { position, level, seed, pace })
            }
            _ if matches!(self.notes.hint, Hint::Awaited) => Some(Job::Hint(position)),
            _ => {
                (self.shows_values && self.notes.values.is_none()).then_some(Job::Values(position))
            }
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(Some(cell)) => {
                let played = self.play(cell);
                debug_assert!(played.is_ok(), "the engine was asked about this very position");
                self.undone.clear();
            }
            Answer::Hint(Some(hint)) => {
                (self.notes.hint, self.cursor.cell) = (Hint::Given(hint), hint.cell());
            }
            Answer::Values(analysis) => self.notes.values = Some(analysis),
            _ => {}
        }
    }
}
