//! What one strategy has spent. Work is counted by prices that are the same on every machine, and beside that by the
//! time that the runs really took.

use parking_lot::Mutex;
use std::time::Duration;

/// At most these parts of a strategy's time go to runs which the brute does not finish: on the grid, and on aimed
/// inputs. The third is for slow runs on the grid.
const PROBING_SHARE: f64 = 0.2;
const LOSS_SHARE: f64 = 0.3;
const SLOW_SHARE: f64 = 0.4;
/// This comes on top of a share, so that the first such run does not end all others.
const GRACE: Duration = Duration::from_millis(100);
/// Prices are rough, so only a strategy that takes so many times its price, and this much more, is a surprise.
const SURPRISE_FACTOR: u32 = 8;
pub const SLACK: Duration = Duration::from_secs(1);
/// A case that waits longer than this has waited for a build, which is no cost of its strategy.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub struct Took {
    pub cpu: Duration,
    pub wall: Duration,
}

pub type Account = Mutex<Totals>;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Its runs count for this much by their price, or by the quickest case of all where that is more. A program that is
    /// slow to start is no reason to change any share.
    expected: Duration,
    /// Its programs took this much CPU time, which a busy machine hardly changes.
    cpu: Duration,
    /// Its cases took this long by the clock, where none counts for less than its price.
    pub measured: Duration,
    /// This is the price of the runs that only taught it something.
    pub learning: Duration,
    /// The brute spent this long on runs that gave nothing, and that long on slow ones.
    pub lost: Duration,
    pub slow: Duration,
}

impl Totals {
    pub fn charge(&mut self, price: Duration, took: Took, quickest: Duration) {
        self.expected += price.max(quickest);
        self.cpu += took.cpu;
        self.measured += took.wall.min(took.cpu + price * SURPRISE_FACTOR + LONGEST_WAIT).max(price).max(took.cpu);
    }

    pub fn is_a_surprise(&self) -> bool {
        self.cpu > self.expected * SURPRISE_FACTOR + SLACK
    }

    pub fn has_kept_to_its_price(&self) -> bool {
        self.cpu < self.expected
    }

    pub fn has_time_to_probe(&self) -> bool {
        self.lost <= self.measured.mul_f64(PROBING_SHARE)
    }

    pub fn has_time_to_lose(&self) -> bool {
        self.lost <= self.measured.mul_f64(LOSS_SHARE) + GRACE
    }

    pub fn has_time_for_slow_answers(&self) -> bool {
        self.slow <= self.measured.mul_f64(SLOW_SHARE) + GRACE
    }
}
