//! What a run is asked to try, and how that is split among the sizes.

use crate::task::Inputs;
use generators::{Case, Seed, Size};
use std::time::Duration;

/// Most bugs show on tiny inputs, which are also the cheapest. Each share is of the time that is left.
const TINY_SHARE: f64 = 0.35;
const LATER_SHARE: f64 = 0.3;

/// With `--cases`, a size gets one in so many of them, up to a cap: each size costs about ten times the last.
struct Quota {
    one_in: u64,
    most: u64,
}

const SMALL: Quota = Quota { one_in: 5, most: u64::MAX };
const MEDIUM: Quota = Quota { one_in: 50, most: 5000 };
const LARGE: Quota = Quota { one_in: 500, most: 50 };
const MAX_ONE_IN: u64 = 100;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: Seed,
    pub cases: Option<u64>,
    pub duration: Option<Duration>,
    pub family: Option<usize>,
    pub subtask: Option<usize>,
    pub size: Option<Size>,
    pub shard: Shard,
}

/// Takes the case numbers that leave `index` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

pub struct Stage {
    pub size: Size,
    /// Case numbers stay below this.
    pub cases: u64,
    /// Those below this are run even when time is up.
    pub at_least: u64,
    /// Its part of the time that is left.
    pub share: f64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// The case number at a place among this shard's cases.
    pub(super) fn number(self, place: u64) -> u64 {
        place.saturating_mul(self.count).saturating_add(self.index)
    }
}

impl Plan {
    pub(super) fn case(&self, size: Size, number: u64) -> Case {
        Case { family: self.family, subtask: self.subtask, ..Case::new(self.seed, size, number) }
    }

    pub(super) fn stages(&self, inputs: &Inputs) -> Vec<Stage> {
        let stage =
            |size, cases: u64, at_least: u64, share| Stage { size, cases, at_least: at_least.min(cases), share };
        let only = |size| vec![stage(size, self.cases.unwrap_or(u64::MAX), self.shard.count, 1.0)];
        let mut stages = match (inputs, self.size) {
            (Inputs::Described(_), Some(size)) => only(size),
            (Inputs::Described(model), None) => {
                let hardest = model.hardest().len() as u64;
                let part = |Quota { one_in, most }| self.cases.map_or(u64::MAX, |cases| (cases / one_in).min(most));
                let [small, medium, large, max] =
                    [SMALL, MEDIUM, LARGE, Quota { one_in: MAX_ONE_IN, most: hardest }].map(part);
                let tiny = self.cases.map_or(u64::MAX, |cases| cases - small - medium - large - max);
                vec![
                    stage(Size::Tiny, tiny, self.shard.count, TINY_SHARE),
                    stage(Size::Small, small, 1, LATER_SHARE),
                    stage(Size::Medium, medium, 1, LATER_SHARE),
                    stage(Size::Large, large, 0, LATER_SHARE),
                    stage(Size::Max, max, hardest, 1.0),
                ]
            }
            // A generator decides its own sizes.
            _ => only(Size::Tiny),
        };
        stages.retain(|stage| stage.cases > 0);
        stages
    }
}
