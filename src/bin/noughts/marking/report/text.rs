//! The report for people. Its colours are stripped wherever they would not show.

use std::fmt::{self, Display, Formatter};

use super::{Failed, Report, case_name};
use crate::marking::compare::Difference;
use crate::marking::program::{Ending, OUTPUT_LIMIT_KIB};
use crate::text::{BAD, BOLD, DIM, GOOD, plural, visible};

const STDERR_LINES: usize = 12;
const LINE_WIDTH: usize = 120;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, group) in (1..).zip(&self.groups) {
            let cases = plural(group.members.len(), "case");
            writeln!(f, "{BAD}Fault {number}: {}{BAD:#} ({cases})", group.cause)?;
            if let Some(pattern) = &group.pattern {
                writeln!(f, "  Fails on    {BOLD}{pattern}{BOLD:#}")?;
            }
            let Failed { index, case, .. } = group.shortest;
            writeln!(f, "  Shortest    {}\n{}", case_name(index, case), group.shortest)?;
        }
        let (total, passed, failed) = (self.results.len(), self.passed(), self.failed());
        if self.all_passed() {
            return writeln!(f, "{GOOD}All {total} cases passed.{GOOD:#}");
        }
        write!(f, "{BOLD}Of {total} cases, {passed} passed and {failed} failed.{BOLD:#}")?;
        if self.not_run() > 0 {
            write!(
                f,
                " {} were not run: the check ended early, or cases like them hung.",
                self.not_run()
            )?;
        }
        writeln!(f)
    }
}

impl Display for Failed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let steps = &self.case.steps;
        let input: Vec<&str> = steps.iter().map(|step| step.line.as_str()).collect();
        writeln!(f, "  Input       {}", input.join(" ⏎ ") + " ⏎")?;
        if let Some(difference) = &self.failure.difference {
            let moment = match steps[..difference.lines_read].last() {
                None => "before any input".to_owned(),
                Some(step) if step.round == 0 => format!("after {}", step.meaning),
                Some(step) => format!("in game {}, after {}", step.round + 1, step.meaning),
            };
            let Difference { line, column, .. } = difference;
            writeln!(f, "  Goes wrong  {moment}, at output line {line}, column {column}")?;
            writeln!(f, "\n{difference}")?;
        }
        writeln!(f, "  Program     {}", self.failure.ending)?;
        if self.failure.was_cut_short() {
            writeln!(
                f,
                "  Note        Output that it had not flushed is lost, so it may have got further."
            )?;
        }
        let stderr = self.failure.stderr.trim_ascii_end();
        if stderr.is_empty() {
            return writeln!(f, "  Stderr      empty");
        }
        let mut label = "Stderr";
        for line in stderr.split(|&byte| byte == b'\n').take(STDERR_LINES) {
            let line = visible(line.trim_ascii_end()).replace("\\t", "    ");
            writeln!(f, "  {:12}{line}", std::mem::take(&mut label))?;
        }
        Ok(())
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, line) in (self.line - self.context.len()..).zip(&self.context) {
            writeln!(f, "  {DIM}{number:8}    {}{DIM:#}", exact(line))?;
        }
        let lead = exact(&self.lead);
        let [expected, actual] = [&self.expected, &self.actual].map(|line| match &line[..] {
            [] => "(end of output)".to_owned(),
            line => exact(line),
        });
        writeln!(f, "  expected    {lead}{GOOD}{expected}{GOOD:#}")?;
        writeln!(f, "    actual    {lead}{BAD}{actual}{BAD:#}")?;
        writeln!(f, "              {:>1$}   (· is a space, ⏎ a line end)", '^', self.column)
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(f, "ended with exit status {code}"),
                None => write!(f, "was ended by {status}"),
            },
            Self::TimedOut(limit) => write!(f, "was stopped after {limit:?} (see --timeout)"),
            Self::Flooded => write!(f, "was stopped after {OUTPUT_LIMIT_KIB} KiB of output"),
        }
    }
}

/// A line in which every byte can be told apart. Right output is all ASCII, so the rest is escaped.
fn exact(line: &[u8]) -> String {
    let (text, end) = line.strip_suffix(b"\n").map_or((line, ""), |text| (text, "⏎"));
    let escape = |c: char| match c {
        ' ' => "·".to_owned(),
        _ if c.is_ascii() => c.to_string(),
        _ => c.escape_unicode().to_string(),
    };
    let (shown, cut) = text.split_at_checked(LINE_WIDTH).unwrap_or((text, &[]));
    let end = if cut.is_empty() { end } else { "…" };
    visible(shown).chars().map(escape).collect::<String>() + end
}
