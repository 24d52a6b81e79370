//! What the evaluation looks at, as indices into its weights.

use crate::engine::timed::board::{SearchBoard, Spot, distance};
use crate::engine::timed::pattern::Pattern;
use crate::engine::timed::shape::{Shape, Threat};

pub const PAIRS: usize = Pattern::COUNT * (Pattern::COUNT + 1) / 2;

/// Each two of a shape's patterns, as an index into a triangular table. A foul counts as dead.
pub fn pairs(shape: Shape) -> [usize; 6] {
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
        let [a, b] =
            [a, b].map(|direction| usize::from(shape.pattern(direction).0) % Pattern::COUNT);
        a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
    })
}

pub const STANDOFFS: usize = 36;

/// One of six states for each player, by the best threat in hand, as one index.
pub fn standoff(board: &SearchBoard) -> usize {
    let state = |player| {
        let has = |threat| board.count(player, threat) > 0;
        let ranked =
            [Threat::Three, Threat::Four, Threat::DoubleThree, Threat::FourThree, Threat::Fork];
        ranked.into_iter().rposition(has).map_or(0, |rank| rank + 1)
    };
    6 * state(board.mover) + state(board.waiter())
}

/// What a mark on `spot` would threaten for the player to move, and for the other, as one index.
pub fn stakes(board: &SearchBoard, spot: Spot) -> usize {
    Threat::COUNT * board.threat(spot, board.mover) as usize
        + board.threat(spot, board.waiter()) as usize
}

/// How far a cell is from each of the last two moves, as indices: 1 to 5 or more, or 0 if unknown.
pub fn nearness(board: &SearchBoard) -> impl Fn(Spot) -> [usize; 2] + use<> {
    let mut recent = board.recent();
    let recent = [recent.next(), recent.next()];
    move |spot| {
        let gap = |other: Option<Spot>| other.map_or(0, |other| distance(spot, other).min(5));
        [gap(recent[0]), 6 + gap(recent[1])]
    }
}
