//! What commands tell the user about a package before they use it.

use super::options::DEFAULT_SEED;
use crate::exec::{Events, Pool};
use crate::search::make_tests::own_set;
use crate::search::score::{Timing, derive_time_limit};
use crate::task::{Limits, Problem, TestSet};
use crate::view::text::visible;
use anyhow::Result;
use generators::Seed;

pub fn warn_of_gaps(problem: &Problem, events: &Events) {
    problem.suite.caveats().for_each(|gap| events.warn(gap));
    warn_of_unread(problem, events);
}

pub fn warn_of_unread(Problem { stated, .. }: &Problem, events: &Events) {
    stated.unread.iter().for_each(|sentence| events.warn(&format!("unread in {}: {sentence}", stated.name)));
}

/// Gives the problem with its time limit, where its package has only a rule for that. `set` is its own, if that is
/// made.
pub fn with_time_limit(problem: &Problem, pool: &mut Pool, set: Option<&TestSet>) -> Result<Problem> {
    if !problem.derives_its_time_limit {
        return Ok(problem.clone());
    }
    let set = match set {
        Some(set) => set,
        None => &own_set(problem, Seed(DEFAULT_SEED), pool)?,
    };
    let timing = derive_time_limit(problem, pool, set)?;
    Ok(under_its_time_limit(problem, &timing, pool.events()))
}

pub fn under_its_time_limit(problem: &Problem, timing: &Timing, events: &Events) -> Problem {
    if let Some(slowest) = timing.slowest.as_ref().filter(|_| timing.is_derived) {
        events.note(&visible(&format!(
            "the time limit is {} s, by the package's rule: {} takes {:.3} s, times {}",
            timing.limit.as_secs_f64(),
            slowest.solution,
            slowest.time.as_secs_f64(),
            timing.margins.below.factor
        )));
    }
    Problem {
        limits: Limits { time: timing.limit, ..problem.limits },
        derives_its_time_limit: false,
        ..problem.clone()
    }
}
