//! What commands tell the user about a package before they use it.

use super::options::DEFAULT_SEED;
use crate::exec::{Events, Pool};
use crate::search::make_tests::own_set;
use crate::search::time_limit::{Derived, derive};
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
    let Some(rule) = problem.time_rule else { return Ok(problem.clone()) };
    let set = match set {
        Some(set) => set,
        None => &own_set(problem, Seed(DEFAULT_SEED), pool)?,
    };
    let Derived { limit, slowest: (seconds, name) } = derive(problem, rule, pool, set)?;
    let note = format!(
        "the time limit is {} s, by the package's rule: {name} takes {seconds} s, times {}",
        limit.as_secs_f64(),
        rule.multiplier
    );
    pool.events().note(&visible(&note));
    Ok(Problem { limits: Limits { time: limit, ..problem.limits }, time_rule: None, ..problem.clone() })
}
