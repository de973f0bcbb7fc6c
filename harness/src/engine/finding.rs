//! From a confirmed failure to a finding: minimized, confirmed again, and saved.

use super::Bench;
use super::confirm::Confirmed;
pub use super::oracle::Step;
use super::oracle::{Runs, SHORT_INPUT};
use super::trial::Failure;
use crate::commands::save::Record;
use crate::exec::Pool;
use crate::load::corpus::{Corpus, SavedCase};
use crate::system::interrupt;
use crate::task::{Limits, Verdict};
use anyhow::{Result, anyhow};
use generators::minimize::{Scope, Search};
use generators::{Model, count_tokens};
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;

pub struct Finding {
    pub failure: Failure,
    pub flaky: bool,
    /// Where the first failing input came from.
    pub origin: String,
    pub saved: SavedCase,
    pub effort: Effort,
    pub inference: Option<Inference>,
    /// What the input was read by, for pictures and names.
    pub model: Option<Arc<dyn Model>>,
}

#[derive(Clone, Default, Serialize)]
pub struct Effort {
    pub runs: u64,
    /// The first is the input as it was found; none if it was not minimized.
    pub steps: Vec<Step>,
    pub out_of_budget: bool,
}

#[derive(Serialize)]
pub struct Inference {
    pub samples: usize,
    /// `None` when no description fits.
    pub description: Option<String>,
    pub counts_below_seen: Vec<LowCount>,
    pub as_generated: SavedCase,
    pub within_counts_seen: Option<SavedCase>,
}

#[derive(Serialize)]
pub struct LowCount {
    pub name: String,
    pub value: i64,
    pub least_seen: i64,
}

#[derive(Clone, Copy)]
pub struct Minimizing<'a> {
    pub corpus: &'a Corpus,
    pub budget: Duration,
    pub scope: Scope,
    pub subtask: Option<usize>,
}

impl Bench<'_> {
    /// Saves what it has even when it is interrupted.
    pub fn settle(&self, pool: &mut Pool, start: Confirmed, origin: String, how: Minimizing) -> Result<Finding> {
        let mut model = self.problem.model().cloned();
        let mut inference = None;
        let (best, effort) = match &model {
            _ if start.flaky || how.budget.is_zero() => (start, Effort::default()),
            Some(model) => self.shrink(pool, &**model, &start.failure.input.clone(), Some(start), how)?,
            None if self.problem.generators().is_empty() => (start, Effort::default()),
            None => {
                let as_generated = self.save(how.corpus, &start, &origin, false)?;
                let empty = Inference {
                    samples: 0,
                    description: None,
                    counts_below_seen: Vec::new(),
                    as_generated,
                    within_counts_seen: None,
                };
                self.shrink_by_learning(pool, start, &origin, how, inference.insert(empty), &mut model)?
            }
        };
        let saved = self.save(how.corpus, &best, &origin, !effort.steps.is_empty())?;
        Ok(Finding { failure: best.failure, flaky: best.flaky, origin, saved, effort, inference, model })
    }

    pub(super) fn save(
        &self,
        corpus: &Corpus,
        Confirmed { failure, flaky }: &Confirmed,
        origin: &str,
        minimized: bool,
    ) -> Result<SavedCase> {
        let record =
            Record { verdict: failure.verdict, solution: &self.solution.name, origin, minimized, flaky: *flaky };
        crate::commands::save::save_case(corpus, &failure.input, failure.answer.as_deref(), &record)
    }

    /// Without a `start`, the input is one that the brute cannot afford, and is cut down until a failure shows.
    pub(super) fn shrink(
        &self,
        pool: &mut Pool,
        model: &dyn Model,
        input: &[u8],
        start: Option<Confirmed>,
        how: Minimizing,
    ) -> Result<(Confirmed, Effort)> {
        self.events.phase("minimizing", None);
        let first = start.as_ref().map(|start| &start.failure);
        let run_cost = self.run_cost(pool, first);
        let mut runs = Runs::new(*self, pool, first, matches!(how.scope, Scope::ThisInput), how.budget);
        let search = Search {
            budget: how.budget.as_micros() as u64,
            run_cost,
            scope: if runs.is_costly() { Scope::Halving } else { how.scope },
            subtask: how.subtask,
            token: first.and_then(Failure::wrong_token),
        };
        let minimized = model.minimize(input, &search, &mut runs)?;
        let (is_costly, out_of_budget) = (runs.is_costly(), minimized.out_of_budget || runs.gave_up);
        let mut effort =
            Effort { runs: minimized.runs, steps: [vec![found(input)], runs.steps].concat(), out_of_budget };
        let smaller = runs.best.filter(|best| best.input != input);
        let confirmed = match smaller {
            // A costly timeout has just overrun, with a margin, on a machine that it had to itself.
            Some(failure) if is_costly || interrupt::happened() => Some(Confirmed { failure, flaky: false }),
            Some(failure) => self.confirm(pool, failure.clone()).or_else(|error| match interrupt::happened() {
                true => Ok(Some(Confirmed { failure, flaky: false })),
                false => Err(error),
            })?,
            None => None,
        };
        let confirmed = confirmed.filter(|best| !best.flaky || best.failure.verdict != Verdict::TimeLimit);
        effort.steps.truncate(if confirmed.is_some() { usize::MAX } else { 1 });
        interrupt::check().or_else(|stop| if start.is_some() || confirmed.is_some() { Ok(()) } else { Err(stop) })?;
        let unjudged = || {
            anyhow!("the brute cannot afford this input, and no part that it can afford fails; try --brute-time-limit")
        };
        Ok((confirmed.or(start).ok_or_else(unjudged)?, effort))
    }

    /// The estimate for each kind of program, unless these are far slower even on a short input. Such a cost is
    /// rounded coarsely, so that the same search is nearly always given the same one.
    pub(super) fn run_cost(&self, pool: &mut Pool, start: Option<&Failure>) -> u64 {
        let usual: u64 =
            self.programs().map(|program| pool.run_cost(program).unwrap_or_default().as_micros() as u64).sum();
        let Some(start) = start.filter(|start| start.input.len() < SHORT_INPUT && start.verdict != Verdict::TimeLimit)
        else {
            return usual;
        };
        let limits = Limits { time: self.problem.brute_time(), ..self.problem.limits };
        let mut cpu = |program| {
            pool.solo()
                .run(program, crate::exec::Request::new(&start.input, limits))
                .map_or(0, |run| run.cpu.as_micros() as u64)
        };
        let mut measure = || [Some(self.solution), self.reference].into_iter().flatten().map(&mut cpu).sum::<u64>();
        let measured = measure().min(measure());
        if measured > 4 * usual.max(1000) { 2 << (measured.ilog2() / 2 * 2) } else { usual }
    }
}

pub(super) fn found(input: &[u8]) -> Step {
    Step { pass: "as found", tokens: count_tokens(input), bytes: input.len() }
}
