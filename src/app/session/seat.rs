use std::{fmt, iter};

use crate::engine::Level;

/// Who plays a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Computer(Level),
}

impl Seat {
    pub fn all() -> impl Iterator<Item = Self> {
        iter::once(Self::Human).chain(Level::ALL.iter().copied().map(Self::Computer))
    }

    /// The seat with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|seat| seat.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
