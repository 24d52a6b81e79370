//! `noughts check`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::{parse_count, parse_seconds};
use crate::exit::is_closed_pipe;
use crate::marking::case::Assignment;
use crate::marking::diagnosis::Diagnosis;
use crate::marking::expected::Wording;
use crate::marking::program::Program;
use crate::marking::report::{self, Format};
use crate::marking::runner::Runner;
use crate::marking::suite::Suite;

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The assignment that the program solves
    assignment: Assignment,
    /// Which cases to run
    #[arg(long, default_value = "quick")]
    suite: Suite,
    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The total score, for --format gradescope
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_points)]
    points: f64,
    /// How many runs at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    jobs: Option<NonZeroUsize>,
    /// The time allowed for one run
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    timeout: Duration,
    /// The program and its arguments, after `--`. It runs with your rights, and without a shell
    #[arg(trailing_var_arg = true, required = true)]
    command: Vec<OsString>,
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0);
    points.ok_or("expected a number, 0 or more")
}

pub fn check(args: CheckArgs) -> Result<ExitCode> {
    static STOP: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;

    let mut words = args.command.into_iter();
    let name = words.next().unwrap_or_default();
    let program = Program { name, args: words.collect(), timeout: args.timeout };
    let jobs = args.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let cases = args.suite.cases(args.assignment);
    let progress = ProgressBar::new(cases.len() as u64)
        .with_style(ProgressStyle::with_template("Checking {bar:30} {pos}/{len}")?)
        .with_finish(ProgressFinish::AndClear);
    progress.tick();
    let verdicts = Runner {
        cases: &cases,
        wording: &Wording::Assignment,
        jobs,
        deadline: None,
        stop: &STOP,
        progress: &progress,
    }
    .run(|| &program)?;
    drop(progress);

    let diagnosis = Diagnosis::new(&cases, &verdicts);
    let format = if args.json { Format::Json } else { args.format };
    match report::write(&diagnosis, format, args.points, &mut anstream::stdout().lock()) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        // A reader who leaves early does not turn a failure into a pass.
        _ => Ok(if diagnosis.passed() == cases.len() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }),
    }
}
