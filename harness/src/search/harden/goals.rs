//! Where solutions pass although they are declared to fail.

use super::HardenJob;
use super::matrix::{KillMatrix, Target};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::score::{Scored, score};
use crate::task::{Declared, Demand, Doubt, Expectation, SAMPLES, ScoreDemand, TestSet, Verdict};
use anyhow::Result;
use std::collections::BTreeSet;

/// This is a failure that is declared, and that the set does not bring about.
pub struct DeclaredFailure {
    /// This is the solution's place in the task.
    pub solution: usize,
    /// A failure in any one of these meets it.
    pub subtasks: Vec<usize>,
    pub verdicts: Vec<Verdict>,
}

impl DeclaredFailure {
    pub fn is_met(&self, matrix: &KillMatrix) -> bool {
        let target = Target::Solution(self.solution);
        self.subtasks.iter().any(|&subtask| matrix.killing_tests(&target, Some(subtask)).any(|entry| entry.is_added))
    }
}

/// Also notes in the kill matrix what the set does kill.
pub fn goals(task: HardenJob, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<Vec<DeclaredFailure>> {
    let mut goals = Vec::new();
    for (place, (solution, declared)) in task.solutions.iter().enumerate() {
        if !task.hunts_solutions || !declared.allows_a_failure() {
            continue;
        }
        let scored = score(Submission::new(task.problem, solution), pool, task.set, declared)?;
        for (entry, test) in matrix.entries.iter_mut().zip(&scored.tests) {
            entry
                .kills
                .extend(test.verdict.filter(|_| test.has_failed()).map(|verdict| (Target::Solution(place), verdict)));
        }
        let missing = missing_failures(declared, &scored, task.set);
        if missing.is_empty() && scored.as_expected == Some(false) {
            pool.events().doubt(Doubt::FailsOtherwise(solution.to_string()));
        }
        goals.extend(missing.into_iter().map(|(subtasks, verdicts)| DeclaredFailure {
            solution: place,
            subtasks,
            verdicts,
        }));
    }
    Ok(goals)
}

fn missing_failures(declared: &Declared, scored: &Scored, set: &TestSet) -> Vec<(Vec<usize>, Vec<Verdict>)> {
    let passed = scored.subtasks.iter().filter(|result| result.verdict == Verdict::Accepted);
    let passed: Vec<usize> = passed.map(|result| result.subtask).collect();
    let must_fail = |expected: &Expectation| !expected.allows(Verdict::Accepted);
    let verdicts =
        |expected: &Expectation| Verdict::FAILURES.into_iter().filter(|&verdict| expected.allows(verdict)).collect();
    let mut missing = match &declared.by_subtask[..] {
        [whole] if must_fail(whole) && passed.len() == scored.subtasks.len() => vec![(passed.clone(), verdicts(whole))],
        [] | [_] => Vec::new(),
        each => {
            let wrongly_passed = passed.iter().filter(|&&number| must_fail(&each[number - 1]));
            wrongly_passed.map(|&number| (vec![number], verdicts(&each[number - 1]))).collect()
        }
    };
    missing.extend(declared.demands.iter().filter_map(|demand| missing_for(demand, scored, set, &passed)));
    missing
}

fn missing_for(
    demand: &Demand,
    scored: &Scored,
    set: &TestSet,
    passed: &[usize],
) -> Option<(Vec<usize>, Vec<Verdict>)> {
    let tests = || scored.tests.iter().filter(|test| demand.is_about(&test.name));
    let must_fail = !demand.required.is_empty() && !demand.required.contains(&Verdict::Accepted);
    if must_fail && !tests().any(|test| test.has_failed()) {
        let subtasks: BTreeSet<usize> = tests().map(|test| test.subtask).filter(|&number| number != SAMPLES).collect();
        return Some((subtasks.into_iter().collect(), demand.required.clone()));
    }
    let scores_too_much = match demand.score? {
        ScoreDemand::Partial => passed.len() == set.subtasks.len(),
        ScoreDemand::Between(_, most) => scored.score > most && !scored.unmet.is_empty(),
    };
    scores_too_much.then(|| (passed.to_vec(), Verdict::FAILURES.into()))
}
