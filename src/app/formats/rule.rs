//! Tells from a record's own words which rule it was played by.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::Rule;

/// In Gomocup's code, and in words.
const CARO: (RangeInclusive<u8>, &str) = (8..=15, "caro");

/// Renju also goes by the names of its opening procedures.
const PROCEDURES: [&str; 7] =
    ["rif", "yamaguchi", "soosyrv", "soosõrv", "taraguchi", "sakata", "tarannikov"];
/// The first that fits counts, so that "free renju" is renju.
const WORDS: [(Rule, &[&str]); 4] = [
    (Rule::Renju, &["renju", "連珠", "连珠", "렌주", "рэндзю"]),
    (Rule::Renju, &PROCEDURES),
    (Rule::Freestyle, &["freestyle", "free", "more"]),
    (Rule::Standard, &["standard", "exact", "exactly"]),
];

/// Words that say nothing of which rule is meant.
const FILLERS: [&str; 13] = [
    "gomoku",
    "five",
    "in",
    "a",
    "row",
    "or",
    "rule",
    "rules",
    "style",
    "swap",
    "opening",
    "classic",
    "international",
];
const NEGATIONS: [&str; 4] = ["not", "no", "non", "without"];

/// What a record's words for its rule come to.
pub struct Named {
    /// `None` if they name no known rule.
    pub rule: Option<Rule>,
    /// Whether they leave no doubt: each is known, and they point to one rule.
    pub is_plain: bool,
    /// Whether they name an opening procedure, beside or in place of the rule.
    pub has_procedure: bool,
}

/// An error if it is a rule that is not played here.
pub fn named(text: &str) -> Result<Named> {
    let (code, lower) = (text.trim().parse::<u8>().ok(), text.to_lowercase());
    let all: Vec<&str> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_denied = |at: usize| at > 0 && NEGATIONS.contains(&all[at - 1]);
    let meant: Vec<&str> = (0..all.len()).filter(|&at| !is_denied(at)).map(|at| all[at]).collect();
    if code.is_some_and(|code| CARO.0.contains(&code)) || meant.contains(&CARO.1) {
        bail!("its rule is caro, which is not played here");
    }
    let has_procedure = meant.iter().any(|word| PROCEDURES.contains(word) || *word == "swap");
    // Gomocup's code is a sum: 1 for exactly five, 2 for a continuous game, 4 for renju.
    let rule = match code {
        Some(0) => Rule::Freestyle,
        Some(1 | 3) => Rule::Standard,
        Some(4..=7) => Rule::Renju,
        _ => match WORDS.iter().find(|(_, words)| meant.iter().any(|word| words.contains(word))) {
            Some(&(rule, _)) => rule,
            None => return Ok(Named { rule: None, is_plain: false, has_procedure }),
        },
    };
    let is_known = |word: &&str| {
        let is_own = WORDS.iter().any(|(named, words)| *named == rule && words.contains(word));
        // Free renju is renju with no opening procedure.
        is_own || FILLERS.contains(word) || rule == Rule::Renju && *word == "free"
    };
    Ok(Named { rule: Some(rule), is_plain: all.iter().all(is_known), has_procedure })
}
