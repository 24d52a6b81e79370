//! Works through a game from its end.
//!
//! A position is worth the better of two things: the move that was played, which is worth what the
//! next position is, and the best other move, which is searched. So whatever is found late in the game
//! serves every earlier move, and a move is never blamed without another to show for it.

use super::analysis::settle;
use super::explainer::{Explainer, Rivals};
use super::hint::rate_best;
use super::{Fault, RatedMove, Review, ReviewedMove};
use crate::engine::budget::Budget;
use crate::engine::schedule::{self, Share, brief_nodes, is_large};
use crate::engine::searcher::Searcher;
use crate::engine::value::Finding;
use crate::engine::{Chance, Engine, Limits, Value};
use crate::{Cell, Game, Position};

/// A move that costs this much of the chance is a mistake.
const SHARP_DROP: f64 = 0.25;
/// One that seems to cost this much gets a longer look.
const DOUBTFUL_DROP: f64 = 0.15;
/// With less, a player is as good as lost.
const HOPELESS: f64 = 0.015;
/// With less, a player has not got over their last mistake.
const STILL_LOST: f64 = 0.1;

/// Finds where a game was won and lost. The limits are for the whole game.
#[must_use]
pub fn review(game: &Game, limits: &Limits) -> Review {
    Engine::new().review(game, limits)
}

impl Engine {
    /// Like [`review`], with this engine's tables.
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let budget = limits.start();
        let mut rewound = game.clone();
        let mut positions = vec![game.position().clone()];
        while rewound.undo().is_some() {
            positions.push(rewound.position().clone());
        }
        let searcher = self.searcher(rewound.position(), &budget);
        // Last first: later positions are easier, and their proofs help with the earlier ones.
        let mut findings = vec![Finding::UNKNOWN; positions.len()];
        let for_proofs = schedule::review::proofs(game.position());
        settle(searcher, &positions, &mut findings, &budget.share(for_proofs));
        positions.reverse();
        findings.reverse();

        let others = vec![Finding::UNKNOWN; positions.len()];
        let mut reviewer = Reviewer { moves: game.moves(), positions, findings, others, searcher };
        reviewer.back_up();
        reviewer.look_at(
            (0..=game.moves().len()).collect(),
            &budget.share(schedule::review::EVERY_MOVE),
        );
        for share in schedule::review::DOUBTFUL_MOVES {
            reviewer.look_at(reviewer.doubtful(), &budget.share(share));
        }
        reviewer.conclude(&budget)
    }
}

struct Reviewer<'a> {
    moves: &'a [Cell],
    /// Before each move, and after the last.
    positions: Vec<Position>,
    findings: Vec<Finding>,
    /// For each position, what it is worth without the move that was played.
    others: Vec<Finding>,
    searcher: &'a mut Searcher,
}

impl Reviewer<'_> {
    /// Searches those of the positions that are not proved, last first.
    fn look_at(&mut self, mut indices: Vec<usize>, budget: &Budget) {
        indices.retain(|&index| self.findings[index].value == Value::Unknown);
        while let Some(index) = indices.pop() {
            let is_settled = [self.findings[index], self.others[index]]
                .iter()
                .any(|found| found.value != Value::Unknown);
            if is_settled || budget.is_spent() {
                continue;
            }
            let (position, share) =
                (&self.positions[index], &budget.share(Share::one_of(indices.len() + 1)));
            let timed = self.searcher.timed(budget);
            let found = match self.moves.get(index) {
                Some(&cell) => Some(timed.search_except(position, cell, share)),
                None => timed.rank(position, 1, share).first().copied(),
            };
            self.others[index] =
                found.filter(|found| found.chance().is_some()).unwrap_or(self.others[index]);
            self.back_up();
        }
    }

    /// What move `index` is worth to its player.
    fn played(&self, index: usize) -> Option<Finding> {
        Some(self.findings.get(index + 1)?.one_move_earlier(*self.moves.get(index)?))
    }

    fn back_up(&mut self) {
        for index in (0..self.findings.len()).rev() {
            let (known, other) = (self.findings[index], self.others[index]);
            let played = self.played(index).unwrap_or(other);
            let better = if other.chance() > played.chance() { other } else { played };
            let value = match better.value {
                _ if known.value != Value::Unknown => continue,
                Value::Win { .. } => Value::Win { plies: None },
                Value::Loss { .. } if other.value.is_loss() && played.value.is_loss() => {
                    Value::Loss { plies: None }
                }
                Value::Draw if other.value.is_loss() => Value::Draw,
                _ => Value::Unknown,
            };
            // Nothing is known of the other moves if they have not been searched.
            let is_informed = other.chance().is_some() || known.estimate.is_none();
            let estimate = better.chance().map(|chance| Chance::estimated(chance.get()));
            self.findings[index] = if is_informed || value != Value::Unknown {
                Finding { value, best: better.best, estimate }
            } else {
                known
            };
        }
        // Every move from a lost position loses.
        for index in 1..self.findings.len() {
            if self.findings[index - 1].value.is_loss()
                && self.findings[index].value == Value::Unknown
            {
                self.findings[index].value = Value::Win { plies: None };
                self.findings[index].best = None;
            }
        }
    }

    /// The player's chance before move `index`, and after it.
    fn chances(&self, index: usize) -> [Chance; 2] {
        [Some(self.findings[index]), self.played(index)]
            .map(|found| found.and_then(Finding::chance).unwrap_or(Chance::EVEN))
    }

    /// The positions on which a verdict turns.
    fn doubtful(&self) -> Vec<usize> {
        let is_doubtful = |&index: &usize| {
            let [before, after] = self.chances(index).map(Chance::get);
            before - after >= DOUBTFUL_DROP || after == 0.0 && before > 0.0
        };
        let mut indices: Vec<usize> = (0..self.moves.len())
            .filter(is_doubtful)
            .flat_map(|index| [index, index + 1])
            .collect();
        indices.dedup();
        indices
    }

    fn fault(&self, index: usize, played: Value, was_blamed: bool) -> Option<Fault> {
        let [before, after] = self.chances(index).map(Chance::get);
        let has_other = self.findings[index].best.is_some_and(|best| best != self.moves[index]);
        Some(match (self.findings[index].value, played) {
            (Value::Win { .. }, Value::Draw | Value::Loss { .. }) => Fault::ThrewAwayWin,
            (Value::Draw, Value::Loss { .. }) => Fault::ThrewAwayDraw,
            _ if !has_other || before < if was_blamed { STILL_LOST } else { HOPELESS } => {
                return None;
            }
            (Value::Unknown, Value::Loss { .. }) => Fault::LostByForce,
            _ if before - after < SHARP_DROP => return None,
            (Value::Win { .. }, _) => Fault::MissedWin,
            (Value::Unknown, _) => Fault::DroppedChance,
            _ => return None,
        })
    }

    fn better(&mut self, index: usize, played: Finding, budget: &Budget) -> Option<RatedMove> {
        let (position, mut best) = (&self.positions[index], self.findings[index]);
        // Someone who overlooked a threat learns more from its block than from a four of their own.
        if is_large(position)
            && best.value != Value::Draw
            && let Some(block) = self
                .searcher
                .timed(budget)
                .search_blocks(position, &budget.share(schedule::review::BLOCK))
            && block.best != played.best
            && block.value.is_win() == best.value.is_win()
            && gain(played, block) >= gain(played, best).min(SHARP_DROP)
        {
            best = block;
        }
        let briefly = |share| budget.share(share).nodes_at_most(brief_nodes(position));
        let best =
            self.searcher.with_distance(position, best, &briefly(schedule::review::DISTANCE));
        rate_best(position, best, self.searcher, &briefly(schedule::review::REASON))
    }

    fn conclude(mut self, budget: &Budget) -> Review {
        let (mut reviewed, mut was_blamed) = (Vec::new(), [false; 2]);
        for index in 0..self.moves.len() {
            let (found, mover) = (self.findings[index], self.positions[index].to_move());
            let Some(played) = self.played(index) else { break };
            let [chance_before, _] = self.chances(index);
            let was_blamed = &mut was_blamed[mover as usize];
            *was_blamed &= chance_before.get() < STILL_LOST;
            let fault = self.fault(index, played.value, *was_blamed);
            *was_blamed |= fault.is_some();
            let better = fault.and_then(|_| self.better(index, played, budget));
            let position = &self.positions[index];
            let rivals =
                if fault == Some(Fault::ThrewAwayWin) { Rivals::OneWins } else { Rivals::Other };
            reviewed.extend(Explainer::new(position).rate(played, rivals).map(|played| {
                ReviewedMove {
                    played,
                    player: mover,
                    before: found.value,
                    chance_before,
                    fault,
                    better,
                }
            }));
        }
        Review { moves: reviewed }
    }
}

/// How much more chance `better` has than `played`.
fn gain(played: Finding, better: Finding) -> f64 {
    let [played, better] = [played, better].map(|found| found.chance().map_or(0.0, Chance::get));
    better - played
}
