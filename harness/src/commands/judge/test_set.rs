//! The tests that `judge` runs.

use super::JudgeArgs;
use crate::assess::{Outputs, Reference, check};
use crate::build::Toolchain;
use crate::exec::{Events, Patience, Pool};
use crate::export::finish_if_cut_off;
use crate::load::beside::{find_tests, samples_beside};
use crate::load::statement::Looking;
use crate::load::{ProblemArgs, test_files};
use crate::task::{Failure, Limits, MIB, Problem, Program, TestSet};
use anyhow::{Result, ensure};
use std::path::Path;

/// Says what is wanted of the statement of a source. A problem with more than samples says itself how it is judged.
pub fn looking(arguments: &JudgeArgs) -> Result<Looking> {
    let flags = &arguments.problem;
    let Some(first) = arguments.solution.first().filter(|_| arguments.tests.is_none()) else { return Ok(Looking::No) };
    let spec = flags.spec()?;
    let is_found = flags.statement.is_none() && (flags.source.is_some() || flags.problem.is_some());
    if !is_found || !spec.suite.plan.is_empty() || spec.trusted.is_some() {
        return Ok(Looking::No);
    }
    let Some(Ok(statement)) = flags.statement(&spec) else { return Ok(Looking::No) };
    let (problem, toolchain) = flags.finish(spec)?;
    let tests = samples_beside(Path::new(first), flags.folder().as_deref(), &problem, &toolchain);
    Ok(if tests.is_empty() {
        Looking::ForSamples
    } else if statement.goes_with(&tests) {
        Looking::ForJudging
    } else {
        Looking::No
    })
}

/// Gives `None` if the problem is to make its own.
pub fn given_tests(
    arguments: &JudgeArgs,
    problem: &Problem,
    first: &Program,
    toolchain: &Toolchain,
    events: &Events,
) -> Result<Option<TestSet>> {
    if let Some(path) = &arguments.tests {
        finish_if_cut_off(path, events)?;
        return test_files::read(path, problem, events).map(Some);
    }
    let folder = arguments.problem.folder();
    let has_more_than_samples = !problem.suite.plan.is_empty() || problem.trusted().is_some();
    if has_more_than_samples
        && (problem.reference().is_some() || problem.is_interactive() || problem.suite.samples.is_empty())
    {
        return Ok(None);
    }
    let source = toolchain.source_of(first).unwrap_or(first.name.clone().into());
    ensure!(source.exists() || first.name.contains(' ') || folder.is_some(), "there is no file `{}`", first.name);
    find_tests(&source, folder.as_deref(), problem, toolchain, events).map(Some)
}

/// A set is judged under the limits that it was made for, but for those that were `typed`. Also gives the flags for that.
pub fn under_its_limits(
    set: Option<&TestSet>,
    problem: &Problem,
    flags: &ProblemArgs,
    typed: &ProblemArgs,
    events: &Events,
) -> (Problem, ProblemArgs) {
    let (mut problem, mut flags) = (problem.clone(), flags.clone());
    let Some((time, mib)) = set.and_then(|set| set.limits) else { return (problem, flags) };
    let (time, mib) = (typed.time_limit.unwrap_or(time), typed.memory_limit.unwrap_or(mib));
    let limits = Limits { time, memory: u64::from(mib) * MIB, ..problem.limits };
    if limits != problem.limits {
        events.note(&format!("the limits are {} s and {mib} MiB, by the set's manifest", time.as_secs_f64()));
        (flags.time_limit, flags.memory_limit) = (Some(time), Some(mib));
    }
    (problem.limits, problem.derives_its_time_limit) = (limits, false);
    (problem, flags)
}

/// Someone else's test may be invalid, or have a wrong answer.
pub fn check_test(problem: &Problem, name: &str, failure: &Failure, pool: &mut Pool) -> Result<()> {
    let input = problem.cleaned(failure.input.clone(), &name)?;
    let (Some(trusted), Some(given)) = (problem.trusted().filter(|_| !problem.is_interactive()), &failure.answer)
    else {
        return Ok(());
    };
    let reply = Reference { problem, program: trusted }.ask(&mut pool.fresh(), &input, Patience::Full)?;
    let answer = reply.answer.unwrap_or_default();
    let wrong = check(problem, &mut pool.fresh(), Outputs { input: &input, output: given, answer: Some(&answer) })?;
    ensure!(wrong.is_none(), "{name}: its answer is not that of {trusted}");
    Ok(())
}
