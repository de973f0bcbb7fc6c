//! What a campaign is asked to try, and for how long.

use crate::search::self_checks::SelfChecks;
use crate::task::Layer;
use generators::{Case, Seed, Size};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub seed: Seed,
    pub focus: Focus,
    /// The campaign ends after so many cases or this time. Neither changes which cases come before that.
    pub cases: Option<u64>,
    pub duration: Option<Duration>,
    /// The cases that strategies owe are run even when time is up: the random ones in any case, and the others for a
    /// little longer.
    pub insists_on_the_bounds: bool,
    /// Inputs are always ranked by their time too, which does not repeat.
    pub ranks_by_time: bool,
    /// The user hears of a failure at once, since minimizing will take a while.
    pub announces_failures: bool,
    pub family: Option<usize>,
    pub subtask: Option<usize>,
    pub size: Option<Size>,
    pub shard: Shard,
    /// These layers are left out, to measure what each is worth.
    pub without: &'a [Layer],
    pub checks: Option<&'a SelfChecks<'a>>,
}

/// The focus picks the strategies and their shares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    AnyFailure,
    Slowest,
    /// These are inputs that any brute can answer.
    Tiny,
    /// These are large enough to do many things at once, so that few tests kill much.
    Rich,
    Bounds,
    /// These are inputs that a brute can mostly answer, some of them like a given one.
    Near,
    /// These are the first inputs at the bounds that a short search should try.
    Extremes,
}

/// A shard takes the case numbers that leave `index` when divided by `count`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    pub fn takes(self, number: u64) -> bool {
        number % self.count == self.index
    }

    /// Gives the first number that it takes, from this one on.
    pub(super) fn first_from(self, number: u64) -> u64 {
        number + (self.index + self.count - number % self.count) % self.count
    }
}

impl Plan<'_> {
    /// This plan has no end, so give it cases or a duration.
    pub const fn new(seed: Seed, focus: Focus) -> Plan<'static> {
        Plan {
            seed,
            focus,
            cases: None,
            duration: None,
            insists_on_the_bounds: false,
            ranks_by_time: false,
            announces_failures: false,
            family: None,
            subtask: None,
            size: None,
            shard: Shard::WHOLE,
            without: &[],
            checks: None,
        }
    }

    pub fn case(&self, size: Size, number: u64) -> Case {
        Case { family: self.family, subtask: self.subtask, ..Case::new(self.seed, size, number) }
    }

    pub fn seeks_the_slowest(&self) -> bool {
        self.focus == Focus::Slowest
    }

    /// A run of one family has only random cases.
    pub(super) fn wants(&self, layer: Layer) -> bool {
        (matches!(layer, Layer::Random | Layer::Checks) || self.family.is_none()) && !self.without.contains(&layer)
    }

    /// With `--cases` every shard makes the same generations, and judges its part. By the clock, each makes its own.
    pub(super) fn has_own_generations(&self) -> bool {
        self.cases.is_none() && self.shard.count > 1
    }

    pub(super) fn seed_of_generations(&self) -> Seed {
        if self.has_own_generations() { Seed(self.seed.0 ^ self.shard.index.reverse_bits()) } else { self.seed }
    }
}
