//! The verdicts on a suite, grouped by cause and written for people or for other programs.

mod gradescope;
mod machine;
mod text;

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;

use super::case::{Assignment, Case, Round};
use super::cause::cause;
use super::compare::Failure;
use super::pattern::Passing;
use super::runner::Verdict;
use crate::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One JSON object
    Json,
    /// XML test results, for continuous integration
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

pub struct Report<'a> {
    assignment: Assignment,
    /// Every case, in order.
    results: Vec<(&'a Case, &'a Verdict)>,
    /// The largest first.
    groups: Vec<Group<'a>>,
}

struct Group<'a> {
    cause: String,
    pattern: Option<String>,
    shortest: Failed<'a>,
    members: Vec<Failed<'a>>,
}

#[derive(Clone, Copy)]
struct Failed<'a> {
    index: usize,
    case: &'a Case,
    failure: &'a Failure,
}

impl<'a> Failed<'a> {
    /// The game in which the output went wrong.
    fn round(self) -> Option<&'a Round> {
        let lines_read = self.failure.difference.as_ref().map(|difference| difference.lines_read);
        let step = self.case.steps[..lines_read.unwrap_or(self.case.steps.len())].last();
        self.case.rounds().nth(step.map_or(0, |step| step.round))
    }
}

impl<'a> Report<'a> {
    pub fn new(assignment: Assignment, cases: &'a [Case], verdicts: &'a [Verdict]) -> Self {
        let results: Vec<_> = cases.iter().zip(verdicts).collect();
        let mut groups: Vec<Group> = Vec::new();
        for (index, &(case, verdict)) in results.iter().enumerate() {
            let Verdict::Failed(failure) = verdict else { continue };
            let (failed, cause) = (Failed { index, case, failure }, cause(failure));
            match groups.iter_mut().find(|group| group.cause == cause) {
                Some(group) => {
                    group.members.push(failed);
                    if case.size() < group.shortest.case.size() {
                        group.shortest = failed;
                    }
                }
                None => {
                    groups.push(Group {
                        cause,
                        pattern: None,
                        shortest: failed,
                        members: vec![failed],
                    });
                }
            }
        }
        if !groups.is_empty() {
            let passed =
                results.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Passed(_)));
            let passing = Passing::new(assignment, passed.flat_map(|(case, _)| case.rounds()));
            for group in &mut groups {
                let rounds = group.members.iter().filter_map(|failed| failed.round());
                group.pattern = passing.contrast(&rounds.collect::<Vec<_>>());
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        Self { assignment, results, groups }
    }

    pub fn all_passed(&self) -> bool {
        self.passed() == self.results.len()
    }

    fn passed(&self) -> usize {
        self.results.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Passed(_))).count()
    }

    fn failed(&self) -> usize {
        self.groups.iter().map(|group| group.members.len()).sum()
    }

    fn not_run(&self) -> usize {
        self.results.len() - self.passed() - self.failed()
    }

    pub fn write(&self, format: Format, points: f64, out: &mut impl Write) -> Result<()> {
        match format {
            Format::Text => write!(out, "{self}")?,
            Format::Json => json::write_line(out, &machine::json(self))?,
            Format::Junit => write!(out, "{}", machine::junit(self).to_string()?)?,
            Format::Gradescope => {
                json::write_line(out, &machine::gradescope(self, points))?;
            }
        }
        Ok(())
    }
}

/// The name that `noughts cases` gives the same case.
fn case_name(index: usize, case: &Case) -> String {
    format!("test{index}: {}", case.summary())
}
