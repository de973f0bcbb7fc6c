//! Counts what a run has tried.

use super::vetting::Vetting;
use crate::search::evidence::Evidence;
use crate::search::profile::Slow;
use crate::task::{Assessment, Layer, Run};
use generators::Size;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// One run's time is noisy, so several inputs are timed again.
const SLOW_CONTENDERS: usize = 4;

#[derive(Default)]
pub struct Progress {
    /// The smallest size comes first.
    pub tallies: Vec<Tally>,
    /// This counts the cases again, by what made them.
    pub layers: BTreeMap<Layer, u64>,
    /// This says whether the guided search had a traced copy.
    pub has_feedback: bool,
    /// These are kept with `--slowest`; the slowest first.
    pub slowest: Vec<Slow>,
    pub evidence: Evidence,
    /// This also counts cases that were begun after the failing one.
    pub vetting: Vetting,
    pub seconds: f64,
    /// These stand for a generator's first inputs, to count the distinct ones.
    pub(super) input_hashes: Vec<u64>,
}

/// This says what happened at one size.
#[derive(Default, Serialize)]
pub struct Tally {
    pub size: &'static str,
    pub cases: u64,
    /// So many cases had their output held against an answer.
    pub compared: u64,
    /// So many of the other cases had each weaker check.
    pub other_checks: BTreeMap<&'static str, u64>,
    /// So many inputs were drawn, with those that the validator refused.
    pub drawn: u64,
}

impl Progress {
    pub fn total(&self, count: impl Fn(&Tally) -> u64) -> u64 {
        self.tallies.iter().map(count).sum()
    }

    /// Says how many of a generator's inputs were watched, and how many of those differ.
    pub fn distinct_inputs(&self) -> (usize, usize) {
        (self.input_hashes.len(), self.input_hashes.iter().collect::<BTreeSet<_>>().len())
    }

    pub(super) fn tally(&mut self, size: &'static str) -> &mut Tally {
        if self.tallies.iter().all(|tally| tally.size != size) {
            self.tallies.push(Tally { size, ..Tally::default() });
            self.tallies.sort_by_key(|tally| tally.size.parse::<Size>().ok());
        }
        self.tallies.iter_mut().find(|tally| tally.size == size).expect("it was just added")
    }

    pub(super) fn is_among_the_slowest(&self, run: &Run) -> bool {
        self.slowest.get(SLOW_CONTENDERS - 1).is_none_or(|last| run.cpu > last.run.cpu)
    }

    pub(super) fn keep_slow(&mut self, more: impl IntoIterator<Item = Slow>) {
        self.slowest.extend(more);
        self.slowest.sort_by_key(|slow| std::cmp::Reverse(slow.run.cpu));
        self.slowest.truncate(SLOW_CONTENDERS);
    }

    pub(super) fn add(&mut self, other: Progress) {
        self.keep_slow(other.slowest);
        self.evidence.add(other.evidence);
        self.input_hashes.extend(other.input_hashes);
        for other in other.tallies {
            let tally = self.tally(other.size);
            tally.cases += other.cases;
            tally.compared += other.compared;
            tally.drawn += other.drawn;
            other
                .other_checks
                .into_iter()
                .for_each(|(name, count)| *tally.other_checks.entry(name).or_default() += count);
        }
    }

    /// Takes back cases that other workers had begun after the failing one, which are not told apart by size.
    pub(super) fn take_back(&mut self, mut cases: u64) {
        for tally in &mut self.tallies {
            let taken = cases.min(tally.cases);
            (tally.cases, cases) = (tally.cases - taken, cases - taken);
            tally.compared = tally.compared.min(tally.cases);
        }
    }
}

impl Tally {
    pub(super) fn count(&mut self, assessment: &Assessment) {
        self.cases += 1;
        match assessment {
            Assessment::Unanswered { checks, .. } => {
                checks.iter().for_each(|name| *self.other_checks.entry(name).or_default() += 1)
            }
            Assessment::Compared(_) | Assessment::Failed(_) => self.compared += 1,
        }
    }
}
