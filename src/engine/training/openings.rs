//! Random starts, so that no two games are alike.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::{Player, nodes};
use crate::engine::timed::board::SearchBoard;
use crate::engine::timed::pattern::Classifier;
use crate::engine::timed::score::Score;
use crate::{Board, Cell, Mark, Position};

/// After so many lopsided openings, the next will do.
const PATIENCE: usize = 7;

/// Each game has its own stream of numbers, so it is the same whatever was played before it.
pub fn rng_of(seed: u64, game: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(game);
    rng
}

/// Two to six marks close together, anywhere on a square board with a side of 7 or more.
pub fn scattered(board: Board, rng: &mut ChaCha8Rng) -> (Position, Vec<Cell>) {
    let mut position = Position::new(board, Mark::X);
    let [left, top] = [(); 2].map(|()| rng.random_range(0..board.width() - 6));
    let cells = (0..rng.random_range(2..7))
        .filter_map(|_| Cell::new(left + rng.random_range(0..7), top + rng.random_range(0..7)))
        // A cell that is taken only makes the opening shorter.
        .filter(|&cell| position.play(cell).is_ok())
        .collect();
    (position, cells)
}

/// One that `judge` scores under `lopsided` for either player, as a rule.
pub fn fair(
    board: Board,
    judge: &mut Player,
    work: u64,
    lopsided: Score,
    rng: &mut ChaCha8Rng,
) -> (Position, Vec<Cell>) {
    let classifier = Classifier::shared(board);
    let is_fair = |(position, _): &(Position, _)| {
        let verdict = judge.search(&mut SearchBoard::new(position, &classifier), &nodes(work));
        verdict.is_some_and(|verdict| verdict.score.abs() < lopsided)
    };
    let found = (0..PATIENCE).map(|_| scattered(board, rng)).find(is_fair);
    found.unwrap_or_else(|| scattered(board, rng))
}
