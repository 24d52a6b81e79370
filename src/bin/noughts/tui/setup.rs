//! The set-up screen: who plays, and on what.

use noughts::dialogue::printable;
use noughts::engine::Level;
use noughts::{Board, Mark};

use super::input::{Direction, Key};
use crate::records::Opened;
use crate::session::{ByMark, Player, Record, Seat};

/// Width, height and winning length.
const PRESETS: [(usize, usize, usize); 4] = [(3, 3, 3), (4, 4, 4), (6, 5, 4), (15, 15, 5)];
const MAX_NAME: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Seat(Mark),
    Name(Mark),
    Board,
    Width,
    Height,
    Win,
    Start,
    Continue,
}

pub struct Setup {
    pub players: ByMark<Player>,
    pub board: Board,
    pub is_custom: bool,
    pub focus: Row,
    pub unfinished: Option<Opened>,
}

impl Setup {
    pub fn new(unfinished: Option<Opened>) -> Self {
        let players =
            ByMark { x: Seat::Human, o: Seat::Computer(Level::Medium) }.map(Player::unnamed);
        Self::like(&Record::new(Board::CLASSIC, players), unfinished)
    }

    pub fn like(record: &Record, unfinished: Option<Opened>) -> Self {
        let (players, board) = (record.players.clone(), record.game.position().board());
        Self {
            players,
            board,
            is_custom: preset(board).is_none(),
            focus: Row::Seat(Mark::X),
            unfinished,
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = [Mark::X, Mark::O].map(|mark| [Row::Seat(mark), Row::Name(mark)]).concat();
        rows.push(Row::Board);
        rows.extend([Row::Width, Row::Height, Row::Win].into_iter().filter(|_| self.is_custom));
        rows.push(Row::Start);
        rows.extend(self.unfinished.is_some().then_some(Row::Continue));
        rows
    }

    /// Edits a name if one has the focus, and returns whether the key was used.
    pub fn type_name(&mut self, key: Key) -> bool {
        let Row::Name(mark) = self.focus else { return false };
        let name = &mut self.players[mark].name;
        match key {
            Key::Char(_) if name.chars().count() >= MAX_NAME => {}
            Key::Char(c) => name.push_str(&printable(&c.to_string())),
            Key::Backspace => drop(name.pop()),
            Key::Escape => self.focus = Row::Seat(mark),
            _ => return false,
        }
        true
    }

    /// Returns the game if the key starts one.
    pub fn press(&mut self, key: Key) -> Option<Opened> {
        match (key, self.focus) {
            (Key::Char('c'), _) | (Key::Enter, Row::Continue) => {
                return self.unfinished.take();
            }
            (Key::Enter, _) => {
                let tidy =
                    |player: Player| Player { name: player.name.trim().to_owned(), ..player };
                let record = Record::new(self.board, self.players.clone().map(tidy));
                return Some(record.into());
            }
            (Key::Arrow(Direction::Up), focus) => self.focus = cycle(&self.rows(), focus, -1),
            (Key::Arrow(Direction::Down), focus) => self.focus = cycle(&self.rows(), focus, 1),
            (Key::Arrow(Direction::Left), _) => self.change(-1),
            (Key::Arrow(Direction::Right), _) => self.change(1),
            _ => {}
        }
        None
    }

    pub fn click(&mut self, row: usize) -> Option<Opened> {
        self.focus = *self.rows().get(row)?;
        let is_button = matches!(self.focus, Row::Start | Row::Continue);
        self.press(if is_button { Key::Enter } else { Key::Arrow(Direction::Right) })
    }

    fn change(&mut self, step: isize) {
        let (mut width, mut height, mut win) =
            (self.board.width(), self.board.height(), self.board.win());
        match self.focus {
            Row::Seat(mark) => {
                let seat = &mut self.players[mark].seat;
                *seat = cycle(&Seat::all().collect::<Vec<_>>(), *seat, step);
            }
            Row::Board => {
                let choices: Vec<_> = PRESETS.into_iter().map(Some).chain([None]).collect();
                let chosen = cycle(&choices, preset(self.board).filter(|_| !self.is_custom), step);
                self.is_custom = chosen.is_none();
                (width, height, win) = chosen.unwrap_or((width, height, win));
            }
            Row::Width => width = width.saturating_add_signed(step),
            Row::Height => height = height.saturating_add_signed(step),
            Row::Win => win = win.saturating_add_signed(step),
            Row::Name(_) | Row::Start | Row::Continue => {}
        }
        self.board = Board::new(width, height, win.min(width.max(height))).unwrap_or(self.board);
    }
}

fn preset(board: Board) -> Option<(usize, usize, usize)> {
    Some((board.width(), board.height(), board.win())).filter(|size| PRESETS.contains(size))
}

/// The item `step` places from `current`, going round at the ends.
fn cycle<T: Copy + PartialEq>(items: &[T], current: T, step: isize) -> T {
    let index = items.iter().position(|&item| item == current).unwrap_or(0);
    items[(index + items.len()).saturating_add_signed(step) % items.len()]
}
