use std::collections::HashSet;
use std::time::Duration;

use super::reason::{Explainer, Reason, Rivals};
use crate::engine::heuristics::{after, weighted_moves};
use crate::engine::limits::Budget;
use crate::engine::searcher::Searcher;
use crate::engine::symmetry::symmetries;
use crate::engine::value::Finding;
use crate::engine::{Engine, Limits, Value};
use crate::{Cell, Position};

/// A move, what it is worth, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedMove {
    pub(super) cell: Cell,
    pub(super) value: Value,
    pub(super) reason: Reason,
}

impl RatedMove {
    /// The move.
    #[must_use]
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// The value for the player who makes the move. Its distance counts the move itself.
    #[must_use]
    pub const fn value(&self) -> Value {
        self.value
    }

    /// What the move does.
    #[must_use]
    pub const fn reason(&self) -> Reason {
        self.reason
    }
}

/// The value of every legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    value: Value,
    best: Option<RatedMove>,
    moves: Vec<RatedMove>,
}

impl Analysis {
    /// The value of the position for the player to move.
    #[must_use]
    pub const fn value(&self) -> Value {
        self.value
    }

    /// The best move as far as is known, or `None` if the game is over.
    #[must_use]
    pub const fn best(&self) -> Option<RatedMove> {
        self.best
    }

    /// The legal moves, in reading order.
    #[must_use]
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }
}

/// Finds the value of every legal move, and then the distances in the time that is left.
#[must_use]
pub fn analyze(position: &Position, limits: &Limits) -> Analysis {
    Engine::new().analyze(position, limits)
}

impl Engine {
    /// Like [`analyze`], with this engine's tables.
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Analysis {
        let budget = limits.start();
        let searcher = self.searcher(position, &budget);
        let whole = searcher.value(position, &budget.fraction(0.3));

        let symmetries: Vec<_> = symmetries(position).collect();
        let original = |cell: Cell| {
            symmetries.iter().map(|symmetry| symmetry.image(cell)).fold(cell, Cell::min)
        };
        let cells = distinct_moves(position, whole.best, original);
        let replies: Vec<Position> = cells.iter().map(|&cell| after(position, cell)).collect();
        let mut findings = vec![Finding::UNKNOWN; cells.len()];
        let implied = |value| Finding { value, best: None };
        match whole.value {
            Value::Loss { .. } => findings.fill(implied(Value::Win { plies: None })),
            // A finished game has its own value, with its distance.
            _ if replies.first().is_none_or(|reply| reply.outcome().is_some()) => {}
            Value::Win { .. } => findings[0] = implied(Value::Loss { plies: None }),
            Value::Draw => findings[0] = implied(Value::Draw),
            Value::Unknown => {}
        }
        settle(searcher, &replies, &mut findings, &budget);
        in_turns(&mut findings, &budget, lacks_distance, |index, finding, budget| {
            searcher.with_distance(&replies[index], finding, budget)
        });

        let value_of = |cell: Cell| {
            let index = cells.iter().position(|&other| other == original(cell));
            index.map_or(Value::Unknown, |index| findings[index].value.one_move_earlier())
        };
        let values: Vec<(Cell, Value)> =
            position.legal_moves().map(|cell| (cell, value_of(cell))).collect();
        let explainer = Explainer::new(position);
        let rate = |&(cell, value): &(Cell, Value)| {
            let others = values.iter().filter(|other| other.0 != cell).map(|other| other.1);
            RatedMove { cell, value, reason: explainer.explain(cell, value, Rivals::among(others)) }
        };
        let moves: Vec<RatedMove> = values.iter().map(rate).collect();
        let best = cells.iter().rev().max_by_key(|&&cell| value_of(cell).appeal());
        let best = moves.iter().copied().find(|rated| Some(&rated.cell) == best);
        Analysis { value: overall(whole.value, best, &moves), best, moves }
    }
}

/// `best` and then the other moves, likeliest first. A move and its mirror images are worth the same,
/// so only the `original` of each is listed.
fn distinct_moves(
    position: &Position,
    best: Option<Cell>,
    original: impl Fn(Cell) -> Cell,
) -> Vec<Cell> {
    let mut seen = HashSet::new();
    let moves = best.into_iter().chain(weighted_moves(position).into_iter().map(|(cell, _)| cell));
    moves.map(original).filter(|&cell| seen.insert(cell)).collect()
}

/// The value of a position, from its own search and from its moves.
fn overall(searched: Value, best: Option<RatedMove>, moves: &[RatedMove]) -> Value {
    let any = |test: fn(Value) -> bool| moves.iter().any(|rated| test(rated.value));
    match best.map(|best| best.value) {
        // A move of unknown value or distance might win sooner.
        Some(Value::Win { .. })
            if any(|value| matches!(value, Value::Unknown | Value::Win { plies: None })) =>
        {
            Value::Win {
                plies: best.and_then(|best| best.value.plies()).filter(|&plies| plies == 1),
            }
        }
        Some(value) if !any(|value| value == Value::Unknown) => value,
        _ => searched,
    }
}

const fn lacks_distance(value: Value) -> bool {
    matches!(value, Value::Win { plies: None } | Value::Loss { plies: None })
}

/// Finds the values of many positions that are not yet known.
pub(super) fn settle(
    searcher: &mut Searcher,
    positions: &[Position],
    findings: &mut [Finding],
    budget: &Budget,
) {
    for (position, finding) in positions.iter().zip(&mut *findings) {
        if position.outcome().is_some() {
            *finding = searcher.value(position, budget);
        }
    }
    let is_unknown = |value| value == Value::Unknown;
    in_turns(findings, budget, is_unknown, |index, _, budget| {
        searcher.value(&positions[index], budget)
    });
}

/// Improves findings in turns that grow longer, so that a hard one cannot starve the easy ones.
fn in_turns(
    findings: &mut [Finding],
    budget: &Budget,
    is_unfinished: impl Fn(Value) -> bool,
    mut improve: impl FnMut(usize, Finding, &Budget) -> Finding,
) {
    let mut turn = Duration::from_millis(2);
    while !budget.is_spent() && findings.iter().any(|finding| is_unfinished(finding.value)) {
        for (index, finding) in findings.iter_mut().enumerate() {
            if is_unfinished(finding.value) {
                *finding = improve(index, *finding, &budget.turn(turn));
            }
        }
        turn = turn.saturating_mul(4);
    }
}
