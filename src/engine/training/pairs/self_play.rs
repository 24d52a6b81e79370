//! Games of the search against itself, as examples to learn from.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fit::{Example, Features};
use crate::Board;
use crate::engine::timed::board::{SearchBoard, Spot, Spots};
use crate::engine::timed::eval::Model;
use crate::engine::timed::eval::features::{PAIRS, STANDOFFS, nearness, pairs, standoff};
use crate::engine::timed::pattern::Classifier;
use crate::engine::timed::score::{LIKELY, POINTS};
use crate::engine::timed::shape::Shape;
use crate::engine::timed::threats::{Situation, candidates, defences, situation};
use crate::engine::timed::vcf::vcf;
use crate::engine::training::openings::scattered;
use crate::engine::training::player::{Player, nodes};

const NODES_A_MOVE: u64 = 2000;
/// How much a position's target comes from the game's result, and not from the search's score.
const RESULT_SHARE: f32 = 0.25;

#[derive(Default)]
pub struct Examples {
    pub positions: Vec<Example>,
    pub moves: Vec<Example>,
}

pub fn self_play(size: Board, seed: u64, games: u64) -> Examples {
    let (mut rng, mut examples) = (ChaCha8Rng::seed_from_u64(seed), Examples::default());
    let classifier = Classifier::shared(size);
    let mut player = Player::new(Model::Pairs, 1 << 20);
    for _ in 0..games {
        let mut board = SearchBoard::new(&scattered(size, &mut rng).0, &classifier);
        let mut met: Vec<(Features, usize, f32)> = Vec::new();
        let mut x_result = 0.5;
        for _ in 0..100 {
            let Some(verdict) = player.search(&mut board, &nodes(NODES_A_MOVE)) else {
                break;
            };
            let chance = 1.0 / (1.0 + (-verdict.score as f32 / f32::from(POINTS)).exp());
            let for_x = |chance: f32, board: &SearchBoard| {
                if board.mover == 0 { chance } else { 1.0 - chance }
            };
            let spots = match situation(&board) {
                Situation::Wins(..) | Situation::Loses(_) => {
                    x_result = for_x(chance, &board);
                    break;
                }
                Situation::Block(spot) => {
                    board.play(spot);
                    continue;
                }
                Situation::Threatened => defences(&board),
                Situation::Quiet => candidates(&board),
            };
            // The search never guesses at a position with a run of threats that wins.
            if vcf(&mut board, 0).is_none() {
                met.push((position_features(&board), board.mover, chance));
                if verdict.score > -LIKELY && rng.random_ratio(1, 2) {
                    examples.moves.push(move_example(&board, spots, verdict.best));
                }
            }
            // The search meets many poor moves, so its guesses must be taught on some too.
            if rng.random_ratio(1, 12)
                && let Some(spot) = player.plausible(&board, spots, &mut rng)
            {
                examples
                    .positions
                    .extend(met.drain(..).map(|(features, _, chance)| bet(features, chance)));
                board.play(spot);
            } else {
                board.play(verdict.best);
            }
        }
        examples.positions.extend(met.into_iter().map(|(features, mover, chance)| {
            let result = if mover == 0 { x_result } else { 1.0 - x_result };
            bet(features, chance + RESULT_SHARE * (result - chance))
        }));
    }
    examples
}

fn bet(features: Features, chance: f32) -> Example {
    vec![(features, chance), (Vec::new(), 1.0 - chance)]
}

fn shape_features(board: &SearchBoard, spot: Spot) -> impl Iterator<Item = usize> {
    let shapes = [(board.shape(spot, board.mover), 0), (board.shape(spot, board.waiter()), PAIRS)];
    let live = shapes.into_iter().filter(|&(shape, _)| shape != Shape::default());
    live.flat_map(|(shape, offset)| pairs(shape).map(|pair| offset + pair))
}

fn counted(indices: impl Iterator<Item = usize>) -> Features {
    let mut counts = [0; 2 * PAIRS + STANDOFFS];
    indices.for_each(|index| counts[index] += 1);
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn position_features(board: &SearchBoard) -> Features {
    let shapes = board.free.members().flat_map(|spot| shape_features(board, spot));
    counted(shapes.chain([2 * PAIRS + standoff(board)]))
}

fn move_example(board: &SearchBoard, spots: Spots, best: Spot) -> Example {
    let nearness = nearness(board);
    let features = |spot| {
        counted(shape_features(board, spot).chain(nearness(spot).map(|index| 2 * PAIRS + index)))
    };
    spots.members().map(|spot| (features(spot), f32::from(spot == best))).collect()
}
