//! The exact solver. It answers one kind of question: can this player force a win?

mod blockade;
mod choices;
mod dominance;
mod node;
mod proof;
mod proof_numbers;
mod search;
mod solver;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod zone;

use super::limits::Budget;
use crate::{Cell, Mark, Position};
use solver::Solver;

#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// A game that is not over.
    pub position: &'a Position,
    pub attacker: Mark,
    /// The most moves of their own that the attacker may take.
    pub within: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub attacker_wins: bool,
    /// If the answer favours the player to move and not every move would do, one that does.
    pub best: Option<Cell>,
}

/// Answers questions about one position and those that follow from it, and remembers its work.
pub trait Prover {
    /// `None` if the budget ran out.
    fn ask(&mut self, question: Question, budget: &Budget) -> Option<Answer>;
}

/// Only the cells that can still matter take up bits, so a crowded large board is as quick as a
/// small one.
pub fn prover(root: &Position, budget: &Budget) -> Box<dyn Prover> {
    let lines = [Mark::X, Mark::O].into_iter().flat_map(|mark| root.open_lines(mark));
    let mut cells: Vec<Cell> = lines.flat_map(|line| root.free_cells_of(line)).collect();
    cells.sort_unstable();
    cells.dedup();
    match cells.len() {
        0..=64 => Box::new(Solver::<1>::new(cells, budget)),
        65..=128 => Box::new(Solver::<2>::new(cells, budget)),
        129..=256 => Box::new(Solver::<4>::new(cells, budget)),
        _ => Box::new(Solver::<11>::new(cells, budget)),
    }
}
