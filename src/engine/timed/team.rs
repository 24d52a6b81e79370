//! The search on several threads. Each deepens the same position by itself, and they share only the
//! table, through which each is spared what another has found.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::board::SearchBoard;
use super::search::{Means, Outcome, Search, Task, Verdict};

/// What is settled in fewer nodes needs no threads, and so comes out the same each time.
const ALONE: u64 = 1000;

/// Returns the best moves first. Each score holds for the best of the moves that are left.
pub fn search(board: &mut SearchBoard, means: Means, task: Task, threads: usize) -> Vec<Verdict> {
    let is_over = AtomicBool::new(false);
    if threads == 1 {
        return Search::new(board, means, &is_over, 0).run(task).verdicts;
    }
    let budget = &means.budget.nodes_at_most(ALONE);
    let first = Search::new(board, Means { budget, ..means }, &is_over, 0).run(task);
    if first.is_final || means.budget.is_spent() {
        return first.verdicts;
    }
    let work = |board: &mut SearchBoard, member| {
        let outcome = Search::new(board, means, &is_over, member).run(task);
        is_over.store(true, Relaxed);
        outcome
    };
    thread::scope(|scope| {
        // A thread that cannot start only makes the team smaller.
        let helpers: Vec<_> = (1..threads)
            .filter_map(|member| {
                let mut board = board.clone();
                thread::Builder::new().spawn_scoped(scope, move || work(&mut board, member)).ok()
            })
            .collect();
        let own = work(board, 0);
        let others = helpers.into_iter().filter_map(|helper| helper.join().ok());
        let rank = |outcome: &Outcome| (outcome.is_final, outcome.depth);
        others
            .chain([own])
            .fold(first, |best, next| if rank(&next) >= rank(&best) { next } else { best })
            .verdicts
    })
}
