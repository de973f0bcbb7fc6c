//! From a confirmed failure to a finding. The passes that propose smaller inputs are in the generators crate; this
//! runs their candidates.

mod budget;
mod by_choices;
mod by_generator;
mod by_inference;
mod by_model;
mod by_seeds;
mod goal;
mod oracle;

pub use budget::WorkBudget;
pub use by_model::Shrinking;
pub(super) use goal::Goal;

use super::attribution::attribution;
use super::finding::{Finding, Obstacle};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Answers, Confirmed, Doubt, Inputs, Origin, Standing, Verdict};
use anyhow::Result;
use generators::minimize::Scope;

/// Whatever goes wrong, there is a finding. When it is cancelled, that is the smallest failure so far.
pub fn shrink(submission: Submission, pool: &mut Pool, found: Finding, how: Shrinking) -> Finding {
    if let Some(obstacle) = obstacle(submission, &found, how) {
        return Finding { obstacle: Some(obstacle), ..found };
    }
    // The user knows of any other failure.
    if found.origin.case().is_some() {
        pool.events().found(&found.smallest.failure, submission.problem.limits);
    }
    let Finding { smallest: start, origin, doubt, model, .. } = found;
    let unshrunk = || Finding::unshrunk(start.clone(), origin.clone(), model.as_ref()).with_doubt(doubt.clone());
    match by_what_there_is(submission, pool, unshrunk(), how) {
        Ok(finding) => {
            let is_overrun = matches!(start.failure.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
            let has_shrunk = finding.smallest.failure.input != start.failure.input;
            let minimized = Some(&finding.smallest.failure.input[..]).filter(|_| !finding.effort.out_of_budget);
            let attribution = attribution(&origin, &start.failure, minimized);
            Finding { attribution, original: (is_overrun && has_shrunk).then_some(start), ..finding }
        }
        Err(_) if pool.is_cancelled() => unshrunk(),
        Err(error) => Finding { obstacle: Some(Obstacle::Error(error)), ..unshrunk() },
    }
}

/// This is for a test that the brute cannot afford: a part of it that fails. `whole` is the failure that an answer file
/// shows.
pub fn find_in_parts(
    submission: Submission,
    pool: &mut Pool,
    test: &[u8],
    whole: Option<Confirmed>,
    origin: Origin,
    how: Shrinking,
) -> Result<Finding> {
    pool.events().warn("the brute cannot afford the whole test; looking for a failure in parts of it");
    let Some(model) = submission.problem.model() else {
        return by_inference::find_in_parts(submission, pool, test, whole, origin, how);
    };
    let (smallest, effort) = by_model::find_in_parts(submission, pool, &**model, test, how)?;
    Ok(Finding { effort, ..Finding::unshrunk(smallest, origin, Some(model)) })
}

fn obstacle(Submission { problem, .. }: Submission, found: &Finding, how: Shrinking) -> Option<Obstacle> {
    let start = &found.smallest;
    if start.standing != Standing::Steady {
        Some(Obstacle::Unsteady)
    } else if matches!(found.doubt, Some(Doubt::PossiblyWrongAnswer(_))) {
        Some(Obstacle::NoAnswers)
    } else if super::inputless::is_inputless(problem) {
        Some(Obstacle::NoInput)
    } else if how.budget.is_zero() {
        Some(Obstacle::NoBudget)
    } else if start.failure.rests_on_an_answer() && matches!(problem.answers, Answers::None) {
        Some(Obstacle::NoAnswers)
    } else if matches!(problem.inputs, Inputs::Listed) && !matches!(how.scope, Scope::ThisInput) {
        Some(Obstacle::NoModel)
    } else {
        None
    }
}

fn by_what_there_is(submission: Submission, pool: &mut Pool, found: Finding, how: Shrinking) -> Result<Finding> {
    let Some(model) = submission.problem.model() else { return by_generator::shrink(submission, pool, found, how) };
    let (smallest, effort) = by_model::shrink(submission, pool, &**model, &found.smallest, how)?;
    Ok(Finding { smallest, effort, ..found })
}
