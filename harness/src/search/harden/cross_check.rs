//! Second opinions on the trusted solution's answers: the brute's, and those of the solutions that are declared right.

use super::shares::Phase;
use super::sources::smallest;
use super::supply::Supply;
use super::test_case::TestCase;
use super::{HardenJob, Search};
use crate::assess::{Disagreement, Fault, Submission, brute_confirms};
use crate::build::keep_file;
use crate::exec::{Pool, Runner};
use crate::search::campaign::{Campaign, Focus, Objective, Plan, Trial};
use crate::search::copies::Variant;
use crate::task::{Answers, Assessment, Declared, Doubt, Failure, Problem, Program, ProgramId, Reason, Role, Verdict};
use anyhow::{Error, Result};
use parking_lot::Mutex;
use std::collections::HashSet;
use std::convert::Infallible;
use std::fmt::Display;

/// The trusted solution is checked on at most so many inputs from each source.
const MOST_CASES: u64 = 512;

pub struct CrossChecker<'a> {
    task: HardenJob<'a>,
    /// These programs have failed an input. Once is enough to say so.
    reported: Mutex<HashSet<ProgramId>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// Another program gives the same answer.
    Confirmed,
    /// None could be asked.
    Lacking,
    /// One that must pass does not.
    Refuted,
}

impl<'a> CrossChecker<'a> {
    pub fn new(task: HardenJob<'a>) -> CrossChecker<'a> {
        CrossChecker { task, reported: Mutex::default() }
    }

    fn has_any(&self, subtask: usize) -> bool {
        matches!(self.task.problem.answers, Answers::Trusted { brute: Some(_), .. })
            || !self.right_in(subtask).is_empty()
    }

    /// Gives the solutions that must pass a test of the subtask.
    fn right_in(&self, subtask: usize) -> Vec<&'a Program> {
        let HardenJob { problem, solutions, subject, .. } = self.task;
        let must_pass = |declared: &Declared| {
            let for_the_subtask = declared.by_subtask.get(subtask - 1).filter(|_| declared.by_subtask.len() > 1);
            declared.is_right() || for_the_subtask.is_some_and(|expected| !expected.allows_a_failure())
        };
        let declared = solutions.iter().filter(|(_, declared)| must_pass(declared)).map(|(program, _)| program);
        let is_another =
            |program: &&Program| problem.trusted().is_none_or(|trusted| trusted.files() != program.files());
        declared.chain(subject.map(|subject| &subject.program)).filter(is_another).collect()
    }

    /// It is an error if one shows that the trusted solution may be wrong.
    pub fn check(&self, test_case: &TestCase, subtask: usize, runner: &mut Runner) -> Result<Agreement> {
        let Some(reference) = test_case.problem.reference() else { return Ok(Agreement::Confirmed) };
        let is_vouched_for = brute_confirms(&test_case.problem, runner, &test_case.input, &test_case.answer, true)?;
        let right_solutions = self.right_in(subtask);
        for &solution in &right_solutions {
            let (variant, limits) = (Variant::whole(solution), test_case.problem.limits);
            if test_case.assess(&variant, runner, limits)?.failure().is_none() {
                continue;
            }
            let Assessment::Failed(failure) = test_case.assess(&variant, &mut runner.fresh(), limits)? else {
                continue;
            };
            if !test_case.has_a_sound_answer(runner)? {
                return Ok(Agreement::Refuted);
            }
            let has_another_answer = failure.verdict() == Verdict::WrongAnswer && !test_case.problem.is_interactive();
            if has_another_answer && !is_vouched_for {
                let label = test_case.problem.suite.subtasks[subtask - 1].label(subtask);
                return Err(
                    disagreement(solution, reference, *failure).context(format!("on an input that {label} allows"))
                );
            }
            self.report(solution, &failure, runner)?;
            return Ok(Agreement::Refuted);
        }
        let is_beyond_doubt =
            test_case.problem.is_interactive() || reference.role == Role::Brute || reference.is_function();
        Ok(if is_vouched_for || is_beyond_doubt || !right_solutions.is_empty() {
            Agreement::Confirmed
        } else {
            Agreement::Lacking
        })
    }

    pub fn report(&self, solution: &Program, failure: &Failure, runner: &mut Runner) -> Result<()> {
        if self.reported.lock().insert(solution.id) {
            runner.events().doubt(Doubt::RightSolutionFails {
                solution: solution.to_string(),
                verdict: failure.verdict(),
                input: keep_file("refuted.in", &failure.input)?,
            });
        }
        Ok(())
    }
}

/// This is for a program that must be right, and has failed against someone's answer.
pub fn disagreement(program: &Program, whose: &dyn Display, Failure { input, answer, run, reason }: Failure) -> Error {
    match reason {
        Reason::Ending | Reason::LostThread => Fault::of_run(program, run, &input).into(),
        _ => {
            Disagreement::between((program, &run.output), (whose, &answer.unwrap_or_default()), &input, &reason).into()
        }
    }
}

/// This objective is never met: a disagreement is an error.
struct Inquiry<'a> {
    cross_checker: &'a CrossChecker<'a>,
    supply: Supply<'a>,
    subtask: usize,
}

impl Objective for Inquiry<'_> {
    type Notes = ();
    type Lead = Infallible;

    fn examine(&self, trial: &Trial, runner: &mut Runner, _: &mut ()) -> Result<Option<Infallible>> {
        runner.events().step();
        if let Some((input, _)) = self.supply.input_of(trial, runner)?
            && let Some(test_case) = TestCase::answered(&self.supply.problem, input, String::new(), runner)?
        {
            self.cross_checker.check(&test_case, self.subtask, runner)?;
        }
        Ok(None)
    }
}

/// Tests are no good if their answers are wrong, so the search begins with that.
pub fn of_the_trusted_solution(search: &mut Search, pool: &mut Pool) -> Result<()> {
    let (task, cross_checker) = (search.task, &search.cross_checker);
    let Some(solution) = task.problem.reference() else { return Ok(()) };
    let subtasks = (1..=task.problem.suite.subtasks.len()).filter(|&number| cross_checker.has_any(number));
    let grounds = subtasks.map(|number| Ok((number, search.sources.of(number, pool)?))).collect::<Result<Vec<_>>>()?;
    let mut inquiries = Vec::new();
    for (subtask, sources) in &grounds {
        inquiries.extend(smallest(sources).into_iter().map(|source| (*subtask, source)));
    }
    let whole = task.timer_for(Phase::CrossChecking);
    pool.events().phase("checking the trusted solution", None);
    for (done, &(subtask, source)) in inquiries.iter().enumerate() {
        let plan = task.plan(Focus::Tiny, source, 1, &whole.turn(inquiries.len() - done));
        let plan = &Plan { cases: Some(plan.cases.unwrap_or(u64::MAX).min(MOST_CASES)), ..plan };
        // With the brute as its reference, the campaign keeps to the inputs that the brute affords.
        let answers = task.problem.brute().cloned().map_or_else(|| task.problem.answers.clone(), Answers::Brute);
        let problem = &Problem { answers, ..source.problem.clone() };
        let mut inquiry = Inquiry { cross_checker, supply: task.supply(subtask, source)?, subtask };
        Campaign::new(Submission::new(problem, solution), plan, pool)?.run(&mut inquiry, pool)?;
    }
    Ok(())
}
