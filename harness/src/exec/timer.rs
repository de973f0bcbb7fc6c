//! The one way in which work reads the clock.

use super::machine::Machine;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A timer runs from when it is made. One with no limit is never up.
#[derive(Clone)]
pub struct Timer {
    machine: Arc<dyn Machine>,
    started: Instant,
    limit: Option<Duration>,
}

/// Work that needs all of its items has not had the time for them.
#[derive(Debug)]
pub struct TimeIsUp;

impl fmt::Display for TimeIsUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("time is up")
    }
}

impl std::error::Error for TimeIsUp {}

impl Timer {
    pub(super) fn start(machine: &Arc<dyn Machine>, limit: Option<Duration>) -> Timer {
        Timer { machine: Arc::clone(machine), started: machine.now(), limit }
    }

    pub fn elapsed(&self) -> Duration {
        self.machine.now() - self.started
    }

    pub fn left(&self) -> Option<Duration> {
        self.limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn is_up(&self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    pub fn is_half_over(&self) -> bool {
        self.limit.is_some_and(|limit| self.elapsed() > limit / 2)
    }

    /// Starts a timer for a share of the time that is left.
    pub fn part(&self, share: f64) -> Timer {
        Timer::start(&self.machine, self.left().map(|left| left.mul_f64(share)))
    }

    /// Starts a timer for the first of so many equal turns.
    pub fn turn(&self, turns: usize) -> Timer {
        self.part(1.0 / turns.max(1) as f64)
    }

    /// Starts a timer that is up when this one is, or else after the given time.
    pub fn at_most(&self, time: Option<Duration>) -> Timer {
        Timer::start(&self.machine, self.left().into_iter().chain(time).min())
    }
}
