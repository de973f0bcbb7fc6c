//! What a run is asked to try, and how its time or its cases are split among the stages.

use crate::task::Layer;
use generators::{Case, Seed, Size};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Draw(Size),
    Killers,
    KillersAtTheBounds,
    Constants,
    LargeConstants,
    Guided,
    /// In place of the guided search, where no generator can be fed.
    FurtherSeeds,
    Slowest,
}

struct Line {
    work: Work,
    /// Its part of the time, against those of the stages that are left.
    weight: u32,
    /// With `--cases` it gets one in so many of them, up to a cap. The first stage gets the rest.
    one_in: u64,
    most: u64,
}

const fn line(work: Work, weight: u32, one_in: u64, most: u64) -> Line {
    Line { work, weight, one_in, most }
}

/// Most bugs show on tiny inputs, which are also the cheapest; each size costs about ten times the last.
const FOR_ANY_FAILURE: &[Line] = &[
    line(Work::Draw(Size::Tiny), 28, 1, u64::MAX),
    line(Work::Draw(Size::Small), 13, 5, u64::MAX),
    line(Work::Killers, 10, 10, u64::MAX),
    line(Work::Constants, 10, 10, u64::MAX),
    line(Work::Draw(Size::Medium), 9, 50, 5000),
    line(Work::Guided, 24, 5, u64::MAX),
    line(Work::Draw(Size::Large), 5, 500, 50),
    line(Work::Draw(Size::Max), 10, 100, u64::MAX),
    line(Work::KillersAtTheBounds, 22, 500, u64::MAX),
    line(Work::LargeConstants, 7, 500, u64::MAX),
    line(Work::Slowest, 36, 2000, 50),
];

const FOR_THE_SLOWEST: &[Line] = &[
    line(Work::Draw(Size::Tiny), 4, 1, u64::MAX),
    line(Work::Draw(Size::Max), 14, 8, u64::MAX),
    line(Work::KillersAtTheBounds, 26, 4, u64::MAX),
    line(Work::LargeConstants, 6, 10, u64::MAX),
    line(Work::Slowest, 50, 4, 50),
];

const WITH_GENERATORS: &[Line] = &[line(Work::Draw(Size::Tiny), 10, 1, u64::MAX), line(Work::Guided, 8, 5, u64::MAX)];

/// Of the time that is planned for a search.
const ASSURED_SHARE: f64 = 0.6;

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
    /// The layers that are left out, to measure what each is worth.
    pub without: &'a [Layer],
}

/// Takes the case numbers that leave `index` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// What a stage has to try.
#[derive(Clone, Copy)]
pub struct Stock {
    /// Case numbers stay below this.
    pub cases: u64,
    /// Those below this are run even when time is up.
    pub at_least: u64,
}

pub struct Stage {
    pub work: Work,
    pub stock: Stock,
    /// Its part of the time that is left.
    pub share: f64,
    /// What a search gets even if slow cases or its own build have used up that part.
    pub least_time: Duration,
}

impl Work {
    pub fn layer(self) -> Layer {
        match self {
            Work::Draw(_) | Work::FurtherSeeds => Layer::Random,
            Work::Killers | Work::KillersAtTheBounds => Layer::Killers,
            Work::Constants | Work::LargeConstants => Layer::Constants,
            Work::Guided => Layer::Feedback,
            Work::Slowest => Layer::Slowest,
        }
    }
}

impl Stock {
    pub const NONE: Stock = Stock { cases: 0, at_least: 0 };

    pub fn endless(at_least: u64) -> Stock {
        Stock { cases: u64::MAX, at_least }
    }

    fn up_to(self, most: u64) -> Stock {
        Stock { cases: self.cases.min(most), at_least: self.at_least.min(most) }
    }
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// The case number at a place among this shard's cases.
    pub(super) fn number(self, place: u64) -> u64 {
        place.saturating_mul(self.count).saturating_add(self.index)
    }
}

impl Plan<'_> {
    pub(super) fn case(&self, size: Size, number: u64) -> Case {
        Case { family: self.family, subtask: self.subtask, ..Case::new(self.seed, size, number) }
    }

    /// A search with `--cases` is the same in every shard, and each judges its part. By the clock, each has its own.
    pub(super) fn of_a_search(&self) -> (Seed, Shard) {
        match self.cases {
            Some(_) => (self.seed, self.shard),
            None => (Seed(self.seed.0 ^ self.shard.index.reverse_bits()), Shard::WHOLE),
        }
    }

    /// All of the run at one size.
    pub(super) fn only(&self, size: Size) -> Vec<Stage> {
        let stock = Stock::endless(self.shard.count).up_to(self.cases.unwrap_or(u64::MAX));
        vec![Stage { work: Work::Draw(size), stock, share: 1.0, least_time: Duration::ZERO }]
    }

    pub(super) fn with_a_model(&self, stock_of: impl Fn(Work) -> Stock) -> Vec<Stage> {
        self.stages(if self.seeks_the_slowest { FOR_THE_SLOWEST } else { FOR_ANY_FAILURE }, stock_of)
    }

    pub(super) fn with_generators(&self) -> Vec<Stage> {
        let stock_of = |work| Stock::endless(if work == Work::Guided { 0 } else { self.shard.count });
        self.stages(WITH_GENERATORS, stock_of)
    }

    fn stages(&self, lines: &[Line], stock_of: impl Fn(Work) -> Stock) -> Vec<Stage> {
        let (mut stages, mut weight_left, mut cases_left) = (Vec::new(), 0, self.cases);
        let time_per_weight = self.duration.unwrap_or_default() / lines.iter().map(|line| line.weight).sum();
        for line in lines.iter().rev() {
            let is_wanted = line.work.layer() == Layer::Random || self.family.is_none();
            let mut stock =
                if is_wanted && !self.without.contains(&line.work.layer()) { stock_of(line.work) } else { Stock::NONE };
            if let (Some(cases), Some(left)) = (self.cases, &mut cases_left) {
                stock = stock.up_to((cases / line.one_in).min(line.most).min(*left));
                *left -= stock.cases;
            }
            if stock.cases > 0 {
                weight_left += line.weight;
                let share = f64::from(line.weight) / f64::from(weight_left);
                let least_time = (time_per_weight * line.weight).mul_f64(ASSURED_SHARE);
                stages.insert(0, Stage { work: line.work, stock, share, least_time });
            }
        }
        stages
    }
}
