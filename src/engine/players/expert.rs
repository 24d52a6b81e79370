//! Best play: keep the value, hurry a win, delay a loss, and set traps in a draw.

use std::collections::HashMap;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::engine::budget::Budget;
use crate::engine::heuristics::{after, forced_move, weighted_moves};
use crate::engine::searcher::Searcher;
use crate::engine::value::Finding;
use crate::engine::{Engine, Value, schedule};
use crate::{Cell, Position};

/// With no more free cells than this, traps are worked out to the end of the game.
const ENDGAME: usize = 9;
/// Before that, a trap is a reply that loses within this many moves.
const TRAP_MOVES: usize = 3;
/// How many of the most natural moves are compared.
const CANDIDATES: usize = 12;

pub fn choose(
    engine: &mut Engine,
    position: &Position,
    rng: &mut impl Rng,
    budget: &Budget,
) -> Option<Cell> {
    forced_move(position)
        .or_else(|| best(position, engine.searcher(position, budget), rng, budget).best)
}

/// The value of `position`, with a move unless the game is over.
pub fn best(
    position: &Position,
    searcher: &mut Searcher,
    rng: &mut impl Rng,
    budget: &Budget,
) -> Finding {
    let finding = searcher.value_or_guess(position, budget);
    let finding = searcher.with_distance(position, finding, budget);
    if budget.is_spent() {
        return finding;
    }

    // The solver's own pick among equals depends on how its threads ran, so the seed picks instead.
    let mut moves: Vec<Cell> = weighted_moves(position).into_iter().map(|(cell, _)| cell).collect();
    let compared = moves.len().min(CANDIDATES);
    moves[..compared].shuffle(rng);
    let (us, opponent) = (position.to_move(), position.to_move().opponent());
    let (attacker, within, wanted) = match finding.value {
        Value::Win { plies: Some(plies) } => (us, Some(plies / 2), true),
        Value::Loss { plies: Some(plies @ 1..) } => (opponent, Some(plies / 2 - 1), false),
        Value::Draw => {
            let budget = budget.share(schedule::play::TRAPS);
            Traps { searcher, budget: &budget, known: HashMap::new() }
                .sort(position, &mut moves[..compared]);
            (opponent, None, false)
        }
        _ => return finding,
    };
    let mut is_best =
        |cell| searcher.can_win(&after(position, cell), attacker, within, budget) == Some(wanted);
    // Where every move loses at once, a block is still the one to show.
    let best = forced_move(position).or_else(|| {
        moves.into_iter().take_while(|_| !budget.is_spent()).find(|&cell| is_best(cell))
    });
    Finding { best: best.or(finding.best), ..finding }
}

/// Works out the chance of beating an opponent who moves at random, without risking the draw.
struct Traps<'a> {
    searcher: &'a mut Searcher,
    budget: &'a Budget,
    known: HashMap<Position, f64>,
}

impl Traps<'_> {
    /// Puts the moves with the best chances first, and keeps the order of equals.
    #[expect(clippy::cast_possible_truncation, reason = "rounding keeps equal chances equal")]
    fn sort(&mut self, position: &Position, moves: &mut [Cell]) {
        let to_the_end = position.legal_moves().count() <= ENDGAME;
        moves.sort_by_cached_key(|&cell| {
            let chance = self.after_our_move(&after(position, cell), to_the_end);
            (-1e9 * chance).round() as i64
        });
    }

    fn after_our_move(&mut self, position: &Position, to_the_end: bool) -> f64 {
        let (mut total, mut replies) = (0.0, 0.0_f64);
        for cell in position.legal_moves().take_while(|_| !self.budget.is_spent()) {
            total += self.on_our_turn(after(position, cell), to_the_end);
            replies += 1.0;
        }
        total / replies.max(1.0)
    }

    fn on_our_turn(&mut self, position: Position, to_the_end: bool) -> f64 {
        if let Some(&chance) = self.known.get(&position) {
            return chance;
        }
        let us = position.to_move();
        let within = (!to_the_end).then_some(TRAP_MOVES);
        let mut chance: f64 = 0.0;
        if self.searcher.can_win(&position, us, within, self.budget) == Some(true) {
            chance = 1.0;
        } else if to_the_end {
            for next in position.legal_moves().map(|cell| after(&position, cell)) {
                if self.searcher.can_win(&next, us.opponent(), None, self.budget) == Some(false) {
                    chance = chance.max(self.after_our_move(&next, true));
                }
            }
        }
        self.known.insert(position, chance);
        chance
    }
}
