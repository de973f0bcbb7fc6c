//! Shrinks a generator's random choices, so that every candidate is something that the generator has printed.

use super::budget::run_cost;
use super::by_generator::Vouched;
use super::by_model::{self, Shrinking, beginning_at};
use super::by_seeds::first_failure;
use super::oracle::Candidates;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::choices::TracedGenerator;
use crate::search::finding::{Basis, Effort, Finding};
use crate::search::relations::{Breach, breach};
use crate::system::order::SharedSort;
use crate::task::{Confirmed, Origin};
use anyhow::Result;
use generators::choices::{self, Beyond, Feed, Generator, Printed};
use generators::minimize::{Oracle, Scope, Trial, simplicity};
use generators::{Case, Seed, Size, count_tokens};

/// Where even the least choices give more tokens than this, no run of the generator is cheap, and none can be read.
const MOST_FIXED_TOKENS: usize = 2000;
/// A failure that took so many cases is met again in so many times as many, nineteen times in twenty.
const RARITY_FACTOR: u64 = 3;
const LEAST_TRIES: u64 = 300;
const TRIES_PER_BATCH: u64 = 50;
/// A candidate costs about so many microseconds for each byte, when a traced script draws it.
const WORK_PER_BYTE: u64 = 2;

/// This is a failing input with the choices that make it. The case gives the generator's seed.
struct Start {
    case: Case,
    printed: Printed,
    confirmed: Confirmed,
}

struct Replaying<'a, 'c> {
    candidates: &'a mut Candidates<'c>,
    generator: &'a TracedGenerator,
    case: &'a Case,
    /// No candidate may repeat it.
    breach: Option<&'a Breach>,
}

/// Gives `None` if the choices cannot be traced, or no failure was met among them.
pub fn shrink(
    submission: Submission,
    pool: &mut Pool,
    Finding { smallest: found, origin, doubt, .. }: &Finding,
    how: Shrinking,
) -> Result<Option<Vouched>> {
    let Scope::AnyInput { seed, rarity, .. } = how.scope else { return Ok(None) };
    pool.events().phase("tracing the generator", None);
    let (problem, case) = (submission.problem, origin.case().unwrap_or(Case::new(seed, Size::Tiny, 0)));
    let Some(generator) = problem.generator_of(&case).and_then(|plain| TracedGenerator::new(problem, plain, pool))
    else {
        return Ok(None);
    };
    let least = generator.unfed(&mut pool.solo(), &case, Beyond::Small);
    if least.is_some_and(|least| count_tokens(&least.text) > MOST_FIXED_TOKENS) {
        // Its inputs are long whatever it draws.
        return Ok(Some(Vouched::as_found(found, Basis::Seeds)));
    }
    let first = match origin {
        Origin::Aimed { choices: Some(choices), .. } => {
            generator.print(&mut pool.solo(), &case, Feed::of(choices, Beyond::Small))
        }
        _ => generator.unfed(&mut pool.solo(), &case, Beyond::Own),
    };
    let mut effort = beginning_at(&found.failure.input);
    let start = match first {
        Some(printed) if printed.text == found.failure.input => Some(Start { case, printed, confirmed: found.clone() }),
        Some(_) => Seeking { submission, generator: &generator, found, seed, rarity, how }.start(pool, &mut effort)?,
        None => None,
    };
    let Some(Start { case, printed, confirmed }) = start else { return Ok(None) };
    let cost = pool.price(&generator.copy)?.run.as_micros() as u64;
    // The generator's runs have a budget of their own, and the inferred description is still to come.
    let how = Shrinking { budget: how.budget.part(2), ..how };
    let shrink_keeping = |pool: &mut Pool, breach: Option<&Breach>| {
        by_model::shrink_with(submission, pool, &confirmed, how, &|search, candidates| {
            let mut replaying = Replaying { candidates, generator: &generator, case: &case, breach };
            Ok(choices::shrink(printed.clone(), cost, search, &mut replaying))
        })
    };
    let (mut smallest, mut more) = shrink_keeping(pool, None)?;
    let valid = doubt.is_none().then_some(&found.failure.input[..]);
    let breach = match breach(problem, pool, seed, &smallest.failure.input, valid) {
        Err(_) if pool.is_cancelled() && valid.is_some() => None,
        breach => breach?,
    };
    if let Some(breach) = &breach {
        let (keeping, its_effort) = shrink_keeping(pool, Some(breach))?;
        if breach.is_kept_by(&keeping.failure.input) {
            (smallest, more) = (keeping, Effort { runs: more.runs + its_effort.runs, ..its_effort });
        }
    }
    effort.go_on_with(more);
    if valid.is_some_and(|valid| simplicity(valid) <= simplicity(&smallest.failure.input)) {
        effort.steps.truncate(1);
        smallest = found.clone();
    }
    Ok(Some(Vouched { smallest, effort, basis: Basis::Choices, breach }))
}

/// This is the search for a failure whose choices are known, where the generator is unseeded or the failure was a saved
/// one.
struct Seeking<'a> {
    submission: Submission<'a>,
    generator: &'a TracedGenerator,
    found: &'a Confirmed,
    seed: Seed,
    rarity: u64,
    how: Shrinking,
}

impl Seeking<'_> {
    fn start(&self, pool: &mut Pool, effort: &mut Effort) -> Result<Option<Start>> {
        let failure = &self.found.failure;
        let cost = run_cost(self.submission, pool, Some(failure))?.as_micros() as u64;
        let affordable =
            self.how.budget.patience.as_micros() as u64 / 2 / (cost + WORK_PER_BYTE * failure.input.len() as u64);
        let tries = (RARITY_FACTOR * self.rarity).max(LEAST_TRIES.min(affordable));
        let case = |number| Case::new(self.seed, Size::Tiny, number);
        for first in (0..tries).step_by(TRIES_PER_BATCH as usize) {
            let cases: Vec<Case> = (first..tries.min(first + TRIES_PER_BATCH)).map(case).collect();
            let batch = pool.map(&cases, |case, runner| {
                let beyond = Beyond::Random(case.generator_seed().into());
                Ok(self.generator.unfed(runner, case, beyond).map(|printed| (*case, printed)))
            })?;
            let mut batch: Vec<(Case, Printed)> = batch.into_iter().flatten().collect();
            batch.order_by(|(_, a), (_, b)| simplicity(&a.text).cmp(&simplicity(&b.text)));
            let inputs: Vec<&[u8]> = batch.iter().map(|(_, printed)| &printed.text[..]).collect();
            if let Some((at, failure)) =
                first_failure(self.submission, pool, failure, &inputs, self.how.budget, effort)?
                && let Some(confirmed) = by_model::confirm_smaller(self.submission, pool, failure)?
            {
                let (case, printed) = batch.swap_remove(at);
                return Ok(Some(Start { case, printed, confirmed }));
            }
            if effort.out_of_budget {
                break;
            }
        }
        Ok(None)
    }
}

impl Oracle for Replaying<'_, '_> {
    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        let mut trial = |input: &&[u8]| match self.breach {
            Some(breach) if !breach.is_kept_by(input) => Trial::Passes,
            _ => self.candidates.test(&[input])[0],
        };
        inputs.iter().map(&mut trial).collect()
    }

    fn wants_to_stop(&mut self) -> bool {
        self.candidates.wants_to_stop()
    }

    fn improved(&mut self, input: &[u8], pass: &'static str) {
        self.candidates.improved(input, pass);
    }
}

impl Generator for Replaying<'_, '_> {
    fn print(&mut self, feed: Feed) -> Option<Printed> {
        self.candidates.make(|runner| self.generator.print(runner, self.case, feed))
    }
}
