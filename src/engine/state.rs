use std::fmt;

use super::budget::Budget;
use super::searcher::Searcher;
use crate::Position;

/// The engine, with tables that last from one call to the next.
///
/// The free functions of this module each use a new one. Keeping one saves work wherever a position
/// follows from an earlier one, and never changes a proved value. It takes no memory before its
/// first call, and holds at most the latest call's limit until it is dropped.
///
/// ```
/// use noughts::engine::{Engine, Limits};
/// use noughts::{Board, Game};
///
/// let (mut engine, limits) = (Engine::new(), Limits::default().threads(1));
/// let game = Game::from_moves(Board::new(5, 5, 4)?, "c3")?;
/// let first = engine.solve(game.position(), &limits);
/// let again = engine.solve(game.position(), &limits);
/// assert!(again.value() == first.value() && again.nodes() < first.nodes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Engine {
    searcher: Option<Searcher>,
}

impl Engine {
    /// An engine that knows nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The searches, ready for `root` and the positions that follow from it.
    pub(super) fn searcher(&mut self, root: &Position, budget: &Budget) -> &mut Searcher {
        let kept = self.searcher.take().and_then(|searcher| searcher.moved_to(root, budget));
        self.searcher.insert(kept.unwrap_or_else(|| Searcher::new(root, budget)))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}
