//! Long work of the engine: a progress line, and Ctrl-C to stop with what is known.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar};
use noughts::engine::{Limits, Monitor};

const REFRESH: Duration = Duration::from_millis(250);

pub fn watch<T>(limits: Limits, work: impl FnOnce(&Limits) -> T) -> Result<T> {
    watch_with(limits, &Monitor::default(), || None, work)
}

/// With any `news` in the line too.
pub fn watch_with<T>(
    limits: Limits,
    monitor: &Monitor,
    news: impl Fn() -> Option<String> + Send,
    work: impl FnOnce(&Limits) -> T,
) -> Result<T> {
    let limits = limits.monitor(monitor.clone());
    let handle = monitor.clone();
    ctrlc::set_handler(move || handle.cancel())?;
    let (working, done) = mpsc::channel::<()>();
    Ok(thread::scope(|scope| {
        // The work can do without its progress line.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let line = ProgressBar::new_spinner();
            while done.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let (seconds, nodes) = (line.elapsed().as_secs(), HumanCount(monitor.nodes()));
                let news = news().map_or_else(
                    || "Ctrl-C shows what is known.".to_owned(),
                    |news| format!("{news} Ctrl-C stops."),
                );
                line.set_message(format!("{seconds} s, {nodes} positions. {news}"));
                line.tick();
            }
            line.finish_and_clear();
        });
        let _working = working;
        work(&limits)
    }))
}
