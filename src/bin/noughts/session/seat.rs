use std::fmt;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use noughts::engine::Level;

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Computer(Level),
}

impl Seat {
    const fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
        }
    }
}

impl ValueEnum for Seat {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Human,
            Self::Computer(Level::Easy),
            Self::Computer(Level::Medium),
            Self::Computer(Level::Hard),
            Self::Computer(Level::Expert),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[test]
fn every_level_has_a_seat() {
    let computers: Vec<_> = Level::ALL.iter().copied().map(Seat::Computer).collect();
    assert_eq!(Seat::value_variants()[1..], computers);
}
