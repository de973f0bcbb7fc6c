//! Runs a solution on every test that can still make a difference.

use crate::assess::{Reference, Submission, earned_by_run};
use crate::exec::{Patience, Pool, Runner};
use crate::task::{Answers, Assessment, Earned, Failure, Problem, Run, SAMPLES, Scale, Test, TestSet, Verdict};
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::BTreeMap;

pub struct Assessed {
    pub assessment: Assessment,
    /// It counts only where the output is accepted.
    pub earned: Earned,
}

impl Assessed {
    fn timed_out(&self) -> bool {
        self.assessment.run().timed_out()
    }
}

/// Gives `None` for the tests of a subtask after its first timeout, unless each of them has points of its own.
pub fn assess_all(
    submission: Submission,
    pool: &mut Pool,
    set: &TestSet,
    may_skip: bool,
) -> Result<Vec<Option<Assessed>>> {
    let tests = &set.tests;
    let mut assessments: Vec<Option<Assessed>> = tests.iter().map(|_| None).collect();
    let mut pending: Vec<usize> = (0..tests.len()).collect();
    while !pending.is_empty() {
        let round = assess_until_timeouts(submission, pool, set, &pending)?;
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
            if assessment.timed_out() && pool.jobs() > 1 {
                assessment = assess_test(submission, &mut pool.solo(), set, test)?;
            }
            if assessment.timed_out() && may_skip && !set.scores_each_test_of(test.subtask) {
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
    set: &TestSet,
    pending: &[usize],
) -> Result<Vec<Option<Assessed>>> {
    let tests = &set.tests;
    let timeouts: Mutex<Vec<usize>> = Mutex::default();
    let failed: Mutex<BTreeMap<usize, Verdict>> = Mutex::default();
    let round = pool.map(pending, |&index, runner| {
        runner.events().step();
        if timeouts.lock().iter().any(|&earlier| earlier < index && tests[earlier].subtask == tests[index].subtask) {
            return Ok(None);
        }
        let assessed = assess_test(submission, runner, set, &tests[index])?;
        let verdict = assessed.assessment.verdict();
        if assessed.timed_out() {
            timeouts.lock().push(index);
        } else if verdict != Verdict::Accepted {
            failed.lock().insert(index, verdict);
        }
        Ok(Some(assessed))
    });
    if let (Err(_), Some((&index, verdict))) = (&round, failed.lock().first_key_value()) {
        pool.events().warn(&format!(
            "before the run ended, {} got {} on {}",
            submission.solution,
            verdict.code(),
            tests[index].name
        ));
    }
    round
}

/// Gives the problem under the flags of one test.
pub fn problem_of(problem: &Problem, set: &TestSet, test: &Test) -> Problem {
    let (of_subtask, worth) = match test.subtask {
        SAMPLES => (&problem.test_flags, 0.0),
        number => (&set.subtasks[number - 1].test_flags, set.worth_in(number, set.members(number).len(), test)),
    };
    problem.under(test.own.test_flags.as_ref().unwrap_or(of_subtask), worth)
}

/// Keeps no copy of the test, and no output that was right: a set may be hundreds of megabytes.
fn assess_test(submission: Submission, runner: &mut Runner, set: &TestSet, test: &Test) -> Result<Assessed> {
    let mut problem = problem_of(submission.problem, set, test);
    // The points are read after the verdict, and paid, so a lack of them is no reason for doubt.
    let has_stated_points = problem.marking.scale == Scale::Stated;
    if has_stated_points {
        problem.marking.scale = Scale::Unused;
    }
    let submission = Submission { problem: &problem, ..submission };
    let (input, runner) = (test.input.load()?, &mut runner.fresh());
    let answer = match (&test.answer, Reference::of(&problem)) {
        (Some(answer), _) => Some(answer.load()?),
        (None, Some(reference)) => reference.sound_answer(runner, &input, Patience::Full)?.map(Into::into),
        (None, None) => None,
    };
    let assessment = submission.assess_against(runner, &input, answer.as_deref(), problem.limits)?;
    let earned = match &assessment {
        Assessment::Compared(run) if has_stated_points => {
            earned_by_run(&problem, runner, run, &input, answer.as_deref())?
        }
        _ => Earned::ALL,
    };
    let assessment = match assessment {
        // A checker alone cannot tell whether an output is the best.
        Assessment::Compared(run)
            if test.answer.is_none() && matches!(submission.problem.answers, Answers::CheckerAlone) =>
        {
            Assessment::Unanswered { run, checks: Vec::new() }
        }
        Assessment::Compared(run) => Assessment::Compared(Run { output: Vec::new(), dialogue: None, ..run }),
        Assessment::Failed(failure) => {
            let answer = if test.answer.is_some() { None } else { failure.answer };
            Assessment::Failed(Box::new(Failure { input: Vec::new(), answer, ..*failure }))
        }
        unanswered => unanswered,
    };
    Ok(Assessed { assessment, earned })
}
