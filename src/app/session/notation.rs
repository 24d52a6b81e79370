use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Line, ParseCellError};

/// Where row 1 is. Club players put it at the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum Origin {
    #[default]
    Top,
    Bottom,
}

impl Origin {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }
}

/// In any letter case.
impl TryFrom<String> for Origin {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_named = |origin: &Self| origin.name().eq_ignore_ascii_case(name.trim());
        [Self::Top, Self::Bottom].into_iter().find(is_named).ok_or("expected top or bottom")
    }
}

/// How cells are written for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Like `b2`.
    #[default]
    Names,
    /// Like `b2`, counting up a board of this height.
    FromBottom(usize),
    /// 1 to 9, where the cells of 3x3 show them.
    Numbers,
}

impl Notation {
    pub const fn names(board: Board, origin: Origin) -> Self {
        match origin {
            Origin::Top => Self::Names,
            Origin::Bottom => Self::FromBottom(board.height()),
        }
    }

    pub fn on_screen(board: Board, origin: Origin) -> Self {
        if board == Board::CLASSIC { Self::Numbers } else { Self::names(board, origin) }
    }

    /// The cell that has, from the top, the name that `cell` has here; and the other way round.
    pub fn turned(self, cell: Cell) -> Cell {
        let Self::FromBottom(height) = self else { return cell };
        height
            .checked_sub(cell.row() + 1)
            .and_then(|row| Cell::new(cell.column(), row))
            .unwrap_or(cell)
    }

    pub fn cell(self, cell: Cell) -> String {
        let number = Board::CLASSIC.number(cell).filter(|_| self == Self::Numbers);
        number.map_or_else(|| self.turned(cell).to_string(), |number| number.to_string())
    }

    /// The number of the cell's row.
    pub fn row(self, cell: Cell) -> usize {
        self.turned(cell).row() + 1
    }

    pub fn parse(self, board: Board, text: &str) -> Result<Cell, ParseCellError> {
        board.parse_cell(text).map(|cell| self.turned(cell))
    }

    pub fn line(self, line: Line) -> String {
        let mut cells: Vec<String> = line.cells().map(|cell| self.cell(cell)).collect();
        if self != Self::Numbers {
            cells.drain(1..cells.len() - 1);
        }
        cells.join("-")
    }
}
