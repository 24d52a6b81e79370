//! What the player did, in terms that no longer depend on the terminal.

use std::fmt;

use noughts::{Board, Cell, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Click {
        x: u16,
        y: u16,
    },
    Resize,
    /// Ctrl-C, or a signal.
    Interrupt,
    /// Ctrl-Z, or a signal.
    Suspend,
    /// The game was stopped, and something else may have used the terminal.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix stops programs"))]
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Arrow(Direction),
    Enter,
    Escape,
    Backspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Up,
    Right,
}

/// What a click landed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    /// A row of the set-up screen.
    Row(usize),
    /// An entry of the key help, which acts as its key.
    Key(Key),
}

impl Input {
    pub const fn is_quit(self) -> bool {
        matches!(self, Self::Interrupt | Self::Key(Key::Char('q' | 'Q')))
    }
}

impl Key {
    /// Outside a text field, letters count in either case, hjkl are arrows, and Space is Enter.
    pub const fn as_command(self) -> Self {
        let Self::Char(letter) = self else { return self };
        match letter.to_ascii_lowercase() {
            'h' => Self::Arrow(Direction::Left),
            'j' => Self::Arrow(Direction::Down),
            'k' => Self::Arrow(Direction::Up),
            'l' => Self::Arrow(Direction::Right),
            ' ' => Self::Enter,
            other => Self::Char(other),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Char(letter) => return write!(f, "{letter}"),
            Self::Arrow(Direction::Left) => "←",
            Self::Arrow(Direction::Down) => "↓",
            Self::Arrow(Direction::Up) => "↑",
            Self::Arrow(Direction::Right) => "→",
            Self::Enter => "Enter",
            Self::Escape => "Esc",
            Self::Backspace => "Backspace",
        })
    }
}

/// The cell that the player is pointing at.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub cell: Cell,
    board: Board,
}

impl Cursor {
    /// At the last move, or else in the middle.
    pub fn on(game: &Game) -> Self {
        let (board, cell) = (game.position().board(), game.moves().last().copied());
        let middle = Cell::new((board.width() - 1) / 2, (board.height() - 1) / 2);
        Self { cell: cell.or(middle).unwrap_or_default(), board }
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
