//! Fits a network to games. A general library would treat its sparse first layer as a dense one.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

mod adam;
mod examples;
mod gradient;
mod layout;
#[cfg(test)]
mod tests;

use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::games::{Game, Games};
use super::workers::side_by_side;
use crate::Rule;
use crate::engine::timed::eval::network::UNIT;
use crate::engine::timed::pattern::Classifier;
use adam::Adam;
use examples::{Example, examples};
use gradient::{Learner, Loss};
use layout::{LineRows, ROUNDED_ROWS, Rows};

/// One game in this many is kept back, to tell learning from memorising.
const HELD_OUT: usize = 32;
const BATCH: usize = 1024;
/// The rate rises to this over the first steps, and then falls to nothing.
const TOP_RATE: f32 = 0.01;

/// The same settings and games give the same weights.
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    /// How many times to go through the games.
    pub epochs: usize,
    /// Picks the first weights and the order of the positions.
    pub seed: u64,
}

impl Fitting {
    /// The bytes of a weights file. `report` gets a line after each epoch.
    pub fn run(&self, games: &Games, mut report: impl FnMut(fmt::Arguments)) -> Vec<u8> {
        let (rows, mut rng) = (LineRows::new(), ChaCha8Rng::seed_from_u64(self.seed));
        let (mut taught, mut held_out) = (Vec::new(), Vec::new());
        for (index, game) in games.0.iter().enumerate() {
            if index % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut taught }.push(game);
        }
        let (mut taught, held_out) = (positions(&taught, &rows), positions(&held_out, &rows));
        let (mut adam, mut weights) =
            (Adam::new(&Classifier::of(Rule::Freestyle, 5), &mut rng), Rows::zeroed());
        let (mut first, mut second) = (Learner::new(&rows), Learner::new(&rows));
        let (steps, mut step) = (self.epochs * taught.len().div_ceil(BATCH), 0);
        adam.write(&mut weights);
        for epoch in 1..=self.epochs {
            taught.shuffle(&mut rng);
            let mut loss = Loss::default();
            for batch in taught.chunks(BATCH) {
                let halves = batch.split_at(batch.len() / 2);
                let [a, b] = side_by_side(
                    || first.learn(&weights, halves.0),
                    || second.learn(&weights, halves.1),
                );
                loss = loss + a + b;
                step += 1;
                adam.step(
                    [&mut first.slopes, &mut second.slopes],
                    TOP_RATE * (step as f32 / 50.0).min(1.0 - step as f32 / steps as f32),
                );
                adam.write(&mut weights);
            }
            let unseen = Learner::new(&rows).learn(&weights, &held_out);
            report(format_args!(
                "Epoch {epoch}, {} positions: {loss}. Held out: {unseen}.",
                taught.len()
            ));
        }
        file(&weights)
    }
}

fn positions(games: &[&Game], rows: &LineRows) -> Vec<Example> {
    let all =
        |games: &[&Game]| games.iter().flat_map(|game| examples(game, rows)).collect::<Vec<_>>();
    let (early, late) = games.split_at(games.len() / 2);
    side_by_side(|| all(early), || all(late)).into_iter().flatten().collect()
}

fn file(weights: &Rows) -> Vec<u8> {
    let (rounded, heads) = weights.0.split_at(ROUNDED_ROWS);
    let byte = |weight: f32| ((weight * f32::from(UNIT)) as i8).cast_unsigned();
    let floats = heads.iter().flat_map(|row| row.0).flat_map(f32::to_le_bytes);
    rounded.iter().flat_map(|row| row.0).map(byte).chain(floats).collect()
}
