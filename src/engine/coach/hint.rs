//! A best move, with its reason.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::RatedMove;
use super::explainer::{Explainer, Rivals};
use crate::Position;
use crate::engine::budget::Budget;
use crate::engine::heuristics::after;
use crate::engine::players::expert;
use crate::engine::searcher::Searcher;
use crate::engine::value::Finding;
use crate::engine::{Engine, Limits, Value};

/// A best move with its reason, or a suggestion of unknown value. `None` if the game is over.
///
/// ```
/// use noughts::engine::{Limits, Reason, hint};
/// use noughts::{Board, Game};
///
/// let game = Game::from_moves(Board::CLASSIC, "a1")?;
/// let advice = hint(game.position(), &Limits::default());
/// assert_eq!(advice.map(|advice| advice.reason()), Some(Reason::OnlyDraw));
/// # Ok::<(), noughts::MoveListError>(())
/// ```
#[must_use]
pub fn hint(position: &Position, limits: &Limits) -> Option<RatedMove> {
    Engine::new().hint(position, limits)
}

impl Engine {
    /// Like [`hint`], with this engine's tables.
    pub fn hint(&mut self, position: &Position, limits: &Limits) -> Option<RatedMove> {
        let budget = limits.start();
        let searcher = self.searcher(position, &budget);
        rate_best(position, advised(position, searcher, &budget), searcher, &budget)
    }
}

pub(super) fn advised(position: &Position, searcher: &mut Searcher, budget: &Budget) -> Finding {
    expert::best(position, searcher, &mut ChaCha8Rng::seed_from_u64(0), budget)
}

pub(super) fn rate_best(
    position: &Position,
    finding: Finding,
    searcher: &mut Searcher,
    budget: &Budget,
) -> Option<RatedMove> {
    let Finding { value, best, .. } = finding;
    let (cell, opponent) = (best?, position.to_move().opponent());
    let mut others = position.legal_moves().filter(|&other| other != cell).peekable();
    let is_only_draw = value == Value::Draw
        && others.peek().is_some()
        && others.all(|other| {
            searcher.can_win(&after(position, other), opponent, None, budget) == Some(true)
        });
    let rivals = if is_only_draw { Rivals::AllLose } else { Rivals::Other };
    Explainer::new(position).rate(finding, rivals)
}
