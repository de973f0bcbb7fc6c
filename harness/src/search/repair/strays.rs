//! In C and C++, an edit may pass every case by reading outside an array. The checked build of the self-checks sees that.

use super::RepairJob;
use super::bank::{Bank, Case};
use crate::exec::{Pool, Runner, Streams};
use crate::task::{CheckedRun, Program, Tracing};
use anyhow::Result;
use std::time::Duration;

/// So many failing cases are run on it, and as many passing ones.
const CASES_OF_A_KIND: usize = 6;

/// Gives `None` in a language that checks its indexes anyway. The build goes on beside other work.
pub fn begin_checked_build(job: RepairJob, edited: &Program, pool: &Pool) -> Option<Program> {
    let checked = job.source.tracings.contains(&Tracing::Filled).then(|| edited.traced(Tracing::SelfChecks))?;
    pool.meanwhile().add(std::slice::from_ref(&checked), 1);
    Some(checked)
}

/// Says whether an edit has undefined behaviour that the solution has not.
pub fn strays(job: RepairJob, checked: &Program, bank: &Bank, pool: &mut Pool) -> Result<bool> {
    pool.meanwhile().wait_for(std::slice::from_ref(checked), Duration::MAX);
    let of_a_kind = |has_failed| {
        bank.cases().iter().filter(move |case| case.is_known_to(has_failed) && !case.is_large).take(CASES_OF_A_KIND)
    };
    let cases: Vec<&Case> = of_a_kind(true).chain(of_a_kind(false)).collect();
    let solution = &job.submission.solution.traced(Tracing::SelfChecks);
    let is_new = |case: &&Case, runner: &mut Runner| {
        let fault = fault_of(checked, case, runner)?;
        Ok(fault.is_some() && fault != fault_of(solution, case, runner)?)
    };
    Ok(pool.map(&cases, is_new)?.contains(&true))
}

fn fault_of(checked: &Program, case: &Case, runner: &mut Runner) -> Result<Option<String>> {
    if !runner.can_build(checked)? {
        return Ok(None);
    }
    let run = case.run(checked, case.problem.limits, Streams::default(), runner)?;
    Ok(CheckedRun::read(run).undefined.map(|undefined| undefined.words))
}
