//! Scores a solution on a set of tests, each in a fresh process.

use super::Bench;
use super::trial::{Failure, Judged};
use crate::exec::{Pool, Runner};
use crate::task::{Expectation, Test, TestSet, Verdict};
use anyhow::Result;
use serde::Serialize;
use std::sync::Mutex;

#[derive(Serialize)]
pub struct Scored {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub subtasks: Vec<SubtaskResult>,
    pub tests: Vec<TestResult>,
    /// `None` if the solution declares nothing.
    pub as_expected: Option<bool>,
    /// The first failing test's place in the set, and how it failed.
    #[serde(skip)]
    pub first_failure: Option<(usize, Failure)>,
}

#[derive(Serialize)]
pub struct SubtaskResult {
    pub subtask: usize,
    pub verdict: Verdict,
    pub points: f64,
    pub score: f64,
    pub expected: Option<Expectation>,
    pub as_expected: Option<bool>,
}

#[derive(Serialize)]
pub struct TestResult {
    pub name: String,
    /// 0 for a sample.
    pub subtask: usize,
    /// `None` if it was skipped, after a timeout in its subtask.
    pub verdict: Option<Verdict>,
    pub seconds: f64,
    pub memory_mib: f64,
}

impl Bench<'_> {
    pub fn score(&self, pool: &mut Pool, set: &TestSet, expected: &[Expectation]) -> Result<Scored> {
        self.events.phase(&self.solution.name, Some(set.tests.len() as u64));
        let mut outcomes: Vec<Option<Judged>> = set.tests.iter().map(|_| None).collect();
        let mut pending: Vec<usize> = (0..set.tests.len()).collect();
        while !pending.is_empty() {
            // The first timeout of each subtask halts it, until a run with the machine to itself has decided.
            let halted = Mutex::new(Vec::new());
            let round = pool.map(&pending, |&index, runner| {
                let test = &set.tests[index];
                let is_halted = halted
                    .lock()
                    .is_ok_and(|halted| halted.iter().any(|&(subtask, at)| subtask == test.subtask && at < index));
                let judged = (!is_halted).then(|| self.run_test(test, runner)).transpose()?;
                if judged.as_ref().is_some_and(is_timeout)
                    && let Ok(mut halted) = halted.lock()
                {
                    halted.push((test.subtask, index));
                }
                self.events.step();
                Ok(judged)
            })?;
            let mut timed_out = Vec::new();
            for (index, judged) in std::mem::take(&mut pending).into_iter().zip(round) {
                let test = &set.tests[index];
                outcomes[index] = match judged {
                    _ if timed_out.contains(&test.subtask) => None,
                    Some(judged) if is_timeout(&judged) && pool.jobs() > 1 => {
                        Some(self.run_test(test, &mut pool.solo())?)
                    }
                    None => {
                        pending.push(index);
                        None
                    }
                    judged => judged,
                };
                timed_out.extend(outcomes[index].as_ref().is_some_and(is_timeout).then_some(test.subtask));
            }
        }
        let tests: Vec<TestResult> =
            set.tests.iter().zip(&outcomes).map(|(test, judged)| test_result(test, judged.as_ref())).collect();
        let first = outcomes.iter().position(|judged| matches!(judged, Some(Judged::Failed(_))));
        let first_failure = match first {
            Some(index) => {
                let (test, failure) = (&set.tests[index], outcomes.swap_remove(index).and_then(Judged::failure));
                let (input, answer) = (test.input.load()?.into_owned(), Some(test.answer.load()?.into_owned()));
                failure.map(|failure| (index, Failure { input, answer, ..failure }))
            }
            None => None,
        };
        first_failure.iter().try_for_each(|(_, failure)| self.check_the_checker(&mut pool.solo(), failure))?;
        let subtasks: Vec<SubtaskResult> =
            (0..set.points.len()).map(|index| subtask_result(set, index, &tests, expected)).collect();
        Ok(Scored {
            name: self.solution.name.clone(),
            verdict: first_failure.as_ref().map_or(Verdict::Accepted, |(_, failure)| failure.verdict),
            score: rounded(subtasks.iter().map(|subtask| subtask.score).sum()),
            as_expected: (!expected.is_empty()).then(|| meets(expected, &subtasks)),
            subtasks,
            tests,
            first_failure,
        })
    }

    /// Keeps no copy of the test, and no output that was right: a set may be hundreds of megabytes.
    fn run_test(&self, test: &Test, runner: &mut Runner) -> Result<Judged> {
        Ok(
            match self.judge(
                &mut runner.fresh(),
                &test.input.load()?,
                Some(&test.answer.load()?),
                self.problem.limits,
            )? {
                Judged::Compared(run) => Judged::Compared(crate::task::Run { output: Vec::new(), ..run }),
                Judged::Failed(failure) => {
                    Judged::Failed(Box::new(Failure { input: Vec::new(), answer: None, ..*failure }))
                }
                unanswered => unanswered,
            },
        )
    }
}

fn is_timeout(judged: &Judged) -> bool {
    matches!(judged, Judged::Failed(failure) if failure.verdict == Verdict::TimeLimit)
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn test_result(test: &Test, judged: Option<&Judged>) -> TestResult {
    let ran = match judged {
        Some(Judged::Compared(run)) => Some((Verdict::Accepted, run)),
        Some(Judged::Failed(failure)) => Some((failure.verdict, &failure.run)),
        Some(Judged::Unanswered(_)) | None => None,
    };
    TestResult {
        name: test.name.clone(),
        subtask: test.subtask,
        verdict: ran.map(|(verdict, _)| verdict),
        seconds: ran.map_or(0.0, |(_, run)| rounded(run.cpu.as_secs_f64())),
        memory_mib: ran.map_or(0.0, |(_, run)| rounded(run.memory as f64 / crate::task::MIB as f64)),
    }
}

fn subtask_result(set: &TestSet, index: usize, tests: &[TestResult], expected: &[Expectation]) -> SubtaskResult {
    let own = tests.iter().filter(|test| test.subtask == index + 1);
    let failures: Vec<Verdict> =
        own.filter_map(|test| test.verdict).filter(|&verdict| verdict != Verdict::Accepted).collect();
    let verdict = failures.first().copied().unwrap_or(Verdict::Accepted);
    let expected = expected.get(if expected.len() == 1 { 0 } else { index }).cloned();
    let as_expected = expected
        .as_ref()
        .map(|expected| expected.allows(verdict) || failures.iter().any(|&other| expected.allows(other)));
    let points = set.points[index];
    SubtaskResult {
        subtask: index + 1,
        verdict,
        points,
        score: if failures.is_empty() { points } else { 0.0 },
        expected,
        as_expected,
    }
}

/// One word for several subtasks speaks of the solution as a whole: `WA` means a wrong answer somewhere.
fn meets(expected: &[Expectation], subtasks: &[SubtaskResult]) -> bool {
    let met = |subtask: &SubtaskResult| subtask.as_expected == Some(true);
    let may_pass = |subtask: &SubtaskResult| expected.len() == 1 && subtask.verdict == Verdict::Accepted;
    subtasks.iter().any(met) && subtasks.iter().all(|subtask| met(subtask) || may_pass(subtask))
}
