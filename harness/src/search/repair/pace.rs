//! Keeps the few dear cases of a short search from taking all of its time.

use crate::assess::largest_number;
use generators::count_tokens;
use std::time::Duration;

/// A case is dear above this, and so many times the cheapest.
const LEAST_DEAR: Duration = Duration::from_millis(30);
const TIMES_THE_CHEAPEST: u32 = 8;
/// The dear ones may take this part of the time.
const SHARE_OF_THE_DEAR: f64 = 0.3;
/// An input is taken to cost as much as one that is larger by up to this factor.
const ALIKE: u128 = 4;

#[derive(Default)]
pub struct Pace {
    dear: Vec<Extent>,
    cheapest: Option<Duration>,
    spent: Duration,
    spent_on_the_dear: Duration,
}

/// A program's time grows with either.
#[derive(Clone, Copy)]
pub struct Extent {
    pub tokens: u128,
    pub largest_number: u128,
}

impl Extent {
    pub fn of(input: &[u8]) -> Extent {
        Extent { tokens: count_tokens(input) as u128, largest_number: largest_number(input) }
    }
}

impl Pace {
    pub fn affords(&self, extent: Extent) -> bool {
        let is_like = |dear: &Extent| {
            extent.tokens * ALIKE > dear.tokens && extent.largest_number.saturating_mul(ALIKE) > dear.largest_number
        };
        self.spent_on_the_dear <= self.spent.mul_f64(SHARE_OF_THE_DEAR) || !self.dear.iter().any(is_like)
    }

    pub fn note(&mut self, extent: Extent, took: Duration) {
        let cheapest = *self.cheapest.insert(self.cheapest.map_or(took, |cheapest| cheapest.min(took)));
        self.spent += took;
        if took > LEAST_DEAR + TIMES_THE_CHEAPEST * cheapest {
            self.spent_on_the_dear += took;
            self.dear.push(extent);
        }
    }
}
