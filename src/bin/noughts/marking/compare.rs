//! Finds where a run first departs from the right output.

use std::time::Duration;

use super::case::{Assignment, Case, LINE_END};
use super::expected::Piece;
use super::program::{Ending, Run};

/// A report keeps no more than this of a line, and of standard error.
const KEPT_BYTES: usize = 2000;
const CONTEXT_LINES: usize = 6;

#[derive(Debug)]
pub struct Failure {
    /// `None` if the output was right and only the ending was not.
    pub difference: Option<Difference>,
    pub printed_nothing: bool,
    pub stderr: Vec<u8>,
    pub ending: Ending,
    pub time: Duration,
}

impl Failure {
    /// A program that is killed loses what it had not flushed, so where its output stops says little.
    pub fn was_cut_short(&self) -> bool {
        let was_killed = !matches!(self.ending, Ending::Exited(status) if status.code().is_some());
        was_killed
            && self.difference.as_ref().is_some_and(|wrong| {
                wrong.expected.starts_with(&wrong.actual) && !wrong.expected.is_empty()
            })
    }
}

#[derive(Debug)]
pub struct Difference {
    pub lines_read: usize,
    pub line: usize,
    pub column: usize,
    /// The right lines just before.
    pub context: Vec<Vec<u8>>,
    /// The right start of this line: a prompt, or nothing.
    pub lead: Vec<u8>,
    /// The rest of the line. Empty at the end of the output.
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

pub fn compare(case: &Case, expected: &[Piece], run: &Run) -> Option<Failure> {
    let difference = first_difference(case, expected, &run.stdout);
    (difference.is_some() || !run.ending.is_success()).then(|| Failure {
        difference,
        printed_nothing: run.stdout.is_empty(),
        stderr: kept(&run.stderr),
        ending: run.ending,
        time: run.time,
    })
}

fn first_difference(case: &Case, expected: &[Piece], output: &[u8]) -> Option<Difference> {
    let mut rest = output;
    let wrong = expected.iter().find(|piece| {
        let after = accept(case.assignment, &piece.text, rest);
        rest = after.unwrap_or(rest);
        after.is_none()
    });
    if wrong.is_none() && rest.is_empty() {
        return None;
    }
    let right = &output[..output.len() - rest.len()];
    let mut lines: Vec<&[u8]> = right.split_inclusive(|&byte| byte == b'\n').collect();
    let lead = lines.pop_if(|last| !last.ends_with(b"\n")).unwrap_or_default();
    let expected = wrong.map_or(&[][..], |piece| piece.text.as_bytes());
    let actual = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let same = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let context = &lines[lines.len().saturating_sub(CONTEXT_LINES)..];
    Some(Difference {
        lines_read: wrong.map_or(case.steps.len(), |piece| piece.lines_read),
        line: lines.len() + 1,
        column: lead.len() + same + 1,
        context: context.iter().map(|line| kept(line)).collect(),
        lead: lead.to_vec(),
        expected: expected.to_vec(),
        actual: kept(actual),
    })
}

/// What follows `piece` in `output`, if `output` starts with it.
fn accept<'a>(assignment: Assignment, piece: &str, output: &'a [u8]) -> Option<&'a [u8]> {
    match (assignment, piece.strip_suffix(LINE_END)) {
        (Assignment::Numbered, Some(line)) => {
            let mut rest = output.strip_prefix(line.as_bytes())?;
            while line.contains('|') && rest.starts_with(b" ") {
                rest = &rest[1..];
            }
            // On Windows a right `toString` mixes "\n" with the line ends of `println`.
            rest.strip_prefix(LINE_END.as_bytes()).or(rest.strip_prefix(b"\n"))
        }
        _ => output.strip_prefix(piece.as_bytes()),
    }
}

fn kept(bytes: &[u8]) -> Vec<u8> {
    bytes[..bytes.len().min(KEPT_BYTES)].to_vec()
}
