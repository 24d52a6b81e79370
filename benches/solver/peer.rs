//! k in a row for the `minimax` crate: bit boards, central moves first, and its own table.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use noughts::Board;

#[derive(Clone, Copy)]
struct State {
    lines: &'static [u64],
    cells: &'static [u64],
    mover: u64,
    other: u64,
}

struct Rules;

impl Game for Rules {
    type S = State;
    type M = u64;

    fn generate_moves(state: &State, moves: &mut Vec<u64>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        let taken = if winner.is_some() { u64::MAX } else { state.mover | state.other };
        moves.extend(state.cells.iter().filter(|&&cell| cell & taken == 0));
        winner
    }

    fn apply(state: &mut State, cell: u64) -> Option<State> {
        Some(State { mover: state.other, other: state.mover | cell, ..*state })
    }

    fn get_winner(state: &State) -> Option<Winner> {
        if state.lines.iter().any(|line| line & !state.other == 0) {
            return Some(Winner::PlayerJustMoved);
        }
        let is_full = (state.mover | state.other).count_ones() as usize == state.cells.len();
        is_full.then_some(Winner::Draw)
    }

    fn zobrist_hash(state: &State) -> u64 {
        let mix =
            |word: u64| (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32);
        mix(mix(mix(state.mover)) ^ state.other)
    }
}

impl Evaluator for Rules {
    type G = Self;

    fn evaluate(&self, _: &State) -> Evaluation {
        0
    }
}

pub const MAX_CELLS: usize = u64::BITS as usize;

/// The value of the empty board, if the crate finds it in time.
pub fn solve(board: Board, time: Duration) -> Option<&'static str> {
    let bit = |cell| 1_u64 << (board.number(cell).unwrap_or(1) - 1);
    let lines: Vec<u64> = board.lines().map(|line| line.cells().map(bit).sum()).collect();
    let mut cells: Vec<u64> = board.cells().map(bit).collect();
    cells.sort_by_key(|cell| Reverse(lines.iter().filter(|&line| line & cell != 0).count()));
    let state = State { lines: lines.leak(), cells: cells.leak(), mover: 0, other: 0 };

    // Setting up a large table would take longer than solving a small board.
    let table_bytes = 1 << (board.area() + 10).min(28);
    let mut search =
        IterativeSearch::new(Rules, IterativeOptions::new().with_table_byte_size(table_bytes));
    search.set_depth_or_timeout(u8::try_from(board.area()).ok()?, time);
    let start = Instant::now();
    search.choose_move(&state);
    match search.root_value() {
        1.. => Some("win"),
        _ => (start.elapsed() < time).then_some("draw"),
    }
}
