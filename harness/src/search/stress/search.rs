//! What the searches share. They make cases a generation at a time, each from what the earlier ones showed, so that
//! they repeat with any number of jobs; a round then judges those cases like any others.

use super::plan::Stock;
use super::round::{Hit, Round};
use super::schedule::{Schedule, Scheduled};
use super::tally::Progress;
use crate::exec::{Pool, Runner};
use crate::search::probe::Probe;
use crate::task::Tracing;
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

/// After a failed audit a round runs its latest cases again, at most a few thousand.
const REMEMBERED_CASES: usize = 8192;
const REMEMBERED_BYTES: usize = 32 << 20;
/// Of a search's assured time.
const CLOSING_ONE_IN: u32 = 8;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub schedule: &'a Schedule<'a>,
    pub most_cases: u64,
    pub deadline: Option<Instant>,
    pub least_time: Duration,
}

#[derive(Default)]
struct Made {
    /// The number of the first that is remembered.
    first: u64,
    cases: VecDeque<Scheduled>,
    bytes: usize,
}

fn bytes_of(scheduled: &Scheduled) -> usize {
    scheduled.aimed.as_deref().map_or(0, |(_, suggested)| suggested.input.len())
}

impl Made {
    fn count(&self) -> u64 {
        self.first + self.cases.len() as u64
    }

    fn add(&mut self, generation: Vec<Scheduled>) {
        while (self.cases.len() > REMEMBERED_CASES || self.bytes > REMEMBERED_BYTES)
            && let Some(oldest) = self.cases.pop_front()
        {
            (self.first, self.bytes) = (self.first + 1, self.bytes - bytes_of(&oldest));
        }
        self.bytes += generation.iter().map(bytes_of).sum::<usize>();
        self.cases.extend(generation);
    }
}

impl<'a> Search<'a> {
    /// Builds the traced copy, and then makes sure of the search's time.
    pub fn probe(&mut self, pool: &Pool) -> Probe<'a> {
        let probe = Probe::new(self.schedule.submission, pool, Tracing::Counts);
        self.deadline = self.deadline.map(|deadline| deadline.max(self.schedule.clock(pool.now()) + self.least_time));
        probe
    }

    /// `next` makes the generation that begins at a number. An empty one ends the search.
    pub fn run(
        self,
        pool: &mut Pool,
        progress: &mut Progress,
        mut next: impl FnMut(&mut Pool, u64) -> Result<Vec<Scheduled>>,
    ) -> Result<Option<Hit>> {
        let made = RwLock::new(Made::default());
        let read = || made.read().unwrap_or_else(PoisonError::into_inner);
        let supply = |_: &Runner, number: u64| {
            let made = read();
            made.cases[number.saturating_sub(made.first) as usize].clone()
        };
        // What has been made is judged, even when time is up.
        let mut round = Round::new(self.schedule, &supply, Stock::NONE, None);
        round.shard = self.schedule.plan.of_a_search().1;
        while round.stock.cases < self.most_cases && !self.is_late(pool.now()) {
            let generation = next(pool, round.stock.cases)?;
            if generation.is_empty() {
                break;
            }
            made.write().unwrap_or_else(PoisonError::into_inner).add(generation);
            round.stock.cases = read().count().min(self.most_cases);
            if let Some(hit) = round.run(pool, progress)? {
                return Ok(Some(hit));
            }
        }
        Ok(None)
    }

    pub fn is_late(self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| self.schedule.clock(now) >= deadline)
    }

    /// Whether only enough time is left to use what has been found.
    pub fn is_nearly_late(self, now: Instant) -> bool {
        self.is_late(now + self.least_time / CLOSING_ONE_IN)
    }

    /// Works through items side by side, and leaves out those that time was up for.
    pub fn map<I: Sync, T: Send>(
        self,
        pool: &mut Pool,
        items: &[I],
        work: impl Fn(&I, &mut Runner) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let in_time = |item: &I, runner: &mut Runner| {
            Ok(if self.is_late(runner.machine().now()) { None } else { work(item, runner) })
        };
        Ok(pool.map(items, in_time)?.into_iter().flatten().collect())
    }
}
