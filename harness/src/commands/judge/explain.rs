//! Looks for the faulty line of a solution that fails a test.

use super::JudgeArgs;
use crate::assess::Submission;
use crate::commands::explain::explain;
use crate::exec::Pool;
use crate::search::explain::Explain;
use crate::search::repair::Known;
use crate::search::score::{Scored, TestResult, problem_of};
use crate::task::{Content, Test, TestSet, Verdict};
use crate::view::explanation::Explained;
use generators::Seed;
use std::sync::Arc;
use std::time::Duration;

pub fn first_failure(
    arguments: &JudgeArgs,
    submission: Submission,
    set: &TestSet,
    scored: &Scored,
    pool: &mut Pool,
) -> Option<Explained> {
    let (index, failure) = scored.first_failure.as_ref()?;
    let known = |(test, result): (&Test, &TestResult)| {
        // A test with no verdict has no answer, or was skipped after a timeout.
        let verdict = result.verdict.unwrap_or(if result.unanswered { Verdict::Accepted } else { Verdict::TimeLimit });
        Known {
            problem: Arc::new(problem_of(submission.problem, set, test)),
            input: test.input.clone(),
            answer: test.answer.clone(),
            result: Some((verdict, Duration::from_secs_f64(result.seconds))),
        }
    };
    let problem = &problem_of(submission.problem, set, &set.tests[*index]);
    let job = Explain {
        submission: Submission { problem, ..submission },
        failure,
        cause: None,
        known: &set.tests.iter().zip(&scored.tests).map(known).collect::<Vec<_>>(),
        seed: Seed(arguments.seed),
        // A solution may be written for the early subtasks alone.
        subtask: Some(set.tests[*index].subtask).filter(|&number| set.has_problem_subtasks && number > 0),
        time_to_repair: arguments.repair.time(),
    };
    // A set that was named, or that belongs to a package, stays as it is.
    let is_the_users_own = arguments.tests.is_none() && !submission.problem.has_packaged_tests();
    let case = if let Content::File(path) = &set.tests[*index].input { Some(path.as_path()) } else { None };
    explain(job, case.filter(|_| is_the_users_own), pool)
}
