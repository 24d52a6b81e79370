//! Fits the pair weights to games that it plays against itself with the present ones.

mod fit;
mod self_play;
mod source;

use super::workers::side_by_side;
use crate::Board;
use crate::engine::timed::eval::features::{PAIRS, STANDOFFS};
use fit::fit;
use self_play::self_play;

/// Plays `games` on 15x15, and returns the source of new weights. Progress goes to standard error.
///
/// # Errors
/// None is expected.
pub fn train(games: u64) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
    let board = Board::with_size(15, 15)?;
    let half = |seed| move || self_play(board, seed, games.div_ceil(2));
    let [mut all, rest] = side_by_side(half(0), half(1));
    all.positions.extend(rest.positions);
    all.moves.extend(rest.moves);
    let [position, moves] = side_by_side(
        || fit(&mut all.positions, 2 * PAIRS + STANDOFFS, 12),
        || fit(&mut all.moves, 2 * PAIRS + 12, 4),
    );
    Ok(source::source(&position, &moves)?)
}
