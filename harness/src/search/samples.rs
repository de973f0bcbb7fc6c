//! Holds programs to the statement's samples. A trusted one that fails them cannot be trusted.

use crate::assess::{Outputs, Reference, Submission, check, confirm, is_tiny, unsoundness};
use crate::exec::{Patience, Pool, Start};
use crate::system::order::SharedSort;
use crate::task::{Confirmed, Doubt, Origin, Problem, Sample};
use anyhow::Result;

/// This is a doubt, and no error: crashes still show, and the brute may only have chosen another of several right answers.
pub fn doubt_a_reference_that_fails_a_sample(problem: &Problem, pool: &mut Pool) -> Result<()> {
    let Some(reference) = Reference::of(problem).filter(|reference| !reference.program.is_function()) else {
        return Ok(());
    };
    for sample in answered(problem) {
        let (input, runner) = (&sample.input, &mut pool.fresh());
        // A sample may be far past what the brute is made for, and the search need never go there. So may the next.
        let Ok(Some(output)) = reference.ask(runner, input, Patience::Full).map(|reply| reply.answer) else { break };
        if check(problem, runner, Outputs { input, output: &output, answer: sample.answer.as_deref() })?.is_some() {
            if reference.has_unknown_reach()
                && !is_tiny(input)
                && unsoundness(problem, runner, input, &output)?.is_some()
            {
                break;
            }
            pool.events()
                .doubt(Doubt::FailsASample { reference: reference.program.to_string(), sample: sample.name.clone() });
            break;
        }
    }
    Ok(())
}

/// Gives the solution's failure on the shortest sample that it fails.
pub fn failure_on_a_sample(submission: Submission, pool: &mut Pool) -> Result<Option<(Confirmed, Origin)>> {
    for Sample { name, input, answer, .. } in answered(submission.problem) {
        let assessment =
            submission.assess_against(&mut pool.fresh(), input, answer.as_deref(), submission.problem.limits)?;
        if let Some(failure) = assessment.failure()
            && let Some(confirmed) = confirm(submission, pool, failure, Start::Fresh)?
        {
            return Ok(Some((confirmed, Origin::Test(name.into()))));
        }
    }
    Ok(None)
}

fn answered(problem: &Problem) -> Vec<&Sample> {
    let mut samples: Vec<&Sample> = problem.suite.samples.iter().filter(|sample| sample.answer.is_some()).collect();
    samples.order_by_key(|sample| sample.input.len());
    samples
}
