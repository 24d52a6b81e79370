//! The timed search, for positions that are too large to solve. It always has a move, and it proves
//! the wins that are made of threats.

pub mod board;
pub mod eval;
mod order;
pub mod pattern;
pub mod score;
pub mod search;
pub mod shape;
pub mod table;
#[cfg(test)]
mod tests;
pub mod threats;
pub mod vcf;

use super::Value;
use super::heuristics::natural_move;
use super::limits::Budget;
use super::value::Finding;
use crate::{Board, Position};
use board::SearchBoard;
use pattern::Classifier;
use score::{Depth, MOVE, PROVED};
use search::Search;
use table::TranspositionTable;

pub const MAX_DEPTH: Depth = 100 * MOVE;

/// Serves one board, and remembers its work.
pub struct Timed {
    classifier: Classifier,
    table: TranspositionTable,
}

impl Timed {
    pub fn new(board: Board, budget: &Budget) -> Self {
        let table = TranspositionTable::new(budget.memory() / 8);
        Self { classifier: Classifier::new(board.win()), table }
    }

    /// The best move that the budget can find, with a value only if that is proved.
    pub fn search(&mut self, position: &Position, budget: &Budget) -> Finding {
        self.search_to(position, MAX_DEPTH, None, budget)
    }

    /// A move from a shallow search, whose judgement is blurred in a way that `seed` picks. The
    /// blur enters the table, which is then of no use to another search.
    pub fn skim(&mut self, position: &Position, seed: u64, budget: &Budget) -> Finding {
        self.search_to(position, 3 * MOVE, Some(seed), budget)
    }

    fn search_to(
        &mut self,
        position: &Position,
        depth: Depth,
        noise: Option<u64>,
        budget: &Budget,
    ) -> Finding {
        // With no marks there is nothing to search, and the middle is best.
        let is_empty = position.legal_moves().count() == position.board().area();
        let board = (!is_empty).then(|| SearchBoard::new(position, &self.classifier));
        let verdict = board.and_then(|mut board| {
            Search::new(&mut board, &mut self.table, budget, noise).run(depth)
        });
        let value = match verdict.map(|verdict| verdict.score) {
            Some(PROVED..) => Value::Win { plies: None },
            Some(score) if score <= -PROVED => Value::Loss { plies: None },
            _ => Value::Unknown,
        };
        Finding {
            value,
            best: verdict
                .and_then(|verdict| board::cell(verdict.best))
                .or_else(|| natural_move(position)),
        }
    }
}
