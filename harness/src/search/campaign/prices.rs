//! The work that a case counts for. It depends on the problem, the languages and the case's size, and on nothing that is
//! measured.

use crate::assess::Submission;
use crate::exec::Pool;
use anyhow::Result;
use generators::{Count, Size};
use std::time::Duration;

/// These are for drawing an input and for reading it.
const SMALL_INPUT: Duration = Duration::from_micros(50);
const MEDIUM_INPUT: Duration = Duration::from_millis(1);
/// These are for quick programs at the bounds. Slower ones make a campaign by the clock go by what they take.
const LARGE_INPUT: Duration = Duration::from_millis(25);
const WORK_PER_ELEMENT: Duration = Duration::from_nanos(600);
const MOST_ELEMENTS: u64 = 20_000_000;

pub struct Prices {
    /// Every program of a case starts once.
    starts: Duration,
    at_the_bounds: Duration,
}

impl Prices {
    /// `lengths` are those of an input's lists.
    pub fn new(submission: Submission, lengths: &[Count], pool: &Pool) -> Result<Prices> {
        let programs = submission.programs().chain(submission.problem.generators().first());
        let starts = programs.map(|program| Ok(pool.price(program)?.run)).sum::<Result<Duration>>()?;
        let elements = lengths.iter().filter_map(|length| length.bound).max().unwrap_or(0).min(MOST_ELEMENTS);
        Ok(Prices { starts, at_the_bounds: LARGE_INPUT + WORK_PER_ELEMENT * elements as u32 })
    }

    pub fn of(&self, size: Size) -> Duration {
        self.starts
            + match size {
                Size::Min | Size::Tiny => Duration::ZERO,
                Size::Small => SMALL_INPUT,
                Size::Medium => MEDIUM_INPUT,
                Size::Large => self.at_the_bounds / 2,
                Size::Max => self.at_the_bounds,
            }
    }
}
