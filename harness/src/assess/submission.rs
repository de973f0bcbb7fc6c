//! A solution to a problem, and its assessment on one input.

use super::check::{Outputs, check};
use super::fault::Fault;
use super::interact::check_dialogue;
use super::perform::perform;
use super::reference::Reference;
use crate::exec::{Patience, Request, Runner};
use crate::task::{Assessment, Checker, Confirmed, Doubt, Failure, Judging, Limits, Problem, Program, Reason, Run};
use anyhow::Result;
use generators::CrossCheck;
use std::time::Duration;

const DECISIONS: &str = "its decisions alone, as several answers are right";
const CHECKER_ALONE: &str = "the checker alone";

#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Program,
    /// A run that nothing else faults goes through these.
    pub checks: Option<&'a dyn Checks>,
}

/// These hold a solution against itself.
pub trait Checks: Sync {
    fn examine(
        &self,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        passed: Assessment,
    ) -> Result<Assessment>;

    /// Says whether a failure counts, now that it has been run again.
    fn upholds(&self, runner: &mut Runner, confirmed: &Confirmed) -> Result<bool>;

    /// They add about this much to a trivial run.
    fn run_cost(&self) -> Duration;
}

impl<'a> Submission<'a> {
    pub fn new(problem: &'a Problem, solution: &'a Program) -> Submission<'a> {
        Submission { problem, solution, checks: None }
    }

    pub fn with(self, checks: Option<&'a impl Checks>) -> Submission<'a> {
        Submission { checks: checks.map(|checks| checks as _), ..self }
    }

    /// All that assessing an input may run.
    pub fn programs(self) -> impl Iterator<Item = &'a Program> {
        let Submission { problem, solution, .. } = self;
        [solution].into_iter().chain(problem.reference()).chain(problem.judges()).chain(&problem.validators)
    }

    /// Gives `None` if nothing gives answers, or the brute cannot afford this one.
    pub fn answer(self, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Option<Vec<u8>>> {
        let Some(reference) = Reference::of(self.problem) else { return Ok(None) };
        Ok(reference.ask(runner, input, patience)?.answer)
    }

    /// This is for an input that was given, and need not suit the brute.
    pub fn answer_if_it_fits(self, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Option<Vec<u8>>> {
        let Some(reference) = Reference::of(self.problem) else { return Ok(None) };
        Ok(reference.ask_within_reach(runner, input, patience)?.answer)
    }

    /// Goes the whole way, under the problem's own limits.
    pub fn assess(self, runner: &mut Runner, input: &[u8]) -> Result<Assessment> {
        let answer = self.answer(runner, input, Patience::Full)?;
        self.assess_against(runner, input, answer.as_deref(), self.problem.limits)
    }

    pub fn assess_against(
        self,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Assessment> {
        let run = perform(self.problem, self.solution, runner, Request::new(input, limits), answer)?;
        let assessment = self.rule_on(runner, input, answer, run)?;
        self.self_checked(runner, input, answer, assessment)
    }

    pub fn self_checked(
        self,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        assessment: Assessment,
    ) -> Result<Assessment> {
        match self.checks {
            Some(checks) if !matches!(assessment, Assessment::Failed(_)) => {
                checks.examine(runner, input, answer, assessment)
            }
            _ => Ok(assessment),
        }
    }

    /// Assesses a run that has been made.
    pub fn rule_on(self, runner: &mut Runner, input: &[u8], answer: Option<&[u8]>, run: Run) -> Result<Assessment> {
        if self.problem.is_interactive() {
            return Ok(match check_dialogue(self.problem, runner, &run, input, answer)? {
                Some(reason) => failed(input, answer, run, reason),
                None => self.passed(run, answer),
            });
        }
        if !run.finished() {
            return Ok(failed(input, answer, run, Reason::Ending));
        }
        if answer.is_none() && run.lost_a_thread() {
            return Ok(failed(input, None, run, Reason::LostThread));
        }
        if answer.is_none() && self.problem.checker_program().is_none() {
            if let Some((number, modulus)) = self.problem.stated.outside_the_modulus(&run.output) {
                return Ok(failed(input, None, run, Reason::NoRemainder { number, modulus }));
            }
            return self.cross_check(runner, input, run);
        }
        Ok(match check(self.problem, runner, Outputs { input, output: &run.output, answer })? {
            Some(_) if run.lost_a_thread() => failed(input, answer, run, Reason::LostThread),
            Some(reason) => failed(input, answer, run, reason),
            None if run.missing_file.is_some() => failed(input, answer, run, Reason::NoOutputFile),
            None if answer.is_none() && self.needs_an_answer(runner, input, &run.output)? => {
                Assessment::Unanswered { run, checks: vec![CHECKER_ALONE] }
            }
            None if self.may_be_another_answer(runner, answer, &run) => {
                Assessment::Unanswered { run, checks: vec![DECISIONS] }
            }
            None => self.passed(run, answer),
        })
    }

    /// Such an output is not wrong, and not known to be right.
    fn may_be_another_answer(self, runner: &Runner, answer: Option<&[u8]>, run: &Run) -> bool {
        let (Some(sentence), Some(answer), Judging::Batch(Checker::Compare(comparison))) =
            (&self.problem.stated.several_answers, answer, &self.problem.judging)
        else {
            return false;
        };
        let differs = comparison.difference(answer, &run.output).is_some();
        if differs {
            runner.events().doubt(Doubt::SeveralAnswers(sentence.clone()));
        }
        differs
    }

    /// A checker that accepts an output beside an empty answer has not read the answer, and would say the same
    /// beside a brute's.
    fn needs_an_answer(self, runner: &mut Runner, input: &[u8], output: &[u8]) -> Result<bool> {
        if self.problem.reference().is_some() {
            return Ok(true);
        }
        match check(self.problem, runner, Outputs { input, output, answer: Some(b"") }) {
            Err(error) if error.is::<Fault>() => Ok(true),
            reason => Ok(reason?.is_some()),
        }
    }

    fn passed(self, run: Run, answer: Option<&[u8]>) -> Assessment {
        let lacks_its_answer = answer.is_none() && self.problem.reference().is_some();
        if lacks_its_answer && self.problem.checker_program().is_some() {
            Assessment::Unanswered { run, checks: vec![CHECKER_ALONE] }
        } else {
            Assessment::Compared(run)
        }
    }

    /// Checks what it can of a built-in solver past its brute's reach.
    fn cross_check(self, runner: &mut Runner, input: &[u8], run: Run) -> Result<Assessment> {
        let mut checks = Vec::new();
        let (Some(model), Some(solver), Some(brute)) =
            (self.problem.model(), self.solution.as_function(), self.problem.brute().and_then(Program::as_function))
        else {
            return Ok(Assessment::Unanswered { run, checks });
        };
        for check in model.cross_checks(input, &run.output) {
            let (name, holds) = match check {
                CrossCheck::Direct { name, holds } => (name, holds),
                CrossCheck::Twin { name, input, answer } => (name, solver(&input) == Some(answer)),
                CrossCheck::Easier { name, input } => {
                    let Some(answer) = brute(&input) else { continue };
                    match self.assess_against(runner, &input, Some(&answer), self.problem.limits)? {
                        failure @ Assessment::Failed(_) => return Ok(failure),
                        _ => (name, true),
                    }
                }
            };
            if !holds {
                return Ok(failed(input, None, run, Reason::CrossCheck(name)));
            }
            checks.push(name);
        }
        Ok(Assessment::Unanswered { run, checks })
    }
}

fn failed(input: &[u8], answer: Option<&[u8]>, run: Run, reason: Reason) -> Assessment {
    Assessment::Failed(Box::new(Failure { input: input.into(), answer: answer.map(Vec::from), run, reason }))
}
