//! The transposition table of the timed search.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "fields are packed into a word"
)]

use super::board::Spot;
use super::score::{Depth, LIKELY, PROVED, Score, Window, is_likely, rebased};

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub best: Spot,
    score: Score,
    depth: Depth,
    is_at_least: bool,
    is_at_most: bool,
}

impl Entry {
    pub const fn new(best: Spot, score: Score, depth: Depth, window: Window) -> Self {
        Self {
            best,
            score,
            depth,
            is_at_least: score > window.alpha,
            is_at_most: score < window.beta,
        }
    }

    pub const fn is_at_least(self, score: Score) -> bool {
        self.is_at_least && self.score >= score
    }

    /// The score, if it makes a search to `depth` needless.
    pub fn settles(self, depth: Depth, window: Window) -> Option<Score> {
        let wants_proof = window.seeks_proof() && is_likely(self.score);
        let is_deep = self.depth >= depth && window.is_narrow() && !wants_proof;
        let is_high =
            self.is_at_least && self.score >= window.beta && (is_deep || self.score >= LIKELY);
        let is_low =
            self.is_at_most && self.score <= window.alpha && (is_deep || self.score <= -PROVED);
        (is_high || is_low).then_some(self.score)
    }
}

/// Whole keys beside packed entries.
pub struct TranspositionTable {
    /// A power of two of them.
    slots: Vec<[u64; 2]>,
    max_slots: usize,
}

impl TranspositionTable {
    const FIRST_SLOTS: usize = 1 << 16;

    pub fn new(max_bytes: usize) -> Self {
        let max_slots = 1 << (max_bytes / size_of::<[u64; 2]>()).max(256).ilog2();
        Self { slots: vec![[0; 2]; Self::FIRST_SLOTS.min(max_slots)], max_slots }
    }

    /// Whether a search of this many nodes has outgrown the table, and the table could grow.
    pub fn is_crowded_by(&self, nodes: u64) -> bool {
        self.slots.len() < self.max_slots && nodes > self.slots.len() as u64
    }

    /// Doubles the table, or gives up growing if the system has no more memory.
    pub fn grow(&mut self) {
        match self.slots.try_reserve_exact(self.slots.len()) {
            // An index is the low bits of its key, so a copy in both halves keeps it findable.
            Ok(()) => self.slots.extend_from_within(..),
            Err(_) => self.max_slots = self.slots.len(),
        }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let [stored, word] = self.slots[self.index(key)];
        (stored == key && word != 0).then(|| Entry {
            score: rebased(Score::from(word as i16), ply, -1),
            depth: Depth::from((word >> 16) as i16),
            best: usize::from((word >> 32) as u16),
            is_at_least: word >> 48 & 1 == 1,
            is_at_most: word >> 49 & 1 == 1,
        })
    }

    pub fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let word = u64::from(rebased(entry.score, ply, 1) as u16)
            | u64::from(entry.depth as u16) << 16
            | (entry.best as u64) << 32
            | u64::from(entry.is_at_least) << 48
            | u64::from(entry.is_at_most) << 49;
        let index = self.index(key);
        self.slots[index] = [key, word];
    }
}
