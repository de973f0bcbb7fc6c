//! Where a generator's choices cannot be traced, the smallest of its further outputs that fails.

use super::budget::{WorkBudget, run_cost};
use super::by_model::{beginning_at, confirm_smaller};
use super::goal::Goal;
use super::oracle::Candidates;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::finding::Effort;
use crate::search::learn::outputs;
use crate::system::order::SharedSort;
use crate::task::{Confirmed, Failure};
use anyhow::Result;
use generators::Seed;
use generators::minimize::{Oracle, Trial, simplicity};
use std::time::Duration;

/// Further seeds get this part of the budget, in batches, each of which may wait for the other part.
const BUDGET_ONE_IN: u32 = 3;
const BATCH_PATIENCE_ONE_IN: u32 = 8;
const MOST_SEEDS: u64 = 2000;
const SEEDS_PER_BATCH: u64 = 100;
/// Writing and reading one byte of input costs about this much.
const COST_PER_BYTE: Duration = Duration::from_nanos(250);

pub fn shrink(
    submission: Submission,
    pool: &mut Pool,
    start: &Confirmed,
    seed: Seed,
    budget: WorkBudget,
) -> Result<(Confirmed, Effort)> {
    pool.events().phase("trying further seeds", None);
    let (problem, mut best) = (submission.problem, start.failure.clone());
    let cost = run_cost(submission, pool, Some(&best))?
        + pool.run_cost(&problem.generators()[0])?
        + COST_PER_BYTE * best.input.len() as u32;
    let seeds = ((budget.most / BUDGET_ONE_IN).div_duration_f64(cost) as u64).min(MOST_SEEDS);
    let mut effort = beginning_at(&best.input);
    for first in (0..seeds).step_by(SEEDS_PER_BATCH as usize) {
        let Ok(outputs) = outputs(problem, pool, seed, first..seeds.min(first + SEEDS_PER_BATCH)) else { break };
        let mut inputs: Vec<&[u8]> = outputs.iter().map(Vec::as_slice).collect();
        inputs.retain(|input| simplicity(input) < simplicity(&best.input));
        inputs.order_by_key(|input| simplicity(input));
        inputs.dedup();
        best = first_failure(submission, pool, &best, &inputs, budget, &mut effort)?.map_or(best, |(_, found)| found);
        if effort.out_of_budget {
            break;
        }
    }
    let smaller = if best.input == start.failure.input { None } else { confirm_smaller(submission, pool, best)? };
    Ok((smaller.unwrap_or_else(|| start.clone()), effort))
}

/// Gives the first of some inputs that fails in the way of `like`, and its place.
pub(super) fn first_failure(
    submission: Submission,
    pool: &mut Pool,
    like: &Failure,
    inputs: &[&[u8]],
    budget: WorkBudget,
    effort: &mut Effort,
) -> Result<Option<(usize, Failure)>> {
    let patience = WorkBudget::of(budget.most / BATCH_PATIENCE_ONE_IN);
    let mut candidates = Candidates::new(submission, pool, Some(like), Goal::same_kind(like), patience)?;
    let mut fails = |input: &&[u8]| {
        let trial = candidates.test(&[input])[0];
        effort.runs += u64::from(trial != Trial::Stop);
        matches!(trial, Trial::Fails { .. })
    };
    let at = inputs.iter().position(&mut fails);
    at.inspect(|&at| candidates.improved(inputs[at], "another seed"));
    let outcome = candidates.finish()?;
    effort.steps.extend(outcome.steps);
    effort.out_of_budget |= outcome.out_of_patience;
    Ok(at.zip(outcome.smallest))
}
