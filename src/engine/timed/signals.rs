//! What the threads of one search tell each other, beside the table. Confusing it costs only time.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::order::History;

const SLOTS: usize = 1 << 10;

pub struct Signals {
    pub history: History,
    is_over: AtomicBool,
    /// The keys of positions that are being searched. It is empty for a thread that is alone.
    busy: Vec<AtomicU64>,
}

impl Signals {
    pub fn new(threads: usize) -> Self {
        let busy = (0..if threads > 1 { SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        Self { history: History::new(), is_over: AtomicBool::new(false), busy }
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn is_busy(&self, key: u64) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) == key)
    }

    pub fn set_busy(&self, key: u64, is_busy: bool) {
        if let Some(slot) = self.slot(key) {
            slot.store(if is_busy { key } else { 0 }, Relaxed);
        }
    }

    fn slot(&self, key: u64) -> Option<&AtomicU64> {
        self.busy.get(usize::try_from(key >> (u64::BITS - SLOTS.ilog2())).ok()?)
    }
}
