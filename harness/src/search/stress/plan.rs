//! What a run is asked to try.

use crate::task::Layer;
use generators::{Case, Seed, Size};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub seed: Seed,
    pub cases: Option<u64>,
    pub duration: Option<Duration>,
    pub family: Option<usize>,
    pub subtask: Option<usize>,
    pub size: Option<Size>,
    pub shard: Shard,
    pub seeks_the_slowest: bool,
    /// A timeout is known already, and the search is for any other failure.
    pub ignores_timeouts: bool,
    /// These layers are left out, to measure what each is worth.
    pub without: &'a [Layer],
}

/// A shard takes the case numbers that leave `index` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// This says how many candidates a strategy has.
#[derive(Clone, Copy)]
pub struct Stock {
    /// Case numbers stay below this.
    pub cases: u64,
    /// Those below this are run even when time is up.
    pub at_least: u64,
}

impl Stock {
    pub fn endless(at_least: u64) -> Stock {
        Stock { cases: u64::MAX, at_least }
    }

    pub fn up_to(self, most: u64) -> Stock {
        Stock { cases: self.cases.min(most), at_least: self.at_least.min(most) }
    }
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Gives the case number at a place among this shard's cases.
    pub(super) fn number(self, place: u64) -> u64 {
        place.saturating_mul(self.count).saturating_add(self.index)
    }
}

impl Plan<'_> {
    pub(super) fn case(&self, size: Size, number: u64) -> Case {
        Case { family: self.family, subtask: self.subtask, ..Case::new(self.seed, size, number) }
    }

    /// A run of one family has only random cases.
    pub(super) fn wants(&self, layer: Layer) -> bool {
        (layer == Layer::Random || self.family.is_none()) && !self.without.contains(&layer)
    }

    /// With `--cases` every shard makes the same generations, and judges its part. By the clock, each makes its own.
    pub(super) fn seed_of_generations(&self) -> Seed {
        if self.cases.is_some() { self.seed } else { Seed(self.seed.0 ^ self.shard.index.reverse_bits()) }
    }

    pub(super) fn shard_of_generations(&self) -> Shard {
        if self.cases.is_some() { self.shard } else { Shard::WHOLE }
    }
}
