//! Immediate wins, forks and natural moves, found without search.

use std::cmp::Reverse;

use crate::{Cell, Mark, Position, Rule};

/// The position after a legal move.
pub fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    let played = next.play(cell);
    debug_assert!(played.is_ok());
    next
}

pub fn is_empty(position: &Position) -> bool {
    position.free_cells().count() == position.board().area()
}

/// The cells on which `mark` would win.
pub fn winning_moves(position: &Position, mark: Mark) -> impl Iterator<Item = Cell> {
    position.legal_moves().filter(move |&cell| position.wins_through(cell, mark).next().is_some())
}

/// A win in one, or else a block of one.
pub fn forced_move(position: &Position) -> Option<Cell> {
    let mover = position.to_move();
    winning_moves(position, mover).chain(winning_moves(position, mover.opponent())).next()
}

/// The free cells of each line that `mark` could complete with one move or two.
pub fn nearly_made(position: &Position, mark: Mark) -> Vec<Vec<Cell>> {
    let lacking = position.open_lines(mark).map(|line| position.free_cells_of(line));
    lacking.filter(|cells| cells.clone().nth(2).is_none()).map(Iterator::collect).collect()
}

/// The cells on which `mark` would make two different threats to win.
pub fn forks(position: &Position, mark: Mark) -> Vec<Cell> {
    let mut forks = forks_among(&nearly_made(position, mark));
    if position.board().rule() != Rule::Freestyle {
        forks.retain(|&cell| is_real_fork(position, cell, mark));
    }
    forks
}

/// Whether a fork is still one where lines can be too long or forbidden.
fn is_real_fork(position: &Position, cell: Cell, mark: Mark) -> bool {
    let marks = position.board().cells().filter_map(|cell| Some((cell, position.mark_at(cell)?)));
    Position::with_marks(position.board(), marks, mark).is_ok_and(|mut next| {
        next.play(cell).is_ok()
            && next
                .free_cells()
                .filter(|&cell| next.wins_through(cell, mark).next().is_some())
                .count()
                > 1
    })
}

/// The forks that some of one player's [`nearly_made`] lines give.
pub fn forks_among<'a>(lines: impl IntoIterator<Item = &'a Vec<Cell>>) -> Vec<Cell> {
    let mut prongs: Vec<(Cell, Cell)> = Vec::new();
    for lacking in lines {
        if let [a, b] = lacking[..] {
            prongs.extend([(a, b), (b, a)]);
        }
    }
    prongs.sort_unstable();
    prongs.dedup();
    let by_cell = prongs.chunk_by(|a, b| a.0 == b.0);
    by_cell.filter(|prongs| prongs.len() > 1).map(|prongs| prongs[0].0).collect()
}

/// Each legal move with a weight of at least 1, heaviest first. A line that either player could
/// still make counts for its cells, several times as much for each mark in it.
pub fn weighted_moves(position: &Position) -> Vec<(Cell, u64)> {
    let board = position.board();
    let mut weights = vec![1; board.area()];
    for line in [Mark::X, Mark::O].into_iter().flat_map(|mark| position.open_lines(mark)) {
        let missing = position.free_cells_of(line).count();
        let marks = board.win().min(6).saturating_sub(missing);
        for cell in line.cells() {
            weights[board.index(cell)] += 1 << (3 * marks);
        }
    }
    let off_centre = |at: usize, side: usize| (2 * at + 1).abs_diff(side);
    let mut moves: Vec<_> =
        position.legal_moves().map(|cell| (cell, weights[board.index(cell)])).collect();
    moves.sort_by_key(|&(cell, weight)| {
        (
            Reverse(weight),
            off_centre(cell.column(), board.width()) + off_centre(cell.row(), board.height()),
        )
    });
    moves
}

/// A sensible move, if the game is not over.
pub fn natural_move(position: &Position) -> Option<Cell> {
    forced_move(position).or_else(|| weighted_moves(position).first().map(|&(cell, _)| cell))
}
