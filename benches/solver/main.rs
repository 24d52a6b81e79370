//! Times the solver on empty boards, beside the `minimax` crate.
//!
//! Give `--long` after `--` for the one board that takes minutes.

#[path = "../support/median.rs"]
mod median;
mod peer;

use std::env;
use std::time::{Duration, Instant};

use noughts::engine::{Limits, solve};
use noughts::{Board, BoardError, Mark, Position};

use median::median;

const BOARDS: [(usize, usize, usize); 14] = [
    (3, 3, 3),
    (4, 3, 3),
    (4, 4, 4),
    (5, 5, 4),
    (6, 5, 4),
    (6, 6, 4),
    (6, 6, 5),
    (7, 7, 5),
    (8, 4, 4),
    (9, 4, 4),
    (8, 7, 5),
    (9, 9, 6),
    (26, 26, 4),
    (26, 26, 9),
];
const REPEATS: usize = 7;
const PEER_TIME: Duration = Duration::from_secs(5);

fn main() -> Result<(), BoardError> {
    if env::args().any(|arg| arg == "--long") {
        return long();
    }
    println!("board         value      nodes   1 thread  2 threads  speed-up  minimax");
    for (width, height, win) in BOARDS {
        let board = Board::new(width, height, win)?;
        let position = Position::new(board, Mark::X);
        let run = |threads| timed(|| solve(&position, &Limits::default().threads(threads)));
        // In turns, so that both meet the same noise.
        let runs: Vec<_> = (0..REPEATS).map(|_| [run(1), run(2)]).collect();
        let [one, two] = [0, 1].map(|column| median(runs.iter().map(|pair| pair[column].1)));
        let (value, nodes) = (runs[0][0].0.value().to_string(), runs[0][0].0.nodes());
        assert!(runs.iter().flatten().all(|(solution, _)| solution.value().to_string() == value));

        let peer = match (board.area() <= peer::MAX_CELLS)
            .then(|| timed(|| peer::solve(board, PEER_TIME)))
        {
            Some((Some(peer_value), time)) => {
                assert_eq!(peer_value, value);
                format!("{time:.1?}")
            }
            Some((None, _)) => format!("over {PEER_TIME:?}"),
            None => "-".to_owned(),
        };
        let speed_up = one.div_duration_f64(two);
        let board = board.to_string();
        println!("{board:14}{value:7}{nodes:9}{one:>11.1?}{two:>11.1?}{speed_up:10.2}  {peer}");
    }
    Ok(())
}

fn long() -> Result<(), BoardError> {
    let board = Board::new(8, 8, 5)?;
    let limits = Limits::default().threads(2).memory_mib(16 << 10).time(Duration::from_hours(1));
    let (solution, time) = timed(|| solve(&Position::new(board, Mark::X), &limits));
    println!("{board}  {}, {} nodes, {time:.0?} on 2 threads", solution.value(), solution.nodes());
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
