//! The timed search's own board, which keeps every free cell's shapes up to date move by move.

use super::pattern::{Classifier, Pattern, View};
use super::shape::{ByShape, Shape, THREATS, THREATS_WITH_FOULS, Threat};
use crate::engine::hash::mix;
use crate::engine::set::Set;
use crate::{Cell, Position, Rule};

/// A cell, as `32 * row + column`.
pub type Spot = usize;
pub type Spots = Set<13>;

const STRIDE: usize = 32;
pub const SPOTS: usize = 1024;
/// From one spot to the next along a row, a column and the two diagonals.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

pub const fn spot(cell: Cell) -> Spot {
    STRIDE * cell.row() + cell.column()
}

pub fn cell(spot: Spot) -> Option<Cell> {
    Cell::new(spot % STRIDE, spot / STRIDE)
}

/// What a mark adds to a board's key.
pub const fn key_of(spot: Spot, player: usize) -> u64 {
    mix((2 * spot + player + 1) as u64)
}

/// In king's moves.
pub fn distance(a: Spot, b: Spot) -> usize {
    (a % STRIDE).abs_diff(b % STRIDE).max((a / STRIDE).abs_diff(b / STRIDE))
}

/// Which line of a direction `spot` is on, and where along it.
const fn locate(spot: Spot, direction: usize) -> (usize, usize) {
    let (column, row) = (spot % STRIDE, spot / STRIDE % STRIDE);
    match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (STRIDE + column - row, row),
        _ => (column + row, row),
    }
}

/// One whole line of the board, a bit for each cell.
#[derive(Clone, Copy, Debug, Default)]
struct Track {
    free: u32,
    marks: [u32; 2],
}

/// For each player, how many cells would make each threat.
type Counts = [[i16; Threat::COUNT]; 2];

struct Played {
    spot: Spot,
    counts: Counts,
    changes_before: usize,
}

/// Players are 0 for X and 1 for O.
pub struct SearchBoard<'a> {
    classifier: &'a Classifier,
    threat_of: [&'static ByShape<Threat>; 2],
    reach: usize,
    pub rule: Rule,
    tracks: [[Track; 2 * STRIDE]; 4],
    shapes: Box<[[Shape; 2]; SPOTS]>,
    threats: [[Spots; Threat::COUNT]; 2],
    counts: Counts,
    pub free: Spots,
    pub mover: usize,
    pub key: u64,
    history: Vec<Played>,
    /// The shapes that moves have replaced.
    changes: Vec<(Spot, [Shape; 2])>,
}

impl<'a> SearchBoard<'a> {
    pub fn new(position: &Position, classifier: &'a Classifier) -> Self {
        let mover = position.to_move() as usize;
        let mut board = Self {
            classifier,
            threat_of: classifier
                .goals
                .map(|goal| if goal.has_fouls { &**THREATS_WITH_FOULS } else { &**THREATS }),
            reach: classifier.goals[0].reach,
            rule: position.board().rule(),
            tracks: [[Track::default(); 2 * STRIDE]; 4],
            shapes: Box::new([[Shape::default(); 2]; SPOTS]),
            threats: [[Spots::EMPTY; Threat::COUNT]; 2],
            counts: Counts::default(),
            free: Spots::EMPTY,
            mover,
            key: mover as u64,
            history: Vec::new(),
            changes: Vec::new(),
        };
        for cell in position.board().cells() {
            board.free.toggle(spot(cell));
            for direction in 0..4 {
                let (line, place) = locate(spot(cell), direction);
                board.tracks[direction][line].free |= 1 << place;
            }
            if let Some(mark) = position.mark_at(cell) {
                board.toggle_mark(spot(cell), mark as usize);
            }
        }
        for spot in board.free.members() {
            let shape = |player| {
                let with = |shape: Shape, direction| {
                    shape.with(
                        direction,
                        classifier.pattern(board.view(spot, direction, player), player),
                    )
                };
                (0..4).fold(Shape::default(), with)
            };
            board.change(spot, [shape(0), shape(1)]);
        }
        board
    }

    pub const fn waiter(&self) -> usize {
        1 - self.mover
    }

    pub fn shape(&self, spot: Spot, player: usize) -> Shape {
        self.shapes[spot % SPOTS][player % 2]
    }

    pub fn threat(&self, spot: Spot, player: usize) -> Threat {
        self.threat_of[player % 2][self.shape(spot, player).index()]
    }

    /// The cells on which `player` would make exactly this threat, which is not `None`.
    pub const fn spots(&self, player: usize, threat: Threat) -> Spots {
        self.threats[player % 2][threat as usize]
    }

    pub const fn count(&self, player: usize, threat: Threat) -> i16 {
        self.counts[player % 2][threat as usize]
    }

    /// Both players' shapes before the last move and after it, for each cell within its reach.
    pub fn last_changes(&self) -> impl Iterator<Item = ([Shape; 2], [Shape; 2])> {
        let start = self.history.last().map_or(self.changes.len(), |played| played.changes_before);
        self.changes[start..].iter().map(|&(spot, old)| (old, self.shapes[spot % SPOTS]))
    }

    /// The moves made on this board, latest first.
    pub fn recent(&self) -> impl Iterator<Item = Spot> {
        self.history.iter().rev().map(|played| played.spot)
    }

    /// The cells on which `player` would threaten to win after a mark on `spot`.
    pub fn completions(&self, spot: Spot, player: usize) -> impl Iterator<Item = Spot> {
        let directions = (0..4)
            .filter(move |&direction| self.shape(spot, player).pattern(direction) >= Pattern::FOUR);
        directions.flat_map(move |direction| {
            let places = Set::from_word(
                self.classifier.goals[player % 2].completions(self.view(spot, direction, player)),
            )
            .members();
            places.map(move |place| spot + place * STEPS[direction] - self.reach * STEPS[direction])
        })
    }

    /// Those of some free cells that are not forbidden to the player to move.
    #[inline]
    pub fn legal(&self, spots: Spots) -> Spots {
        if self.rule != Rule::Renju || self.mover != 0 {
            return spots;
        }
        let doubtful =
            spots & (self.spots(0, Threat::DoubleThree) | self.spots(0, Threat::FourThree));
        spots
            - self.spots(0, Threat::Foul)
            - doubtful.members().filter(|&spot| self.is_foul(spot, &[])).collect()
    }

    #[inline]
    pub fn is_legal(&self, spot: Spot) -> bool {
        self.rule != Rule::Renju || !self.legal(Spots::of(spot)).is_empty()
    }

    /// In how many lines a mark of the player to move on `spot` would be one short of an open four.
    pub fn open_threes(&self, spot: Spot) -> usize {
        self.shape(spot, self.mover)
            .threes()
            .filter(|&direction| self.opens(direction, &[spot], self.mover))
            .count()
    }

    /// The shape of `spot` if `player` also had marks on `added`.
    fn shape_with(&self, spot: Spot, added: &[Spot], player: usize) -> Shape {
        (0..4).fold(Shape::default(), |shape, direction| {
            let (line, place) = locate(spot, direction);
            let mut track = self.tracks[direction][line];
            for (other_line, other_place) in added.iter().map(|&other| locate(other, direction)) {
                track.marks[player] |= u32::from(other_line == line) << other_place;
            }
            shape.with(
                direction,
                self.classifier.pattern(self.view_along(track, place, player), player),
            )
        })
    }

    fn is_foul(&self, spot: Spot, added: &[Spot]) -> bool {
        let shape = self.shape_with(spot, added, 0);
        match self.threat_of[0][shape.index()] {
            Threat::Foul => true,
            Threat::DoubleThree | Threat::FourThree if shape.threes().count() > 1 => {
                let added = [added, &[spot]].concat();
                shape.threes().filter(|&direction| self.opens(direction, &added, 0)).count() > 1
            }
            _ => false,
        }
    }

    /// Whether, with marks on `added`, one more legal mark makes an open four with the last of them.
    fn opens(&self, direction: usize, added: &[Spot], player: usize) -> bool {
        let (Some(&last), step) = (added.last(), STEPS[direction]) else { return false };
        let (line, place) = locate(last, direction);
        let track = self.tracks[direction][line];
        let other = |other_place: usize| last + other_place * step - place * step;
        let is_own = |&at: &usize| {
            track.marks[player] >> at & 1 == 1
                || track.free >> at & 1 == 1 && added.contains(&other(at))
        };
        let ends =
            [(0..place).rev().find(|at| !is_own(at)), (place + 1..STRIDE).find(|at| !is_own(at))];
        ends.into_iter().flatten().filter(|at| track.free >> at & 1 == 1).map(other).any(|end| {
            let shape = self.shape_with(end, added, player);
            let is_allowed =
                || self.threat_of[0][shape.index()] != Threat::Five && !self.is_foul(end, added);
            shape.pattern(direction) == Pattern::OPEN_FOUR
                && (!self.classifier.goals[player].has_fouls || is_allowed())
        })
    }

    pub fn play(&mut self, spot: Spot) {
        self.history.push(Played { spot, counts: self.counts, changes_before: self.changes.len() });
        self.toggle_mark(spot, self.mover);
        self.pass_turn();
        self.change(spot, [Shape::default(); 2]);
        let reach = self.reach;
        for (direction, step) in STEPS.into_iter().enumerate() {
            let (line, place) = locate(spot, direction);
            let track = self.tracks[direction][line];
            let nearby = (self.window() << place) >> reach & u64::from(track.free);
            for other_place in Set::from_word(nearby).members() {
                let other = spot + other_place * step - place * step;
                let shapes = [0, 1].map(|player| {
                    let pattern = self
                        .classifier
                        .pattern(self.view_along(track, other_place, player), player);
                    self.shape(other, player).with(direction, pattern)
                });
                self.change(other, shapes);
            }
        }
    }

    pub fn undo(&mut self) {
        let Some(Played { spot, counts, changes_before }) = self.history.pop() else { return };
        for index in changes_before..self.changes.len() {
            let (spot, shapes) = self.changes[index];
            for (player, shape) in shapes.into_iter().enumerate() {
                self.set_shape(spot, player, shape);
            }
        }
        self.changes.truncate(changes_before);
        self.counts = counts;
        self.pass_turn();
        self.toggle_mark(spot, self.mover);
    }

    /// Gives the other player the turn. It is its own undo.
    pub const fn pass_turn(&mut self) {
        self.mover = self.waiter();
        self.key ^= 1;
    }

    const fn window(&self) -> u64 {
        (1 << (2 * self.reach + 1)) - 1
    }

    fn view(&self, spot: Spot, direction: usize, player: usize) -> View {
        let (line, place) = locate(spot, direction);
        self.view_along(self.tracks[direction][line], place, player)
    }

    fn view_along(&self, track: Track, place: usize, player: usize) -> View {
        let around = |bits: u32| (u64::from(bits) << self.reach) >> place & self.window();
        View { own: around(track.marks[player]), usable: around(track.marks[player] | track.free) }
    }

    fn toggle_mark(&mut self, spot: Spot, player: usize) {
        self.free.toggle(spot);
        self.key ^= key_of(spot, player);
        for direction in 0..4 {
            let (line, place) = locate(spot, direction);
            let track = &mut self.tracks[direction][line];
            track.free ^= 1 << place;
            track.marks[player] ^= 1 << place;
        }
    }

    #[inline]
    fn change(&mut self, spot: Spot, shapes: [Shape; 2]) {
        self.changes.push((spot, self.shapes[spot % SPOTS]));
        for (player, shape) in shapes.into_iter().enumerate() {
            let (old, new) = self.set_shape(spot, player, shape);
            self.counts[player][old as usize] -= 1;
            self.counts[player][new as usize] += 1;
        }
    }

    /// Returns the threat of the old shape and of the new.
    #[inline]
    fn set_shape(&mut self, spot: Spot, player: usize, shape: Shape) -> (Threat, Threat) {
        let old = std::mem::replace(&mut self.shapes[spot % SPOTS][player], shape);
        let (old, new) =
            (self.threat_of[player][old.index()], self.threat_of[player][shape.index()]);
        self.threats[player][old as usize].toggle(spot);
        self.threats[player][new as usize].toggle(spot);
        (old, new)
    }
}
