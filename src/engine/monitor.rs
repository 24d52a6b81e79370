use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Watches and cancels the engine from another thread. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    settled: Mutex<Settled>,
}

impl Monitor {
    /// Makes every call under this monitor, now or later, return at once with what it knows.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How many positions have been searched under this monitor.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// What the latest [`solve`](super::solve) or [`outlook`](super::Engine::outlook) under this monitor has
    /// proved on its way to a value. It stays to be read when the limits run out.
    #[must_use]
    pub fn settled(&self) -> Settled {
        *self.settled_mut()
    }

    pub(super) fn settled_mut(&self) -> MutexGuard<'_, Settled> {
        self.0.settled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}

/// Part of a value, for the player to move. The exact solver first asks whether they win, and then whether
/// they lose.
///
/// ```
/// use noughts::engine::{Limits, Monitor, Value, solve};
/// use noughts::{Board, Mark, Position};
///
/// let (position, monitor) = (Position::new(Board::new(7, 4, 4)?, Mark::X), Monitor::default());
/// let solution = solve(&position, &Limits::default().nodes(50_000).monitor(monitor.clone()));
/// assert_eq!(solution.value(), Value::Unknown);
/// assert!(monitor.settled().refuted() > 0);
/// # Ok::<(), noughts::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    cannot_win: bool,
    refuted: usize,
}

impl Settled {
    /// Whether no move wins.
    #[must_use]
    pub const fn cannot_win(&self) -> bool {
        self.cannot_win
    }

    /// How many of the moves are known not to win, or once none can, to lose.
    #[must_use]
    pub const fn refuted(&self) -> usize {
        self.refuted
    }

    pub(super) const fn rule_out_win(&mut self) {
        if !self.cannot_win {
            *self = Self { cannot_win: true, refuted: 0 };
        }
    }

    /// Takes in that at least this many `moves` fail to win, or if not `attacking`, to avoid a loss.
    pub(super) fn refute(&mut self, attacking: bool, moves: usize) {
        if attacking != self.cannot_win {
            self.refuted = self.refuted.max(moves);
        }
    }
}
