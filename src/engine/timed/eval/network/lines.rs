//! What lies within four cells of each cell along each direction, as a number.
//!
//! A side with `n` cells before the edge is `n` digits in base 3, nearest first, counted on from the
//! shorter sides. A digit is 0 for a free cell, 1 for X and 2 for O, so a move only adds to the number.

use crate::engine::timed::board::{SPOTS, STEPS, STRIDE, Spot, spot};
use crate::{Board, Cell};

pub const REACH: usize = 4;
/// The first side of each length.
const FIRST_SIDE: [u16; REACH + 1] = [0, 1, 4, 13, 40];
const SIDES: u16 = 121;
const POWERS: [u16; REACH] = [1, 3, 9, 27];

/// The middle cell's digit, the side before it and the side after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line(u16);

impl Line {
    pub const COUNT: usize = 3 * (SIDES * SIDES) as usize;
    pub const DISTINCT: usize = 3 * (SIDES * (SIDES + 1) / 2) as usize;

    const fn new(middle: u16, before: u16, after: u16) -> Self {
        Self((middle * SIDES + before) * SIDES + after)
    }

    const fn parts(self) -> (u16, u16, u16) {
        (self.0 / SIDES / SIDES, self.0 / SIDES % SIDES, self.0 % SIDES)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..3 * SIDES * SIDES).map(Self)
    }

    /// One of each line and its reverse.
    pub fn distinct() -> impl Iterator<Item = Self> {
        Self::all().filter(|line| line.0 <= line.reversed().0)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn reversed(self) -> Self {
        let (middle, before, after) = self.parts();
        Self::new(middle, after, before)
    }

    /// With each player's marks in place of the other's.
    pub fn swapped(self) -> Self {
        let swap = |digit| (3 - digit) % 3;
        let side = |side| {
            let terms = digits(side).zip(POWERS).map(|(digit, power)| swap(digit) * power);
            FIRST_SIDE[length(side)] + terms.sum::<u16>()
        };
        let (middle, before, after) = self.parts();
        Self::new(swap(middle), side(before), side(after))
    }

    /// Each cell's digit, or `None` beyond the edge.
    #[cfg(any(test, feature = "train"))]
    pub fn cells(self) -> [Option<u16>; 2 * REACH + 1] {
        let ((middle, before, after), mut cells) = (self.parts(), [None; _]);
        cells[REACH] = Some(middle);
        (1..).zip(digits(before)).for_each(|(away, digit)| cells[REACH - away] = Some(digit));
        (1..).zip(digits(after)).for_each(|(away, digit)| cells[REACH + away] = Some(digit));
        cells
    }
}

fn length(side: u16) -> usize {
    FIRST_SIDE.partition_point(|&first| first <= side) - 1
}

fn digits(side: u16) -> impl Iterator<Item = u16> {
    let length = length(side);
    POWERS[..length].iter().map(move |power| (side - FIRST_SIDE[length]) / power % 3)
}

/// One line of one cell, as `4 * spot + direction`.
type Slot = u16;

/// One line of one cell, before a move and after it.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    slot: Slot,
    pub old: Line,
    pub new: Line,
}

impl Update {
    pub const fn spot(self) -> Spot {
        self.slot as Spot / 4
    }
}

/// The four lines of every cell.
pub struct Lines {
    lines: Box<[Line; 4 * SPOTS]>,
    /// For each spot, the lines that it is in, with what its digit counts for there.
    reached: Vec<Vec<(Slot, u16)>>,
}

impl Lines {
    #[expect(clippy::cast_possible_truncation, reason = "a slot has twelve bits")]
    pub fn empty(size: Board) -> Self {
        let mut lines = Box::new([Line::default(); 4 * SPOTS]);
        let mut reached = vec![Vec::new(); STRIDE * size.height()];
        for cell in size.cells() {
            let (spot, mut found) = (spot(cell), Vec::with_capacity(4 + 8 * REACH));
            let index = |spot, direction| (4 * spot + direction) as Slot;
            found.extend((0..4).map(|direction| (index(spot, direction), SIDES * SIDES)));
            for (direction, ([before, after], step)) in
                room(size, cell).into_iter().zip(STEPS).enumerate()
            {
                lines[4 * spot + direction] = Line::new(0, FIRST_SIDE[before], FIRST_SIDE[after]);
                for (away, power) in (1..=before).zip(POWERS) {
                    found.push((index(spot - away * step, direction), power));
                }
                for (away, power) in (1..=after).zip(POWERS) {
                    found.push((index(spot + away * step, direction), SIDES * power));
                }
            }
            reached[spot] = found;
        }
        Self { lines, reached }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn of(&self, spot: Spot) -> [Line; 4] {
        self.lines.as_chunks().0[spot]
    }

    /// Puts a mark on `spot`, and adds what that changes to `updates`: first the four lines of its own cell,
    /// and then one line of each other cell.
    pub fn play(&mut self, spot: Spot, player: usize, updates: &mut Vec<Update>) {
        let (digit, lines) = (if player == 0 { 1 } else { 2 }, &mut *self.lines);
        updates.extend(self.reached[spot].iter().map(|&(slot, power)| {
            let line = &mut lines[usize::from(slot) % (4 * SPOTS)];
            let old = std::mem::replace(line, Line(line.0 + digit * power));
            Update { slot, old, new: *line }
        }));
    }

    pub fn undo(&mut self, updates: &[Update]) {
        for update in updates {
            self.lines[usize::from(update.slot) % (4 * SPOTS)] = update.old;
        }
    }
}

/// How many cells are within reach before `cell` and after it, in each direction.
fn room(size: Board, cell: Cell) -> [[usize; 2]; 4] {
    let (left, right) = (cell.column().min(REACH), (size.width() - 1 - cell.column()).min(REACH));
    let (up, down) = (cell.row().min(REACH), (size.height() - 1 - cell.row()).min(REACH));
    [[left, right], [up, down], [left.min(up), right.min(down)], [right.min(up), left.min(down)]]
}
