//! Runs a solution on one test.

use crate::assess::{Reference, Submission, earned_by_run};
use crate::exec::{CheckerMemo, Patience, Runner};
use crate::task::{
    Answers, Assessment, Earned, Ending, Failure, Limits, Problem, Reason, Run, SAMPLES, Scale, Test, TestSet,
};
use anyhow::Result;
use std::time::Duration;

#[derive(Clone)]
pub struct Assessed {
    pub assessment: Assessment,
    /// It counts only where the output is accepted.
    pub earned: Earned,
}

impl Assessed {
    pub fn is_late_for(&self, limit: Duration) -> bool {
        let run = self.assessment.run();
        run.timed_out() || run.cpu > limit
    }

    /// Gives what a judge would have seen, had it stopped the run at this limit.
    pub fn under(&self, limit: Duration) -> Assessed {
        let run = self.assessment.run();
        if run.cpu <= limit || run.timed_out() {
            return self.clone();
        }
        let run = Run { ending: Ending::OutOfTime, ..run.clone() };
        let failure = Failure { input: Vec::new(), answer: None, run, reason: Reason::Ending };
        Assessed { assessment: Assessment::Failed(Box::new(failure)), earned: self.earned }
    }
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
pub fn assess_test(
    submission: Submission,
    runner: &mut Runner,
    set: &TestSet,
    test: &Test,
    time: Duration,
    memo: &CheckerMemo,
) -> Result<Assessed> {
    let mut problem = problem_of(submission.problem, set, test);
    // The points are read after the verdict, and paid, so a lack of them is no reason for doubt.
    let has_stated_points = problem.marking.scale == Scale::Stated;
    if has_stated_points {
        problem.marking.scale = Scale::Unused;
    }
    let submission = Submission { problem: &problem, ..submission };
    let mut fresh = runner.fresh();
    let (input, runner) = (test.input.load()?, &mut fresh.remembering(memo));
    let answer = match (&test.answer, Reference::of(&problem)) {
        (Some(answer), _) => Some(answer.load()?),
        (None, Some(reference)) => reference.sound_answer(runner, &input, Patience::Full)?.map(Into::into),
        (None, None) => None,
    };
    let assessment = submission.assess_against(runner, &input, answer.as_deref(), Limits { time, ..problem.limits })?;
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
