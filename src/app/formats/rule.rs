//! Tells from a record's own words which rule it was played by.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::Rule;
use crate::app::text::excerpt;

/// In Gomocup's code, and in words.
const CARO: (RangeInclusive<u8>, &str) = (8..=15, "caro");

/// The first that fits counts, so that "free renju" is renju. Renju also goes by the names of its
/// opening procedures.
const WORDS: [(Rule, &[&str]); 3] = [
    (
        Rule::Renju,
        &[
            "renju",
            "rif",
            "yamaguchi",
            "soosyrv",
            "soosõrv",
            "taraguchi",
            "sakata",
            "tarannikov",
            "連珠",
            "连珠",
            "렌주",
            "рэндзю",
        ],
    ),
    (Rule::Freestyle, &["freestyle", "free", "more"]),
    (Rule::Standard, &["standard", "exact", "exactly"]),
];

/// `None` if it is no known rule, and an error if it is one that is not played here.
pub fn named(text: &str) -> Result<Option<Rule>> {
    let (code, lower) = (text.trim().parse::<u8>().ok(), text.to_lowercase());
    let has = |known: &[&str]| {
        lower.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word))
    };
    if code.is_some_and(|code| CARO.0.contains(&code)) || has(&[CARO.1]) {
        bail!("its rule, {}, is caro, which is not played here", excerpt(text));
    }
    // Gomocup's code is a sum: 1 for exactly five, 2 for a continuous game, 4 for renju.
    Ok(match code {
        Some(0) => Some(Rule::Freestyle),
        Some(1 | 3) => Some(Rule::Standard),
        Some(4..=7) => Some(Rule::Renju),
        _ => WORDS.into_iter().find(|(_, words)| has(words)).map(|(rule, _)| rule),
    })
}
