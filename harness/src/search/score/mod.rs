//! Scores a solution on a set of tests, each in a fresh process.

mod copies;
mod demands;
mod one_test;
mod points;
mod runs;
mod timing;

use crate::assess::{Submission, check_the_checker};
use crate::exec::Pool;
use crate::task::{
    Assessment, Compiles, Declared, Doubt, Earned, Expectation, Failure, MIB, Problem, Run, SAMPLES, Test, TestSet,
    Verdict,
};
use anyhow::Result;
use one_test::Assessed;
pub use one_test::problem_of;
use points::ScoringRules;
use runs::{Allowance, Runs};
use serde::Serialize;
pub use timing::{Extreme, Timing, derive_time_limit, score_and_time};

#[derive(Serialize)]
pub struct Scored {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub subtasks: Vec<SubtaskResult>,
    pub tests: Vec<TestResult>,
    /// This is `None` if the solution declares nothing.
    pub as_expected: Option<bool>,
    /// It does not meet these demands of its package.
    pub unmet: Vec<String>,
    /// This is the first failing test's place in the set, and how it failed.
    #[serde(skip)]
    pub first_failure: Option<(usize, Failure)>,
    /// The runs that ended well and had no answer to be held against, by their places.
    #[serde(skip)]
    pub unanswered: Vec<(usize, Run)>,
}

#[derive(Serialize)]
pub struct SubtaskResult {
    pub subtask: usize,
    pub name: Option<String>,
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
    /// This is `None` if it was skipped after a timeout in its subtask, or is unanswered.
    pub verdict: Option<Verdict>,
    /// It ended well, and there was no answer to compare with.
    pub unanswered: bool,
    /// It earns this part of its points, from 0 to 1.
    pub share: f64,
    /// This is `None` unless it is accepted.
    #[serde(skip)]
    pub earned: Option<Earned>,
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

pub fn score(submission: Submission, pool: &mut Pool, set: &TestSet, declared: &Declared) -> Result<Scored> {
    let (problem, mut runs) = (submission.problem, Runs::new(submission.problem, set));
    runs.enter(submission, declared, Allowance::of(problem.limits.time));
    runs.complete(pool, problem.limits.time)?;
    scored(problem, pool, &runs, 0)
}

/// The problem has the time limit that counts.
fn scored(problem: &Problem, pool: &mut Pool, runs: &Runs, entrant: usize) -> Result<Scored> {
    let (set, limit) = (runs.set, problem.limits.time);
    let (solution, declared) = (runs.entrants[entrant].submission.solution, runs.entrants[entrant].declared);
    let (expected, rules) = (&declared.by_subtask, ScoringRules::new(problem, set));
    let assessments =
        Vec::from_iter(runs.counted(entrant, limit).into_iter().map(|assessed| Some(assessed?.under(limit))));
    let result = |(test, assessed): (&Test, &Option<Assessed>)| test_result(test, rules.worth(test), assessed.as_ref());
    let tests: Vec<TestResult> = set.tests.iter().zip(&assessments).map(result).collect();
    let (mut first_failure, mut unanswered) = (None, Vec::new());
    for (index, assessed) in assessments.into_iter().enumerate() {
        match assessed.map(|assessed| assessed.assessment) {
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
        check_the_checker(&problem_of(problem, set, test), &mut pool.solo(), failure)?;
    }
    let subtasks = rules.subtasks(&tests, expected);
    if rules.is_overpaid(&tests, &subtasks) {
        pool.events().doubt(Doubt::Overpaid(solution.to_string()));
    }
    let score = rounded(subtasks.iter().map(|subtask| subtask.score).sum());
    let mut unmet: Vec<String> =
        declared.demands.iter().filter_map(|demand| demands::unmet(demand, &tests, score, set.total())).collect();
    unmet.extend((declared.compiles == Compiles::Never).then(|| "it must not compile".into()));
    let is_right_by_subtask = expected.is_empty() || meets(expected, &subtasks) && allows_samples(expected, &tests);
    Ok(Scored {
        name: solution.name.clone(),
        verdict: rules.verdict(&tests),
        score,
        as_expected: (!declared.is_empty()).then_some(is_right_by_subtask && unmet.is_empty()),
        unmet,
        subtasks,
        tests,
        first_failure,
        unanswered,
    })
}

/// Rounds to three decimals, and never to a negative zero.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn test_result(test: &Test, worth: f64, assessed: Option<&Assessed>) -> TestResult {
    let assessment = assessed.map(|assessed| &assessed.assessment);
    let is_accepted = matches!(assessment, Some(Assessment::Compared(_)));
    let earned = assessed.filter(|_| is_accepted).map(|assessed| assessed.earned);
    let run = assessment.map(Assessment::run);
    let unanswered = matches!(assessment, Some(Assessment::Unanswered { .. }));
    TestResult {
        name: test.name.clone(),
        subtask: test.subtask,
        verdict: if unanswered { None } else { assessment.map(Assessment::verdict) },
        unanswered,
        share: match assessment {
            Some(Assessment::Failed(failure)) => failure.reason.share(),
            _ => earned.map_or(0.0, |earned| earned.share(worth)),
        },
        earned,
        seconds: run.map_or(0.0, |run| rounded(run.cpu.as_secs_f64())),
        memory_mib: run.map_or(0.0, |run| rounded(run.memory as f64 / MIB as f64)),
    }
}

/// Samples, and tests that were added to a set, are in no subtask. Only a solution that may fail may fail those.
fn allows_samples(expected: &[Expectation], tests: &[TestResult]) -> bool {
    let fails_a_sample = tests.iter().any(|test| test.subtask == SAMPLES && test.has_failed());
    !fails_a_sample || expected.iter().any(Expectation::allows_a_failure)
}

/// One word for several subtasks speaks of the solution as a whole: `WA` means a wrong answer somewhere.
fn meets(expected: &[Expectation], subtasks: &[SubtaskResult]) -> bool {
    let met = |subtask: &SubtaskResult| subtask.as_expected == Some(true);
    let may_pass = |subtask: &SubtaskResult| expected.len() == 1 && subtask.verdict == Verdict::Accepted;
    subtasks.iter().any(met) && subtasks.iter().all(|subtask| met(subtask) || may_pass(subtask))
}
