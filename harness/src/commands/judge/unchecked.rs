//! What a run of `judge` has not checked, and so why it may have missed a failure.

use crate::build::Toolchain;
use crate::commands::listed::why_it_is_not_judged;
use crate::task::{Declared, Doubt, Problem, Program, TestSet};
use crate::view::NOTICE;
use crate::view::text::{indented, visible};

/// Says what keeps a package from being verified in full, beside the doubts about any score.
pub fn of_a_package(problem: &Problem, toolchain: &Toolchain) -> Vec<String> {
    let mut unchecked = problem.suite.unchecked.clone();
    if !problem.has_validator() {
        unchecked.push("no validator was run, so the inputs may be invalid; add one, or give --validator".into());
    }
    let obstacle = |(solution, _): &(Program, Declared)| why_it_is_not_judged(solution, toolchain);
    unchecked.extend(problem.suite.solutions.iter().filter(|(_, declared)| !declared.is_empty()).filter_map(obstacle));
    if problem.suite.right_solutions().all(|solution| why_it_is_not_judged(solution, toolchain).is_some()) {
        unchecked.push("no solution that is declared right was run, so the answers may be wrong; add one".into());
    }
    unchecked
}

/// Says so if some answers are only the output of the one solution that they would vouch for.
pub fn own_answers(set: &TestSet, vouched_for: &[&Program]) -> Option<Doubt> {
    let [solution] = vouched_for else { return None };
    let is_it = |answerer: &Program| answerer.has_the_path_of(solution);
    let tests = set.tests.iter().filter(|test| test.own.answered_by.as_ref().is_some_and(is_it)).count();
    (tests > 0).then(|| Doubt::OwnAnswers { solution: solution.name.clone(), tests: tests as u64 })
}

/// The end of the report.
pub fn text(unchecked: &[String], is_inconclusive: bool) -> String {
    let list = visible(&indented(unchecked));
    match unchecked {
        [] => String::new(),
        _ if is_inconclusive => {
            format!("\n{NOTICE}INCONCLUSIVE{NOTICE:#}: nothing wrong was found, but not all was checked:\n{list}")
        }
        _ => format!("\n{NOTICE}not all was checked{NOTICE:#}:\n{list}"),
    }
}
