//! With nothing but a generator: learns a description from its outputs, or looks for a smaller failing one.

use super::Bench;
use super::confirm::Confirmed;
use super::draw::generate;
use super::finding::{Effort, Inference, LowCount, Minimizing, found};
use super::oracle::Runs;
use crate::exec::{Events, Pool};
use crate::system::interrupt;
use crate::task::Problem;
use anyhow::Result;
use generators::minimize::{Oracle, Scope, Trial, simplicity};
use generators::{Case, Inferred, Model, Seed, Size};
use std::sync::Arc;
use std::time::{Duration, Instant};

const SAMPLES: u64 = 320;
const BATCH: u64 = 16;
/// Sampling stops early past either of these.
const MOST_BYTES: usize = 4 << 20;
const MOST_TIME: Duration = Duration::from_millis(1400);

/// Under a learnt description the user's generator says nothing of how rare a failure is; assume this much.
const LEARNT_RARITY: u64 = 250;
const MOST_FURTHER_SEEDS: u64 = 2000;

pub struct Learnt {
    /// `None` when no description fits.
    pub inferred: Option<Inferred>,
    pub samples: usize,
}

/// The generators' outputs for some case numbers.
fn outputs(problem: &Problem, pool: &mut Pool, seed: Seed, numbers: std::ops::Range<u64>) -> Result<Vec<Vec<u8>>> {
    let cases: Vec<Case> = numbers.map(|number| Case::new(seed, Size::Tiny, number)).collect();
    let output = |case: &Case, runner: &mut crate::exec::Runner| {
        problem.generator_of(case).map_or(Ok(Vec::new()), |generator| generate(problem, generator, runner, case))
    };
    pool.map(&cases, output)
}

/// The description also fits `known`, an input that is to be minimized by it.
pub fn learn(
    problem: &Problem,
    pool: &mut Pool,
    seed: Seed,
    known: Option<&[u8]>,
    events: &dyn Events,
) -> Result<Learnt> {
    events.phase("learning the input's shape", None);
    let started = Instant::now();
    let mut samples: Vec<Vec<u8>> = Vec::new();
    for first in (0..SAMPLES).step_by(BATCH as usize) {
        samples.extend(outputs(problem, pool, seed, first..first + BATCH)?);
        if started.elapsed() > MOST_TIME || samples.iter().map(Vec::len).sum::<usize>() > MOST_BYTES {
            break;
        }
    }
    super::draw::warn_of_repeats(&samples, events);
    let texts: Vec<&[u8]> = samples.iter().map(Vec::as_slice).chain(known).collect();
    Ok(Learnt { inferred: generators::infer(&texts), samples: samples.len() })
}

impl Bench<'_> {
    pub(super) fn shrink_by_learning(
        &self,
        pool: &mut Pool,
        start: Confirmed,
        origin: &str,
        how: Minimizing,
        inference: &mut Inference,
        model: &mut Option<Arc<dyn Model>>,
    ) -> Result<(Confirmed, Effort)> {
        let (seed, scope) = match how.scope {
            Scope::AnyInput { seed, rarity } => (seed, Scope::AnyInput { seed, rarity: rarity.max(LEARNT_RARITY) }),
            scope => (Seed(0), scope),
        };
        let input = start.failure.input.clone();
        let learnt = match learn(self.problem, pool, seed, Some(&input), self.events) {
            Ok(learnt) => learnt,
            Err(_) if interrupt::happened() => return Ok((start, Effort::default())),
            Err(error) => return Err(error),
        };
        inference.samples = learnt.samples;
        let Some(inferred) = learnt.inferred else { return self.try_further_seeds(pool, start, seed, how) };
        let again = Confirmed { failure: start.failure.clone(), flaky: false };
        let (best, mut effort) =
            self.shrink(pool, &inferred.model, &input, Some(start), Minimizing { scope, subtask: None, ..how })?;
        let low_count = |(name, value, least): (String, i128, i128)| LowCount {
            name,
            value: value as i64,
            least_seen: least as i64,
        };
        inference.counts_below_seen =
            inferred.counts_below_seen(&best.failure.input).into_iter().map(low_count).collect();
        inference.description = Some(inferred.model.summary().into());
        if !inference.counts_below_seen.is_empty() && !interrupt::happened() {
            let how = Minimizing { budget: how.budget / 6, scope: Scope::ThisInput, subtask: None, ..how };
            let (within, more) = self.shrink(pool, &inferred.within_counts_seen, &input, Some(again), how)?;
            inference.within_counts_seen = Some(self.save(how.corpus, &within, origin, true)?);
            effort.runs += more.runs;
        }
        *model = Some(Arc::new(inferred.model));
        Ok((best, effort))
    }

    /// With no description, the only valid inputs are the generator's own.
    fn try_further_seeds(
        &self,
        pool: &mut Pool,
        start: Confirmed,
        seed: Seed,
        how: Minimizing,
    ) -> Result<(Confirmed, Effort)> {
        self.events.phase("trying further seeds", None);
        let cost = self.run_cost(pool, Some(&start.failure))
            + pool.run_cost(&self.problem.generators()[0])?.as_micros() as u64
            + start.failure.input.len() as u64 / 4;
        let seeds = (how.budget.as_micros() as u64 / 2 / cost).min(MOST_FURTHER_SEEDS);
        let mut effort = Effort { steps: vec![found(&start.failure.input)], ..Effort::default() };
        let mut best = start.failure.clone();
        for first in (0..seeds).step_by(100) {
            let Ok(mut inputs) = outputs(self.problem, pool, seed, first..seeds.min(first + 100)) else { break };
            inputs.retain(|input| simplicity(input) < simplicity(&best.input));
            inputs.sort_by(|a, b| simplicity(a).cmp(&simplicity(b)));
            let mut runs = Runs::new(*self, pool, Some(&best), false, how.budget / 8);
            let mut tried = inputs.iter().inspect(|_| effort.runs += 1);
            if let Some(input) = tried.find(|input| matches!(runs.test(&[input])[0], Trial::Fails { .. })) {
                runs.improved(input, "another seed");
            }
            effort.steps.extend(runs.steps);
            best = runs.best.unwrap_or(best);
        }
        let confirmed = if interrupt::happened() { None } else { self.confirm(pool, best)? };
        Ok((confirmed.unwrap_or(start), effort))
    }
}
