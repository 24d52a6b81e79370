//! Renju's forbidden moves, as the Renju International Federation defines them.

use super::line::DIRECTIONS;
use super::{Cell, Foul, Mark, Position};

type Step = (isize, isize);

/// The foul that X would commit on a free cell.
pub fn foul(position: &Position, cell: Cell) -> Option<Foul> {
    Trial { position, cell, before: None }.foul()
}

/// A position with an X on `cell`, and on the cells of the trials before.
struct Trial<'a> {
    position: &'a Position,
    cell: Cell,
    before: Option<&'a Self>,
}

impl Trial<'_> {
    fn is_x(&self, cell: Cell) -> bool {
        cell == self.cell
            || self.before.map_or_else(
                || self.position.mark_at(cell) == Some(Mark::X),
                |before| before.is_x(cell),
            )
    }

    fn along(&self, (right, down): Step, distance: isize) -> Option<Cell> {
        self.cell.offset(right * distance, down * distance)
    }

    /// How far the unbroken row of X goes on from the cell, backwards and forwards.
    fn row(&self, step: Step) -> [isize; 2] {
        [-1, 1].map(|way| {
            (1..27)
                .find(|n| !self.along(step, way * n).is_some_and(|cell| self.is_x(cell)))
                .unwrap_or(27)
                - 1
        })
    }

    fn length(&self, step: Step) -> isize {
        1 + self.row(step).iter().sum::<isize>()
    }

    /// The trials with one more X, at either end of the row.
    fn extensions(&self, step: Step) -> impl Iterator<Item = Trial<'_>> {
        let [behind, ahead] = self.row(step);
        let ends = [-behind - 1, ahead + 1]
            .into_iter()
            .filter_map(move |distance| self.along(step, distance));
        let free = ends.filter(|&cell| {
            self.position.board().contains(cell) && self.position.mark_at(cell).is_none()
        });
        free.map(|cell| Trial { position: self.position, cell, before: Some(self) })
    }

    fn completions(&self, step: Step) -> usize {
        self.extensions(step).filter(|next| next.length(step) == 5).count()
    }

    fn is_open_four(&self, step: Step) -> bool {
        self.length(step) == 4 && self.completions(step) == 2
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.into_iter().any(|step| self.length(step) == 5)
    }

    fn foul(&self) -> Option<Foul> {
        let fours = |step| if self.is_open_four(step) { 1 } else { self.completions(step) };
        let opens = |step| self.extensions(step).filter(move |next| next.is_open_four(step));
        let threes = || DIRECTIONS.into_iter().filter(|&step| opens(step).next().is_some());
        let is_real =
            |&step: &Step| opens(step).any(|next| !next.makes_five() && next.foul().is_none());
        if self.makes_five() {
            None
        } else if DIRECTIONS.into_iter().any(|step| self.length(step) > 5) {
            Some(Foul::Overline)
        } else if DIRECTIONS.into_iter().map(fours).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            (threes().count() > 1 && threes().filter(is_real).count() > 1)
                .then_some(Foul::DoubleThree)
        }
    }
}
