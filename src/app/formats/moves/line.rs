//! What one line of a list of moves holds.

use crate::Cell;
use crate::app::formats::reading::verdict;

/// With these, `PlayOK` notes who took which colour.
const SWAPS: [&str; 3] = ["white", "black", "--"];
const BETWEEN_NAMES: [&str; 7] = [" vs. ", " vs ", " v. ", " v ", " - ", " – ", ", "];
/// A move string that is shorter than this has not been wrapped.
pub const SHORTEST_WRAP: usize = 20;

/// The text with each cell's name whole, where wrapping a move string has cut one in two.
pub fn mend_wraps(text: &str) -> String {
    let is_string = |line: &str| line.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let (mut mended, mut last) = (String::new(), "");
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let cuts_a_name = last.ends_with(char::is_alphabetic) || line.starts_with(char::is_numeric);
        if !(last.len() >= SHORTEST_WRAP && is_string(last) && is_string(line) && cuts_a_name) {
            mended.push('\n');
        }
        mended.push_str(line);
        last = line;
    }
    mended
}

pub struct Line<'a> {
    /// Written like `[Black "Ann"]` or `Black: Ann`.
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
        let mut line = Self { tags, text };
        if let Some((name, value)) = text.split_once(": ")
            && name.chars().all(char::is_alphabetic)
            && line.cells().next().is_none()
        {
            line.tags.push((name, value.trim()));
            line.text = "";
        }
        line
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.text.split(|c: char| c.is_whitespace() || [',', ';'].contains(&c));
        words.filter(|word| !word.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words().flat_map(names).filter_map(|name| name.parse().ok())
    }

    /// The number before its first move.
    pub fn label(&self) -> Option<usize> {
        label(self.text)
    }

    /// Whether it is three or more moves run together, with at most a result.
    pub fn is_move_string(&self) -> bool {
        self.words().filter(|word| !is_result(word)).count() == 1 && self.cells().nth(2).is_some()
    }

    /// Whether it is words about the game, such as a title or the players' names. A short word by itself, or
    /// one after a number, is more likely a mistyped move.
    pub fn is_remark(&self) -> bool {
        let mut others = self.words().filter(|word| !is_result(word)).flat_map(names);
        self.cells().next().is_none()
            && self.label().is_none()
            && self.text.len() > 3
            && others.any(|name| !is_swap(name))
    }
}

/// The number in `1. h8` or `1) h8`, but not in `1... i9`.
pub fn label(text: &str) -> Option<usize> {
    let (number, rest) = text.split_once(['.', ')'])?;
    if rest.starts_with('.') { None } else { number.parse().ok() }
}

/// X's name and O's, from a remark like `Ann Li v Bo Ng`, or failing that like `Ann Bo`. With that remark.
pub fn players<'a>(remarks: &[&'a str]) -> Option<(&'a str, [&'a str; 2])> {
    let is_name =
        |name: &str| name.starts_with(char::is_alphabetic) && !name.split(' ').any(is_result);
    let split = |remark: &'a str, between: &str| {
        let both = <[&str; 2]>::from(remark.split_once(between)?).map(str::trim);
        (is_name(both[0]) && is_name(both[1])).then_some((remark, both))
    };
    let parted =
        |&remark: &&'a str| BETWEEN_NAMES.iter().find_map(|between| split(remark, between));
    let mut pairs = remarks.iter().rev().filter(|remark| remark.split_whitespace().count() == 2);
    remarks.iter().rev().find_map(parted).or_else(|| pairs.find_map(|remark| split(remark, " ")))
}

pub fn is_result(word: &str) -> bool {
    word == "*" || word.contains(['-', '–', ':']) && verdict(word).is_some()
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
