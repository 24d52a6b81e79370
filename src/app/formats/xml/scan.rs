//! Finds one game in a database that is too large to hold, by reading it as a stream.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;
use std::mem;

use anyhow::{Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::app::text::shorten;
use crate::encoding::decode;

/// These bound the memory: one tag or text, a game's fields, and the players and rules together.
const MAX_PIECE_BYTES: usize = 1 << 20;
const TOO_LONG: &str = "a tag or a text is over the limit of 1 MiB";
const MAX_FIELDS: usize = 50;
const MAX_NAMES: usize = 200_000;
pub const LONGEST_NAME: usize = 60;

/// One `<game>`.
#[derive(Default)]
pub struct Entry {
    /// The text of its attributes and of the elements in it, by their names.
    pub fields: BTreeMap<String, String>,
    /// Whether an element in it has attributes or elements of its own, as neither site's do.
    pub has_structure: bool,
    /// The element that is being read.
    open: Option<String>,
}

impl Entry {
    fn begin(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().flatten().take(MAX_FIELDS);
        let fields =
            attributes.map(|one| (decode(one.key.as_ref()).into_owned(), unescaped(&one.value)));
        Self { fields: fields.collect(), ..Self::default() }
    }

    pub fn text(&self, field: &str) -> &str {
        self.fields.get(field).map_or("", |text| text.trim())
    }

    pub fn id(&self) -> Option<usize> {
        self.text("id").parse().ok()
    }

    fn take(&mut self, event: &Event) -> Result<()> {
        let text = match event {
            Event::Start(tag) | Event::Empty(tag) => {
                self.has_structure |= self.open.is_some() || tag.attributes().next().is_some();
                self.open = Some(decode(tag.name().as_ref()).into_owned());
                // It parts the texts of elements of one name.
                " ".to_owned()
            }
            Event::Text(text) => decode(text).into_owned(),
            Event::CData(text) => decode(text).into_owned(),
            Event::GeneralRef(name) => unescaped(&[b"&", &**name, b";"].concat()),
            _ => String::new(),
        };
        if let Some(open) = &self.open {
            let field = self.fields.entry(open.clone()).or_default();
            field.push_str(&text);
            ensure!(field.len() <= MAX_PIECE_BYTES, TOO_LONG);
            ensure!(self.fields.len() <= MAX_FIELDS, "a game has more fields than the limit of 50");
        }
        if matches!(event, Event::End(_) | Event::Empty(_)) {
            self.open = None;
        }
        Ok(())
    }
}

/// A bare `&` stands for itself.
fn unescaped(bytes: &[u8]) -> String {
    let raw = decode(bytes);
    unescape(&raw).as_deref().unwrap_or(&raw).to_owned()
}

#[derive(Default)]
pub struct Database {
    /// Both by their ids.
    rules: HashMap<u32, String>,
    players: HashMap<u32, String>,
    pub games: usize,
    pub by_id: Option<Entry>,
    pub by_place: Option<Entry>,
}

impl Database {
    /// Keeps the game whose id is `number`, and the one in that place.
    pub fn scan(file: impl BufRead, number: usize) -> Result<Self> {
        let (mut reader, mut buffer) = (Reader::from_reader(file.take(0)), Vec::new());
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);
        let (mut database, mut game, mut depth) = (Self::default(), None::<Entry>, 0_i64);
        while !database.has_all() {
            buffer.clear();
            reader.get_mut().set_limit(MAX_PIECE_BYTES as u64);
            let event = reader.read_event_into(&mut buffer);
            ensure!(reader.get_ref().limit() > 0, TOO_LONG);
            let event = event.map_err(|_| {
                anyhow!("its XML is damaged or cut off near byte {}", reader.error_position())
            })?;
            match &event {
                // The parser remembers the name of each open tag.
                Event::Start(tag) => {
                    ensure!(depth < 100 && tag.name().as_ref().len() < 100, super::UNKNOWN);
                    depth += 1;
                }
                Event::End(_) => depth -= 1,
                Event::Eof if depth > 0 && database.by_id.is_none() => bail!("the file is cut off"),
                Event::Eof => break,
                _ => {}
            }
            match (&event, &mut game) {
                (Event::Start(tag), _) if tag.name().as_ref() == b"game" => {
                    game = Some(Entry::begin(tag));
                }
                (Event::Empty(tag), _) if tag.name().as_ref() == b"game" => {
                    database.add(Entry::begin(tag), number);
                }
                (Event::End(tag), Some(entry)) if tag.name().as_ref() == b"game" => {
                    database.add(mem::take(entry), number);
                    game = None;
                }
                (_, Some(entry)) => entry.take(&event)?,
                (Event::Start(tag) | Event::Empty(tag), None) => database.add_name(tag)?,
                _ => {}
            }
        }
        Ok(database)
    }

    fn add(&mut self, entry: Entry, number: usize) {
        self.games += 1;
        if entry.id() == Some(number) {
            self.by_id.get_or_insert(entry);
        } else if self.games == number {
            self.by_place = Some(entry);
        }
    }

    /// Takes in the tag if it is a rule's or a player's.
    fn add_name(&mut self, tag: &BytesStart) -> Result<()> {
        let text = |name: &str| match tag.try_get_attribute(name) {
            Ok(Some(attribute)) => shorten(unescaped(&attribute.value).trim(), LONGEST_NAME),
            _ => String::new(),
        };
        match (tag.name().as_ref(), text("id").parse()) {
            (b"rule", Ok(id)) => self.rules.insert(id, text("name")),
            (b"player", Ok(id)) => {
                self.players.insert(id, format!("{} {}", text("name"), text("surname")))
            }
            _ => None,
        };
        ensure!(
            self.rules.len() + self.players.len() <= MAX_NAMES,
            "it has more players than the limit of 200,000"
        );
        Ok(())
    }

    /// A game's `rule`, `black` or `white`, looked up if the game gives an id. `None` if that is unknown.
    fn look_up<'a>(&'a self, entry: &'a Entry, field: &str) -> Option<&'a str> {
        let table = if field == "rule" { &self.rules } else { &self.players };
        // Only Renju Offline has a `winner`, and its players may be called by a number.
        match entry.text(field).parse() {
            Ok(id) if !entry.fields.contains_key("winner") => table.get(&id).map(String::as_str),
            _ => Some(entry.text(field)),
        }
    }

    pub fn words_for<'a>(&'a self, entry: &'a Entry, field: &str) -> &'a str {
        self.look_up(entry, field).unwrap_or_default()
    }

    fn has_all(&self) -> bool {
        self.by_id.as_ref().is_some_and(|game| {
            ["rule", "black", "white"].iter().all(|field| self.look_up(game, field).is_some())
        })
    }
}
