//! The ways to make inputs, and their shares of a run. A new strategy is a file here, and a line in a table below.

mod constants;
mod guided;
mod guided_choices;
mod killers;
mod random;
mod slowest;

use super::campaign::TimeSlice;
use super::candidate::Candidate;
use super::plan::Stock;
use super::schedule::Schedule;
use crate::exec::{Pool, Runner};
use crate::task::{Doubt, Layer};
use anyhow::Result;
use generators::Size;

/// A strategy numbers its candidates from 0. It only makes them; the campaign validates, answers and judges them.
pub trait Strategy {
    /// The progress bar shows this.
    fn name(&self) -> String;

    /// Reports count its cases under this layer.
    fn layer(&self) -> Layer;

    fn stock(&self) -> Stock;

    /// Builds what it needs. This waits for its turn, since most failures are found before.
    fn prepare(&mut self, _pool: &mut Pool) {}

    /// Gives the candidates from the number `first` on.
    fn batch(&mut self, slice: TimeSlice, pool: &mut Pool, first: u64) -> Result<Batch<'_>>;

    /// Says why a failing input of its own may be invalid. Its later batches then avoid the like.
    fn doubt_about(&mut self, _input: &[u8], _pool: &mut Pool) -> Result<Option<Doubt>> {
        Ok(None)
    }

    /// Says whether a traced copy of the solution has steered it.
    fn has_feedback(&self) -> bool {
        false
    }
}

/// This gives the candidate that a number stands for.
pub type Supply<'a> = dyn Fn(&Runner, u64) -> Candidate + Sync + 'a;

pub enum Batch<'a> {
    /// These are all its candidates, and each is made when a worker takes its number.
    Lazy(Box<Supply<'a>>),
    /// These were made from what the earlier generations showed, so they repeat with any number of jobs. An empty
    /// generation ends the strategy.
    Generation(Vec<Candidate>),
}

/// A strategy that does not apply to a run is `None`.
pub type Applicable<'a> = Option<Box<dyn Strategy + 'a>>;

pub struct Share {
    pub make: for<'a> fn(&'a Schedule<'a>) -> Applicable<'a>,
    /// This is its part of the time, against those of the strategies that follow.
    pub weight: u32,
    /// With `--cases` it gets one in so many of them, up to `most`. The first strategy gets the rest.
    pub one_in: u64,
    pub most: u64,
}

const fn share(make: for<'a> fn(&'a Schedule<'a>) -> Applicable<'a>, weight: u32, one_in: u64, most: u64) -> Share {
    Share { make, weight, one_in, most }
}

const ANY: u64 = u64::MAX;

/// Most bugs show on tiny inputs, which are also the cheapest; each size costs about ten times the last.
const FOR_ANY_FAILURE: &[Share] = &[
    share(random::opening, 28, 1, ANY),
    share(|schedule| random::at(schedule, Size::Small), 13, 5, ANY),
    share(killers::small, 10, 10, ANY),
    share(constants::small, 10, 10, ANY),
    share(|schedule| random::at(schedule, Size::Medium), 9, 50, 5000),
    share(guided::new, 24, 5, ANY),
    share(|schedule| random::at(schedule, Size::Large), 5, 500, 50),
    share(random::hardest, 10, 100, ANY),
    share(killers::at_the_bounds, 22, 500, ANY),
    share(constants::large, 7, 500, ANY),
    share(slowest::new, 36, 2000, 50),
];

const FOR_THE_SLOWEST: &[Share] = &[
    share(random::opening, 4, 1, ANY),
    share(random::hardest, 14, 8, ANY),
    share(killers::at_the_bounds, 26, 4, ANY),
    share(constants::large, 6, 10, ANY),
    share(slowest::new, 50, 4, 50),
];

const WITH_GENERATORS: &[Share] = &[share(random::opening, 10, 1, ANY), share(guided_choices::new, 8, 5, ANY)];

const AT_ONE_SIZE: &[Share] = &[share(random::opening, 1, 1, ANY)];

/// Gives the strategies of a run, in the order of their turns.
pub fn shares(schedule: &Schedule) -> &'static [Share] {
    match schedule.model() {
        _ if schedule.plan.size.is_some() => AT_ONE_SIZE,
        None => WITH_GENERATORS,
        Some(_) if schedule.plan.seeks_the_slowest => FOR_THE_SLOWEST,
        Some(_) => FOR_ANY_FAILURE,
    }
}
