//! Tells from a record's own words which rule it was played by.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
    Caro,
}

/// The first that fits counts, so that "free renju" is renju. Renju also goes by the names of its
/// opening procedures.
const WORDS: [(Rule, &[&str]); 4] = [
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
    (Rule::Caro, &["caro"]),
    (Rule::Freestyle, &["freestyle", "free", "more"]),
    (Rule::Standard, &["standard", "exact", "exactly"]),
];

impl Rule {
    pub fn named(text: &str) -> Option<Self> {
        if let Ok(code) = text.trim().parse() {
            return Self::numbered(code);
        }
        let text = text.to_lowercase();
        let has = |known: &[&str]| {
            text.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word))
        };
        WORDS.into_iter().find(|(_, words)| has(words)).map(|(rule, _)| rule)
    }

    /// Gomocup's code is a sum: 1 for exactly five, 2 for a continuous game, 4 for renju, 8 for caro.
    const fn numbered(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Freestyle),
            1 | 3 => Some(Self::Standard),
            4..=7 => Some(Self::Renju),
            8..=15 => Some(Self::Caro),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard gomoku",
            Self::Renju => "renju",
            Self::Caro => "caro",
        }
    }
}
