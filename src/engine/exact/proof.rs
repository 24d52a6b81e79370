//! What the solver can know about a node.

use super::zone::Zone;
use crate::engine::set::Set;

/// The answer for the player to move.
#[derive(Clone, Copy, Debug)]
pub enum Proof<const N: usize> {
    /// With a move that does it, or `None` if any will.
    Succeeds(Option<u16>, Zone<N>),
    Fails(Zone<N>),
}

impl<const N: usize> Proof<N> {
    /// The player to move succeeds by a move on `cell`.
    pub fn by(cell: usize, zone: Zone<N>) -> Self {
        Self::Succeeds(u16::try_from(cell).ok(), zone.with(Set::of(cell)))
    }

    /// The defender succeeds, and needs no particular move now.
    pub const fn defended(attacking: bool, zone: Zone<N>) -> Self {
        if attacking { Self::Fails(zone) } else { Self::Succeeds(None, zone) }
    }

    /// Widens the zone only if the defender is the one who succeeds.
    pub fn widened_for_defender(
        self,
        attacking: bool,
        widen: impl FnOnce(Zone<N>) -> Zone<N>,
    ) -> Self {
        match self {
            Self::Succeeds(cell, zone) if !attacking => Self::Succeeds(cell, widen(zone)),
            Self::Fails(zone) if attacking => Self::Fails(widen(zone)),
            _ => self,
        }
    }
}

/// The moves that are not yet refuted, and the zone that refutes all the others.
#[derive(Clone, Copy, Debug)]
pub struct Progress<const N: usize> {
    pub open: Set<N>,
    pub zone: Zone<N>,
}

impl<const N: usize> Progress<N> {
    pub const NONE: Self = Self { open: Set::ALL, zone: Zone::of(Set::EMPTY) };

    /// Records that the opponent succeeds with `zone` after a move on `cell`, or after a pass.
    pub fn refute(&mut self, cell: Option<usize>, zone: Zone<N>) {
        self.open -= cell.into_iter().collect();
        let refutes_others = !self.open.is_within(zone.near());
        self.open &= zone.near();
        self.zone = self.zone.union(if refutes_others { zone.spent() } else { zone });
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Knowledge<const N: usize> {
    Proved(Proof<N>),
    Partial(Progress<N>),
}

impl<const N: usize> Knowledge<N> {
    /// All that is known from two searches of one node.
    pub fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Partial(a), Self::Partial(b)) => {
                Self::Partial(Progress { open: a.open & b.open, zone: a.zone.union(b.zone) })
            }
            (Self::Proved(_), _) => self,
            (_, Self::Proved(_)) => other,
        }
    }
}
