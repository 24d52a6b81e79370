use std::time::Duration;

use super::Monitor;

/// More threads than this would only get in each other's way.
pub(super) const MAX_THREADS: usize = 64;

/// What one call to the engine may use. The default is 60 seconds, all cores and 512 MiB.
///
/// ```
/// use std::time::Duration;
/// use noughts::engine::Limits;
///
/// let limits = Limits::default().time(Duration::from_secs(2)).threads(1).memory_mib(64);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) memory: usize,
    pub(super) monitor: Monitor,
}

impl Limits {
    /// The most time to take.
    pub const fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// The most positions to search, give or take a few hundred.
    ///
    /// Unless a [`time`](Self::time) or [`threads`](Self::threads) are set too, there is then no time
    /// limit and one thread, so the answer is the same on any machine.
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// The most threads to use, from 1 to 64. Other numbers count as the nearest of those.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MAX_THREADS));
        self
    }

    /// The most memory for the engine's tables, which grow only as needed. Full tables cost speed,
    /// never correctness, and 0 gives the smallest that work. Under a limit such as `ulimit -v`, the
    /// engine takes less memory and fewer threads, so as to stay within it.
    pub const fn memory_mib(mut self, mib: usize) -> Self {
        self.memory = mib.saturating_mul(1 << 20);
        self
    }

    /// Lets another thread watch and cancel the work through a clone of `monitor`.
    pub fn monitor(mut self, monitor: Monitor) -> Self {
        self.monitor = monitor;
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            nodes: None,
            threads: None,
            memory: 512 << 20,
            monitor: Monitor::default(),
        }
    }
}
