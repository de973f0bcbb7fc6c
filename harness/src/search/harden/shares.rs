//! How long each step of hardening may take.

use super::HardenJob;
use crate::exec::Timer;
use std::time::Duration;

/// A run takes about this long without `--duration`. A longer one makes every search longer in proportion.
pub const USUAL_DURATION: Duration = Duration::from_secs(120);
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
    Bounds,
    Answers,
    Reach,
    Table,
}

impl Phase {
    /// Gives the seconds that it may usually take, and its share of what is left of a `--duration`.
    fn allowance(self) -> (Option<u64>, f64) {
        match self {
            Phase::CrossChecking => (Some(3), 0.06),
            Phase::Solutions(count) => (Some(30 * count as u64), 0.45),
            Phase::Building => (None, 0.5),
            Phase::Measuring => (None, 0.6),
            Phase::LastElements => (Some(10), 0.2),
            Phase::Hunting => (Some(28), 0.65),
            Phase::Bounds => (Some(15), 0.3),
            Phase::Answers => (Some(8), 0.25),
            Phase::Reach => (Some(30), 0.7),
            Phase::Table => (Some(4), 0.7),
        }
    }
}

impl HardenJob<'_> {
    /// The searches are so many times longer than usual, and at least as long.
    pub(super) fn effort(self) -> f64 {
        self.duration.map_or(1.0, |duration| duration.div_duration_f64(USUAL_DURATION).max(1.0))
    }

    /// With `--cases` alone, no step has a limit of time.
    pub(super) fn timer_for(self, phase: Phase) -> Timer {
        let (seconds, share) = phase.allowance();
        let usual = seconds.map(|seconds| Duration::from_secs(seconds).mul_f64(self.effort()));
        let limit = match (self.cases, self.duration, phase) {
            (Some(_), ..) => None,
            (None, None, Phase::Hunting) => usual.min(Some(time_for_the_hunt(self.timer.elapsed()))),
            _ => usual,
        };
        self.timer.part(share).at_most(limit)
    }
}

fn time_for_the_hunt(elapsed: Duration) -> Duration {
    USUAL_DURATION.saturating_sub(elapsed).mul_f64(HUNT_SHARE_OF_THE_REST).max(elapsed.mul_f64(HUNT_SHARE_OF_THE_PAST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hunt_gives_way_only_where_that_keeps_a_run_near_its_usual_duration() {
        let hunt_after = |seconds| time_for_the_hunt(Duration::from_secs(seconds)).as_secs_f64().round() as u64;
        assert_eq!([60, 80, 100, 300].map(hunt_after), [30, 20, 20, 60]);
    }
}
