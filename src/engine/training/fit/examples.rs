//! Games, as positions with what the network should say of them.

use super::layout::LineRows;
use crate::engine::timed::board::{SearchBoard, Spot, spot};
use crate::engine::timed::eval::features::{nearness, stakes, standoff};
use crate::engine::timed::eval::network::head::head_for;
use crate::engine::timed::eval::network::lines::Lines;
use crate::engine::timed::pattern::Classifier;
use crate::engine::timed::score::{LIKELY, POINTS, Score};
use crate::engine::timed::search::Verdict;
use crate::engine::timed::threats::{Situation, choices, situation};
use crate::engine::timed::vcf::vcf;
use crate::engine::training::games::{Game, Step};
use crate::{Mark, Position};

/// How much of a position's target comes from the next position's, and not from its own search.
const HINDSIGHT: f32 = 0.6;

pub struct Example {
    /// The rows of each cell's lines, as the player to move sees them. The moves' cells come first,
    /// and those with no mark in line are left out.
    pub cells: Box<[[u16; 4]]>,
    /// The best comes first. There are none if all lose.
    pub moves: Box<[Move]>,
    pub head: usize,
    pub standoff: usize,
    /// `None` where a run of fours wins, since the search does not guess there.
    pub chance: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub stakes: u8,
    pub nearness: [u8; 2],
}

pub fn examples(game: &Game, rows: &LineRows) -> Vec<Example> {
    let classifier = Classifier::shared(game.board);
    let mut board = SearchBoard::new(&Position::new(game.board, Mark::X), &classifier);
    let (mut lines, mut examples) = (Lines::empty(game.board), Vec::new());
    for (&step, target) in game.steps.iter().zip(targets(game)) {
        let (Step::Given(next) | Step::Tried(next, _) | Step::Chosen(Verdict { best: next, .. })) =
            step;
        if let Step::Chosen(verdict) = step {
            examples.extend(example(&mut board, &lines, rows, verdict, target));
        }
        let mut updates = Vec::new();
        lines.play(next, board.mover, &mut updates);
        board.play(next);
        if let Step::Tried(_, verdict) = step {
            examples.extend(example(&mut board, &lines, rows, verdict, target));
            lines.undo(&updates);
            board.undo();
        }
    }
    examples
}

/// For each step, the chance of the player whose search it holds.
fn targets(game: &Game) -> Vec<f32> {
    let chance = |score: Score| 1.0 / (1.0 + (-score as f32 / f32::from(POINTS)).exp());
    let mut later: Option<f32> = None;
    let backwards = game.steps.iter().rev().map(|step| match *step {
        Step::Tried(_, verdict) => chance(verdict.score),
        Step::Given(_) => {
            later = later.map(|later| 1.0 - later);
            0.5
        }
        Step::Chosen(verdict) => {
            let own = chance(verdict.score);
            *later.insert(later.map_or(own, |later| own + HINDSIGHT * (1.0 - later - own)))
        }
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}

fn example(
    board: &mut SearchBoard,
    lines: &Lines,
    rows: &LineRows,
    verdict: Verdict,
    chance: f32,
) -> Option<Example> {
    if !matches!(situation(board), Situation::Threatened | Situation::Quiet) {
        return None;
    }
    let mut spots: Vec<Spot> = choices(board).members().collect();
    match spots.iter().position(|&spot| spot == verdict.best) {
        Some(best) if verdict.score > -LIKELY && spots.len() > 1 => spots.swap(0, best),
        _ => spots.clear(),
    }
    let rows_of = |spot| lines.of(spot).map(|line| rows.seen_by(board.mover, line));
    let others = board.size.cells().map(spot).filter(|spot| !spots.contains(spot)).map(rows_of);
    let others = others.filter(|cell| cell.iter().any(|&row| !rows.is_blank(row)));
    let nearness = nearness(board);
    let describe = |&spot: &Spot| Move {
        stakes: stakes(board, spot) as u8,
        nearness: nearness(spot).map(|index| index as u8),
    };
    Some(Example {
        cells: spots.iter().copied().map(rows_of).chain(others).collect(),
        moves: spots.iter().map(describe).collect(),
        head: head_for(board),
        standoff: standoff(board),
        chance: vcf(board, 0).is_none().then_some(chance),
    })
}
