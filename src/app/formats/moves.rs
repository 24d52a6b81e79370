//! Lists of moves as text: gomocalc's strings, and numbered games from `PlayOK` and forums.
//!
//! All who write them put row 1 at the bottom.

use anyhow::{Context, Result, bail, ensure};

use super::reading::{Choice, Reading, verdict};
use crate::app::session::{Notation, Origin, Verdict};
use crate::app::text::{excerpt, parse_size, plural};
use crate::{Board, Cell, Game, Mark, Outcome};

/// The smallest that holds every move is assumed.
pub const USUAL_SIDES: [usize; 4] = [15, 19, 20, 26];
/// With these, `PlayOK` notes who took which colour.
const SWAPS: [&str; 3] = ["white", "black", "--"];
const UNKNOWN: &str = "it is not an SGF file, a .psq file, a renju.net database or a list of moves";

/// The moves run together, like `h8i9`.
pub fn write(game: &Game, origin: Origin) -> Result<String> {
    let start = game.start();
    let is_plain = start.board().cells().all(|cell| start.mark_at(cell).is_none())
        && start.to_move() == Mark::X;
    ensure!(
        is_plain,
        "a move string cannot hold a set-up position, or a game that O began; SGF can"
    );
    Ok(game.moves().iter().map(|&cell| Notation::names(start.board(), origin).cell(cell)).collect())
}

#[derive(Default)]
struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: Vec<&'a str>,
    result: Option<Verdict>,
    has_ended: bool,
    /// Each of these takes a turn, so an odd number means that the players changed colours.
    swaps: usize,
}

pub fn read(text: &str, choice: Choice) -> Result<Reading> {
    let (mut entry, mut number) = (Entry::default(), 1);
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with("```")) {
        let (mut rest, is_whole) = (line, !entry.moves.is_empty() || entry.has_ended);
        if line.starts_with('[') && is_whole {
            if number == choice.number.get() {
                break;
            }
            (entry, number) = (Entry::default(), number + 1);
        }
        while let Some((tag, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            let (name, value) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
            entry
                .tags
                .extend((entry.tags.len() < 100).then_some((name, value.trim().trim_matches('"'))));
            rest = after.trim_start();
        }
        rest.split(|c: char| c.is_whitespace() || [',', ';'].contains(&c))
            .try_for_each(|word| entry.take(word))?;
    }
    ensure!(!entry.moves.is_empty() || entry.has_ended && !entry.tags.is_empty(), UNKNOWN);
    ensure!(
        number == choice.number.get(),
        "there is no game {}: the file holds {}",
        choice.number,
        plural(number, "game")
    );
    entry.replay(choice)
}

/// The names in a word, which may run together and follow a move's number.
pub fn names(word: &str) -> impl Iterator<Item = &str> {
    let starts_name =
        |before: &u8, after: &u8| !before.is_ascii_alphabetic() && after.is_ascii_alphabetic();
    let parts = word.as_bytes().chunk_by(move |before, after| !starts_name(before, after));
    let is_label =
        |part: &&str| part.trim_end_matches(['.', ')']).bytes().all(|byte| byte.is_ascii_digit());
    parts.filter_map(|part| str::from_utf8(part).ok()).filter(move |part| !is_label(part))
}

impl<'a> Entry<'a> {
    fn take(&mut self, word: &'a str) -> Result<()> {
        if word == "*" || word.contains('-') && verdict(word).is_some() {
            (self.result, self.has_ended) = (verdict(word), true);
            return Ok(());
        }
        for name in names(word) {
            match (name.parse::<Cell>(), self.moves.len()) {
                (Ok(_), ..700) => self.moves.push(name),
                (Ok(_), _) => bail!("it has more moves than any board has cells"),
                _ if SWAPS.iter().any(|swap| swap.eq_ignore_ascii_case(name)) => self.swaps += 1,
                (Err(_), 0) => bail!(UNKNOWN),
                (Err(_), count) => {
                    bail!("\"{}\", after move {count}, is not a move", excerpt(name))
                }
            }
        }
        Ok(())
    }

    fn tag(&self, names: &[&str]) -> Option<&'a str> {
        let is_wanted =
            |tag: &&(&str, &str)| names.iter().any(|name| name.eq_ignore_ascii_case(tag.0));
        self.tags.iter().find(is_wanted).map(|tag| tag.1).filter(|&value| value != "?")
    }

    fn replay(&self, choice: Choice) -> Result<Reading> {
        let size =
            self.tag(&["Size", "BoardSize"]).or_else(|| self.tag(&["GameType"])?.split(',').nth(1));
        let size = size.and_then(|size| parse_size(size).ok());
        let cells = self.moves.iter().filter_map(|name| name.parse::<Cell>().ok());
        let reach = cells.map(|cell| cell.column().max(cell.row())).max().unwrap_or(0);
        let usual = USUAL_SIDES.into_iter().find(|&side| side > reach).context(UNKNOWN)?;
        let (width, height) = size.unwrap_or((usual, usual));
        let words = self.tag(&["Rule", "Rules", "Variant"]).unwrap_or_default();
        let mut reading = Reading::under(Board::new(width, height, 5)?, choice.rule, words)?;
        reading.notes.extend(
            size.is_none().then(|| format!("it names no size, so it is read as {usual}x{usual}")),
        );
        reading.notes.push("its rows count from the bottom".to_owned());
        for name in &self.moves {
            let cell = name.parse().ok().map(|cell| Notation::FromBottom(height).turned(cell));
            reading.play(cell, || excerpt(name))?;
        }
        // The tags and the result name the colours with which the players sat down.
        let has_swapped = self.swaps % 2 == 1;
        let seated = |mark: Mark| if has_swapped { mark.opponent() } else { mark };
        reading.notes.extend(has_swapped.then(|| "the players changed colours".to_owned()));
        for (mark, tag) in [(Mark::X, "Black"), (Mark::O, "White")] {
            reading.name(seated(mark), self.tag(&[tag]).unwrap_or_default());
        }
        let result =
            self.result.or_else(|| verdict(self.tag(&["Result"])?)).map(|result| match result {
                Verdict::Declared(Outcome::Win(winner)) => {
                    Verdict::Declared(Outcome::Win(seated(winner)))
                }
                other => other,
            });
        Ok(reading.conclude(result))
    }
}
