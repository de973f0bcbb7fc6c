//! A timeout under CPython says little: the judge may run PyPy, or give Python longer. So a wrong answer comes first.

use crate::assess::{Submission, is_tiny, perform};
use crate::exec::{Pool, Request};
use crate::task::{Failure, Limits, Verdict};

pub const LOOKING_FURTHER: &str = "the solution times out under CPython; looking for a wrong answer first";

/// On a tiny input it is an endless loop, in any interpreter.
pub fn is_cpythons_timeout(submission: Submission, pool: &Pool, failure: &Failure) -> bool {
    let is_under_cpython = pool.source(submission.solution).is_some_and(|source| source.is_under_cpython);
    is_under_cpython && failure.verdict() == Verdict::TimeLimit && !is_tiny(&failure.input)
}

/// Says what to try before the solution is rewritten.
pub fn advice(Submission { problem, .. }: Submission, pool: &mut Pool, failure: &Failure) -> String {
    let request = Request::new(&failure.input, Limits { time: problem.limits.time, ..problem.trusted_limits() });
    let is_no_faster =
        |reference: &_| perform(problem, reference, &mut pool.fresh(), request, None).is_ok_and(|run| run.timed_out());
    let slow_reference = problem.reference().filter(|reference| !reference.is_function()).cloned().filter(is_no_faster);
    let beside = slow_reference.map(|reference| format!(", and {reference} is no faster")).unwrap_or_default();
    format!(
        "it ran under CPython{beside}; if you submit it as PyPy, make its first line `#!/usr/bin/env pypy3`, and if the \
         judge gives Python longer, raise --time-limit"
    )
}
