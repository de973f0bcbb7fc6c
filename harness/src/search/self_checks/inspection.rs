//! Puts one run that has ended well through the self-checks.

use super::twin::Twin;
use super::{Selection, outputs, rivals};
use crate::assess::{Fault, Outputs, Reference, Submission, check, perform};
use crate::exec::{Patience, Request, Runner, Streams};
use crate::task::{
    Check, CheckedRun, Dismissal, Failure, Grounds, Limits, Objection, Overflow, Problem, Program, Reason, Run,
    SecondOutput,
};
use anyhow::Result;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Any brute has room for an input of so few bytes.
pub const SHORT_INPUT: usize = 256;
/// A copy gets so many times what the solution took, and this much more.
const SLOWDOWN_OF_A_TWIN: u32 = 10;
const SLOWDOWN_OF_A_CHECKED_BUILD: u32 = 60;
const LEAST_TIME: Duration = Duration::from_secs(2);
/// A twin's numbers are twice as wide, and its arrays twice as long.
const MEMORY_OF_A_TWIN: u64 = 4;

pub struct Inspection<'i, 'r> {
    pub selection: Selection<'i>,
    pub runner: &'i mut Runner<'r>,
    pub input: &'i [u8],
    pub run: &'i Run,
    /// Only an interactor needs it.
    pub answer: Option<&'i [u8]>,
    /// An answer or a checker has accepted the run.
    pub is_right: bool,
    /// The inner `None` says that the solution's checked build has not run.
    pub checked: Option<Option<Rc<CheckedRun>>>,
}

pub struct Found {
    pub objection: Objection,
    pub twin: Option<Arc<Twin>>,
    /// The solution has these overflows, and the twin has not.
    pub cured: Vec<Overflow>,
}

impl Found {
    pub fn of_outputs(check: Check, outputs: Vec<SecondOutput>) -> Found {
        Found { objection: Objection { check, grounds: Grounds::Outputs(outputs) }, twin: None, cured: Vec::new() }
    }

    /// Says whether it is the reason for a wrong answer, or may be.
    pub fn explains(&self, failure: &Failure, Submission { problem, .. }: Submission) -> bool {
        match (self.objection.outputs().first(), &failure.answer) {
            _ if self.objection.check == Check::Against => false,
            _ if self.objection.check.verdict() != failure.verdict() => true,
            (Some(second), Some(answer)) => outputs::difference(problem, &second.output, answer).is_none(),
            _ => false,
        }
    }
}

impl<'i, 'r> Inspection<'i, 'r> {
    pub fn of(selection: Selection<'i>, runner: &'i mut Runner<'r>, input: &'i [u8], run: &'i Run) -> Self {
        Inspection { selection, runner, input, run, answer: None, is_right: false, checked: None }
    }

    pub fn problem(&self) -> &'i Problem {
        self.selection.all.submission.problem
    }

    /// Gives the first objection, or the wrong answer that the brute makes of it.
    pub fn failure(mut self) -> Result<Option<Failure>> {
        let Some(found) = self.first_objection()? else { return Ok(None) };
        self.selection.all.ledger.lock().has_objected = true;
        let (input, run, submission) = (self.input, self.run, self.selection.all.submission);
        let objected = |objection| Failure {
            input: input.into(),
            answer: None,
            run: run.clone(),
            reason: Reason::Objection(Box::new(objection)),
        };
        let (Some(brute), Some(second)) = (Reference::of(self.problem()), found.objection.outputs().first()) else {
            return Ok(Some(objected(found.objection)));
        };
        let Some(answer) = answer_if_any(brute, self.runner, input, Patience::Waning(self.problem().brute_time()))?
        else {
            return Ok(Some(objected(found.objection)));
        };
        let Some(ruling) = unless_at_fault(submission.rule_on(self.runner, input, Some(&answer), run.clone()))? else {
            return Ok(Some(objected(found.objection)));
        };
        let Some(wrong) = ruling.failure() else {
            self.dismiss(&found);
            return Ok(None);
        };
        // Where nobody agrees with it, the brute may have stopped reading at the end of its arrays.
        let outputs = Outputs { input, output: &second.output, answer: Some(&answer) };
        let is_seconded = matches!(unless_at_fault(check(self.problem(), self.runner, outputs))?, Some(None));
        Ok(match found.objection.check {
            _ if is_seconded || input.len() <= SHORT_INPUT => Some(wrong),
            Check::Against => Some(objected(found.objection)),
            _ => None,
        })
    }

    fn dismiss(&self, found: &Found) {
        match (&found.twin, found.objection.check) {
            (Some(twin), _) => twin.dismiss(self.selection.all, Dismissal::IsContradicted),
            (None, Check::Against) => rivals::dismiss(self, found.objection.outputs()),
            (None, check) => self.selection.all.ledger.lock().dismiss(check, Dismissal::IsContradicted),
        }
    }

    /// Undefined behaviour comes first, since it would explain any difference.
    pub fn first_objection(&mut self) -> Result<Option<Found>> {
        let all = self.selection.all;
        if self.wants(Check::CheckedBuild)
            && let Some(undefined) = self.checked()?.and_then(|checked| checked.undefined.clone())
        {
            let objection = Objection { check: Check::CheckedBuild, grounds: Grounds::Undefined(undefined) };
            let is_known = self.selection.is_routine && all.ledger.lock().knows_of_undefined;
            return Ok((!is_known).then_some(Found { objection, twin: None, cured: Vec::new() }));
        }
        if !all.ledger.lock().is_random {
            if let Some(found) = all.twins.as_ref().map(|twins| twins.objection(self)).transpose()?.flatten() {
                return Ok(Some(found));
            }
            let independence = all.independence.as_ref().filter(|_| self.wants(Check::Independence));
            if let Some(found) = independence.map(|it| it.objection(self)).transpose()?.flatten() {
                return Ok(Some(found));
            }
        }
        if self.wants(Check::Against) && !self.is_right { rivals::objection(self) } else { Ok(None) }
    }

    pub fn wants(&self, check: Check) -> bool {
        self.selection.only.is_none_or(|only| only == check)
    }

    pub fn count(&self, check: Check) {
        if self.selection.is_routine {
            *self.selection.all.ledger.lock().cases.entry(check).or_default() += 1;
        }
    }

    /// Runs the solution's checked build, the first time that it is asked for.
    pub fn checked(&mut self) -> Result<Option<Rc<CheckedRun>>> {
        let all = self.selection.all;
        if let (None, Some(program)) = (&self.checked, &all.checked) {
            let checked = self.checked_run_of(program)?;
            if let Some(checked) = &checked {
                all.ledger.lock().note_overflows(&checked.overflows);
                if checked.output.is_some() || checked.undefined.is_some() || !checked.overflows.is_empty() {
                    self.count(Check::CheckedBuild);
                }
            } else if !self.runner.can_build(program)? {
                all.ledger.lock().dismiss(Check::CheckedBuild, Dismissal::CannotBeBuilt);
            }
            self.checked = Some(checked.map(Rc::new));
        }
        Ok(self.checked.clone().flatten())
    }

    pub fn checked_run_of(&mut self, program: &Program) -> Result<Option<CheckedRun>> {
        let time = LEAST_TIME + self.run.cpu * SLOWDOWN_OF_A_CHECKED_BUILD;
        let limits = Limits { time, ..self.problem().limits };
        let request = Request {
            streams: Streams { keeps_all_errors: true, ..Streams::default() },
            ..Request::new(self.input, limits)
        };
        Ok(self.run_of(program, request)?.map(CheckedRun::read))
    }

    /// Says whether the solution's checked build would have stopped at any stray index in this run.
    pub fn has_seen_every_index(&mut self) -> Result<bool> {
        let Some(program) = &self.selection.all.checked else { return Ok(false) };
        let has_ended = self.checked()?.is_some_and(|checked| checked.output.is_some());
        Ok(has_ended && self.runner.lack_of_sanitizers(program)?.is_none())
    }

    /// Gives `None` unless the copy ends well.
    pub fn output_of(&mut self, copy: &Program, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let own = self.problem().limits;
        let time = LEAST_TIME + self.run.cpu * SLOWDOWN_OF_A_TWIN;
        let run =
            self.run_of(copy, Request::new(input, Limits { time, memory: own.memory * MEMORY_OF_A_TWIN, ..own }))?;
        Ok(run.filter(|run| run.finished() && !run.lost_a_thread()).map(|run| run.output))
    }

    /// Gives `None` if the program cannot be built, or is too slow for such an input. What a fast start gets wrong here
    /// does not outlast confirming.
    pub fn run_of(&mut self, program: &Program, mut request: Request) -> Result<Option<Run>> {
        let Selection { all, is_routine, most_time, .. } = self.selection;
        if is_routine && all.ledger.lock().is_too_slow(program, request.input) || !self.runner.can_build(program)? {
            return Ok(None);
        }
        if let Some(caveat) = self.runner.lack_of_sanitizers(program)?.filter(|_| program.rewritten.is_none()) {
            self.runner.events().warn(&format!("{program} {caveat}"));
        }
        request.limits.time = request.limits.time.min(most_time.unwrap_or(2 * self.problem().trusted_limits().time));
        let performed = perform(self.problem(), program, &mut self.runner.unaudited(), request, self.answer);
        let Some(run) = unless_at_fault(performed)? else { return Ok(None) };
        if run.timed_out() {
            all.ledger.lock().note_timeout(program, request.input);
        }
        Ok(Some(run))
    }
}

/// The input was never meant for the brute, so its crash is no fault.
pub fn answer_if_any(
    brute: Reference,
    runner: &mut Runner,
    input: &[u8],
    patience: Patience,
) -> Result<Option<Vec<u8>>> {
    Ok(unless_at_fault(brute.sound_answer(runner, input, patience))?.flatten())
}

/// The problem's programs were not written for what a check shows them. One that breaks down has no say, and ends no run.
pub fn unless_at_fault<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Fault>() => Ok(None),
        result => result.map(Some),
    }
}
