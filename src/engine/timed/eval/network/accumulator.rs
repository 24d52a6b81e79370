//! The network's first layer, for one board.

use fearless_simd::{Level, Simd, dispatch};

use super::head::{TOTAL_SCALE, head_for};
use super::lines::{Line, Lines, Update};
use super::vectors::{Floats, Ints, Row};
use super::weights::Network;
use super::{Both, UNIT, WIDTH};
use crate::engine::timed::board::{STRIDE, SearchBoard, Spot, Spots, spot};
use crate::engine::timed::eval::Rated;
use crate::engine::timed::eval::features::{nearness, stakes, standoff};
use crate::engine::timed::score::{self, Score};

const POINTS: f32 = score::POINTS as f32;
/// A move's weights are rounded to this many parts of a point for each step of a feature.
const PRECISION: i16 = 256;

/// A cell's bias and lines, added up.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sum(Both<[i16; WIDTH]>);

/// Every cell's features, less those of an empty board, so that its size does not count.
type Totals = Both<[i32; WIDTH]>;

/// Most positions are only scored, which takes the totals alone. So a move reaches the sums only when
/// another follows it or the replies are rated, and reaches the totals only when they are asked for.
pub struct Accumulator<'a> {
    network: &'a Network,
    level: Level,
    lines: Lines,
    updates: Vec<Update>,
    /// Where each move's updates start, and where the last's end.
    bounds: Vec<usize>,
    sums: Vec<Sum>,
    /// How many of the moves the sums have taken in.
    applied: usize,
    /// Before any move, and after each so far.
    totals: Vec<Totals>,
}

impl<'a> Accumulator<'a> {
    pub fn new(board: &SearchBoard, network: &'a Network, level: Level) -> Self {
        // A line with no marks has no effect, so an empty cell has only the bias.
        let empty = Sum([network.bias.map(i16::from); 2]);
        let mut accumulator = Self {
            network,
            level,
            lines: Lines::empty(board.size),
            updates: Vec::new(),
            bounds: vec![0],
            sums: vec![empty; STRIDE * board.size.height()],
            applied: 0,
            totals: vec![[[0; WIDTH]; 2]],
        };
        for spot in board.size.cells().map(spot) {
            if let Some(player) = board.owner(spot) {
                accumulator.on_play(spot, player);
            }
        }
        accumulator
    }

    pub fn on_play(&mut self, spot: Spot, player: usize) {
        self.lines.play(spot, player, &mut self.updates);
        self.bounds.push(self.updates.len());
    }

    pub fn on_undo(&mut self) {
        let Some(last) = self.moves().checked_sub(1) else { return };
        if self.applied > last {
            self.applied = last;
            dispatch!(self.level, simd => self.change_sums(simd, last, |update| (update.new, update.old)));
        }
        self.lines.undo(&self.updates[self.bounds[last]..]);
        self.updates.truncate(self.bounds[last]);
        self.bounds.pop();
        self.totals.truncate(last + 1);
    }

    pub fn score(&mut self, board: &SearchBoard) -> Score {
        dispatch!(self.level, simd => self.score_with(simd, board))
    }

    pub fn rate(&mut self, board: &SearchBoard, spots: Spots, moves: &mut Vec<Rated>) {
        dispatch!(self.level, simd => self.rate_with(simd, board, spots, moves));
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    fn score_with<S: Simd>(&mut self, simd: S, board: &SearchBoard) -> Score {
        let (head, first) = (&self.network.heads[head_for(board)], self.first_layer(simd, board));
        (POINTS * head.value(simd, head.second_layer(simd, &first))) as Score
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    fn rate_with<S: Simd>(
        &mut self,
        simd: S,
        board: &SearchBoard,
        spots: Spots,
        moves: &mut Vec<Rated>,
    ) {
        let (head, first) = (&self.network.heads[head_for(board)], self.first_layer(simd, board));
        self.apply_up_to(simd, self.moves());
        let scale = Floats::splat(simd, POINTS * f32::from(PRECISION / UNIT));
        let weights = Ints(
            (head.move_weights(simd, &first, board.mover) * scale).truncated(),
            (head.move_weights(simd, &first, board.waiter()) * scale).truncated(),
        );
        let nearness = nearness(board);
        for spot in spots.members() {
            let own = Ints::load(simd, &self.sums[spot].0).rectified().dot(weights);
            let bias = (POINTS * head.move_bias(stakes(board, spot), nearness(spot))) as i16;
            moves.push((own / i32::from(PRECISION) + i32::from(bias), spot));
        }
    }

    const fn moves(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    fn first_layer<S: Simd>(&mut self, simd: S, board: &SearchBoard) -> Row {
        for index in self.totals.len() - 1..self.moves() {
            self.apply_up_to(simd, index);
            let (mut totals, gains) = (self.totals[index], self.gains(simd, index).rows());
            for (total, &gain) in totals.as_flattened_mut().iter_mut().zip(gains.as_flattened()) {
                *total += i32::from(gain);
            }
            self.totals.push(totals);
        }
        let (totals, scale) = (&self.totals[self.moves()], Floats::splat(simd, TOTAL_SCALE));
        let inputs = [
            (Floats::from_ints(simd, &totals[board.mover]) * scale).row(),
            (Floats::from_ints(simd, &totals[board.waiter()]) * scale).row(),
        ];
        self.network.heads[head_for(board)].first_layer(simd, &inputs, standoff(board))
    }

    /// What the move after those in the sums adds to the totals. Each of its 36 updates adds under 256.
    #[inline(always)]
    fn gains<S: Simd>(&self, simd: S, index: usize) -> Ints<S> {
        let (own, others) = self.updates[self.bounds[index]..self.bounds[index + 1]].split_at(4);
        let old = Ints::load(simd, &self.sums[own[0].spot()].0);
        let mut new = old;
        for update in own {
            new = new + self.network.change(simd, update.old, update.new);
        }
        let mut gains = new.rectified() - old.rectified();
        for update in others {
            let old = Ints::load(simd, &self.sums[update.spot()].0);
            let new = old + self.network.change(simd, update.old, update.new);
            gains = gains + (new.rectified() - old.rectified());
        }
        gains
    }

    #[inline(always)]
    fn apply_up_to<S: Simd>(&mut self, simd: S, count: usize) {
        while self.applied < count {
            self.change_sums(simd, self.applied, |update| (update.old, update.new));
            self.applied += 1;
        }
    }

    #[inline(always)]
    fn change_sums<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        from_to: impl Fn(Update) -> (Line, Line),
    ) {
        for &update in &self.updates[self.bounds[index]..self.bounds[index + 1]] {
            let (sum, (from, to)) = (&mut self.sums[update.spot()].0, from_to(update));
            *sum = (Ints::load(simd, sum) + self.network.change(simd, from, to)).rows();
        }
    }
}
