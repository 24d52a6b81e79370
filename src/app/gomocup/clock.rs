//! How long the next move may take.

use std::time::Duration;

/// For the pipes and the manager, on top of the engine's own margin.
const LATENCY: Duration = Duration::from_millis(5);
/// A move takes at most this fraction of what is left of the game.
const MOVES_TO_PLAN_FOR: u32 = 15;

pub struct Clock {
    turn: Duration,
    /// For a whole game, if that is limited.
    game: Option<Duration>,
    left: Option<Duration>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { turn: Duration::from_secs(1), game: None, left: None }
    }
}

impl Clock {
    pub const fn set_turn(&mut self, time: Duration) {
        self.turn = time;
    }

    /// Zero means no limit.
    pub fn set_match(&mut self, time: Duration) {
        self.game = Some(time).filter(|time| !time.is_zero());
        self.left = self.game;
    }

    pub const fn set_left(&mut self, time: Duration) {
        self.left = Some(time);
    }

    pub fn restart(&mut self) {
        self.left = self.game.or(self.left);
    }

    pub fn allowance(&self) -> Duration {
        let share = self.left.map_or(Duration::MAX, |left| left / MOVES_TO_PLAN_FOR);
        self.turn.min(share).saturating_sub(LATENCY)
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }
}

#[test]
fn only_time_that_was_used_counts_and_each_game_starts_afresh() {
    let (mut clock, ms) = (Clock::default(), Duration::from_millis);
    clock.set_match(ms(3000));
    clock.spend(ms(15));
    assert_eq!(clock.allowance(), ms(194));
    clock.set_left(ms(300));
    assert_eq!(clock.allowance(), ms(15));
    clock.restart();
    assert_eq!(clock.allowance(), ms(195));
}
