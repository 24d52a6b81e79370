//! Guesses: how good a position looks, and how likely a move is to be best.

use super::board::{SearchBoard, Spot, distance};
use super::shape::Threat;
use super::weights::{NEARNESS, STANDOFF};

/// The most that a guess can be. 256 is odds of e to 1 on a win.
pub const MAX_GUESS: i32 = 4000;

/// For the player to move.
pub fn score(board: &SearchBoard) -> i32 {
    let total = board.shapes_score() + i32::from(STANDOFF[standoff(board)]);
    (total / 4).clamp(-MAX_GUESS, MAX_GUESS)
}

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

/// Rates moves, so that one with 256 more is e times as likely to be best.
pub fn promise(board: &SearchBoard) -> impl Fn(Spot) -> i32 {
    let nearness = nearness(board);
    move |spot| {
        let shapes = i32::from(board.worth(spot, board.mover).as_move[0])
            + i32::from(board.worth(spot, board.waiter()).as_move[1]);
        shapes + nearness(spot).iter().map(|&index| i32::from(NEARNESS[index])).sum::<i32>()
    }
}

/// How far a cell is from each of the last two moves, as indices: 1 to 5 or more, or 0 if unknown.
pub fn nearness(board: &SearchBoard) -> impl Fn(Spot) -> [usize; 2] + use<> {
    let mut recent = board.recent();
    let recent = [recent.next(), recent.next()];
    move |spot| {
        [0, 1].map(|age| 6 * age + recent[age].map_or(0, |other| distance(spot, other).min(5)))
    }
}
