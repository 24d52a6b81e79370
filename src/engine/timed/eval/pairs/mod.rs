//! The evaluation for any k: sums of weights for each two of a free cell's patterns.

mod weights;

use std::sync::LazyLock;

use super::features::{PAIRS, nearness, pairs, standoff};
use crate::engine::timed::board::{SearchBoard, Spot};
use crate::engine::timed::shape::{ByShape, Shape, tabulate};
use weights::{MOVE_PAIRS, NEARNESS, POSITION_PAIRS, STANDOFF};

/// The most that a guess can be. 256 is odds of e to 1 on a win.
const MAX_GUESS: i32 = 4000;

/// The summed weights of one shape's pairs.
#[derive(Clone, Copy, Debug, Default)]
struct Worth {
    /// Towards the position's score: if the shape's owner is to move, and if not.
    position: [i16; 2],
    /// Towards a move on the cell: by the shape's owner, and by the opponent.
    as_move: [i16; 2],
}

static WORTHS: LazyLock<Box<ByShape<Worth>>> = LazyLock::new(|| {
    tabulate(|shape| {
        let pairs = pairs(shape);
        let total = |weights: &[i16; PAIRS]| {
            pairs.iter().fold(0_i16, |sum, &pair| sum.saturating_add(weights[pair]))
        };
        Worth {
            position: POSITION_PAIRS.each_ref().map(total),
            as_move: MOVE_PAIRS.each_ref().map(total),
        }
    })
});

/// Follows a board through the moves whose positions are to be scored.
pub struct Evaluator {
    worths: &'static ByShape<Worth>,
    /// The worth of all shapes, if X is to move and if O is.
    totals: [i32; 2],
    earlier: Vec<[i32; 2]>,
}

impl Evaluator {
    pub fn new(board: &SearchBoard) -> Self {
        let mut evaluator = Self { worths: &WORTHS, totals: [0; 2], earlier: Vec::new() };
        for spot in board.free.members() {
            evaluator.add([0, 1].map(|player| board.shape(spot, player)), 1);
        }
        evaluator
    }

    /// Takes in the move that `board` has just played.
    pub fn on_play(&mut self, board: &SearchBoard) {
        self.earlier.push(self.totals);
        for (old, new) in board.last_changes() {
            self.add(old, -1);
            self.add(new, 1);
        }
    }

    pub fn on_undo(&mut self) {
        self.totals = self.earlier.pop().unwrap_or(self.totals);
    }

    #[inline]
    fn add(&mut self, shapes: [Shape; 2], sign: i32) {
        let [x, o] = shapes.map(|shape| self.worths[shape.index()].position.map(i32::from));
        self.totals[0] += sign * (x[0] + o[1]);
        self.totals[1] += sign * (o[0] + x[1]);
    }

    /// For the player to move.
    pub fn score(&self, board: &SearchBoard) -> i32 {
        let total = self.totals[board.mover % 2] + i32::from(STANDOFF[standoff(board)]);
        (total / 4).clamp(-MAX_GUESS, MAX_GUESS)
    }
}

/// Rates moves, so that one with 256 more is e times as likely to be best.
pub fn promise(board: &SearchBoard) -> impl Fn(Spot) -> i32 {
    let (worths, nearness) = (&**WORTHS, nearness(board));
    move |spot| {
        let worth = |player| worths[board.shape(spot, player).index()].as_move;
        let shapes = i32::from(worth(board.mover)[0]) + i32::from(worth(board.waiter())[1]);
        shapes + nearness(spot).iter().map(|&index| i32::from(NEARNESS[index])).sum::<i32>()
    }
}
