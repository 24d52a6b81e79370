//! Numbered jobs on every core, with results that do not depend on how many there are.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

/// Runs the jobs below `count`, and hands their results to `take` in order until it breaks.
pub fn in_order<T: Send, B>(
    count: u64,
    workers: usize,
    job: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (next, job) = (&AtomicU64::new(0), &job);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers.max(1)] {
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                numbers
                    .take_while(|&number| number < count)
                    .all(|number| sender.send((number, job(number))).is_ok())
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                take(result)?;
                due += 1;
            }
        }
        ControlFlow::Continue(())
    })
}

pub fn side_by_side<T: Send>(
    first: impl FnOnce() -> T + Send,
    second: impl FnOnce() -> T,
) -> [T; 2] {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        [first.join().unwrap_or_else(|panic| resume_unwind(panic)), second]
    })
}
