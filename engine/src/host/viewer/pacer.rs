//! When ticks are due. Times are those of one clock, which decides, never the display's rate.

use std::time::Duration;

/// The most ticks that run between two pictures. A host that is further behind gives the time up.
const MOST_TICKS_AT_ONCE: usize = 4;

/// Runs each tick when the one before has lasted as long as it would on the machine.
pub(super) struct Pacer {
    due: Duration,
}

impl Pacer {
    /// A pacer whose first tick is due at `now`.
    pub fn starting(now: Duration) -> Self {
        Self { due: now }
    }

    /// When the next tick is due.
    pub fn due(&self) -> Duration {
        self.due
    }

    /// Calls `tick` for each tick that is due. It returns how long that tick lasts, or `None` to stop.
    pub fn catch_up(&mut self, now: Duration, mut tick: impl FnMut() -> Option<Duration>) {
        for ticks in 1..=MOST_TICKS_AT_ONCE {
            if self.due > now {
                return;
            }
            let Some(length) = tick() else { return };
            self.due += length;
            if ticks == MOST_TICKS_AT_ONCE && self.due <= now {
                self.due = now + length;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(20);
    const SECOND: Duration = Duration::from_secs(1);

    /// The ticks of `length` that run in `frames` display frames at `hertz`.
    fn ticks(pacer: &mut Pacer, from: Duration, hertz: u32, frames: u32, length: Duration) -> u32 {
        let mut ticks = 0;
        for frame in 0..frames {
            pacer.catch_up(from + SECOND * frame / hertz, || {
                ticks += 1;
                Some(length)
            });
        }
        ticks
    }

    #[test]
    fn ten_seconds_are_500_ticks_at_30_60_and_144_hertz() {
        for hertz in [30, 60, 144] {
            let start = Duration::ZERO;
            let ticks = ticks(&mut Pacer::starting(start), start, hertz, 10 * hertz, TICK);
            assert!(ticks.abs_diff(500) <= 1, "{ticks} ticks at {hertz} Hz");
        }
    }

    #[test]
    fn an_hour_of_suspend_runs_a_few_ticks_and_then_the_normal_pace() {
        let start = Duration::ZERO;
        let (mut pacer, awake) = (Pacer::starting(start), start + SECOND * 3600);
        assert_eq!(ticks(&mut pacer, awake, 60, 1, TICK), 4);
        assert_eq!(ticks(&mut pacer, awake, 60, 61, TICK), 50);
    }

    #[test]
    fn frames_that_overrun_slow_the_game() {
        let start = Duration::ZERO;
        assert_eq!(ticks(&mut Pacer::starting(start), start, 60, 60, TICK * 2), 25);
    }
}
