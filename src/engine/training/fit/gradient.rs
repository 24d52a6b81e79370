//! The network in floats, forwards for the loss and backwards for its slopes.

use std::fmt;
use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::examples::Example;
use super::layout::{Aligned, BIAS, LineRows, Rows};
use crate::engine::timed::eval::network::head::{Head, TOTAL_SCALE};
use crate::engine::timed::eval::network::vectors::{Floats, Row};
use crate::engine::timed::eval::network::{Both, UNIT, WIDTH};

/// How much the moves count beside the value.
pub const MOVES_SHARE: f32 = 0.2;
const ZERO: Row = [0.0; WIDTH];
const INPUT_SCALE: f32 = TOTAL_SCALE * UNIT as f32;

/// Cross-entropies, added up, with how many there are of each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: (f32, u32),
    pub moves: (f32, u32),
}

impl Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let add = |a: (f32, u32), b: (f32, u32)| (a.0 + b.0, a.1 + b.1);
        Self { value: add(self.value, other.value), moves: add(self.moves, other.moves) }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, moves] = [self.value, self.moves].map(|(sum, count)| sum / count.max(1) as f32);
        write!(f, "value {value:.4}, moves {moves:.4}")
    }
}

/// Works through examples, and adds up their slopes.
pub struct Learner<'a> {
    rows: &'a LineRows,
    pub slopes: Rows,
    /// Of the example in hand.
    features: Vec<Both<Aligned>>,
    errors: Vec<f32>,
}

impl<'a> Learner<'a> {
    pub fn new(rows: &'a LineRows) -> Self {
        Self { rows, slopes: Rows::zeroed(), features: Vec::new(), errors: Vec::new() }
    }

    pub fn learn(&mut self, weights: &Rows, examples: &[Example]) -> Loss {
        let level = Level::new();
        let losses = examples
            .iter()
            .map(|example| dispatch!(level, simd => self.learn_one(simd, weights, example)));
        losses.fold(Loss::default(), Loss::add)
    }

    /// `at_x` is the slope of the loss at `x`.
    #[inline(always)]
    fn learn_one<S: Simd>(&mut self, simd: S, weights: &Rows, example: &Example) -> Loss {
        let (head, mut loss) = (&weights.heads()[example.head], Loss::default());
        let inputs = [self.input(simd, weights, example, 0), self.input(simd, weights, example, 1)];
        let (first, mut at_first) = (head.first_layer(simd, &inputs, example.standoff), ZERO);
        let move_weights = [head.move_weights(simd, &first, 0), head.move_weights(simd, &first, 1)];

        if let Some(chance) = example.chance {
            let (second, slopes) =
                (head.second_layer(simd, &first), &mut self.slopes.heads_mut()[example.head]);
            let guess = (1.0 / (1.0 + (-head.value(simd, second)).exp())).clamp(1e-6, 1.0 - 1e-6);
            loss.value = (-chance * guess.ln() - (1.0 - chance) * (1.0 - guess).ln(), 1);
            let at_value = Floats::splat(simd, guess - chance);
            add_to(&mut slopes.value, at_value * second);
            let at_second = gated(at_value * Floats::load(simd, &head.value), second);
            add_to(&mut slopes.second_bias, at_second);
            back(&first, &head.second, at_second, &mut slopes.second, &mut at_first);
        }
        self.errors.clear();
        if !example.moves.is_empty() {
            loss.moves = (self.rate(simd, head, move_weights, example), 1);
            let slopes = &mut self.slopes.heads_mut()[example.head];
            for (one, &error) in example.moves.iter().zip(&self.errors) {
                slopes.stakes.as_flattened_mut()[usize::from(one.stakes)] += error;
                one.nearness.iter().for_each(|&index| slopes.nearness[usize::from(index)] += error);
            }
            for side in 0..2 {
                let mut at_weights = Floats::splat(simd, 0.0);
                for (features, &error) in self.features.iter().zip(&self.errors) {
                    at_weights =
                        at_weights.plus_scaled(error, Floats::load(simd, &features[side].0));
                }
                add_to(&mut slopes.policy_bias[side], at_weights);
                back(
                    &first,
                    &head.policy[side],
                    at_weights,
                    &mut slopes.policy[side],
                    &mut at_first,
                );
            }
        }

        let at_first = gated(Floats::load(simd, &at_first), Floats::load(simd, &first));
        add_to(&mut self.slopes.heads_mut()[example.head].first_bias[example.standoff], at_first);
        for side in 0..2 {
            let (slopes, mut at_input) =
                (&mut self.slopes.heads_mut()[example.head].first[side], ZERO);
            back(&inputs[side], &head.first[side], at_first, slopes, &mut at_input);
            let at_total = Floats::load(simd, &at_input) * Floats::splat(simd, INPUT_SCALE);
            self.back_to_lines(weights, example, side, at_total, move_weights[side]);
        }
        loss
    }

    /// Fills in the cells' features too.
    #[inline(always)]
    fn input<S: Simd>(&mut self, simd: S, weights: &Rows, example: &Example, side: usize) -> Row {
        let bias = Floats::load(simd, &weights.0[BIAS].0);
        let mut total = bias.rectified() * Floats::splat(simd, -(example.cells.len() as f32));
        self.features.resize(example.cells.len().max(self.features.len()), Default::default());
        for (cell, features) in example.cells.iter().zip(&mut self.features) {
            let mut sum = bias;
            for &row in cell {
                sum = sum + Floats::load(simd, &weights.0[self.rows.index(row, side)].0);
            }
            features[side].0 = sum.rectified().row();
            total = total + sum.rectified();
        }
        (total * Floats::splat(simd, INPUT_SCALE)).row()
    }

    /// Fills in each move's error, and returns the loss.
    #[inline(always)]
    fn rate<S: Simd>(
        &mut self,
        simd: S,
        head: &Head,
        move_weights: Both<Floats<S>>,
        example: &Example,
    ) -> f32 {
        for (one, [own, other]) in example.moves.iter().zip(&self.features) {
            let own = Floats::load(simd, &own.0).dot(move_weights[0]);
            let other = Floats::load(simd, &other.0).dot(move_weights[1]);
            self.errors.push(
                own + other + head.move_bias(one.stakes.into(), one.nearness.map(usize::from)),
            );
        }
        let top = self.errors.iter().copied().fold(f32::MIN, f32::max);
        let best = self.errors[0] - top;
        self.errors.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let total: f32 = self.errors.iter().sum();
        self.errors.iter_mut().for_each(|odds| *odds *= MOVES_SHARE / total);
        self.errors[0] -= MOVES_SHARE;
        total.ln() - best
    }

    #[inline(always)]
    fn back_to_lines<S: Simd>(
        &mut self,
        weights: &Rows,
        example: &Example,
        side: usize,
        at_total: Floats<S>,
        move_weights: Floats<S>,
    ) {
        let (simd, slopes) = (at_total.0.simd, &mut self.slopes.0[..]);
        let at_empty = gated(at_total, Floats::load(simd, &weights.0[BIAS].0));
        let mut at_bias = at_empty * Floats::splat(simd, -(example.cells.len() as f32));
        for (index, (cell, features)) in example.cells.iter().zip(&self.features).enumerate() {
            let at_cell =
                at_total.plus_scaled(self.errors.get(index).copied().unwrap_or(0.0), move_weights);
            let at_sum = gated(at_cell, Floats::load(simd, &features[side].0));
            at_bias = at_bias + at_sum;
            for &row in cell {
                add_to(&mut slopes[self.rows.index(row, side)].0, at_sum);
            }
        }
        add_to(&mut slopes[BIAS].0, at_bias);
    }
}

#[inline(always)]
pub fn add_to<S: Simd>(row: &mut Row, more: Floats<S>) {
    *row = (Floats::load(more.0.simd, row) + more).row();
}

/// A slope does not pass through an output that was rectified to zero.
#[inline(always)]
fn gated<S: Simd>(slopes: Floats<S>, outputs: Floats<S>) -> Floats<S> {
    let zero = Floats::splat(slopes.0.simd, 0.0);
    Floats(
        outputs.0.simd_gt(0.0).select(slopes.0, zero.0),
        outputs.1.simd_gt(0.0).select(slopes.1, zero.1),
    )
}

/// From the slopes at a layer's outputs, adds to those of its weights and its inputs.
#[inline(always)]
fn back<S: Simd>(
    inputs: &Row,
    weights: &[Row; WIDTH],
    at_outputs: Floats<S>,
    at_weights: &mut [Row; WIDTH],
    at_inputs: &mut Row,
) {
    let simd = at_outputs.0.simd;
    for input in 0..WIDTH {
        add_to(&mut at_weights[input], at_outputs * Floats::splat(simd, inputs[input]));
        at_inputs[input] += Floats::load(simd, &weights[input]).dot(at_outputs);
    }
}
