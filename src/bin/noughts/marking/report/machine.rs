//! The report for other programs.

use std::fmt::Display;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::gradescope::{Results, Row};
use super::{Failed, Group, Report, case_name};
use crate::marking::case::Case;
use crate::marking::cause::cause;
use crate::marking::program::Ending;
use crate::marking::runner::Verdict;

const NOT_RUN: &str = "Not run: the check ended early, or cases like it hung.";

#[derive(Serialize)]
pub struct ReportJson {
    passed: usize,
    failed: usize,
    not_run: usize,
    groups: Vec<GroupJson>,
}

#[derive(Serialize)]
struct GroupJson {
    cause: String,
    pattern: Option<String>,
    cases: Vec<usize>,
    shortest: CaseJson,
}

#[derive(Serialize)]
struct CaseJson {
    case: usize,
    input: String,
    difference: Option<DifferenceJson>,
    ending: &'static str,
    exit_status: Option<i32>,
    stderr: String,
}

#[derive(Serialize)]
struct DifferenceJson {
    lines_read: usize,
    line: usize,
    column: usize,
    expected: String,
    actual: String,
}

pub fn json(report: &Report) -> ReportJson {
    ReportJson {
        passed: report.passed(),
        failed: report.failed(),
        not_run: report.not_run(),
        groups: report.groups.iter().map(group_json).collect(),
    }
}

fn group_json(group: &Group) -> GroupJson {
    let Failed { index, case, failure } = group.shortest;
    let difference = failure.difference.as_ref().map(|difference| {
        let whole =
            |rest: &[u8]| String::from_utf8_lossy(&[&difference.lead, rest].concat()).into_owned();
        DifferenceJson {
            lines_read: difference.lines_read,
            line: difference.line,
            column: difference.column,
            expected: whole(&difference.expected),
            actual: whole(&difference.actual),
        }
    });
    let (ending, exit_status) = match failure.ending {
        Ending::Exited(status) => ("exited", status.code()),
        Ending::TimedOut(_) => ("timed_out", None),
        Ending::Flooded => ("flooded", None),
    };
    let stderr = String::from_utf8_lossy(&failure.stderr).into_owned();
    GroupJson {
        cause: group.cause.clone(),
        pattern: group.pattern.clone(),
        cases: group.members.iter().map(|failed| failed.index).collect(),
        shortest: CaseJson {
            case: index,
            input: case.input(),
            difference,
            ending,
            exit_status,
            stderr,
        },
    }
}

pub fn junit(report: &Report) -> quick_junit::Report {
    let mut suite = TestSuite::new(report.assignment.name());
    for (index, &(case, verdict)) in report.results.iter().enumerate() {
        let mut status = match verdict {
            Verdict::Passed(_) => TestCaseStatus::success(),
            Verdict::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Verdict::NotRun => TestCaseStatus::skipped(),
        };
        let details = details(index, case, verdict);
        status.set_message(details.lines().next().unwrap_or_default()).set_description(details);
        let mut test = TestCase::new(case_name(index, case), status);
        test.set_classname(report.assignment.name()).set_time(verdict.time());
        suite.add_test_case(test);
    }
    let mut junit = quick_junit::Report::new("noughts check");
    let time = report.results.iter().map(|(_, verdict)| verdict.time()).sum();
    suite.set_time(time);
    junit.set_time(time).add_test_suite(suite);
    junit
}

#[expect(clippy::cast_precision_loss, reason = "a suite has a few thousand cases")]
pub fn gradescope(report: &Report, points: f64) -> Results {
    let worth = |cases: usize| points * (cases as f64 / report.results.len() as f64);
    let test = |(index, &(case, verdict)): (usize, &(&Case, &Verdict))| {
        let passed = matches!(verdict, Verdict::Passed(_));
        let output = details(index, case, verdict);
        Row::new(case_name(index, case), passed, [worth(passed.into()), worth(1)], output)
    };
    let tests = report.results.iter().enumerate().map(test).collect();
    Results::new(worth(report.passed()), plain(report), tests)
}

fn details(index: usize, case: &Case, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Passed(_) => String::new(),
        Verdict::NotRun => NOT_RUN.to_owned(),
        Verdict::Failed(failure) => {
            format!("Fault: {}\n{}", cause(failure), plain(&Failed { index, case, failure }))
        }
    }
}

fn plain(styled: &impl Display) -> String {
    anstream::adapter::strip_str(&styled.to_string()).to_string()
}
