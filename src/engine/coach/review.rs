//! Where a game was won and lost.

use super::analysis::settle;
use super::hint::rate_best;
use super::reason::{Explainer, Rivals};
use super::{RatedMove, Reason};
use crate::engine::value::Finding;
use crate::engine::{Engine, Limits, Value};
use crate::{Cell, Game, Mark};

/// One move of a game, and what it did to its player's prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    played: RatedMove,
    player: Mark,
    before: Value,
    better: Option<RatedMove>,
}

impl ReviewedMove {
    /// The move.
    #[must_use]
    pub const fn cell(&self) -> Cell {
        self.played.cell
    }

    /// Who made it.
    #[must_use]
    pub const fn player(&self) -> Mark {
        self.player
    }

    /// The value for that player before the move.
    #[must_use]
    pub const fn before(&self) -> Value {
        self.before
    }

    /// The value for that player after the move.
    #[must_use]
    pub const fn after(&self) -> Value {
        self.played.value
    }

    /// What the move did.
    #[must_use]
    pub const fn reason(&self) -> Reason {
        self.played.reason
    }

    /// Whether the move is proved to have thrown away a win or a draw.
    #[must_use]
    pub const fn is_mistake(&self) -> bool {
        matches!(
            (self.before, self.played.value),
            (Value::Win { .. }, Value::Draw)
                | (Value::Win { .. } | Value::Draw, Value::Loss { .. })
        )
    }

    /// For a mistake, a move that would have kept the value, if one was found in time.
    #[must_use]
    pub const fn better(&self) -> Option<RatedMove> {
        self.better
    }
}

/// What each move of a game did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    moves: Vec<ReviewedMove>,
}

impl Review {
    /// The game's moves, in order.
    #[must_use]
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }
}

/// Finds where a game was won and lost. The limits are for the whole game.
#[must_use]
pub fn review(game: &Game, limits: &Limits) -> Review {
    Engine::new().review(game, limits)
}

impl Engine {
    /// Like [`review`], with this engine's tables.
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let budget = limits.start();
        // Last first: later positions are easier, and their proofs help with the earlier ones.
        let mut rewound = game.clone();
        let mut positions = vec![game.position().clone()];
        while rewound.undo().is_some() {
            positions.push(rewound.position().clone());
        }
        let searcher = self.searcher(rewound.position(), &budget);
        let mut findings = vec![Finding::UNKNOWN; positions.len()];
        settle(searcher, &positions, &mut findings, &budget.fraction(0.9));
        positions.reverse();
        findings.reverse();
        infer(game.moves(), &mut findings);

        let review_move = |(index, &cell): (usize, &Cell)| {
            let (position, before) = (&positions[index], findings[index].value);
            let value = findings[index + 1].value.one_move_earlier();
            let rivals = if before.is_win() && (value.is_loss() || value == Value::Draw) {
                Rivals::OneWins
            } else {
                Rivals::Other
            };
            let played = RatedMove {
                cell,
                value,
                reason: Explainer::new(position).explain(cell, value, rivals),
            };
            let mut reviewed =
                ReviewedMove { played, player: position.to_move(), before, better: None };
            if reviewed.is_mistake() {
                let finding = searcher.with_distance(
                    position,
                    findings[index],
                    &budget.fraction(0.2).briefly(),
                );
                reviewed.better =
                    rate_best(position, finding, searcher, &budget.fraction(0.2).briefly());
            }
            reviewed
        };
        Review { moves: game.moves().iter().enumerate().map(review_move).collect() }
    }
}

/// Fills in what follows from neighbours: every move from a lost position loses, and a position
/// with a winning move is won.
fn infer(moves: &[Cell], findings: &mut [Finding]) {
    let won = |best| Finding { value: Value::Win { plies: None }, best };
    for (index, &cell) in moves.iter().enumerate() {
        match (findings[index].value, findings[index + 1].value) {
            (Value::Unknown, Value::Loss { .. }) => findings[index] = won(Some(cell)),
            (Value::Loss { .. }, Value::Unknown) => findings[index + 1] = won(None),
            _ => {}
        }
    }
}
