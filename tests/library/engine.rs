//! An engine that lasts, and limits on its work.

use noughts::engine::{Computer, Engine, Level, Limits, Monitor, analyze, hint, review};
use noughts::{Board, Game, Mark, Outcome};
use proptest::prelude::*;

use crate::minimax::Minimax;
use crate::support::{boards, game, seeded, shuffled};

proptest! {
    #![proptest_config(seeded(20))]

    /// Forwards, backwards, and on to other boards and other limits.
    #[test]
    fn what_an_engine_remembers_never_changes_a_value(
        games in prop::collection::vec((shuffled(boards(4)), 0..2_usize), 4),
    ) {
        let mut engine = Engine::new();
        for ((board, cells), memory) in games {
            let (mut game, mut minimax) = (Game::new(board, Mark::X), Minimax::default());
            let mut positions = Vec::new();
            for cell in cells {
                if game.play(cell).is_ok() && game.moves().len() + 9 >= board.area() {
                    positions.push(game.position().clone());
                }
            }
            for position in positions.iter().rev().chain(&positions) {
                let analysis = engine.analyze(position, &Limits::default().memory_mib(memory));
                prop_assert_eq!(analysis.value(), minimax.value(position));
                for rated in analysis.moves() {
                    prop_assert_eq!(rated.value(), minimax.move_value(position, rated.cell()));
                }
            }
        }
    }
}

#[test]
fn a_proof_serves_the_positions_after_it() {
    let (mut game, limits) = (game(6, 5, 4, ""), Limits::default().threads(1));
    let mut engine = Engine::new();
    let best = engine.solve(game.position(), &limits).best().unwrap();
    game.play(best).unwrap();
    let [kept, new] =
        [engine, Engine::new()].map(|mut engine| engine.solve(game.position(), &limits));
    assert!(kept.value().is_loss() && kept.nodes() < new.nodes(), "{kept:?} {new:?}");
}

#[test]
fn a_limit_on_nodes_is_kept_and_gives_the_same_answers_every_time() {
    let game = game(15, 15, 5, "h8 i7 g9 i8 e11 i9 c3");
    let answers = || {
        let monitor = Monitor::default();
        let limits = Limits::default().nodes(3000).monitor(monitor.clone());
        let position = game.position();
        let answers = (analyze(position, &limits), hint(position, &limits), review(&game, &limits));
        assert!(monitor.nodes() < 3 * 3300, "{}", monitor.nodes());
        (answers, monitor.nodes())
    };
    assert_eq!(answers(), answers());
}

#[test]
fn with_a_few_thousand_nodes_a_move_expert_beats_hard_on_15x15() {
    let limits = Limits::default().nodes(4000);
    let expert_wins = |&(seed, first): &(u64, Mark)| {
        let mut game = Game::new(Board::new(15, 15, 5).unwrap(), first);
        let mut players = [Level::Expert, Level::Hard].map(|level| Computer::new(level, seed));
        let mut engine = Engine::new();
        while let position = game.position()
            && let Some(cell) =
                engine.choose(&mut players[position.to_move() as usize], position, &limits)
        {
            game.play(cell).unwrap();
        }
        game.position().outcome() == Some(Outcome::Win(Mark::X))
    };
    let wins = (0..10).zip([Mark::X, Mark::O].into_iter().cycle()).filter(expert_wins).count();
    assert!(wins >= 8, "{wins}");
}
