use std::collections::{HashMap, HashSet};

use noughts::{Board, BoardError, Cell, Game, Mark, MoveError, Outcome, Position};
use proptest::prelude::*;

use crate::support::{boards, cell, game, seeded, shuffled};

#[test]
fn the_whole_3x3_tree_has_the_known_counts() {
    fn walk(game: &mut Game, games: &mut HashMap<Outcome, u32>, seen: &mut HashSet<Position>) {
        seen.insert(game.position().clone());
        if let Some(outcome) = game.position().outcome() {
            *games.entry(outcome).or_default() += 1;
        }
        for cell in Board::CLASSIC.cells() {
            if game.play(cell).is_ok() {
                walk(game, games, seen);
                game.undo();
            }
        }
    }
    for first in [Mark::X, Mark::O] {
        let (mut games, mut seen) = (HashMap::new(), HashSet::new());
        walk(&mut Game::new(Board::CLASSIC, first), &mut games, &mut seen);
        assert_eq!(games.values().sum::<u32>(), 255_168);
        assert_eq!(games[&Outcome::Win(first)], 131_184);
        assert_eq!(games[&Outcome::Win(first.opponent())], 77_904);
        assert_eq!(games[&Outcome::Draw], 46_080);
        assert_eq!(seen.len(), 5_478);
        assert_eq!(seen.iter().filter(|p| p.outcome().is_some()).count(), 958);
    }
}

/// Every cell of every k in a row of `mark`, found without the library's lines.
fn naive_scan(position: &Position, mark: Mark) -> HashSet<Cell> {
    let board = position.board();
    let mut found = HashSet::new();
    for start in board.cells() {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let at = |i| {
                let column = start.column().checked_add_signed(right * i)?;
                let cell = Cell::new(column, start.row().checked_add_signed(down * i)?)?;
                (position.mark_at(cell) == Some(mark)).then_some(cell)
            };
            let run: Option<Vec<_>> = (0..board.win().cast_signed()).map(at).collect();
            found.extend(run.into_iter().flatten());
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn outcomes_and_lines_match_a_naive_scan((board, cells) in shuffled(boards(26))) {
        let mut game = Game::new(board, Mark::O);
        let played = cells.iter().take_while(|&&cell| game.play(cell).is_ok()).count();
        let last = game.position().to_move().opponent();
        let expected = naive_scan(game.position(), last);
        let lines = game.position().winning_lines();
        prop_assert_eq!(&lines.iter().flat_map(|line| line.cells()).collect::<HashSet<_>>(), &expected);
        if expected.is_empty() {
            prop_assert_eq!((game.position().outcome(), played), (Some(Outcome::Draw), board.area()));
        } else {
            prop_assert_eq!(game.position().outcome(), Some(Outcome::Win(last)));
        }
        // Lines never go away, so none here means that none was missed earlier.
        game.undo();
        prop_assert!(naive_scan(game.position(), Mark::X).is_empty());
        prop_assert!(naive_scan(game.position(), Mark::O).is_empty());
    }

    #[test]
    fn undo_restores_every_position((board, cells) in shuffled(boards(12))) {
        let mut game = Game::new(board, Mark::X);
        let mut history = Vec::new();
        for cell in cells {
            let before = game.clone();
            if game.play(cell).is_ok() {
                history.push((before, cell));
            } else {
                prop_assert_eq!(&game, &before);
            }
        }
        for (before, cell) in history.into_iter().rev() {
            prop_assert_eq!(game.undo(), Some(cell));
            prop_assert_eq!(&game, &before);
        }
        prop_assert_eq!(game.undo(), None);
    }
}

/// The position after X plays `cells` and O plays scattered cells elsewhere.
fn x_plays(board: Board, cells: &[Cell]) -> Position {
    let mut replies = board.cells().step_by(2).filter(|cell| !cells.contains(cell));
    let mut position = Position::new(board, Mark::X);
    for (i, &cell) in cells.iter().enumerate() {
        if i > 0 {
            position.play(replies.next().unwrap()).unwrap();
        }
        position.play(cell).unwrap();
    }
    position
}

#[test]
fn every_line_of_a_large_board_wins_whichever_cell_comes_last() {
    let board = Board::new(15, 15, 5).unwrap();
    assert_eq!(board.lines().count(), 572);
    for line in board.lines() {
        let mut cells: Vec<_> = line.cells().collect();
        for _ in 0..5 {
            cells.rotate_left(1);
            assert_eq!(x_plays(board, &cells).winning_lines(), [line]);
        }
    }
}

#[test]
fn edges_anti_diagonals_and_joined_runs_win() {
    for (side, moves, line) in [
        (15, "k1 l1 m1 n1 o1", "k1-o1"),
        (15, "a15 b15 c15 d15 e15", "a15-e15"),
        (15, "a1 a2 a3 a4 a5", "a1-a5"),
        (15, "o11 o12 o13 o14 o15", "o11-o15"),
        (8, "a7 b6 c5 d4 e3", "e3-a7"),
        (15, "a1 b1 c1 e1 f1 d1", "a1-f1"),
    ] {
        let cells: Vec<_> = moves.split(' ').map(cell).collect();
        let position = x_plays(Board::new(side, side, 5).unwrap(), &cells);
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)), "{moves}");
        assert_eq!(position.winning_lines()[0].to_string(), line);
    }
}

#[test]
fn width_and_height_are_not_confused() {
    let mut game = game(5, 3, 3, "e1");
    assert_eq!(game.play(cell("a5")), Err(MoveError::OffBoard));
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    assert_eq!(game(4, 3, 3, "c1 a3 d1 d3 a2").position().outcome(), None);
}

#[test]
fn one_move_can_make_two_lines() {
    let lines = game(3, 3, 3, "2 5 3 6 4 8 7 9 1").position().winning_lines();
    let names: Vec<_> = lines.iter().map(ToString::to_string).collect();
    assert_eq!(names, ["a1-c1", "a1-a3"]);
}

#[test]
fn refused_boards_say_why() {
    for (width, height) in [(2, 3), (3, 27), (0, 0), (usize::MAX, 3)] {
        let error = Board::new(width, height, 3).unwrap_err();
        assert!(
            matches!(error, BoardError::Size { width: w, height: h, .. } if (w, h) == (width, height))
        );
    }
    for win in [0, 2, 6] {
        let error = Board::new(5, 3, win).unwrap_err();
        assert!(matches!(error, BoardError::Win { win: k, longer_side: 5, .. } if k == win));
    }
    assert_eq!(Board::with_size(4, 9), Board::new(4, 9, 4));
    assert_eq!(Board::with_size(26, 26), Board::new(26, 26, 5));
}

#[test]
fn move_lists_take_names_and_numbers() {
    let expected = ["h8", "i9", "a1", "o15"].map(cell);
    for moves in [
        "h8 i9 a1 o15",
        "H8I9a1o15",
        "113, 129,1\t225",
        "1. h8 i9 2. a1 o15",
        "1.h8 2.i9 3.a1 4.o15",
        "1) 113 1... i9 2)a1o15",
    ] {
        assert_eq!(game(15, 15, 5, moves).moves(), expected);
    }
}

#[test]
fn refused_moves_say_which_and_why() {
    for (moves, message) in [
        ("5 b2", "move 2 (b2) is illegal: that cell is already taken by X"),
        ("d1", "move 1 (d1) is illegal: that cell is off the board"),
        ("1 0", "move 2 (0) is illegal: that cell is off the board"),
        ("18446744073709551615", "is illegal: that cell is off the board"),
        ("1 4 2 5 3 6", "move 6 (6) is illegal: the game is already over"),
        ("5 1 9. 3", "move 3 (\"9.\") is not a cell"),
        ("5 2.", "move 2 (\"2.\") is not a cell"),
        ("a1 é\x1b", "move 2 (\"é\\u{1b}\") is not a cell"),
    ] {
        let error = Game::from_moves(Board::CLASSIC, moves).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
