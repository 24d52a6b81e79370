use super::budget::Budget;
use super::schedule::{self, brief_nodes};
use super::searcher::Searcher;
use super::value::Finding;
use super::{Engine, Limits, Monitor, Settled, Value};
use crate::{Cell, Position};

/// The value of a position and a best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    value: Value,
    best: Option<Cell>,
    nodes: u64,
}

impl Solution {
    /// The value for the player to move.
    #[must_use]
    pub const fn value(&self) -> Value {
        self.value
    }

    /// A move that keeps the value, or only a suggestion if that is unknown. `None` if the game is
    /// over.
    #[must_use]
    pub const fn best(&self) -> Option<Cell> {
        self.best
    }

    /// How many positions were searched.
    #[must_use]
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Finds the value of a position and a best move. The distance to the end comes too where it is
/// cheap; [`analyze`](super::analyze) works harder for it.
#[must_use]
pub fn solve(position: &Position, limits: &Limits) -> Solution {
    Engine::new().solve(position, limits)
}

impl Engine {
    /// Like [`solve`], with this engine's tables.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        let budget = limits.start();
        let finding = self.searcher(position, &budget).solve(position, &limits.monitor, &budget);
        Solution { value: finding.value, best: finding.best, nodes: budget.nodes() }
    }
}

impl Searcher {
    pub fn solve(&mut self, position: &Position, monitor: &Monitor, budget: &Budget) -> Finding {
        *monitor.settled_mut() = Settled::default();
        let mut finding =
            self.watched_value(position, Some(monitor), &budget.share(schedule::solve::VALUE));
        if finding.value == Value::Unknown && finding.best.is_none() {
            finding = self.guess(position, budget);
        }
        self.with_distance(position, finding, &budget.nodes_at_most(brief_nodes(position)))
    }
}
