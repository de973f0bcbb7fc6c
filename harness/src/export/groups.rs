//! Subtasks for a judge that knows only groups of tests.

use crate::load::manifest::TestEntry;
use crate::task::{Problem, SAMPLES, SampleCost, Scoring, Subtask, needed_by, parts_of};
use anyhow::{Result, ensure};

pub struct TestGroup<'a> {
    pub number: usize,
    pub subtask: &'a Subtask,
    /// The tests go by their places in the set. To depend on a subtask is to have its tests, where the worst test
    /// decides.
    pub tests: Vec<usize>,
}

/// Where a failed sample costs everything, each group has the samples too.
pub fn groups<'a>(problem: &'a Problem, tests: &[TestEntry]) -> Result<Vec<TestGroup<'a>>> {
    grouped(problem, tests, problem.marking.samples == SampleCost::Everything)
}

pub fn grouped<'a>(problem: &'a Problem, tests: &[TestEntry], with_samples: bool) -> Result<Vec<TestGroup<'a>>> {
    let group = |(subtask, number): (&'a Subtask, usize)| {
        ensure!(
            subtask.depends_on.is_empty() || subtask.scoring == Scoring::Worst,
            "this format cannot carry {}, which scores each test and depends on another",
            subtask.label(number)
        );
        let mut parts = &parts_of(&problem.suite.subtasks, number) | &needed_by(&problem.suite.subtasks, number);
        parts.extend(with_samples.then_some(SAMPLES));
        let tests = (0..tests.len()).filter(|&place| parts.contains(&tests[place].subtask)).collect();
        Ok(TestGroup { number, subtask, tests })
    };
    problem.suite.subtasks.iter().zip(1..).map(group).collect()
}

impl TestGroup<'_> {
    /// Each is some tests, and the points that the worst of them decides on.
    pub fn stakes(&self, tests: &[TestEntry]) -> Vec<(f64, Vec<usize>)> {
        let equal_part = self.subtask.points / self.tests.len() as f64;
        let alone = |&place: &usize| (tests[place].points.unwrap_or(equal_part), vec![place]);
        match self.subtask.scoring {
            Scoring::Worst => vec![(self.subtask.points, self.tests.clone())],
            Scoring::Each => self.tests.iter().map(alone).collect(),
        }
    }
}
