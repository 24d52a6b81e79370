//! What the player did, in terms that no longer depend on the terminal.

use std::fmt;

use noughts::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Click {
        x: u16,
        y: u16,
    },
    Resize,
    /// Nothing, for a while.
    Pause,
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
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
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
    /// A row of the set-up screen or of a list.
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
            Self::Delete => "Delete",
            Self::Home => "Home",
            Self::End => "End",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
        })
    }
}

/// The item `step` places from `current`, going round at the ends.
pub fn cycle<T: Copy + PartialEq>(items: &[T], current: T, step: isize) -> T {
    let index = items.iter().position(|&item| item == current).unwrap_or(0);
    items[(index + items.len()).saturating_add_signed(step) % items.len()]
}
