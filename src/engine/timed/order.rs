//! The order in which a node's moves are tried, and how much less deeply the later ones are.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::board::{SPOTS, SearchBoard, Spot, Spots};
use super::eval::{Evaluator, Rated};
use super::score::{Depth, MOVE, POINTS};

/// The most that experience can add to a move's promise, or take from it.
const MAX_HISTORY: i32 = 512;

/// For each player and cell, how well a move there has done elsewhere in the tree. Threads share it, so
/// that they search a move equally deeply and can use each other's scores.
pub struct History(Box<[[AtomicI16; SPOTS]; 2]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([const { [const { AtomicI16::new(0) }; SPOTS] }; 2]))
    }
}

/// What all the nodes of one thread share.
pub struct Order<'a> {
    /// The moves of every node on the path, each with its promise.
    stack: Vec<Rated>,
    history: &'a History,
}

/// One node's progress through its moves.
pub struct Picker {
    /// Best in an earlier search. It often ends the node before the others are even rated.
    favourite: Option<Spot>,
    unrated: Option<Spots>,
    start: usize,
    next: usize,
    pub tried: u16,
}

#[derive(Clone, Copy)]
pub struct Pick {
    pub spot: Spot,
    pub reduction: Depth,
}

impl<'a> Order<'a> {
    pub const fn new(history: &'a History) -> Self {
        Self { stack: Vec::new(), history }
    }

    pub fn open(&self, spots: Spots, favourite: Option<Spot>) -> Picker {
        let favourite = favourite.filter(|&spot| spots.contains(spot));
        let unrated = Some(spots - favourite.into_iter().collect());
        Picker { favourite, unrated, start: self.stack.len(), next: self.stack.len(), tried: 0 }
    }

    pub fn pick(
        &mut self,
        picker: &mut Picker,
        board: &SearchBoard,
        evaluator: &mut Evaluator,
        depth: Depth,
    ) -> Option<Pick> {
        picker.tried += 1;
        if let Some(spot) = picker.favourite.filter(|_| picker.tried == 1) {
            return Some(Pick { spot, reduction: 0 });
        }
        if let Some(spots) = picker.unrated.take() {
            evaluator.rate(board, spots, &mut self.stack);
            for (promise, spot) in &mut self.stack[picker.start..] {
                *promise += i32::from(self.history.0[board.mover][*spot].load(Relaxed));
            }
        }
        // Few moves are tried as a rule, so picking each is quicker than sorting them all.
        let rest = &mut self.stack[picker.next..];
        rest.swap(0, (0..rest.len()).max_by_key(|&index| rest[index].0)?);
        let (promise, spot) = rest[0];
        picker.next += 1;
        Some(Pick {
            spot,
            reduction: reduction(picker.tried, self.stack[picker.start].0 - promise, depth),
        })
    }

    /// `refutation` is the move that ended the node early, if one did.
    pub fn close(&mut self, picker: &Picker, refutation: Option<Spot>, mover: usize, depth: Depth) {
        if let Some(best) = refutation {
            let bonus = (40 * depth / MOVE).min(400);
            let failures =
                self.stack[picker.start..picker.next].iter().filter(|&&(_, spot)| spot != best);
            for (spot, change) in failures.map(|&(_, spot)| (spot, -bonus)).chain([(best, bonus)]) {
                let history = &self.history.0[mover][spot];
                let old = i32::from(history.load(Relaxed));
                history.store(
                    i16::try_from(old + change - old * bonus / MAX_HISTORY).unwrap_or(0),
                    Relaxed,
                );
            }
        }
        self.stack.truncate(picker.start);
    }
}

/// A move loses depth for coming late, and for promising less than the best.
#[expect(clippy::cast_possible_truncation, reason = "the logarithm is small")]
fn reduction(rank: u16, shortfall: i32, depth: Depth) -> Depth {
    let lateness = f64::from(rank).ln() * f64::from(38 + 12 * depth / MOVE);
    lateness as Depth + shortfall * 95 / i32::from(POINTS)
}
