//! Makes `weights.rs` from games that the search plays against itself with the present weights:
//!
//! ```sh
//! cargo test --release --lib retrain -- --ignored --nocapture
//! ```

#![expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    reason = "this is statistics"
)]

use std::fmt::Write;
use std::{fs, thread};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::{SearchBoard, Spot, Spots, cell};
use super::eval::features::{PAIRS, nearness, pairs, standoff};
use super::pattern::{Classifier, Pattern};
use super::score::LIKELY;
use super::search::Search;
use super::shape::Shape;
use super::table::TranspositionTable;
use super::threats::{Situation, candidates, defences, situation};
use super::vcf::vcf;
use super::{MAX_DEPTH, eval};
use crate::engine::Limits;
use crate::{Board, Mark, Position};

const GAMES: u64 = 24_000;
const NODES_A_MOVE: u64 = 2000;
/// How much a position's target comes from the game's result, and not from the search's score.
const RESULT_SHARE: f32 = 0.25;

/// Each is the index of a weight and how many times it counts.
type Features = Vec<(u16, i16)>;

/// Options, each with the probability that it should be given.
type Example = Vec<(Features, f32)>;

#[derive(Default)]
struct Examples {
    positions: Vec<Example>,
    moves: Vec<Example>,
}

#[test]
#[ignore = "takes minutes, and rewrites a source file"]
fn retrain() {
    let mut all = Examples::default();
    thread::scope(|scope| {
        let halves = [0, 1].map(|half| scope.spawn(move || self_play(half, GAMES / 2)));
        for examples in halves.map(|half| half.join().unwrap()) {
            all.positions.extend(examples.positions);
            all.moves.extend(examples.moves);
        }
    });
    let (position, moves) = thread::scope(|scope| {
        let position = scope.spawn(|| fit(&mut all.positions, 2 * PAIRS + 36, 12));
        let moves = fit(&mut all.moves, 2 * PAIRS + 12, 4);
        (position.join().unwrap(), moves)
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/timed/eval/weights.rs");
    fs::write(path, source(&position, &moves).unwrap()).unwrap();
}

fn self_play(seed: u64, games: u64) -> Examples {
    let (mut rng, mut examples) = (ChaCha8Rng::seed_from_u64(seed), Examples::default());
    let (board, classifier) = (Board::new(15, 15, 5).unwrap(), Classifier::new(5));
    let mut table = TranspositionTable::new(1 << 20);
    for _ in 0..games {
        let mut field = SearchBoard::new(&opening(board, &mut rng), &classifier);
        let mut met: Vec<(Features, usize, f32)> = Vec::new();
        let mut x_result = 0.5;
        for _ in 0..100 {
            let budget = Limits::default().start().nodes_at_most(NODES_A_MOVE);
            let Some(verdict) = Search::new(&mut field, &mut table, &budget, None).run(MAX_DEPTH)
            else {
                break;
            };
            let chance = 1.0 / (1.0 + (-verdict.score as f32 / 256.0).exp());
            let for_x = |chance: f32, field: &SearchBoard| {
                if field.mover == 0 { chance } else { 1.0 - chance }
            };
            let spots = match situation(&field) {
                Situation::Wins(..) | Situation::Loses(_) => {
                    x_result = for_x(chance, &field);
                    break;
                }
                Situation::Block(spot) => {
                    field.play(spot);
                    continue;
                }
                Situation::Threatened => defences(&field),
                Situation::Quiet => candidates(&field),
            };
            // The search never guesses at a position with a run of threats that wins.
            if vcf(&mut field, 0).is_none() {
                met.push((position_features(&field), field.mover, chance));
                if verdict.score > -LIKELY && rng.random_ratio(1, 2) {
                    examples.moves.push(move_example(&field, spots, verdict.best));
                }
            }
            // The search meets many poor moves, so its guesses must be taught on some too.
            if rng.random_ratio(1, 12)
                && let Some(spot) = plausible(&field, spots, &mut rng)
            {
                examples
                    .positions
                    .extend(met.drain(..).map(|(features, _, chance)| bet(features, chance)));
                field.play(spot);
            } else {
                field.play(verdict.best);
            }
        }
        examples.positions.extend(met.into_iter().map(|(features, mover, chance)| {
            let result = if mover == 0 { x_result } else { 1.0 - x_result };
            bet(features, chance + RESULT_SHARE * (result - chance))
        }));
    }
    examples
}

/// A few marks close together, anywhere on the board.
fn opening(board: Board, rng: &mut ChaCha8Rng) -> Position {
    let mut position = Position::new(board, Mark::X);
    let (left, top) = (rng.random_range(0..9), rng.random_range(0..9));
    for _ in 0..rng.random_range(2..7) {
        let (column, row) = (left + rng.random_range(0..7), top + rng.random_range(0..7));
        position.play(cell(32 * row + column).unwrap()).ok();
    }
    position
}

fn plausible(field: &SearchBoard, spots: Spots, rng: &mut ChaCha8Rng) -> Option<Spot> {
    let (spots, promise): (Vec<Spot>, _) = (spots.members().collect(), eval::promise(field));
    spots.choose_weighted(rng, |&spot| (promise(spot) as f32 / 400.0).exp()).ok().copied()
}

fn bet(features: Features, chance: f32) -> Example {
    vec![(features, chance), (Vec::new(), 1.0 - chance)]
}

fn shape_features(field: &SearchBoard, spot: Spot) -> impl Iterator<Item = usize> {
    let shapes = [(field.shape(spot, field.mover), 0), (field.shape(spot, field.waiter()), PAIRS)];
    let live = shapes.into_iter().filter(|&(shape, _)| shape != Shape::default());
    live.flat_map(|(shape, offset)| pairs(shape).map(|pair| offset + pair))
}

fn counted(indices: impl Iterator<Item = usize>) -> Features {
    let mut counts = [0; 2 * PAIRS + 36];
    indices.for_each(|index| counts[index] += 1);
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn position_features(field: &SearchBoard) -> Features {
    let shapes = field.free.members().flat_map(|spot| shape_features(field, spot));
    counted(shapes.chain([2 * PAIRS + standoff(field)]))
}

fn move_example(field: &SearchBoard, spots: Spots, best: Spot) -> Example {
    let nearness = nearness(field);
    let features = |spot| {
        counted(shape_features(field, spot).chain(nearness(spot).map(|index| 2 * PAIRS + index)))
    };
    spots.members().map(|spot| (features(spot), f32::from(spot == best))).collect()
}

/// Softmax regression by Adam, with steps that shrink to nothing.
fn fit(examples: &mut [Example], size: usize, epochs: usize) -> Vec<f32> {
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
        println!("{} examples, loss {:.4}", examples.len(), loss / examples.len() as f64);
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

fn source(position: &[f32], moves: &[f32]) -> Result<String, std::fmt::Error> {
    let row = |weights: &[f32], scale: f32| {
        weights
            .iter()
            .map(|weight| format!("{:5},", (weight * scale).round() as i16))
            .collect::<Vec<_>>()
            .concat()
    };
    let mut text = String::from(
        "//! Written by `training.rs`. In the triangles, each row and column is a pattern, weakest first.\n\n\
         use super::features::PAIRS;\n",
    );
    for (about, name, weights, scale) in [
        (
            "Towards a position's score: the mover's shapes, then the opponent's",
            "POSITION_PAIRS",
            position,
            1024.0,
        ),
        (
            "Towards a move's promise: the mover's shape there, then the opponent's",
            "MOVE_PAIRS",
            moves,
            256.0,
        ),
    ] {
        writeln!(
            text,
            "\n/// {about}.\n#[rustfmt::skip]\npub const {name}: [[i16; PAIRS]; 2] = ["
        )?;
        for triangle in weights.chunks(PAIRS).take(2) {
            writeln!(text, "    [")?;
            for n in 0..Pattern::COUNT {
                writeln!(text, "       {}", row(&triangle[n * (n + 1) / 2..][..=n], scale))?;
            }
            writeln!(text, "    ],")?;
        }
        writeln!(text, "];")?;
    }
    for (about, name, weights, scale) in [
        (
            "Rows by the mover's best threat in hand, and columns by the opponent's",
            "STANDOFF",
            position,
            1024.0,
        ),
        (
            "By a move's distance from the last move, and from the one before",
            "NEARNESS",
            moves,
            256.0,
        ),
    ] {
        let weights = &weights[2 * PAIRS..];
        writeln!(
            text,
            "\n/// {about}.\n#[rustfmt::skip]\npub const {name}: [i16; {}] = [",
            weights.len()
        )?;
        weights.chunks(6).try_for_each(|chunk| writeln!(text, "   {}", row(chunk, scale)))?;
        writeln!(text, "];")?;
    }
    Ok(text)
}
