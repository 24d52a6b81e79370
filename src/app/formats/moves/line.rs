//! What one line of a list of moves holds.

use crate::Cell;
use crate::app::formats::reading::verdict;

/// With these, `PlayOK` notes who took which colour.
const SWAPS: [&str; 3] = ["white", "black", "--"];
const BETWEEN_NAMES: [&str; 8] = [" vs. ", " vs ", " v. ", " v ", " - ", " – ", ":", ","];

pub struct Line<'a> {
    pub tags: Vec<(&'a str, &'a str)>,
    /// What follows the tags.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(mut text: &'a str) -> Self {
        let mut tags = Vec::new();
        while let Some((tag, after)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            let (name, value) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
            tags.push((name, value.trim().trim_matches('"')));
            text = after.trim_start();
        }
        Self { tags, text }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.text.split(|c: char| c.is_whitespace() || [',', ';'].contains(&c));
        words.filter(|word| !word.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words().flat_map(names).filter_map(|name| name.parse().ok())
    }

    /// The number before its first move, as in `1. h8`.
    pub fn label(&self) -> Option<usize> {
        self.text.split_once(['.', ')'])?.0.parse().ok()
    }

    /// Whether it is several moves run together, and nothing else.
    pub fn is_move_string(&self) -> bool {
        self.words().nth(1).is_none() && self.cells().nth(1).is_some()
    }

    /// Whether it has words of its own and no move, as a title or the players' names do.
    pub fn is_heading(&self) -> bool {
        let mut others = self.words().filter(|word| !is_result(word)).flat_map(names);
        self.cells().next().is_none() && others.any(|name| !is_swap(name))
    }

    /// X's name and O's, from a heading like `Ann Bo` or `Ann Li v Bo Ng`.
    pub fn players(&self) -> Option<[&'a str; 2]> {
        let parted = BETWEEN_NAMES.iter().find_map(|between| self.text.split_once(between));
        let (x, o) = match parted {
            None if self.words().count() == 2 => self.text.split_once(char::is_whitespace)?,
            parted => parted?,
        };
        let both = [x.trim(), o.trim()];
        let is_name =
            |name: &&str| name.starts_with(char::is_alphabetic) && !name.split(' ').any(is_result);
        both.iter().all(is_name).then_some(both)
    }
}

pub fn is_result(word: &str) -> bool {
    word == "*" || word.contains('-') && verdict(word).is_some()
}

pub fn is_swap(word: &str) -> bool {
    SWAPS.iter().any(|swap| swap.eq_ignore_ascii_case(word))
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
