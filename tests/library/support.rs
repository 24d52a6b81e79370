use noughts::dialogue::{Named, Numbered};
use noughts::{Board, Cell, Game, Mark, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn boards(longest_side: usize) -> impl Strategy<Value = Board> {
    (3..=longest_side, 3..=longest_side).prop_flat_map(|(width, height)| {
        prop_oneof![3..=width.max(height).min(5), 3..=width.max(height)]
            .prop_map(move |win| Board::new(width, height, win).unwrap())
    })
}

/// A board with all of its cells in a random order.
pub fn shuffled(boards: impl Strategy<Value = Board>) -> impl Strategy<Value = (Board, Vec<Cell>)> {
    boards.prop_flat_map(|board| {
        let cells = Just(board.cells().collect::<Vec<_>>());
        (Just(board), cells.prop_shuffle())
    })
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn game(width: usize, height: usize, win: usize, moves: &str) -> Game {
    Game::from_moves(Board::new(width, height, win).unwrap(), moves).unwrap()
}

pub fn named(input: impl AsRef<[u8]>) -> String {
    let mut out = Vec::new();
    Named::new().run(input.as_ref(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn numbered(input: impl AsRef<[u8]>) -> String {
    let mut out = Vec::new();
    Numbered::new().run(input.as_ref(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// A position with X to move and some cells of note, turned and mirrored in all eight ways.
pub fn orientations(board: Board, [x, o, right]: [&str; 3]) -> Vec<(Position, Vec<Cell>)> {
    let oriented = |way: usize| {
        let cells = |names: &str| -> Vec<Cell> {
            let turn = |cell: Cell| {
                let flip = |at, bit| if way & bit == 0 { at } else { board.width() - 1 - at };
                let (column, row) = (flip(cell.column(), 1), flip(cell.row(), 2));
                if way & 4 == 0 { Cell::new(column, row) } else { Cell::new(row, column) }.unwrap()
            };
            names.split_whitespace().map(cell).map(turn).collect()
        };
        let marks = |names, mark| cells(names).into_iter().map(move |cell| (cell, mark));
        let all = marks(x, Mark::X).chain(marks(o, Mark::O));
        (Position::with_marks(board, all, Mark::X).unwrap(), cells(right))
    };
    (0..8).map(oriented).collect()
}
