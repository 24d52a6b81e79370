//! The cell that the player is pointing at, by arrows or by typing its name.

use noughts::app::session::{Notation, Session};
use noughts::{Board, Cell};

use super::input::{Direction, Key};

#[derive(Clone, Debug)]
pub struct Cursor {
    pub cell: Cell,
    pub notation: Notation,
    board: Board,
    /// A letter, and the digits after it.
    typed: String,
    /// Whether the letter may yet turn out to be a command.
    is_holding: bool,
}

impl Cursor {
    /// At the last move, or else in the middle.
    pub fn on(session: &Session) -> Self {
        let game = &session.record().game;
        let (board, cell) = (game.position().board(), game.moves().last().copied());
        let middle = Cell::new((board.width() - 1) / 2, (board.height() - 1) / 2);
        Self {
            cell: cell.or(middle).unwrap_or_default(),
            notation: session.voice().notation,
            board,
            typed: String::new(),
            is_holding: false,
        }
    }

    /// Returns the keys that are no part of a cell's name.
    ///
    /// A column's letter can be a command too, so it is held until the next key or a pause shows
    /// which is meant. Those that only move the cursor need not wait.
    pub fn type_name(&mut self, key: Key) -> Vec<Key> {
        match key {
            _ if self.board == Board::CLASSIC => return vec![key],
            Key::Char(digit @ '0'..='9') if (1..4).contains(&self.typed.len()) => {
                self.typed.push(digit);
            }
            Key::Char('0'..='9') => return Vec::from_iter(self.release()),
            Key::Backspace if !self.typed.is_empty() => drop(self.typed.pop()),
            Key::Escape if self.is_holding || self.name().is_some() => self.typed.clear(),
            // What is no cell must not be taken for the one that the cursor is on.
            Key::Enter | Key::Char(' ')
                if self.name().is_some_and(|name| self.board.parse_cell(name).is_err()) => {}
            _ => {
                let held = self.release();
                self.typed.clear();
                if let Key::Char(letter @ ('a'..='z' | 'A'..='Z')) = key {
                    self.typed.push(letter.to_ascii_lowercase());
                    let is_column = self.board.parse_cell(&format!("{letter}1")).is_ok();
                    self.is_holding = is_column && !matches!(key.as_command(), Key::Arrow(_));
                }
                return held.into_iter().chain((!self.is_holding).then_some(key)).collect();
            }
        }
        self.is_holding = false;
        self.cell = self.notation.parse(self.board, &self.typed).unwrap_or(self.cell);
        Vec::new()
    }

    pub const fn is_holding(&self) -> bool {
        self.is_holding
    }

    /// The held letter, as a command.
    pub fn release(&mut self) -> Option<Key> {
        self.typed.chars().next().filter(|_| std::mem::take(&mut self.is_holding)).map(Key::Char)
    }

    /// What has been typed, once it has a digit.
    pub fn name(&self) -> Option<&str> {
        Some(self.typed.as_str()).filter(|typed| typed.len() > 1)
    }

    /// What to say of the name that is being typed.
    pub fn prompt(&self) -> Option<String> {
        if self.is_holding {
            return Some(format!("{}_", self.typed));
        }
        let name = self.name()?;
        Some(match self.board.parse_cell(name) {
            Ok(_) => format!("Press Enter to play {name}."),
            Err(_) => format!("There is no cell {name}."),
        })
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.cell = cell;
        self.typed.truncate(usize::from(self.is_holding));
    }

    /// Follows a key, and returns the cell if the key chose one.
    pub fn press(&mut self, key: Key) -> Option<Cell> {
        match key {
            Key::Arrow(direction) => {
                let (column, row) = (self.cell.column(), self.cell.row());
                let next = match direction {
                    Direction::Left => Cell::new(column.saturating_sub(1), row),
                    Direction::Down => Cell::new(column, row + 1),
                    Direction::Up => Cell::new(column, row.saturating_sub(1)),
                    Direction::Right => Cell::new(column + 1, row),
                };
                self.cell = next.filter(|&cell| self.board.contains(cell)).unwrap_or(self.cell);
                None
            }
            Key::Char(digit) if self.board == Board::CLASSIC => {
                self.cell = self.board.cell(digit.to_digit(10)? as usize)?;
                Some(self.cell)
            }
            Key::Enter => Some(self.cell),
            _ => None,
        }
    }
}
