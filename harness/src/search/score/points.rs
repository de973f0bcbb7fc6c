//! From the tests' results to the subtasks' points, and the verdict.

use super::{SubtaskResult, TestResult, rounded};
use crate::task::{
    Expectation, Grading, Planned, Problem, SAMPLES, SampleCost, Scoring, Test, TestSet, Verdict, needed_by,
};
use std::collections::{BTreeMap, HashMap, HashSet};

/// These are a problem's rules, as far as they hold for a set of tests.
pub struct ScoringRules<'a> {
    set: &'a TestSet,
    /// This says how many tests count for each subtask.
    sizes: Vec<usize>,
    /// This is set only if the set has all the tests that it names.
    grading: Option<&'a Grading>,
    /// This says what the grading's tests are worth.
    graded: BTreeMap<&'a str, f64>,
    needs_the_samples: bool,
    /// These samples may fail at no cost. A test that the user has added is not among them.
    free_samples: HashSet<&'a str>,
}

impl<'a> ScoringRules<'a> {
    pub fn new(problem: &'a Problem, set: &'a TestSet) -> ScoringRules<'a> {
        let names: HashSet<&str> = set.tests.iter().map(|test| test.name.as_str()).collect();
        let fits = |grading: &&Grading| grading.tests().keys().all(|name| names.contains(name));
        let grading = problem.marking.grading.as_deref().filter(|_| set.has_problem_subtasks).filter(fits);
        let is_free = |line: &&Planned| line.subtask == SAMPLES && problem.marking.samples == SampleCost::Nothing;
        let free = problem.suite.plan.iter().filter(is_free).filter_map(Planned::packaged);
        ScoringRules {
            set,
            sizes: (1..=set.subtasks.len()).map(|number| set.members(number).len()).collect(),
            grading,
            graded: grading.map(Grading::tests).unwrap_or_default(),
            needs_the_samples: set.has_problem_subtasks && problem.marking.samples == SampleCost::Everything,
            free_samples: free.map(|test| test.name.as_str()).collect(),
        }
    }

    /// Says whether a test can make a difference even after a failure in its subtask.
    pub fn needs_every_test(&self) -> bool {
        self.grading.is_some()
    }

    /// Gives a test's points in its own subtask.
    pub fn worth(&self, test: &Test) -> f64 {
        match self.graded.get(test.name.as_str()) {
            Some(&worth) => worth,
            None if test.subtask == SAMPLES => 0.0,
            None => self.set.worth_in(test.subtask, self.sizes[test.subtask - 1], test),
        }
    }

    pub fn verdict(&self, tests: &[TestResult]) -> Verdict {
        let counts = |test: &&TestResult| test.has_failed() && !self.free_samples.contains(test.name.as_str());
        tests.iter().find(counts).and_then(|test| test.verdict).unwrap_or(Verdict::Accepted)
    }

    /// Says whether a checker has given more points than there are.
    pub fn is_overpaid(&self, tests: &[TestResult], subtasks: &[SubtaskResult]) -> bool {
        if self.grading.is_some() {
            return subtasks.iter().any(|subtask| subtask.score > rounded(subtask.points));
        }
        let is_overpaid = |(result, test): (&TestResult, &Test)| {
            let worth = self.worth(test);
            worth > 0.0 && result.earned.is_some_and(|earned| rounded(earned.points(worth)) > rounded(worth))
        };
        self.set.has_problem_subtasks && tests.iter().zip(&self.set.tests).any(is_overpaid)
    }

    pub fn subtasks(&self, tests: &[TestResult], expected: &[Expectation]) -> Vec<SubtaskResult> {
        let earned: HashMap<&str, _> = tests.iter().map(|test| (test.name.as_str(), test.earned)).collect();
        let graded = self.grading.map(|grading| grading.grade(&|name| *earned.get(name)?).by_subtask);
        let result = |number| {
            let graded = graded.as_ref().map(|graded| graded.get(&number).copied().unwrap_or(0.0));
            self.subtask(number, tests, expected, graded)
        };
        (1..=self.set.subtasks.len()).map(result).collect()
    }

    /// `graded` is its score by the grading, if there is one.
    fn subtask(
        &self,
        number: usize,
        tests: &[TestResult],
        expected: &[Expectation],
        graded: Option<f64>,
    ) -> SubtaskResult {
        let set = self.set;
        let (subtask, members) = (&set.subtasks[number - 1], set.members(number));
        let mut needed = needed_by(&set.subtasks, number);
        needed.extend(self.needs_the_samples.then_some(SAMPLES));
        let failed_before = tests.iter().filter(|test| test.has_failed() && needed.contains(&test.subtask));
        let failed = members.iter().map(|&index| &tests[index]).filter(|test| test.has_failed());
        let all_failed = failed.chain(failed_before.clone());
        let failures: Vec<Verdict> = all_failed.clone().filter_map(|test| test.verdict).collect();
        let verdict = failures.first().copied().unwrap_or(Verdict::Accepted);
        let expected = expected.get(if expected.len() == 1 { 0 } else { number - 1 }).cloned();
        let as_expected = expected
            .as_ref()
            .map(|expected| expected.allows(verdict) || failures.iter().any(|&other| expected.allows(other)));
        let earned =
            members.iter().map(|&index| tests[index].share * set.worth_in(number, members.len(), &set.tests[index]));
        let score = match (graded, subtask.scoring) {
            // The grading knows neither the samples nor the tests that `harden` has added.
            (Some(_), _) if all_failed.clone().any(|test| !self.graded.contains_key(test.name.as_str())) => 0.0,
            (Some(score), _) => rounded(score),
            _ if failed_before.clone().next().is_some() => 0.0,
            _ if failures.is_empty() && members.iter().all(|&index| tests[index].share == 1.0) => subtask.points,
            (None, Scoring::Worst) => rounded(earned.fold(subtask.points, f64::min)),
            (None, Scoring::Each) => rounded(earned.sum()),
        };
        let name = subtask.name.clone();
        SubtaskResult { subtask: number, name, verdict, points: subtask.points, score, expected, as_expected }
    }
}
