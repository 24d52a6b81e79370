//! Fits weights to examples.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// Each is the index of a weight and how many times it counts.
pub type Features = Vec<(u16, i16)>;

/// Options, each with the probability that it should be given.
pub type Example = Vec<(Features, f32)>;

/// Softmax regression by Adam, with steps that shrink to nothing.
pub fn fit(examples: &mut [Example], size: usize, epochs: usize) -> Vec<f32> {
    let (mut weights, mut squares) = (vec![0.0_f32; size], vec![1.0_f32; size]);
    let mut momentum = vec![0.0_f32; size];
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for epoch in 0..epochs {
        examples.shuffle(&mut rng);
        let mut loss = 0.0_f64;
        let batches = examples.len().div_ceil(128);
        for (index, batch) in examples.chunks(128).enumerate() {
            let mut gradient = vec![0.0; size];
            loss += batch
                .iter()
                .map(|example| f64::from(learn(example, &weights, &mut gradient)))
                .sum::<f64>();
            let left = 1.0 - (epoch * batches + index) as f32 / (epochs * batches) as f32;
            for (i, slope) in gradient.into_iter().enumerate() {
                let slope = slope + 0.002 * weights[i];
                squares[i] += 0.01 * (slope * slope - squares[i]);
                momentum[i] += 0.1 * (slope - momentum[i]);
                weights[i] -= 0.002 * left * left * momentum[i] / (squares[i].sqrt() + 0.01);
            }
        }
        eprintln!("{} examples, loss {:.4}", examples.len(), loss / examples.len() as f64);
    }
    weights
}

/// Adds an example's gradient, and returns its cross-entropy.
fn learn(example: &Example, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let logit = |features: &Features| {
        features.iter().map(|&(i, n)| weights[usize::from(i)] * f32::from(n)).sum::<f32>()
    };
    let logits: Vec<f32> = example.iter().map(|(features, _)| logit(features)).collect();
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let log_total = top + logits.iter().map(|logit| (logit - top).exp()).sum::<f32>().ln();
    let mut loss = 0.0;
    for ((features, target), logit) in example.iter().zip(logits) {
        let error = (logit - log_total).exp() - target;
        loss += target * (log_total - logit);
        for &(index, count) in features {
            gradient[usize::from(index)] += error * f32::from(count);
        }
    }
    loss
}
