//! Finds one game's main line in the text of an SGF file.
//!
//! The parser builds a tree as deep as its input is long and many times as large, and gives up on
//! text between games. So it is given only what this pass picks out.

use std::num::NonZeroUsize;
use std::{iter, mem};

use anyhow::{Context, Result, bail, ensure};

use super::reading::no_such_game;

const MAX_NESTING: usize = 1000;
/// Several for each cell of the largest board.
const MAX_NODES: usize = 4000;
/// Several for each node.
const MAX_VALUES: usize = 20_000;
const MAX_UNWANTED: usize = 20;

const CUT_OFF: &str = "the file is cut off: it ends in the middle of a game";

/// One game, cut down for the parser.
#[derive(Default)]
pub struct MainLine<'a> {
    /// With only the wanted properties, and no variations or round brackets.
    pub nodes: String,
    /// The names of the first few other properties.
    pub unwanted: Vec<&'a str>,
    pub has_variations: bool,
    /// The text after the game's end.
    pub rest: &'a str,
}

/// Game `number`. Whatever follows it is not looked at.
pub fn main_line<'a>(text: &'a str, number: NonZeroUsize, wanted: &[&str]) -> Result<MainLine<'a>> {
    let (mut rest, mut games) = (text, 0);
    while let Some((_, inside)) = rest.split_once('(') {
        rest = inside.trim_start();
        ensure!(!rest.is_empty() || games > 0, CUT_OFF);
        if starts_game(rest) {
            games += 1;
            let line = scan_game(rest, wanted)?;
            rest = line.rest;
            if games == number.get() {
                return Ok(line);
            }
        }
    }
    ensure!(games > 0, "it is not an SGF file: no game starts with \"(;\"");
    bail!(no_such_game(number, games))
}

pub fn has_game(text: &str) -> bool {
    text.match_indices('(').any(|(at, _)| starts_game(text[at + 1..].trim_start()))
}

/// Tells the text after a game's opening bracket from prose like ":(; never mind".
fn starts_game(text: &str) -> bool {
    text.strip_prefix(';').is_some_and(|node| {
        let after_name = node.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let has_name = after_name.len() < node.trim_start().len();
        match after_name.trim_start().chars().next() {
            None | Some('[') => true,
            Some(next) => !has_name && matches!(next, ';' | '(' | ')'),
        }
    })
}

/// Takes the text after a game's opening bracket.
fn scan_game<'a>(mut text: &'a str, wanted: &[&str]) -> Result<MainLine<'a>> {
    let (mut line, mut depth, mut nodes, mut values) = (MainLine::default(), 1, 0, 0);
    // The main line is the first variation at each branch, so it ends at the first closing bracket.
    let (mut on_main_line, mut is_kept) = (true, true);
    loop {
        let (before, rest) = text.split_at(text.find(['[', ';', '(', ')']).context(CUT_OFF)?);
        let name = before.trim();
        text = &rest[1..];
        if !name.is_empty() {
            is_kept = !rest.starts_with('[') || !is_unwanted(name, wanted);
            if !is_kept && line.unwanted.len() < MAX_UNWANTED && !line.unwanted.contains(&name) {
                line.unwanted.push(name);
            }
        }
        let keeps = is_kept && on_main_line;
        if keeps {
            line.nodes.push_str(name);
        }
        match rest.as_bytes()[0] {
            b'[' => {
                let value;
                (value, text) = split_value(text).context(CUT_OFF)?;
                if keeps {
                    values += 1;
                    line.nodes
                        .extend(iter::once("[").chain(without_soft_breaks(value)).chain(["]"]));
                }
            }
            b';' if on_main_line => {
                (nodes, is_kept) = (nodes + 1, true);
                line.nodes.push(';');
            }
            b'(' => (depth, line.has_variations) = (depth + 1, !on_main_line),
            b')' if depth == 1 => return Ok(MainLine { rest: text, ..line }),
            b')' => (depth, on_main_line) = (depth - 1, false),
            _ => {}
        }
        ensure!(depth <= MAX_NESTING, "its variations are nested over the limit of 1,000 deep");
        ensure!(nodes <= MAX_NODES, "a game has more nodes than the limit of 4,000");
        ensure!(values <= MAX_VALUES, "a game has more values than the limit of 20,000");
    }
}

/// Old files spell names like `PlayerBlack`. What is no name at all is left for the parser to refuse.
fn is_unwanted(name: &str, wanted: &[&str]) -> bool {
    let capitals = || name.bytes().filter(u8::is_ascii_uppercase);
    name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !wanted.iter().any(|known| capitals().eq(known.bytes()))
}

/// A value up to its closing bracket, and the text after that.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let end = value_length(text.as_bytes())?;
    Some((&text[..end], &text[end + 1..]))
}

/// How many bytes come before a value's closing bracket.
pub fn value_length(bytes: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    bytes.iter().position(|&byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// The parts of a value between escaped line ends, which stand for nothing.
fn without_soft_breaks(mut value: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let Some((plain, escaped)) = value.split_once('\\') else {
            return Some(mem::take(&mut value)).filter(|last| !last.is_empty());
        };
        let mut ends = ["\r\n", "\n\r", "\r", "\n"].into_iter();
        let part;
        (part, value) = match ends.find_map(|end| escaped.strip_prefix(end)) {
            Some(rest) => (plain, rest),
            None => value.split_at(value.ceil_char_boundary(plain.len() + 2)),
        };
        Some(part)
    })
}
