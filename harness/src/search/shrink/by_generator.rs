//! Shrinks with nothing but a generator: by a description learnt from its outputs, or else among further outputs.

use super::budget::run_cost;
use super::by_model::{self, Shrinking, confirm_smaller};
use super::goal::Goal;
use super::oracle::Candidates;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::finding::{Effort, Finding, Inference, LowCount, Step};
use crate::search::learn::{learn, outputs};
use crate::task::Confirmed;
use anyhow::Result;
use generators::minimize::{Oracle, Scope, Trial, simplicity};
use generators::{Model, Seed};
use std::sync::Arc;
use std::time::Duration;

/// Under a learnt description the user's generator says nothing of how rare a failure is; assume this much.
const LEARNT_RARITY: u64 = 250;
/// The smallest case within the counts seen is only a fallback, and gets this part of the budget.
const FALLBACK_ONE_IN: u32 = 6;
/// Further seeds get half of the budget, in batches, each of which may wait for this part of it.
const MOST_FURTHER_SEEDS: u64 = 2000;
const SEEDS_PER_BATCH: u64 = 100;
const BATCH_PATIENCE_ONE_IN: u32 = 8;
/// About what writing and reading one byte of input costs.
const COST_PER_BYTE: Duration = Duration::from_nanos(250);

pub fn shrink(submission: Submission, pool: &mut Pool, found: Finding, how: Shrinking) -> Result<Finding> {
    let (seed, scope) = match how.scope {
        Scope::AnyInput { seed, rarity, magnitude } => {
            (seed, Scope::AnyInput { seed, rarity: rarity.max(LEARNT_RARITY), magnitude })
        }
        scope => (Seed(0), scope),
    };
    let start = &found.smallest;
    let learnt = learn(submission.problem, pool, seed, Some(&start.failure.input))?;
    let mut inference = Inference {
        samples: learnt.samples,
        description: None,
        counts_below_seen: Vec::new(),
        as_generated: start.clone(),
        within_counts_seen: None,
    };
    let Some(inferred) = learnt.inferred else {
        let (smallest, effort) = try_further_seeds(submission, pool, start, seed, how.budget)?;
        return Ok(Finding { smallest, effort, inference: Some(inference), ..found });
    };
    let how = Shrinking { scope, subtask: None, ..how };
    let (smallest, mut effort) = by_model::shrink(submission, pool, &inferred.model, start, how)?;
    let low_count =
        |(name, value, least): (String, i128, i128)| LowCount { name, value: value as i64, least_seen: least as i64 };
    inference.counts_below_seen =
        inferred.counts_below_seen(&smallest.failure.input).into_iter().map(low_count).collect();
    inference.description = Some(inferred.model.summary().into());
    if !inference.counts_below_seen.is_empty() && !pool.is_cancelled() {
        let how = Shrinking { budget: how.budget / FALLBACK_ONE_IN, scope: Scope::ThisInput, ..how };
        let (within, more) = by_model::shrink(submission, pool, &inferred.within_counts_seen, start, how)?;
        inference.within_counts_seen = Some(within);
        effort.runs += more.runs;
    }
    Ok(Finding { smallest, effort, inference: Some(inference), model: Some(Arc::new(inferred.model)), ..found })
}

/// With no description, the only valid inputs are the generator's own.
fn try_further_seeds(
    submission: Submission,
    pool: &mut Pool,
    start: &Confirmed,
    seed: Seed,
    budget: Duration,
) -> Result<(Confirmed, Effort)> {
    pool.events().phase("trying further seeds", None);
    let (problem, mut best) = (submission.problem, start.failure.clone());
    let cost = run_cost(submission, pool, Some(&best))?
        + pool.run_cost(&problem.generators()[0])?
        + COST_PER_BYTE * best.input.len() as u32;
    let seeds = ((budget / 2).div_duration_f64(cost) as u64).min(MOST_FURTHER_SEEDS);
    let mut effort = Effort { steps: vec![Step::as_found(&best.input)], ..Effort::default() };
    for first in (0..seeds).step_by(SEEDS_PER_BATCH as usize) {
        let Ok(mut inputs) = outputs(problem, pool, seed, first..seeds.min(first + SEEDS_PER_BATCH)) else { break };
        inputs.retain(|input| simplicity(input) < simplicity(&best.input));
        inputs.sort_by(|a, b| simplicity(a).cmp(&simplicity(b)));
        let patience = budget / BATCH_PATIENCE_ONE_IN;
        let mut candidates = Candidates::new(submission, pool, Some(&best), Goal::same_kind(&best), patience)?;
        for input in &inputs {
            effort.runs += 1;
            if let [Trial::Fails { .. }] = candidates.test(&[input])[..] {
                candidates.improved(input, "another seed");
                break;
            }
        }
        let outcome = candidates.finish()?;
        effort.steps.extend(outcome.steps);
        best = outcome.smallest.unwrap_or(best);
    }
    Ok((confirm_smaller(submission, pool, best)?.unwrap_or_else(|| start.clone()), effort))
}
