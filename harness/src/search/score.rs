//! Scores a solution on a set of tests, each in a fresh process.

use crate::assess::{Submission, check_the_checker};
use crate::exec::{Pool, Runner};
use crate::task::{Assessment, Expectation, Failure, MIB, Run, Test, TestSet, Verdict};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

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
    /// The runs that ended well and had no answer to be held against, by their places.
    #[serde(skip)]
    pub unanswered: Vec<(usize, Run)>,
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
    /// `None` if it was skipped after a timeout in its subtask, or is unanswered.
    pub verdict: Option<Verdict>,
    /// It ended well, and there was no answer to compare with.
    pub unanswered: bool,
    pub seconds: f64,
    pub memory_mib: f64,
}

impl TestResult {
    pub fn has_failed(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Accepted)
    }
}

impl Scored {
    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Some(Verdict::Accepted)).count()
    }
}

pub fn score(submission: Submission, pool: &mut Pool, set: &TestSet, expected: &[Expectation]) -> Result<Scored> {
    pool.events().phase(&submission.solution.name, Some(set.tests.len() as u64));
    let assessments = assess_all(submission, pool, &set.tests)?;
    let tests: Vec<TestResult> =
        set.tests.iter().zip(&assessments).map(|(test, assessment)| test_result(test, assessment.as_ref())).collect();
    let (mut first_failure, mut unanswered) = (None, Vec::new());
    for (index, assessment) in assessments.into_iter().enumerate() {
        match assessment {
            Some(Assessment::Failed(failure)) if first_failure.is_none() => first_failure = Some((index, *failure)),
            Some(Assessment::Unanswered { run, .. }) => unanswered.push((index, run)),
            _ => {}
        }
    }
    if let Some((index, failure)) = &mut first_failure {
        let test = &set.tests[*index];
        failure.input = test.input.load()?.into_owned();
        if let Some(answer) = &test.answer {
            failure.answer = Some(answer.load()?.into_owned());
        }
        check_the_checker(submission.problem, &mut pool.solo(), failure)?;
    }
    let subtasks: Vec<SubtaskResult> =
        (0..set.points.len()).map(|index| subtask_result(set, index, &tests, expected)).collect();
    Ok(Scored {
        name: submission.solution.name.clone(),
        verdict: first_failure.as_ref().map_or(Verdict::Accepted, |(_, failure)| failure.verdict()),
        score: rounded(subtasks.iter().map(|subtask| subtask.score).sum()),
        as_expected: (!expected.is_empty()).then(|| meets(expected, &subtasks) && allows_samples(expected, &tests)),
        subtasks,
        tests,
        first_failure,
        unanswered,
    })
}

/// `None` for the tests of a subtask after its first timeout.
fn assess_all(submission: Submission, pool: &mut Pool, tests: &[Test]) -> Result<Vec<Option<Assessment>>> {
    let mut assessments: Vec<Option<Assessment>> = tests.iter().map(|_| None).collect();
    let mut pending: Vec<usize> = (0..tests.len()).collect();
    while !pending.is_empty() {
        let round = assess_until_timeouts(submission, pool, tests, &pending)?;
        let mut ended_subtasks = Vec::new();
        for (index, assessment) in std::mem::take(&mut pending).into_iter().zip(round) {
            let test = &tests[index];
            if ended_subtasks.contains(&test.subtask) {
                continue;
            }
            let Some(mut assessment) = assessment else {
                pending.push(index);
                continue;
            };
            if assessment.run().timed_out() && pool.jobs() > 1 {
                assessment = assess_test(submission, &mut pool.solo(), test)?;
            }
            if assessment.run().timed_out() {
                ended_subtasks.push(test.subtask);
            }
            assessments[index] = Some(assessment);
        }
    }
    Ok(assessments)
}

/// A timeout holds back the rest of its subtask, until a run with the machine to itself has decided.
fn assess_until_timeouts(
    submission: Submission,
    pool: &mut Pool,
    tests: &[Test],
    pending: &[usize],
) -> Result<Vec<Option<Assessment>>> {
    let timeouts: Mutex<Vec<usize>> = Mutex::default();
    let timeouts = || timeouts.lock().unwrap_or_else(PoisonError::into_inner);
    let failed: Mutex<BTreeMap<usize, Verdict>> = Mutex::default();
    let failed = || failed.lock().unwrap_or_else(PoisonError::into_inner);
    let round = pool.map(pending, |&index, runner| {
        runner.events().step();
        if timeouts().iter().any(|&earlier| earlier < index && tests[earlier].subtask == tests[index].subtask) {
            return Ok(None);
        }
        let assessment = assess_test(submission, runner, &tests[index])?;
        if assessment.run().timed_out() {
            timeouts().push(index);
        } else if assessment.verdict() != Verdict::Accepted {
            failed().insert(index, assessment.verdict());
        }
        Ok(Some(assessment))
    });
    if let (Err(_), Some((&index, verdict))) = (&round, failed().first_key_value()) {
        pool.events().warn(&format!(
            "before the run ended, {} got {} on {}",
            submission.solution,
            verdict.code(),
            tests[index].name
        ));
    }
    round
}

/// Keeps no copy of the test, and no output that was right: a set may be hundreds of megabytes.
fn assess_test(submission: Submission, runner: &mut Runner, test: &Test) -> Result<Assessment> {
    let (input, runner) = (test.input.load()?, &mut runner.fresh());
    let assessment = match &test.answer {
        Some(answer) => submission.assess_against(runner, &input, Some(&answer.load()?), submission.problem.limits)?,
        None => submission.assess(runner, &input)?,
    };
    Ok(match assessment {
        // A checker alone cannot tell whether an output is the best.
        Assessment::Compared(run) if test.answer.is_none() && submission.problem.reference().is_none() => {
            Assessment::Unanswered { run, checks: Vec::new() }
        }
        Assessment::Compared(run) => Assessment::Compared(Run { output: Vec::new(), ..run }),
        Assessment::Failed(failure) => {
            let answer = if test.answer.is_some() { None } else { failure.answer };
            Assessment::Failed(Box::new(Failure { input: Vec::new(), answer, ..*failure }))
        }
        unanswered => unanswered,
    })
}

/// To three decimals, and never a negative zero.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn test_result(test: &Test, assessment: Option<&Assessment>) -> TestResult {
    let run = assessment.map(Assessment::run);
    let unanswered = matches!(assessment, Some(Assessment::Unanswered { .. }));
    TestResult {
        name: test.name.clone(),
        subtask: test.subtask,
        verdict: if unanswered { None } else { assessment.map(Assessment::verdict) },
        unanswered,
        seconds: run.map_or(0.0, |run| rounded(run.cpu.as_secs_f64())),
        memory_mib: run.map_or(0.0, |run| rounded(run.memory as f64 / MIB as f64)),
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

/// Samples, and tests that were added to a set, are in no subtask. Only a solution that may fail may fail those.
fn allows_samples(expected: &[Expectation], tests: &[TestResult]) -> bool {
    let fails_a_sample = tests.iter().any(|test| test.subtask == 0 && test.has_failed());
    !fails_a_sample || expected.iter().any(Expectation::allows_a_failure)
}

/// One word for several subtasks speaks of the solution as a whole: `WA` means a wrong answer somewhere.
fn meets(expected: &[Expectation], subtasks: &[SubtaskResult]) -> bool {
    let met = |subtask: &SubtaskResult| subtask.as_expected == Some(true);
    let may_pass = |subtask: &SubtaskResult| expected.len() == 1 && subtask.verdict == Verdict::Accepted;
    subtasks.iter().any(met) && subtasks.iter().all(|subtask| met(subtask) || may_pass(subtask))
}
