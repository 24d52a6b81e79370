//! The search on several threads. Each deepens the same position, is spared by the table what another
//! has found, and leaves to the last a move that another is searching.

use std::panic::resume_unwind;
use std::thread;

use super::board::SearchBoard;
use super::search::{Progress, Resources, Search, Task, Verdict};
use super::signals::Signals;

/// What is settled in fewer nodes is not worth starting threads for.
const ALONE: u64 = 200;

/// Searches deeper and deeper, up to a proof or the end of the budget. Returns the best moves first.
pub fn search(
    board: &mut SearchBoard,
    resources: Resources,
    task: Task,
    threads: usize,
) -> Vec<Verdict> {
    let signals = &Signals::new(threads);
    let mut first = Search::new(board, resources, signals, task);
    while threads == 1 || first.nodes < ALONE {
        if !first.step() {
            return first.finish().verdicts;
        }
    }
    let work = |mut search: Search| {
        while search.step() {}
        signals.end();
        search.finish()
    };
    thread::scope(|scope| {
        let help = |_| {
            let (mut board, progress) = (first.board.clone(), first.progress.clone());
            let help = move || {
                let mut search = Search::new(&mut board, resources, signals, task);
                search.progress = progress;
                work(search)
            };
            // A thread that cannot start only makes the team smaller.
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(help).collect();
        let own = work(first);
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        others.chain([own]).max_by_key(Progress::standing).unwrap_or_default().verdicts
    })
}
