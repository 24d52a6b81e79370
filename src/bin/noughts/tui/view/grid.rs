//! Where a board's cells go on the screen: as large as fits, and near square.

use std::ops::Range;

use noughts::{Board, Cell};
use ratatui::layout::{Position, Rect, Size};

/// Room for the row numbers, and for the column letters.
const LABELS: Size = Size::new(3, 1);
const TALLEST_CELL: u16 = 9;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Labels included.
    pub area: Rect,
    /// From one cell to the next. A character is about twice as tall as it is wide.
    pitch: Size,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Grid {
    /// At the top left of `room`. A board that cannot fit scrolls to keep `focus` in view.
    pub fn fit(board: Board, room: Rect, focus: Cell) -> Self {
        let ruled = (1..=TALLEST_CELL)
            .rev()
            .map(|height| Size::new(2 * height + 2 + u16::from(height > 1), height + 1));
        let mut whole =
            ruled.map(|pitch| Self::new(room, pitch, 0..board.width(), 0..board.height()));
        whole.find(|grid| room.union(grid.area) == room).unwrap_or_else(|| {
            let columns = window(
                board.width(),
                room.width.saturating_sub(LABELS.width + 1) / 2,
                focus.column(),
            );
            let rows =
                window(board.height(), room.height.saturating_sub(LABELS.height), focus.row());
            Self::new(room, Size::new(2, 1), columns, rows)
        })
    }

    fn new(room: Rect, pitch: Size, columns: Range<usize>, rows: Range<usize>) -> Self {
        let width = LABELS.width + small(columns.len()) * pitch.width + 1;
        let height = LABELS.height + small(rows.len()) * pitch.height + u16::from(pitch.height > 1);
        Self { area: Rect::new(room.x, room.y, width, height), pitch, columns, rows }
    }

    /// Whether there is room for lines between the cells.
    pub const fn is_ruled(&self) -> bool {
        self.pitch.height > 1
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows
            .clone()
            .flat_map(|row| self.columns.clone().filter_map(move |column| Cell::new(column, row)))
    }

    /// The inside of a cell that is in view.
    pub fn inside(&self, cell: Cell) -> Rect {
        let rule = u16::from(self.is_ruled());
        let x = self.area.x
            + LABELS.width
            + 1
            + small(cell.column() - self.columns.start) * self.pitch.width;
        let y = self.area.y
            + LABELS.height
            + rule
            + small(cell.row() - self.rows.start) * self.pitch.height;
        Rect::new(x, y, self.pitch.width - 1, self.pitch.height - rule)
    }

    pub fn cell_at(&self, point: Position) -> Option<Cell> {
        // Without rules, a cell also owns the gap to its right.
        let reach = |inside: Rect| Rect { width: inside.width.max(2), ..inside };
        self.cells().find(|&cell| reach(self.inside(cell)).contains(point))
    }
}

/// Up to `room` of `total` places, with `focus` as near the middle as the ends allow.
fn window(total: usize, room: u16, focus: usize) -> Range<usize> {
    let shown = total.min(room.into());
    let start = focus.saturating_sub(shown / 2).min(total - shown);
    start..start + shown
}

/// A count that is known to be of screen size.
pub fn small(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
