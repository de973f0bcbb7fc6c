//! From a confirmed failure to a finding. The passes that propose smaller inputs are in the generators crate; this
//! runs their candidates.

mod budget;
mod by_generator;
mod by_model;
mod goal;
mod oracle;

pub use by_model::{Shrinking, find_in_parts};
pub(super) use goal::Goal;

use super::finding::Finding;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Confirmed, Inputs, Origin};
use anyhow::Result;

/// When it is cancelled, it returns the smallest failure so far.
pub fn shrink(
    submission: Submission,
    pool: &mut Pool,
    start: Confirmed,
    origin: Origin,
    how: Shrinking,
) -> Result<Finding> {
    let problem = submission.problem;
    let unshrunk = Finding::unshrunk(start, origin, problem.model());
    if unshrunk.smallest.is_flaky || how.budget.is_zero() {
        return Ok(unshrunk);
    }
    match (problem.model(), &problem.inputs) {
        (Some(model), _) => {
            let (smallest, effort) = by_model::shrink(submission, pool, &**model, &unshrunk.smallest, how)?;
            Ok(Finding { smallest, effort, ..unshrunk })
        }
        (None, Inputs::Generated { .. }) => by_generator::shrink(submission, pool, unshrunk, how),
        (None, _) => Ok(unshrunk),
    }
}
