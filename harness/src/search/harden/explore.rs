//! Inputs that take the right solution to new branches, and bring the sides of its comparisons together. That is where
//! a mutant differs from it.

use super::HardenJob;
use super::candidates::{CaseSizes, CaseSupply};
use super::test_case::TestCase;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::probe::Probe;
use crate::task::{Inputs, Tracing};
use anyhow::Result;
use generators::steer::{Guide, Suggested};
use std::time::Instant;

const MOST_PROPOSALS: u64 = 6000;

/// Finds none without a description, or for a solution that cannot be traced.
pub fn explore(task: HardenJob, supply: &CaseSupply, pool: &mut Pool, deadline: Instant) -> Result<Vec<TestCase>> {
    let (Some(subject), Some(source)) = (task.subject, supply.sources.first()) else { return Ok(Vec::new()) };
    let Inputs::Described(model) = &source.problem.inputs else { return Ok(Vec::new()) };
    let allowance = deadline.saturating_duration_since(pool.now());
    if allowance.is_zero() {
        return Ok(Vec::new());
    }
    let probe = Probe::new(Submission { problem: &supply.problem, solution: &subject.program }, pool, Tracing::Counts);
    let (deadline, mut guide, mut found) = (pool.now() + allowance, Guide::new(&**model, supply.constants), Vec::new());
    for number in 0..if probe.is_traced() { MOST_PROPOSALS } else { 0 } {
        pool.check_cancelled()?;
        if pool.now() >= deadline {
            break;
        }
        let case = supply.case(source, CaseSizes::Tiny, number);
        let Some(input) = guide.propose(&case).map(|made| made.input).or_else(|| model.draw(&case).ok()) else {
            continue;
        };
        if guide.note(&input, probe.read(&mut pool.solo(), &input).trace.as_ref()) {
            let made = Suggested { input, how: format!("guided by the branches of {}", subject.name) };
            found.extend(supply.vetted(source, made, &mut pool.solo())?);
        }
    }
    // The last were the hardest to find.
    found.reverse();
    Ok(found)
}
