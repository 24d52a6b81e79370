use std::time::Duration;

use noughts::engine::{
    Engine, Fault, Limits, RatedMove, Reason, Threat, Value, analyze, hint, review,
};
use noughts::{Cell, Mark, Outcome, Position};

use crate::minimax::{Minimax, after, all_positions};
use crate::support::{cell, game};

/// The free cells that would complete a line for `mark`.
fn threats(position: &Position, mark: Mark) -> Vec<Cell> {
    let completes = |cell: Cell| {
        let mut lines = position.board().lines().filter(|line| line.contains(cell));
        lines.any(|line| {
            line.cells().all(|other| other == cell || position.mark_at(other) == Some(mark))
        })
    };
    position.legal_moves().filter(|&cell| completes(cell)).collect()
}

fn is_fork(position: &Position, cell: Cell) -> bool {
    let (next, mover) = (after(position, cell), position.to_move());
    threats(&next, mover).len() > 1 && threats(&next, mover.opponent()).is_empty()
}

/// Whether two lines, each with one mark of `mark` and none of the other's, cross at a free cell.
fn could_fork(position: &Position, mark: Mark) -> bool {
    position.legal_moves().any(|cell| {
        let lines = position.board().lines().filter(|line| line.contains(cell));
        lines
            .filter(|line| line.cells().filter_map(|cell| position.mark_at(cell)).eq([mark]))
            .count()
            > 1
    })
}

fn is_true(minimax: &mut Minimax, position: &Position, rated: RatedMove) -> bool {
    let (cell, mover) = (rated.cell(), position.to_move());
    let (next, value) = (after(position, cell), minimax.move_value(position, cell));
    let others = position.legal_moves().filter(|&other| other != cell);
    let others: Vec<_> = others.map(|other| minimax.move_value(position, other)).collect();
    match rated.reason() {
        Reason::Wins(line) => {
            next.outcome() == Some(Outcome::Win(mover)) && next.winning_lines().contains(&line)
        }
        Reason::Blocks(line) => {
            line.contains(cell)
                && line
                    .cells()
                    .all(|at| at == cell || position.mark_at(at) == Some(mover.opponent()))
        }
        Reason::MakesFork => is_fork(position, cell),
        Reason::StopsFork => {
            could_fork(position, mover.opponent())
                && next.legal_moves().all(|reply| !is_fork(&next, reply))
        }
        Reason::OnlyDraw => {
            value == Value::Draw && others.iter().all(|other| matches!(other, Value::Loss { .. }))
        }
        Reason::ForcesBlockAndWins(block) => value.is_win() && threats(&next, mover) == [block],
        Reason::ForcesWin => matches!(value, Value::Win { .. }),
        Reason::KeepsDraw => value == Value::Draw,
        Reason::MissesWin => {
            value == Value::Draw && others.iter().any(|other| matches!(other, Value::Win { .. }))
        }
        Reason::AllowsWin(reply) => threats(&next, mover.opponent()).contains(&reply),
        Reason::AllowsFork(reply) => is_fork(&next, reply),
        Reason::Loses => matches!(value, Value::Loss { .. }),
        _ => false,
    }
}

#[test]
fn over_all_of_3x3_every_hint_is_a_best_move_and_every_reason_is_true() {
    let (mut minimax, limits) = (Minimax::default(), Limits::default());
    for position in all_positions() {
        let hint = hint(&position, &limits);
        assert_eq!(hint.is_none(), position.outcome().is_some());
        if let Some(hint) = hint {
            let value = minimax.value(&position);
            assert_eq!((hint.value(), minimax.move_value(&position, hint.cell())), (value, value));
        }
        for &rated in analyze(&position, &limits).moves().iter().chain(&hint) {
            assert!(is_true(&mut minimax, &position, rated), "{rated:?} in {position:?}");
        }
    }
}

#[test]
fn hints_give_the_plainest_reason() {
    for (moves, reason) in [
        ("1 4 2 5", "wins, with the line a1-c1"),
        ("1 5 2", "blocks the line a1-c1"),
        ("5 2 1 9", "makes two threats at once"),
        ("1 5 9", "stops a fork: two threats at once"),
        ("1", "is the only move that holds the draw"),
    ] {
        let hint = hint(game(3, 3, 3, moves).position(), &Limits::default()).unwrap();
        assert_eq!(hint.reason().to_string(), reason);
    }
}

#[test]
fn a_review_finds_each_move_that_threw_something_away() {
    let reviewed = review(&game(3, 3, 3, "1 2 3 4 9 5 6"), &Limits::default()).moves().to_vec();
    let summary =
        |m: &noughts::engine::ReviewedMove| format!("{} {}-{}", m.player(), m.before(), m.after());
    let expected = [
        "X draw-draw",
        "O draw-loss",
        "X win-draw",
        "O draw-loss",
        "X win-win",
        "O loss-loss",
        "X win-win",
    ];
    assert_eq!(reviewed.iter().map(summary).collect::<Vec<_>>(), expected);
    let mistakes: Vec<_> =
        reviewed.iter().map(|m| m.is_mistake() && m.better().is_some()).collect();
    assert_eq!(mistakes, [false, true, true, true, false, false, false]);
    assert_eq!(reviewed[1].better().unwrap().cell(), cell("b2"));
}

#[test]
fn an_unproved_move_is_neither_praised_nor_blamed() {
    let (game, limits) = (game(15, 15, 5, "h8 i9"), Limits::default().nodes(20_000));
    for reviewed in review(&game, &limits).moves() {
        assert_eq!(
            (reviewed.after(), reviewed.reason(), reviewed.better()),
            (Value::Unknown, Reason::Unproved, None)
        );
    }
    assert_eq!(hint(game.position(), &limits).unwrap().reason(), Reason::Unproved);
}

#[test]
fn a_threat_that_only_puts_a_fork_off_is_not_said_to_stop_it() {
    let game = game(15, 15, 5, "a1 g8 b1 h8 c1 i8 d1");
    let reviewed = review(&game, &Limits::default().time(Duration::ZERO));
    assert_eq!(reviewed.moves()[6].reason(), Reason::Makes(Threat::Four));
}

#[test]
fn a_review_finds_the_move_that_ignored_an_open_three_and_blames_no_later_one() {
    let game = game(15, 15, 5, "h8 i7 g9 i8 e11 i9 c3 i10 i11 i6");
    let review = review(&game, &Limits::default().nodes(200_000));
    let moves = review.moves();
    assert!(moves[6].fault().is_some() && moves[7..].iter().all(|later| later.fault().is_none()));
    assert_eq!(moves[6].reason().code(), "ignores_open_three");
    assert_eq!(moves[6].better().unwrap().reason(), Reason::Stops(Threat::OpenThree));
    assert!(moves[6].chance_before().get() > 0.1 && moves[6].chance_after().get() == 0.0);
    for pair in moves.windows(2) {
        assert_eq!(pair[0].chance_after(), pair[1].chance_before().opposite());
    }
}

#[test]
fn an_unproved_position_can_be_lost_by_force_and_a_block_is_better() {
    let game = game(15, 15, 5, "h8 i7 g7 i8 h6 i9 c3");
    let blunder = review(&game, &Limits::default().nodes(100_000)).moves()[6];
    assert_eq!((blunder.fault(), blunder.is_mistake()), (Some(Fault::LostByForce), false));
    assert_eq!(blunder.better().unwrap().reason(), Reason::Stops(Threat::OpenThree));
}

#[test]
fn five_in_a_row_has_its_own_words() {
    for (moves, code) in [
        ("h8 a1 i8 o1 j8", "makes_open_three"),
        ("h8 g8 i8 o1 j8 a1 k8", "makes_four"),
        ("h8 a1 i8 o1 j8 a15 k8", "makes_open_four"),
        ("f8 a1 g8 o1 h6 a15 h7 o15 h8", "makes_double_three"),
        ("e8 d8 f8 a1 g8 o1 h6 a15 h7 o15 h8", "makes_four_three"),
        ("e8 d8 f8 h4 g8 o1 h6 a15 h7 o15 h5 a1 h8", "makes_double_four"),
        ("c3 b3 d3 f2 e3 k14 f4 l14 f5 a15 g7 o1 h8 m14 f3", "makes_run_of_fours"),
        ("h8 a1 i8 o1 j8 k8", "stops_open_three"),
        ("h8 g8 i8 o1 j8 a1 k8 l8", "stops_four"),
        ("h8 g8 i8 o1 j8 a1 k8 a15", "ignores_four"),
        ("e8 d8 f8 a1 g8 o1 h6 a15 h7 o15", "allows_four_three"),
    ] {
        let review = review(&game(15, 15, 5, moves), &Limits::default().nodes(20_000));
        assert_eq!(review.moves().last().unwrap().reason().code(), code, "{moves}");
    }
}

#[test]
fn a_line_on_3x3_is_best_play_to_the_end() {
    let (mut minimax, limits) = (Minimax::default(), Limits::default());
    for mut position in all_positions() {
        for &cell in Engine::new().outlook(&position, &limits).line() {
            assert_eq!(
                minimax.move_value(&position, cell),
                minimax.value(&position),
                "{position:?}"
            );
            position.play(cell).unwrap();
        }
        assert!(position.outcome().is_some());
    }
}

#[test]
fn the_line_of_a_proved_win_runs_to_the_winning_row() {
    let limits = Limits::default().nodes(60_000);
    for (start, winner) in [
        (game(6, 5, 4, ""), Mark::X),
        (game(15, 15, 5, "i11g10j10h10f9e9h9g9h8i9e7f7h7i5i6j5"), Mark::X),
        (game(15, 15, 5, "a1 f8 o1 g8 a15 h6 o15 h7 a8 h8"), Mark::O),
    ] {
        let (position, mut engine) = (start.position(), Engine::new());
        for line in
            [engine.outlook(position, &limits).line(), engine.advise(position, &limits).line()]
        {
            let end = line.iter().fold(position.clone(), |position, &cell| after(&position, cell));
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{line:?}");
        }
    }
}

#[test]
fn an_analysis_knows_what_solve_does_and_ranks_its_estimates() {
    let won = game(15, 15, 5, "h8h7g7i9e5f6g8i8g6g9g5g4f5h5d5c5h9i6f7e6i10j11f3k7e4");
    let analysis = analyze(won.position(), &Limits::default().nodes(2000));
    assert_eq!((analysis.value().plies(), analysis.line().len()), (Some(5), 5));

    let analysis = analyze(game(15, 15, 5, "h8 i9").position(), &Limits::default().nodes(20_000));
    let ranked = analysis.estimated();
    assert_eq!((ranked.len(), Some(ranked[0])), (4, analysis.best()));
    assert!(ranked.is_sorted_by(|a, b| a.chance() >= b.chance()));
    assert_eq!((analysis.value(), Some(analysis.chance())), (Value::Unknown, ranked[0].chance()));
}
