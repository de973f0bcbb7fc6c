//! The time limit of a package that gives only a rule for it.

use super::score::score;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Declared, Limits, Problem, Program, Test, TestSet, TimeRule, Verdict};
use anyhow::{Context, Result};
use std::time::Duration;

pub struct Derived {
    pub limit: Duration,
    /// The slowest run of those that set the limit, and whose it was.
    pub slowest: (f64, String),
}

/// Times the solutions that must not be too slow, as the judge would, if they can be built.
pub fn derive(problem: &Problem, rule: TimeRule, pool: &mut Pool, set: &TestSet) -> Result<Derived> {
    let is_timed = |(_, declared): &&(Program, Declared)| declared.demands.iter().any(|demand| demand.is_timed);
    let timed: Vec<&(Program, Declared)> = problem.suite.solutions.iter().filter(is_timed).collect();
    let builds = pool.build_each(&timed.iter().map(|(program, _)| program).collect::<Vec<_>>());
    let patient =
        &Problem { limits: Limits { time: problem.trusted_limits().time, ..problem.limits }, ..problem.clone() };
    let mut times = Vec::new();
    for ((solution, declared), _) in timed.into_iter().zip(builds).filter(|(_, built)| built.is_ok()) {
        let counts = |test: &Test| declared.demands.iter().any(|demand| demand.is_timed && demand.is_about(&test.name));
        let mut set = set.clone();
        set.tests.retain(counts);
        let scored = score(Submission::new(patient, solution), pool, &set, &Declared::default())?;
        let ended = scored.tests.iter().filter(|test| test.verdict.is_some_and(|code| code != Verdict::TimeLimit));
        times.extend(ended.map(|test| (test.seconds, solution.name.clone())));
    }
    let slowest = times.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let slowest =
        slowest.context("the package has no time limit, and no accepted solution to find it by; give --time-limit")?;
    let steps = (slowest.0 * rule.multiplier / rule.resolution).ceil().max(1.0);
    Ok(Derived { limit: Duration::from_secs_f64(steps * rule.resolution), slowest })
}
