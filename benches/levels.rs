//! Matches between neighbouring levels, and the longest that any move took.

use std::time::{Duration, Instant};

use noughts::engine::{Computer, Engine, Level, Limits};
use noughts::{Board, Mark, Outcome, Position};

const MOVE_TIME: Duration = Duration::from_millis(50);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let limits = Limits::default().time(MOVE_TIME).threads(1);
    println!("Wins, draws and losses of the higher level, at {MOVE_TIME:?} a move.");
    for (side, win, games) in
        [(3, 3, 1000), (15, 5, 40), (26, 5, 4), (26, 7, 2), (26, 4, 4), (26, 12, 2)]
    {
        let board = Board::new(side, side, win)?;
        for pair in Level::ALL.windows(2) {
            let (mut results, mut longest) = ([0; 3], Duration::ZERO);
            for (seed, first) in (0..games).zip([Mark::X, Mark::O].into_iter().cycle()) {
                let mut players =
                    [Computer::new(pair[1], 2 * seed), Computer::new(pair[0], 2 * seed + 1)];
                let mut engines = [Engine::new(), Engine::new()];
                let mut position = Position::new(board, first);
                let mut start = Instant::now();
                while let seat = position.to_move() as usize
                    && let Some(cell) = engines[seat].choose(&mut players[seat], &position, &limits)
                {
                    longest = longest.max(start.elapsed());
                    position.play(cell)?;
                    start = Instant::now();
                }
                results[match position.outcome() {
                    Some(Outcome::Win(Mark::X)) => 0,
                    Some(Outcome::Win(Mark::O)) => 2,
                    _ => 1,
                }] += 1;
            }
            println!(
                "{board}: {:6} v {:6} {results:?}, longest move {longest:.1?}",
                pair[1], pair[0]
            );
        }
    }
    Ok(())
}
