//! Asks a trusted solution or a brute for the answer to an input.

use super::check::Outputs;
use super::fault::Fault;
use super::interact::{interactors_objection, notes_of};
use super::perform::perform;
use super::soundness::{Overrun, may_be_an_overrun, unsoundness};
use crate::exec::{InputKind, Observation, Patience, Request, Runner};
use crate::task::{Ending, Limits, Problem, Program, Reason, Role, Run};
use anyhow::{Result, bail, ensure};
use std::time::Duration;

/// A reference answers an input, or says that it is past its reach. Only a brute has such inputs.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
}

#[derive(Default)]
pub struct Reply {
    /// This is `None` if the input is past the reference's reach.
    pub answer: Option<Vec<u8>>,
    pub took: Duration,
}

impl Reply {
    /// An input on which a brute overruns its arrays is just past its reach. Any other error stays one.
    pub fn of_an_overrun(error: anyhow::Error, runner: &Runner) -> Result<Reply> {
        ensure!(error.is::<Overrun>(), error);
        runner.events().warn(&format!("{error} on some inputs, and so has no answer to those"));
        Ok(Reply::default())
    }
}

impl<'a> Reference<'a> {
    pub fn of(problem: &'a Problem) -> Option<Reference<'a>> {
        problem.reference().map(|program| Reference { problem, program })
    }

    /// Says whether it is a user's brute. A built-in one knows its own reach, and refuses at once.
    pub fn has_unknown_reach(self) -> bool {
        self.program.role == Role::Brute && !self.program.is_function()
    }

    /// A brute that overruns an array gives an error that is marked as an `Overrun`.
    pub fn ask(self, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Reply> {
        self.ask_about(InputKind::Any, runner, input, patience)
    }

    /// This is for a search, which knows more of an input than its length.
    pub fn ask_about(self, kind: InputKind, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Reply> {
        let Reference { problem, program } = self;
        if !self.has_unknown_reach() {
            return self.run(runner, input, problem.trusted_limits().time);
        }
        let is_set_by_the_user = problem.fixed_brute_time.is_some();
        let patience = match patience {
            Patience::Waning(most) if is_set_by_the_user => Patience::Exactly(most),
            Patience::Short if is_set_by_the_user => Patience::Full,
            _ => patience,
        };
        let costs = runner.costs(program)?;
        let time = costs.lock().allowance(patience, kind, input.len(), problem.brute_time());
        let reply = self.run(runner, input, time)?;
        let has_finished = reply.answer.is_some();
        costs.lock().note(patience, Observation { kind, bytes: input.len(), has_finished, took: reply.took });
        Ok(reply)
    }

    /// This is for an input that need not suit the brute.
    pub fn ask_within_reach(self, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Reply> {
        self.ask(runner, input, patience).or_else(|error| Reply::of_an_overrun(error, runner))
    }

    /// This is for an answer that is to be kept or judged by.
    pub fn sound_answer(self, runner: &mut Runner, input: &[u8], patience: Patience) -> Result<Option<Vec<u8>>> {
        let Some(answer) = self.ask_within_reach(runner, input, patience)?.answer else { return Ok(None) };
        Ok(self.is_sound(runner, input, &answer)?.then_some(answer))
    }

    /// Says whether an answer that it has given is to be relied on. That takes a run of a brute's checked build.
    pub fn is_sound(self, runner: &mut Runner, input: &[u8], answer: &[u8]) -> Result<bool> {
        if !self.has_unknown_reach() {
            return Ok(true);
        }
        let Some(fault) = unsoundness(self.problem, runner, input, answer)? else { return Ok(true) };
        let brute = self.program;
        runner.events().warn(&format!("{brute} is unsound on some inputs, and so has no answer to those: {fault}"));
        Ok(false)
    }

    fn run(self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Reply> {
        let Reference { problem, program } = self;
        let request = Request::new(input, Limits { time, ..problem.trusted_limits() });
        let mut run = perform(problem, program, runner, request, None)?;
        if let (Some(interactor), Some(dialogue)) = (problem.interactor(), &run.dialogue) {
            let notes = notes_of(problem, dialogue).to_vec();
            let outputs = Outputs { input, output: &notes, answer: None };
            let objection = interactors_objection(problem, runner, &run, outputs)?;
            if let Some(Reason::Refused { remark, share: 0.0, .. }) = objection {
                let what = format!("{interactor} refuses {program}");
                bail!(Fault { what, errors: remark.into(), input: Some(input.into()) });
            }
            run.output = notes;
        }
        if run.finished() && !run.lost_a_thread() {
            Ok(Reply { answer: Some(run.output), took: run.cpu })
        } else if program.role != Role::Brute {
            bail!(Fault::of_run(program, run, input))
        } else if ran_out(&run) {
            Ok(Reply { answer: None, took: if run.timed_out() { time } else { run.cpu } })
        } else {
            Err(fault_of_a_brute(program, run, input))
        }
    }
}

fn ran_out(run: &Run) -> bool {
    run.timed_out() || run.ending == Ending::OutOfMemory || run.crash().is_some_and(|crash| crash.is_exhaustion())
}

fn fault_of_a_brute(brute: &Program, run: Run, input: &[u8]) -> anyhow::Error {
    let is_assertion = run.crash().is_some_and(|crash| crash.is_assertion());
    let is_overrun = may_be_an_overrun(&run, input);
    let fault = Fault::of_run(brute, run, input);
    if is_assertion {
        let advice = "if it only asserts a small size, take that out, since harness learns what it affords";
        Fault { what: format!("{fault}; {advice}"), ..fault }.into()
    } else if is_overrun {
        anyhow::Error::new(Overrun).context(fault)
    } else {
        fault.into()
    }
}
