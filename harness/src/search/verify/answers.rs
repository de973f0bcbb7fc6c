//! Holds a package's answers to its answer validators.

use crate::assess::Fault;
use crate::exec::{Pool, Request};
use crate::task::{Ending, Problem, Protocol, TestSet};
use anyhow::{Context, Result};

pub fn validate_answers(problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<()> {
    if problem.suite.answer_validators.is_empty() {
        return Ok(());
    }
    pool.build(&problem.suite.answer_validators)?;
    pool.events().phase("validating the answers", Some(set.tests.len() as u64));
    let validated = pool.map(&set.tests, |test, runner| {
        runner.events().step();
        let Some(answer) = &test.answer else { return Ok(()) };
        let (input, answer) = (test.input.load()?, answer.load()?);
        for validator in &problem.suite.answer_validators {
            let request = Request { files: &[("input", &input)], ..Request::new(&answer, problem.trusted_limits()) };
            let run = runner.fresh().run(validator, request)?;
            if run.ending != Ending::Exit(Protocol::KATTIS_ACCEPTS) {
                let fault = Fault::of_run(validator, run, &input);
                return Err(fault).with_context(|| format!("the answer of {} is not valid", test.name));
            }
        }
        Ok(())
    });
    validated.map(drop)
}
