//! The databases of renju.net and Renju Offline. Each is one large XML file.
//!
//! The first gives a game's facts as attributes, with ids for its rule and players. The second gives
//! them as elements, in words.

mod scan;

use std::io::BufRead;

use anyhow::{Context, Result, ensure};

use super::moves::names;
use super::reading::{Choice, Reading, no_such_game};
use super::rule::{self, Named};
use crate::app::session::{Notation, Origin, Verdict};
use crate::app::text::{excerpt, shorten};
use crate::{Board, Cell, Mark, Outcome, Rule};
use scan::{Database, Entry, LONGEST_NAME};

const SIDE: usize = 15;
const READ: [&str; 9] =
    ["id", "rule", "black", "white", "bresult", "winner", "board", "moves", "move"];
const UNKNOWN: &str = "its XML holds no game in the form of renju.net or Renju Offline";

/// By the start of a file.
pub fn is_database(bytes: &[u8]) -> bool {
    let start = bytes[..bytes.len().min(4096)].trim_ascii_start();
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    start.starts_with(b"<?xml")
        || start.starts_with(b"<game")
        || start.starts_with(b"<") && start.windows(9).any(|window| window == b"<database")
}

/// The choice's number is a game's id, or where no game has that, its place.
pub fn read(file: impl BufRead, choice: Choice) -> Result<Reading> {
    let (number, database) = (choice.number, Database::scan(file, choice.number.get())?);
    ensure!(database.games > 0, UNKNOWN);
    let entry = database
        .by_id
        .as_ref()
        .or(database.by_place.as_ref())
        .with_context(|| no_such_game(number, database.games))?;
    let mut reading = empty_board(database.words_for(entry, "rule"), choice.rule)?;
    reading.origin = Origin::Bottom;
    if database.by_id.is_none()
        && database.games > 1
        && let Some(id) = entry.id()
    {
        let note = format!(
            "no game has the id {number}, so the one in that place is read, whose id is {id}"
        );
        reading.notes.push(note);
    }
    for name in moves(entry)? {
        let cell = name.parse().ok().map(|cell| Notation::FromBottom(SIDE).turned(cell));
        reading.play(cell, || excerpt(name))?;
    }
    for (mark, colour) in [(Mark::X, "black"), (Mark::O, "white")] {
        reading.name(mark, &shorten(database.words_for(entry, colour), 2 * LONGEST_NAME + 1));
    }
    let verdict = verdict(entry);
    if verdict.is_none() {
        reading.understand_result(entry.text("winner"));
    }
    let mut reading = reading.conclude(verdict);
    let is_declared = matches!(reading.record.verdict, Some(Verdict::Declared(Outcome::Win(_))));
    let is_unread = |&field: &&str| match field {
        "winby" => is_declared && !entry.text(field).is_empty(),
        _ => !READ.contains(&field) && !entry.text(field).is_empty(),
    };
    reading.pass_over(entry.fields.keys().map(String::as_str).filter(is_unread));
    Ok(reading)
}

/// These sites have only renju, under many names, and gomoku to exactly five.
fn empty_board(words: &str, chosen: Option<Rule>) -> Result<Reading> {
    let board = Board::new(SIDE, SIDE, 5)?;
    if chosen.is_some() {
        return Reading::on(board, chosen);
    }
    let (named, lower) = (rule::named(words)?, words.to_lowercase());
    let (rule, is_plain) = match named.rule {
        Some(Rule::Renju) => (Rule::Renju, named.is_plain),
        _ if lower.contains("gomoku") => {
            (Rule::Standard, named.is_plain || lower.starts_with("gomoku"))
        }
        _ => (Rule::Renju, lower == "classic" || words.is_empty()),
    };
    let mut reading =
        Reading::as_named(board, &Named { rule: Some(rule), is_plain, ..named }, words)?;
    if words.is_empty() {
        reading.notes.push("it names no rule, so it is read as renju".to_owned());
    }
    Ok(reading)
}

/// The moves' names, without passes at the end.
fn moves(entry: &Entry) -> Result<Vec<&str>> {
    let names_in = |field| entry.text(field).split_whitespace().flat_map(names).collect::<Vec<_>>();
    // Renju Offline's `moves` may hold the steps of an opening procedure, and its `board` only stones.
    let has_board = names_in("board").first().is_some_and(|name| name.parse::<Cell>().is_ok());
    let fields = if has_board { &["board"][..] } else { &["moves", "move"] };
    let mut moves: Vec<&str> = fields.iter().flat_map(|field| names_in(field)).collect();
    let is_empty_game = !entry.has_structure
        && fields.iter().all(|field| entry.text(field).is_empty())
        && ["bresult", "moves", "move"].iter().any(|field| entry.fields.contains_key(*field));
    ensure!(!moves.is_empty() || is_empty_game, UNKNOWN);
    while moves.pop_if(|last| *last == "--").is_some() {}
    Ok(moves)
}

fn verdict(entry: &Entry) -> Option<Verdict> {
    let winner = match (entry.text("bresult"), entry.text("winner")) {
        ("1", _) | (_, "black") => Mark::X,
        ("0", _) | (_, "white") => Mark::O,
        ("0.5", _) | (_, "draw") => return Some(Verdict::Declared(Outcome::Draw)),
        _ => return None,
    };
    Some(if entry.text("winby") == "resign" {
        Verdict::ResignedBy(winner.opponent())
    } else {
        Verdict::Declared(Outcome::Win(winner))
    })
}
