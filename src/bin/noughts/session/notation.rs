use noughts::{Board, Cell, Line};

/// How cells are written for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Like `b2`.
    #[default]
    Names,
    /// 1 to 9, where the cells of 3x3 show them.
    Numbers,
}

impl Notation {
    pub fn on_screen(board: Board) -> Self {
        if board == Board::CLASSIC { Self::Numbers } else { Self::Names }
    }

    pub fn cell(self, cell: Cell) -> String {
        let number = Board::CLASSIC.number(cell).filter(|_| self == Self::Numbers);
        number.map_or_else(|| cell.to_string(), |number| number.to_string())
    }

    pub fn line(self, line: Line) -> String {
        let mut cells: Vec<String> = line.cells().map(|cell| self.cell(cell)).collect();
        if self != Self::Numbers {
            cells.drain(1..cells.len() - 1);
        }
        cells.join("-")
    }
}
