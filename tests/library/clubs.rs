//! Standard gomoku and renju.

use noughts::engine::{Computer, Engine, Level, Limits, Reason, Value, review};
use noughts::{Board, Cell, Foul, Game, Mark, MoveError, Outcome, Position, Rule};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::minimax::{Minimax, after};
use crate::support::{cell, orientations};

fn board(side: usize, rule: Rule) -> Board {
    Board::new(side, side, 5).unwrap().with_rule(rule).unwrap()
}

#[test]
fn the_hard_cases_of_renju_hold_in_all_eight_orientations() {
    use Foul::{DoubleFour, DoubleThree, Overline};
    for (what, x, o, foul) in [
        ("two threes", "f8 g8 h6 h7", "", Some(DoubleThree)),
        ("two split threes", "e8 f8 h5 h7", "", Some(DoubleThree)),
        ("a closed three", "f8 g8 h6 h7", "e8", None),
        ("a three with no room to open", "f8 g8 h6 h7", "d8 j8", None),
        ("a three whose fives would be sixes", "c8 f8 g8 k8 h6 h7", "", None),
        ("a four and a three", "e8 f8 g8 h6 h7", "", None),
        ("a four and two threes", "e8 f8 g8 h6 h7 f6 g7", "d8", Some(DoubleThree)),
        ("two fours", "e8 f8 g8 h5 h6 h7", "d8 h4", Some(DoubleFour)),
        ("a four that would be six", "e8 f8 g8 j8 h5 h6 h7", "d8 h4", None),
        ("x.xxx.x", "e8 g8 i8 k8", "", Some(DoubleFour)),
        ("xx.xx.xx", "e8 f8 i8 k8 l8", "", Some(DoubleFour)),
        ("xxx.x.xxx", "d8 e8 f8 j8 k8 l8", "", Some(DoubleFour)),
        ("six", "e8 f8 g8 i8 j8", "", Some(Overline)),
        ("five beside six", "e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        ("five beside two threes", "d8 e8 f8 g8 h6 h7 f6 g7", "", None),
        // The three on row 8 can open only at i8.
        (
            "a three that opens only by an overline",
            "f8 g8 h6 h7 i5 i6 i7 i9 i10",
            "d8 g9 g6 j5 j6",
            None,
        ),
        ("a three that opens only by two threes", "f8 g8 h6 h7 i9 i10 j7 k6", "d8", None),
        (
            "the same with one of those closed",
            "f8 g8 h6 h7 i9 i10 j7 k6",
            "d8 i11",
            Some(DoubleThree),
        ),
    ] {
        for (position, cells) in orientations(board(15, Rule::Renju), [x, o, "h8"]) {
            assert_eq!(position.foul(cells[0]), foul, "{what}");
        }
    }
}

#[test]
fn six_wins_only_where_the_rule_allows() {
    use Mark::{O, X};
    for (rule, mark, expected) in [
        (Rule::Freestyle, X, Ok(Some(Outcome::Win(X)))),
        (Rule::Standard, X, Ok(None)),
        (Rule::Standard, O, Ok(None)),
        (Rule::Renju, X, Err(MoveError::Forbidden(Foul::Overline))),
        (Rule::Renju, O, Ok(Some(Outcome::Win(O)))),
    ] {
        let marks = ["a1", "b1", "c1", "e1", "f1"].map(|name| (cell(name), mark));
        let mut position = Position::with_marks(board(15, rule), marks, mark).unwrap();
        assert_eq!(position.play(cell("d1")).map(|()| position.outcome()), expected, "{rule}");
    }
    assert!(Board::CLASSIC.with_rule(Rule::Renju).is_err());
}

#[test]
fn in_a_record_a_forbidden_move_loses_and_is_the_mistake() {
    let start = orientations(board(15, Rule::Renju), ["f8 g8 h6 h7", "a1 o1", ""]).remove(0).0;
    let mut game = Game::from_position(start.clone());
    game.play_or_forfeit(cell("h8")).unwrap();
    assert_eq!((game.position().outcome(), game.start()), (Some(Outcome::Win(Mark::O)), start));
    let last = review(&game, &Limits::default().nodes(5000)).moves()[0];
    assert!(last.after().is_loss() && last.fault().is_some());
    assert_eq!(last.reason(), Reason::Forbidden(Foul::DoubleThree));
}

#[test]
fn o_wins_by_a_four_that_x_may_not_block() {
    let mut game =
        Game::from_moves(board(15, Rule::Renju), "f8 j10 g8 k11 h6 l12 h7 a1 m13").unwrap();
    let outlook = Engine::new().outlook(game.position(), &Limits::default().nodes(20_000));
    assert_eq!(outlook.value(), Value::Win { plies: Some(3) });
    assert_eq!(outlook.best().unwrap().reason(), Reason::Traps(cell("h8")));
    outlook.line().iter().for_each(|&cell| game.play(cell).unwrap());
    assert_eq!(game.position().winning_lines().len(), 1);
}

/// A game that goes on with `free` cells left.
fn crowded(board: Board, free: usize, rng: &mut ChaCha8Rng) -> Option<Position> {
    let mut position = Position::new(board, Mark::X);
    for _ in free..board.area() {
        let mut moves: Vec<Cell> = position.legal_moves().collect();
        moves.shuffle(rng);
        let mut next = moves.into_iter().map(|cell| after(&position, cell));
        position = next.find(|next| next.outcome().is_none())?;
    }
    Some(position)
}

#[test]
fn on_nearly_full_boards_every_value_agrees_with_brute_force() {
    let (mut rng, limits, mut seen) =
        (ChaCha8Rng::seed_from_u64(1), Limits::default().threads(1), [0; 3]);
    for (round, rule) in (0..400).zip([Rule::Standard, Rule::Renju].into_iter().cycle()) {
        let Some(position) = crowded(board(6 + round % 3, rule), 7 + round / 2 % 2, &mut rng)
        else {
            continue;
        };
        let (mut minimax, analysis) =
            (Minimax::default(), Engine::new().analyze(&position, &limits));
        for rated in analysis.moves() {
            let truth = minimax.move_value(&position, rated.cell());
            assert_eq!(
                rated.value().to_string(),
                truth.to_string(),
                "{} in {position:?}",
                rated.cell()
            );
            seen[usize::from(truth.is_win()) + 2 * usize::from(truth.is_loss())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

/// Most of its marks are X's, so that most of its few free cells are forbidden.
fn full_of_fouls(rng: &mut ChaCha8Rng) -> Option<Position> {
    let board = board(rng.random_range(6..=8), Rule::Renju);
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(rng);
    let (to_move, mut marks) = (*[Mark::X, Mark::O].choose(rng)?, Vec::new());
    let mut position = None;
    for &cell in &cells[rng.random_range(2..=5)..] {
        let likelier = if rng.random_ratio(3, 4) { Mark::X } else { Mark::O };
        position = [likelier, likelier.opponent()].into_iter().find_map(|mark| {
            let more = marks.iter().copied().chain([(cell, mark)]);
            Position::with_marks(board, more, to_move)
                .ok()
                .filter(|next| next.winning_lines().is_empty())
        });
        marks.push((cell, position.as_ref()?.mark_at(cell)?));
    }
    position.filter(|position| position.outcome().is_none())
}

#[test]
fn where_x_runs_out_of_legal_cells_values_and_distances_agree_with_brute_force() {
    let (mut rng, limits, mut stalls) =
        (ChaCha8Rng::seed_from_u64(3), Limits::default().threads(1), 0);
    for position in (0..3000).filter_map(|_| full_of_fouls(&mut rng)) {
        let (mut minimax, mut engine) = (Minimax::default(), Engine::new());
        let (solution, truth) = (engine.solve(&position, &limits), minimax.value(&position));
        assert_eq!(solution.value(), truth, "{position:?}");
        assert_eq!(minimax.move_value(&position, solution.best().unwrap()), truth, "{position:?}");
        for rated in engine.analyze(&position, &limits).moves() {
            assert_eq!(rated.value(), minimax.move_value(&position, rated.cell()), "{position:?}");
            let next = after(&position, rated.cell());
            stalls +=
                usize::from(rated.value().plies() == Some(1) && next.winning_lines().is_empty());
        }
    }
    assert!(stalls >= 10, "{stalls}");
}

#[test]
fn every_level_plays_every_rule_to_a_legal_end() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (side, rule) in
        [(7, Rule::Renju), (7, Rule::Standard), (15, Rule::Renju), (15, Rule::Standard)]
    {
        for (seed, &level) in (0..8).zip(Level::ALL.iter().cycle()) {
            let (mut position, mut computer) =
                (Position::new(board(side, rule), Mark::X), Computer::new(level, seed));
            while let Some(cell) = computer.choose(&position, &Limits::default().nodes(1000)) {
                position.play(cell).unwrap();
                // An opponent who seldom blocks leaves many chances for a foul.
                if let Some(reply) = position.legal_moves().choose(&mut rng).filter(|_| seed < 4) {
                    position.play(reply).unwrap();
                }
            }
            assert!(position.outcome().is_some());
        }
    }
}
