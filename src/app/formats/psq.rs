//! The records of Piskvork and Gomocup.

use anyhow::{Context, Result};

use super::reading::{Choice, Reading};
use super::rule;
use crate::app::session::Verdict;
use crate::app::text::{excerpt, parse_size};
use crate::{Board, Cell, Mark, Outcome};

const HEADER: &str = "Piskvorky";

/// The text after the header's first word.
pub fn start(text: &str) -> Option<&str> {
    text.split_once(HEADER).map(|(_, rest)| rest)
}

pub fn read(text: &str, choice: Choice) -> Result<Reading> {
    choice.ensure_only_game()?;
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let header: Vec<&str> =
        lines.next().unwrap_or_default().splitn(3, ',').map(str::trim).collect();
    let (width, height) = parse_size(header[0])
        .ok()
        .with_context(|| format!("its size, {}, is not like 15x15", excerpt(header[0])))?;
    let (result, tournament) = ending(text).unzip();
    let implied = tournament
        .filter(|_| choice.rule.is_none())
        .map(rule::named)
        .transpose()?
        .and_then(|named| named.rule);
    let mut reading = Reading::on(Board::new(width, height, 5)?, choice.rule.or(implied))?;
    reading.notes.extend(
        implied.map(|rule| format!("it is read as {rule}, from the name of its tournament")),
    );
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next_if(|line| point(line).is_some()) {
        let cell = point(line).and_then(|[x, y]| Cell::new(x.checked_sub(1)?, y.checked_sub(1)?));
        reading.play(cell, || excerpt(line))?;
        if line.split(',').nth(2).is_some_and(|time| time.trim() != "0") {
            reading.pass_over(["the moves' times"]);
        }
    }
    reading.pass_over(tournament.map(|_| "tournament"));
    // The header's last number says which of the two names began.
    let marks = if header.get(2) == Some(&"1") { [Mark::O, Mark::X] } else { [Mark::X, Mark::O] };
    let names: Vec<&str> = lines.take(2).take_while(|line| line.parse::<i64>().is_err()).collect();
    for (mark, name) in marks.into_iter().zip(&names).filter(|_| names.len() == 2) {
        reading.name(mark, name);
    }
    Ok(reading.conclude(result.flatten().map(Verdict::Declared)))
}

/// Gomocup's last line is the result and the tournament's name, like `1,Renju`.
fn ending(text: &str) -> Option<(Option<Outcome>, &str)> {
    let (code, tournament) = text.trim_end().rsplit(['\n', '\r']).next()?.split_once(',')?;
    let result = match code.trim().parse::<i64>().ok()? {
        0 => Some(Outcome::Draw),
        1 => Some(Outcome::Win(Mark::X)),
        2 => Some(Outcome::Win(Mark::O)),
        _ => None,
    };
    tournament.trim().starts_with(char::is_alphabetic).then_some((result, tournament))
}

/// `x,y`, or `x,y,ms`.
fn point(line: &str) -> Option<[usize; 2]> {
    let mut numbers = line.split(',').map(|number| number.trim().parse().ok());
    Some([numbers.next()??, numbers.next()??])
}
