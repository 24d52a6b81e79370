//! Runs a whole suite in parallel.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;

use super::case::Case;
use super::compare::{Failure, compare};
use super::expected;
use super::hangs::Hangs;
use super::program::{Ending, Program};
use crate::exit::Usage;
use crate::text::visible;

/// If this many cases from all over the suite all hang or flood, the others would too.
const PROBES: usize = 5;

#[derive(Debug)]
pub enum Verdict {
    Passed(Duration),
    Failed(Box<Failure>),
    NotRun,
}

impl Verdict {
    pub const fn time(&self) -> Duration {
        match self {
            Self::Passed(time) => *time,
            Self::Failed(failure) => failure.time,
            Self::NotRun => Duration::ZERO,
        }
    }
}

pub fn run(
    program: &Program,
    cases: &[Case],
    jobs: NonZeroUsize,
    stop: &AtomicBool,
    progress: &ProgressBar,
) -> Result<Vec<Verdict>> {
    let probes: Vec<usize> = (0..PROBES).map(|n| n * (cases.len() - 1) / (PROBES - 1)).collect();
    let others = (0..cases.len()).filter(|index| !probes.contains(index));
    let order: Vec<usize> = probes.iter().copied().chain(others).collect();
    let verdicts: Vec<OnceLock<Verdict>> = cases.iter().map(|_| OnceLock::new()).collect();
    let ran_away = |&index: &usize| matches!(verdicts[index].get(), Some(Verdict::Failed(failure)) if failure.ending.is_runaway());

    let hangs = Mutex::new(Hangs::default());
    let hangs = || hangs.lock().unwrap_or_else(PoisonError::into_inner);
    let next = AtomicUsize::new(0);
    let work = || -> Result<()> {
        while !stop.load(Relaxed)
            && let Some(&index) = order.get(next.fetch_add(1, Relaxed))
        {
            if hangs().rule_out(&cases[index]) {
                progress.inc(1);
                continue;
            }
            let verdict = run_case(program, &cases[index], stop);
            let verdict = verdict.inspect_err(|_| stop.store(true, Relaxed))?;
            let timed_out = matches!(&verdict, Verdict::Failed(failure) if matches!(failure.ending, Ending::TimedOut(_)));
            hangs().note(&cases[index], timed_out);
            verdicts[index].get_or_init(|| verdict);
            progress.inc(1);
            if probes.iter().all(ran_away) {
                stop.store(true, Relaxed);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get().min(cases.len()))
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| anyhow!("a job failed"))?)
    })?;
    Ok(verdicts.into_iter().map(|slot| slot.into_inner().unwrap_or(Verdict::NotRun)).collect())
}

fn run_case(program: &Program, case: &Case, stop: &AtomicBool) -> Result<Verdict> {
    let run = program.run(&case.input(), stop).map_err(|error| {
        let name = visible(program.name.as_encoded_bytes());
        let is_here = !name.contains(std::path::is_separator) && Path::new(&program.name).is_file();
        let advice = if is_here {
            format!("; try ./{name}")
        } else if name.contains(' ') {
            "; give the command without quotes".to_owned()
        } else {
            String::new()
        };
        Usage(format!("cannot start \"{name}\": {error}{advice}"))
    })?;
    let Some(run) = run else { return Ok(Verdict::NotRun) };
    let failure = compare(case, &expected::pieces(case)?, &run);
    Ok(failure.map_or(Verdict::Passed(run.time), |failure| Verdict::Failed(Box::new(failure))))
}
