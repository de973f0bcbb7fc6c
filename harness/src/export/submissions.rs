//! Where a problem's solutions go in a Kattis package. A folder there vouches for a verdict, so each is judged first.

use super::package::Package;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::load::declared;
use crate::search::score::{Scored, score};
use crate::task::{Declared, Program, Protocol, Role, TestSet, Verdict};
use anyhow::Result;

pub const ACCEPTED: &str = "accepted";

/// The one that gave the answers comes first. It had more time for that, so it is judged like the others.
pub fn place_solutions(package: Package, pool: &mut Pool, set: &TestSet) -> Result<Vec<(Program, &'static str)>> {
    let problem = package.problem;
    let mut candidates = Vec::new();
    if problem.suite.shipped_solution.is_none()
        && let Some(reference) = problem.reference()
    {
        package.source(reference)?;
        candidates.push((reference.in_role(Role::Solution), Declared::right()));
    }
    for (solution, _) in problem.suite.solutions.iter().filter(|(solution, _)| !package.is_the_reference(solution)) {
        candidates.push((solution.clone(), declared(problem, solution, package.toolchain)?));
    }
    let mut placed = Vec::new();
    for (solution, declared) in candidates {
        let folder = if declared.is_empty() {
            Err("it declares no verdict".into())
        } else if solution.files().iter().any(|source| package.needs_eval(source)) {
            Err(format!("it is built with -D{}, which Kattis does not define", Protocol::CMS_DEFINE))
        } else if !pool.can_build(&solution) {
            Err("it cannot be built".into())
        } else {
            folder_of(&score(Submission::new(problem, &solution), pool, set, &declared)?, &declared)
        };
        match folder {
            Ok(folder) => placed.push((solution, folder)),
            Err(why) => pool.events().warn(&format!("{solution} is left out of the package: {why}")),
        }
    }
    if problem.suite.shipped_solution.is_none() && placed.iter().all(|(_, folder)| *folder != ACCEPTED) {
        pool.events().warn("Kattis wants an accepted solution, and the package has none; give one with --solution");
    }
    Ok(placed)
}

fn folder_of(scored: &Scored, declared: &Declared) -> Result<&'static str, String> {
    if declared.is_right() {
        return match &scored.first_failure {
            None => Ok(ACCEPTED),
            Some((place, _)) => {
                Err(format!("it must pass, and gets {} on {}", scored.verdict.code(), scored.tests[*place].name))
            }
        };
    }
    let passes_a_subtask = scored.subtasks.iter().any(|subtask| subtask.verdict == Verdict::Accepted);
    let total: f64 = scored.subtasks.iter().map(|subtask| subtask.points).sum();
    match scored.subtasks[0].verdict {
        _ if scored.as_expected == Some(false) => Err("it does not get what it declares".into()),
        _ if scored.score >= total => Err("it may fail, and gets every point".into()),
        _ if passes_a_subtask || scored.score > 0.0 => Ok("partially_accepted"),
        Verdict::TimeLimit => Ok("time_limit_exceeded"),
        Verdict::RuntimeError | Verdict::MemoryLimit => Ok("run_time_error"),
        _ => Ok("wrong_answer"),
    }
}
