//! Shrinks an input by a model's edits, and confirms the result.

use super::budget::{WorkBudget, kib_cost, run_cost};
use super::goal::Goal;
use super::oracle::Candidates;
use crate::assess::{Submission, confirm};
use crate::exec::{Pool, Start};
use crate::search::finding::{Effort, Step};
use crate::task::{Confirmed, Failure, Standing, Verdict};
use anyhow::{Context, Result};
use generators::Model;
use generators::minimize::{Minimized, Scope, Search};

#[derive(Clone, Copy)]
pub struct Shrinking {
    pub budget: WorkBudget,
    pub scope: Scope,
    pub subtask: Option<usize>,
}

/// Proposes the candidates, beginning at the input that is being shrunk.
pub(super) type Minimizer<'a> = &'a dyn Fn(&Search, &mut Candidates) -> Result<Minimized>;

/// Gives the effort of a search that has yet to run anything.
pub(super) fn beginning_at(input: &[u8]) -> Effort {
    Effort { steps: vec![Step::as_found(input)], ..Effort::default() }
}

pub fn shrink(
    submission: Submission,
    pool: &mut Pool,
    model: &dyn Model,
    start: &Confirmed,
    how: Shrinking,
) -> Result<(Confirmed, Effort)> {
    shrink_with(submission, pool, start, how, &|search, oracle| {
        Ok(model.minimize(&start.failure.input, search, oracle)?)
    })
}

pub(super) fn shrink_with(
    submission: Submission,
    pool: &mut Pool,
    start: &Confirmed,
    how: Shrinking,
    minimizer: Minimizer,
) -> Result<(Confirmed, Effort)> {
    let failure = &start.failure;
    let (smaller, effort) =
        pool.until_audits_hold(|pool| minimize(submission, pool, minimizer, &failure.input, Some(failure), how))?;
    Ok((smaller.unwrap_or_else(|| start.clone()), effort))
}

/// Cuts down an input that the brute cannot afford until a failure shows, and then shrinks that.
pub fn find_in_parts(
    submission: Submission,
    pool: &mut Pool,
    model: &dyn Model,
    input: &[u8],
    how: Shrinking,
) -> Result<(Confirmed, Effort)> {
    let minimizer: Minimizer = &|search, oracle| Ok(model.minimize(input, search, oracle)?);
    let (found, effort) = pool.until_audits_hold(|pool| minimize(submission, pool, minimizer, input, None, how))?;
    let found = found
        .context("the brute cannot afford this input, and no part that it can afford fails; try --brute-time-limit")?;
    Ok((found, effort))
}

fn minimize(
    submission: Submission,
    pool: &mut Pool,
    minimizer: Minimizer,
    input: &[u8],
    start: Option<&Failure>,
    how: Shrinking,
) -> Result<(Option<Confirmed>, Effort)> {
    pool.events().phase("minimizing", None);
    let goal = || match (start, how.scope) {
        (None, _) => Goal::AnyFailure,
        (Some(start), Scope::ThisInput) => Goal::same_bug(start),
        (Some(start), _) => Goal::same_kind(start),
    };
    let run_cost = run_cost(submission, pool, start)?;
    let mut effort = beginning_at(input);
    let (mut may_be_a_hang, mut has_met_an_unsound_answer) = (true, false);
    loop {
        let mut candidates = Candidates::new(submission, pool, start, goal(), how.budget)?;
        if has_met_an_unsound_answer {
            candidates.check_the_brute();
        }
        let is_taken_for_a_hang = std::mem::take(&mut may_be_a_hang) && candidates.assume_a_hang();
        let is_costly = candidates.is_costly();
        let search = Search {
            budget: how.budget.most.as_micros() as u64,
            patience: how.budget.patience.as_micros() as u64,
            run_cost: run_cost.as_micros() as u64,
            kib_cost: kib_cost(start, run_cost),
            scope: if is_costly { Scope::Halving } else { how.scope },
            subtask: how.subtask,
            token: start.and_then(Failure::wrong_token),
        };
        let minimized = minimizer(&search, &mut candidates)?;
        let outcome = candidates.finish()?;
        effort.runs += minimized.runs.saturating_sub(outcome.not_run);
        effort.out_of_budget = minimized.out_of_budget || outcome.out_of_patience;
        if outcome.is_no_hang {
            continue;
        }
        let Some(failure) = outcome.smallest.filter(|smallest| smallest.input != input) else {
            return Ok((None, effort));
        };
        if !has_met_an_unsound_answer && is_unsound(submission, pool, &failure)? {
            has_met_an_unsound_answer = true;
            continue;
        }
        // A costly timeout has just overrun, with a margin, on a machine that it had to itself.
        let smaller = if is_costly { Some(Confirmed::steady(failure)) } else { repeated(submission, pool, failure)? };
        if smaller.is_some() {
            effort.steps.extend(outcome.steps);
        }
        if smaller.is_some() || !is_taken_for_a_hang {
            return Ok((smaller, effort));
        }
    }
}

/// After Ctrl-C no program runs, and the failure that it was shrunk from has been checked.
fn is_unsound(submission: Submission, pool: &mut Pool, failure: &Failure) -> Result<bool> {
    if failure.verdict() != Verdict::WrongAnswer {
        return Ok(false);
    }
    match submission.unsound_answer(&mut pool.fresh(), failure) {
        Err(_) if pool.is_cancelled() => Ok(false),
        fault => Ok(fault?.is_some()),
    }
}

pub(super) fn confirm_smaller(submission: Submission, pool: &mut Pool, failure: Failure) -> Result<Option<Confirmed>> {
    if is_unsound(submission, pool, &failure)? { Ok(None) } else { repeated(submission, pool, failure) }
}

/// A timeout that only sometimes repeats is worse than the larger one.
fn repeated(submission: Submission, pool: &mut Pool, failure: Failure) -> Result<Option<Confirmed>> {
    let is_borderline = |smaller: &Confirmed| smaller.is_flaky() && smaller.failure.verdict() == Verdict::TimeLimit;
    let smaller = confirm(submission, pool, failure, Start::Resident)?.filter(|smaller| !is_borderline(smaller));
    // The bug was confirmed before shrinking began, and Ctrl-C does not undo that.
    Ok(smaller.map(|smaller| match smaller.standing {
        Standing::Unconfirmed => Confirmed::steady(smaller.failure),
        _ => smaller,
    }))
}
