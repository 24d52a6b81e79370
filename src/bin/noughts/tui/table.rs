//! A session at the terminal, with its cursor and its file.

use anyhow::Result;
use noughts::Cell;

use super::bindings;
use super::input::{Cursor, Key};
use crate::records::{Opened, SaveFile};
use crate::session::{Answer, Command, Session, View};

pub struct Table {
    pub session: Session,
    pub cursor: Cursor,
    pub file: SaveFile,
    /// What had to be assumed to read the file.
    pub note: Option<String>,
}

impl Table {
    pub fn new(Opened { record, file, note }: Opened, seed: u64) -> Self {
        Self { cursor: Cursor::on(&record.game), session: Session::new(record, seed), file, note }
    }

    pub fn view(&self) -> View<'_> {
        self.session.view(Some(self.cursor.cell), bindings::gesture)
    }

    pub fn press(&mut self, key: Key) {
        self.session.dismiss();
        let command = bindings::command(key, self.session.mode());
        if let Some(command) = command.or_else(|| self.cursor.press(key).map(Command::Play)) {
            self.apply(command);
        }
    }

    pub fn click(&mut self, cell: Cell) {
        self.cursor.cell = cell;
        self.apply(Command::Play(cell));
    }

    fn apply(&mut self, command: Command) {
        let games = self.session.games_before();
        self.cursor.cell = self.session.apply(command).unwrap_or(self.cursor.cell);
        if self.session.games_before() != games {
            (self.cursor, self.file) =
                (Cursor::on(&self.session.record().game), SaveFile::default());
            self.note = None;
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        self.cursor.cell = self.session.receive(answer).unwrap_or(self.cursor.cell);
    }

    /// Looking back through a finished game changes nothing on disk until a new move is played.
    pub fn save(&mut self) -> Result<()> {
        if self.file.is_finished() && self.session.is_looking_back() {
            return Ok(());
        }
        self.file.save(self.session.record())
    }
}
