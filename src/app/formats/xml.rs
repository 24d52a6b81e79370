//! The database of renju.net. It is one large XML file, so it is read as a stream.

use std::collections::HashMap;
use std::io::BufRead;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::moves::names;
use super::reading::{Choice, Reading, verdict};
use crate::app::session::Notation;
use crate::app::text::{excerpt, plural, shorten};
use crate::encoding::decode;
use crate::{Board, Mark, Rule};

const SIDE: usize = 15;
/// These bound the memory: one tag or text, and the players and rules together.
const MAX_PIECE_BYTES: u64 = 1 << 20;
const MAX_NAMES: usize = 200_000;

/// By the start of a file.
pub fn is_database(bytes: &[u8]) -> bool {
    let start = bytes[..bytes.len().min(4096)].trim_ascii_start();
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    start.starts_with(b"<?xml")
        || start.starts_with(b"<game")
        || start.starts_with(b"<") && start.windows(9).any(|window| window == b"<database")
}

#[derive(Clone, Default)]
struct Entry {
    id: Option<u32>,
    /// Ids.
    rule: Option<u32>,
    players: [Option<u32>; 2],
    result: String,
    moves: String,
}

#[derive(Default)]
struct Database {
    rules: HashMap<u32, String>,
    players: HashMap<u32, String>,
    games: usize,
    by_id: Option<Entry>,
    by_place: Option<Entry>,
}

/// The choice's number is a game's id, or where no game has that, its place.
pub fn read(file: impl BufRead, choice: Choice) -> Result<Reading> {
    let database = Database::scan(file, choice.number.get())?;
    let missing = || {
        format!(
            "there is no game {}: the file holds {}",
            choice.number,
            plural(database.games, "game")
        )
    };
    let entry = database.by_id.as_ref().or(database.by_place.as_ref()).with_context(missing)?;
    let words = entry.rule.and_then(|id| database.rules.get(&id)).map_or("", String::as_str);
    // The site has only renju, under many names, and gomoku to exactly five.
    let rule = if words.to_lowercase().contains("gomoku") { Rule::Standard } else { Rule::Renju };
    let mut reading = Reading::on(Board::new(SIDE, SIDE, 5)?, choice.rule.or(Some(rule)))?;
    let is_assumed = choice.rule.is_none() && words.is_empty();
    reading.notes.extend(is_assumed.then(|| "it names no rule, so it is read as renju".to_owned()));
    let id = entry.id.filter(|_| database.by_id.is_none());
    reading.notes.extend(id.map(|id| {
        format!(
            "no game has the id {}, so the one in that place is read, whose id is {id}",
            choice.number
        )
    }));
    for name in entry.moves.split_whitespace().flat_map(names) {
        reading
            .play(name.parse().ok().map(|cell| Notation::FromBottom(SIDE).turned(cell)), || {
                excerpt(name)
            })?;
    }
    for (mark, id) in [Mark::X, Mark::O].into_iter().zip(entry.players) {
        reading.name(mark, id.and_then(|id| database.players.get(&id)).map_or("", String::as_str));
    }
    let results = [("1", "1-0"), ("0", "0-1"), ("0.5", "draw")];
    Ok(reading.conclude(
        results
            .into_iter()
            .find(|known| known.0 == entry.result)
            .and_then(|known| verdict(known.1)),
    ))
}

impl Database {
    fn scan(file: impl BufRead, number: usize) -> Result<Self> {
        let (mut reader, mut buffer) = (Reader::from_reader(file.take(0)), Vec::new());
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);
        let (mut database, mut game, mut is_in_moves, mut depth) =
            (Self::default(), None::<Entry>, false, 0_i64);
        while !database.has_all() {
            buffer.clear();
            reader.get_mut().set_limit(MAX_PIECE_BYTES);
            let event = reader.read_event_into(&mut buffer);
            ensure!(reader.get_ref().limit() > 0, "a tag or a text is over the limit of 1 MiB");
            let event = event.map_err(|_| {
                anyhow!("its XML is damaged or cut off near byte {}", reader.error_position())
            })?;
            if let Event::Start(tag) | Event::Empty(tag) = &event {
                is_in_moves = matches!(event, Event::Start(_)) && tag.name().as_ref() == b"move";
                game = database.take(tag)?.or(game);
            }
            match &event {
                // The parser remembers the name of each open tag.
                Event::Start(tag) => {
                    ensure!(
                        depth < 100 && tag.name().as_ref().len() < 100,
                        "it is not a renju.net database"
                    );
                    depth += 1;
                }
                Event::End(_) => (depth, is_in_moves) = (depth - 1, false),
                Event::Text(text) if is_in_moves && let Some(game) = &mut game => {
                    game.moves = decode(text).into_owned();
                }
                Event::Eof if depth > 0 && database.by_id.is_none() => bail!("the file is cut off"),
                Event::Eof => break,
                _ => {}
            }
            let is_over = matches!(&event, Event::End(tag) if tag.name().as_ref() == b"game")
                || matches!(&event, Event::Empty(tag) if tag.name().as_ref() == b"game");
            if let Some(entry) = game.take_if(|_| is_over) {
                database.games += 1;
                if entry.id.is_some_and(|id| id as usize == number) {
                    database.by_id.get_or_insert(entry);
                } else if database.games == number {
                    database.by_place = Some(entry);
                }
            }
        }
        Ok(database)
    }

    fn has_all(&self) -> bool {
        let is_in = |table: &HashMap<u32, String>, id: Option<u32>| {
            id.is_none_or(|id| table.contains_key(&id))
        };
        self.by_id.as_ref().is_some_and(|game| {
            is_in(&self.rules, game.rule) && game.players.iter().all(|&id| is_in(&self.players, id))
        })
    }

    /// Notes a rule or a player, or returns the game that the tag begins.
    fn take(&mut self, tag: &BytesStart) -> Result<Option<Entry>> {
        let text = |name: &str| {
            let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return String::new() };
            let raw = decode(&attribute.value);
            shorten(unescape(&raw).as_deref().unwrap_or(&raw).trim(), 60)
        };
        let id = |name| text(name).parse::<u32>().ok();
        match tag.name().as_ref() {
            b"rule" => self.rules.extend(id("id").map(|id| (id, text("name")))),
            b"player" => self
                .players
                .extend(id("id").map(|id| (id, format!("{} {}", text("name"), text("surname"))))),
            b"game" => {
                let (rule, players, result) =
                    (id("rule"), ["black", "white"].map(id), text("bresult"));
                return Ok(Some(Entry {
                    id: id("id"),
                    rule,
                    players,
                    result,
                    moves: String::new(),
                }));
            }
            _ => {}
        }
        ensure!(
            self.rules.len() + self.players.len() <= MAX_NAMES,
            "it has more players than the limit of 200,000"
        );
        Ok(None)
    }
}
