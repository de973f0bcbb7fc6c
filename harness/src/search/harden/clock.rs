//! How long each step may take.

use std::time::{Duration, Instant};

/// A run takes about this long without `--duration`. A longer one makes every search longer in proportion.
pub const USUAL_DURATION: Duration = Duration::from_secs(120);
const ENDLESS: u64 = 24 * 3600;
/// On a slow machine the hunt gives way, and takes only this share of what is left of the usual duration.
const HUNT_SHARE_OF_THE_REST: f64 = 0.5;
/// But always this share of the time so far: a run that is long anyway gains little by a short hunt.
const HUNT_SHARE_OF_THE_PAST: f64 = 0.2;

#[derive(Clone, Copy)]
pub enum Phase {
    CrossChecking,
    /// The step is for so many solutions.
    Solutions(usize),
    Building,
    Measuring,
    LastElements,
    Hunting,
    Reach,
    Table,
}

#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    end: Option<Instant>,
    /// The searches are so many times longer than usual, and at least as long.
    pub effort: f64,
}

impl Phase {
    /// Gives the seconds that it may usually take, and its share of what is left of a `--duration`.
    fn allowance(self) -> (u64, f64) {
        match self {
            Phase::CrossChecking => (3, 0.06),
            Phase::Solutions(count) => (30 * count as u64, 0.45),
            Phase::Building => (ENDLESS, 0.5),
            Phase::Measuring => (ENDLESS, 0.6),
            Phase::LastElements => (10, 0.2),
            Phase::Hunting => (28, 0.65),
            Phase::Reach => (30, 0.7),
            Phase::Table => (4, 0.7),
        }
    }
}

impl Clock {
    pub fn new(started: Instant, duration: Option<Duration>) -> Clock {
        let effort = duration.map_or(1.0, |duration| duration.div_duration_f64(USUAL_DURATION).max(1.0));
        Clock { started, end: duration.map(|duration| started + duration), effort }
    }

    pub fn until(self, now: Instant, step: Phase) -> Instant {
        let (seconds, share) = step.allowance();
        let usual = now + Duration::from_secs(seconds).mul_f64(self.effort);
        match (self.end, step) {
            (Some(end), _) => usual.min(part_of(now, end, share)),
            (None, Phase::Hunting) => {
                let least = now + (now - self.started).mul_f64(HUNT_SHARE_OF_THE_PAST);
                usual.min(part_of(now, self.started + USUAL_DURATION, HUNT_SHARE_OF_THE_REST).max(least))
            }
            (None, _) => usual,
        }
    }
}

/// Gives the moment when a share of the time to a deadline is over.
pub fn part_of(now: Instant, deadline: Instant, share: f64) -> Instant {
    now + deadline.saturating_duration_since(now).mul_f64(share)
}

/// Gives the moment when the first of so many equal turns before a deadline is over.
pub fn next_turn(now: Instant, deadline: Instant, turns: usize) -> Instant {
    part_of(now, deadline, 1.0 / turns as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hunt_gives_way_only_where_that_keeps_a_run_near_its_usual_duration() {
        let started = Instant::now();
        let hunt_after = |seconds| {
            let now = started + Duration::from_secs(seconds);
            (Clock::new(started, None).until(now, Phase::Hunting) - now).as_secs_f64().round() as u64
        };
        assert_eq!([10, 60, 80, 100, 300].map(hunt_after), [28, 28, 20, 20, 28]);
    }
}
