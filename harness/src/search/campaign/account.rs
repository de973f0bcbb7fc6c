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
/// Prices are rough, so only a strategy that takes so many times its work, and this much more, is a surprise.
const SURPRISE_FACTOR: u32 = 4;
const SLACK: Duration = Duration::from_secs(1);
/// A case that waits longer than this has waited for a build, which is no cost of its strategy.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// A learner keeps its whole share for this much work after it last learnt something, and never less than that part.
const WORK_TO_LEARN: Duration = Duration::from_secs(1);
const LEAST_PROMISE: f64 = 0.25;

#[derive(Clone, Copy, Default)]
pub struct Took {
    pub cpu: Duration,
    pub wall: Duration,
}

pub type Account = Mutex<Totals>;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Its share has come to this much work, and its runs count for that much. Cases that it owes may take it past its
    /// share.
    pub granted: Duration,
    pub priced: Duration,
    pub runs: u32,
    /// Its runs would take this long if each were the quickest of all. A program that is slow to start is no reason to
    /// change any share.
    starting: Duration,
    /// Its programs took this much CPU time, which a busy machine hardly changes.
    cpu: Duration,
    /// Its cases took this long by the clock, where none counts for less than its price.
    pub measured: Duration,
    /// This is the price of the runs that only taught it something.
    pub learning: Duration,
    /// That was so much when it last learnt something.
    pub learnt_at: Duration,
    /// The brute spent this long on runs that gave nothing, and that long on slow ones.
    pub lost: Duration,
    pub slow: Duration,
    /// The reference has answered one of its cases.
    pub has_an_answer: bool,
}

impl Totals {
    pub fn charge(&mut self, price: Duration, took: Took, quickest: Duration) {
        self.priced += price;
        self.runs += 1;
        self.starting += quickest;
        self.cpu += took.cpu;
        self.measured += took.wall.min(took.cpu + price * SURPRISE_FACTOR + LONGEST_WAIT).max(price).max(took.cpu);
    }

    pub fn is_a_surprise(&self) -> bool {
        self.cpu > self.priced.min(self.granted).max(self.starting) * SURPRISE_FACTOR + SLACK
    }

    /// Gives the part of its share that a learner still earns.
    pub fn promise(&self) -> f64 {
        (self.learnt_at + WORK_TO_LEARN).div_duration_f64(self.learning).clamp(LEAST_PROMISE, 1.0)
    }

    pub fn has_kept_to_its_price(&self) -> bool {
        self.cpu < self.priced.max(self.starting)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_learner_loses_its_share_until_it_learns_again() {
        let [learning, learnt_at] = [[1, 2, 60, 60], [0, 0, 0, 59]].map(|all| all.map(Duration::from_secs));
        let promise =
            |at: usize| Totals { learning: learning[at], learnt_at: learnt_at[at], ..Totals::default() }.promise();
        assert_eq!([0, 1, 2, 3].map(promise), [1.0, 0.5, LEAST_PROMISE, 1.0]);
    }
}
