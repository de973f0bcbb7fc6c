//! How an interactor is called, and what its ruling means.

use super::check::{JUNK, Outputs, check, fault};
use super::ruling::{FEEDBACK, FEEDBACK_FOLDER, Ruling, remark, ruling};
use crate::exec::{Channel, InputPlace, Request, Runner, Streams};
use crate::system::platform::platform;
use crate::task::{Dialogue, Doubt, Ending, Limits, Problem, Program, Protocol, Reason, Run};
use anyhow::{Result, bail};
use std::time::Duration;

/// testlib's interactors write to it what the checker is to read.
const NOTES: &str = "output";
/// CMS also gives its manager the input as a file.
const CMS_INPUT: &str = "input.txt";
/// Python and Java throw these at the end of the input.
const END_OF_INPUT: [&str; 2] = ["EOFError", "java.util.NoSuchElementException"];
const TIME_FOR_JUNK: Duration = Duration::from_secs(1);

pub(super) fn files_of<'a>(
    protocol: Protocol,
    input: &'a [u8],
    answer: Option<&'a [u8]>,
) -> Vec<(&'static str, &'a [u8])> {
    let (input, answer) = (("input", input), ("answer", answer.unwrap_or_default()));
    match protocol {
        Protocol::Testlib => vec![input, (NOTES, b""), answer],
        Protocol::Kattis => vec![input, answer, (FEEDBACK_FOLDER, b"")],
        Protocol::Cms => Vec::new(),
    }
}

pub(super) fn request_of<'a>(problem: &'a Problem, input: &'a [u8], files: &'a [(&'a str, &'a [u8])]) -> Request<'a> {
    let on = |channel| Streams { channel: Some(channel), ..Streams::default() };
    let plain = Request { files, streams: on(Channel::Standard), ..Request::new(b"", problem.trusted_limits()) };
    let flags = &problem.test_flags.checker_flags;
    match problem.protocol {
        Protocol::Testlib => Request { collected: &[NOTES], ..plain },
        Protocol::Kattis => Request { collected: &FEEDBACK, flags, ..plain },
        Protocol::Cms => Request {
            input,
            flags,
            streams: Streams { input: InputPlace::Both(CMS_INPUT), ..on(Channel::Fifos) },
            ..plain
        },
    }
}

/// Says what the interactor has left for the checker.
pub fn notes_of<'a>(problem: &Problem, dialogue: &'a Dialogue) -> &'a [u8] {
    let notes = dialogue.interactor.collected.first().filter(|_| problem.protocol == Protocol::Testlib);
    notes.and_then(Option::as_deref).unwrap_or_default()
}

/// Says what the interactor holds against a run, or else how the run went wrong by itself.
pub fn interactors_objection(
    problem: &Problem,
    runner: &mut Runner,
    run: &Run,
    outputs: Outputs,
) -> Result<Option<Reason>> {
    let (Some(interactor), Some(dialogue)) = (problem.interactor(), &run.dialogue) else { return Ok(None) };
    let theirs = &dialogue.interactor;
    let refused = |remark, share| Ok(Some(Reason::Refused { by: interactor.role, remark, difference: None, share }));
    let met_the_end = theirs.crash().is_some_and(|crash| END_OF_INPUT.contains(&crash.exception.as_str()));
    let is_decided = dialogue.interactor_ended_first || run.finished();
    match ruling(problem.protocol, theirs).settled(None, problem, interactor, runner.events()) {
        Ruling::Refuses(0.0) | Ruling::Objects if is_decided => refused(remark(problem.protocol, theirs), 0.0),
        Ruling::Fails if is_decided && met_the_end => refused("the solution ended before the dialogue did".into(), 0.0),
        Ruling::Fails if is_decided => {
            bail!(fault(problem, interactor, theirs.clone(), outputs.input, outputs.answer.is_some()))
        }
        _ if !run.finished() => Ok(Some(Reason::Ending)),
        Ruling::Accepts => Ok(None),
        Ruling::Refuses(share) => refused(remark(problem.protocol, theirs), share),
        _ => refused(remark(problem.protocol, theirs), 0.0),
    }
}

/// Says what is wrong with a solution's dialogue, if anything.
pub fn check_dialogue(
    problem: &Problem,
    runner: &mut Runner,
    run: &Run,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Option<Reason>> {
    let (Some(interactor), Some(dialogue)) = (problem.interactor(), &run.dialogue) else { return Ok(None) };
    let outputs = Outputs { input, output: notes_of(problem, dialogue), answer };
    if let Some(reason) = interactors_objection(problem, runner, run, outputs)? {
        return Ok(Some(reason));
    }
    if problem.checker_program().is_some() {
        return check(problem, runner, outputs);
    }
    if runner.is_first_use(interactor)? {
        if !outputs.output.trim_ascii().is_empty() {
            runner.events().doubt(Doubt::UncheckedNotes(interactor.to_string()));
        } else if accepts_junk(problem, interactor, runner, outputs) {
            runner.events().doubt(Doubt::InteractorAcceptsJunk(interactor.to_string()));
        }
    }
    Ok(None)
}

pub(super) fn accepts_junk(
    problem: &Problem,
    interactor: &Program,
    runner: &mut Runner,
    Outputs { input, answer, .. }: Outputs,
) -> bool {
    // Anything may be right in a first pass.
    if problem.passes.most > 1 {
        return false;
    }
    let is_a_manager = problem.protocol == Protocol::Cms;
    let files =
        if is_a_manager { vec![("junk", JUNK), ("replies", b"")] } else { files_of(problem.protocol, input, answer) };
    let usual = request_of(problem, input, &files);
    let request = Request {
        input: if is_a_manager { input } else { JUNK },
        streams: Streams { channel: None, ..usual.streams },
        limits: Limits { time: TIME_FOR_JUNK, ..usual.limits },
        ..usual
    };
    runner.fresh().run(interactor, request).is_ok_and(|run| ruling(problem.protocol, &run) == Ruling::Accepts)
}

/// Says the same, where a judge runs the solution at the other end of harness's standard streams.
pub fn check_live_dialogue(
    problem: &Problem,
    runner: &mut Runner,
    input: &[u8],
    answer: &[u8],
) -> Result<Option<Reason>> {
    let Some(interactor) = problem.interactor() else { return Ok(None) };
    let files = files_of(problem.protocol, input, Some(answer));
    let usual = request_of(problem, input, &files);
    let own_streams = Vec::from_iter([0, 1].into_iter().filter_map(|stream| platform().path_of_own(stream)));
    let as_fifos = [&own_streams[..], usual.flags].concat();
    let request = match problem.protocol {
        Protocol::Cms if own_streams.is_empty() => bail!("only on Linux can a manager be given these streams"),
        Protocol::Cms => Request { flags: &as_fifos, streams: Streams { channel: None, ..usual.streams }, ..usual },
        _ => Request { streams: Streams { channel: Some(Channel::Inherited), ..usual.streams }, ..usual },
    };
    let interactor = runner.run(interactor, request)?;
    let dialogue = Dialogue { turns: Vec::new(), interactor, interactor_ended_first: true, standstill: None };
    let notes = notes_of(problem, &dialogue).to_vec();
    let run = Run { dialogue: Some(Box::new(dialogue)), ..Run::new(Ending::Exit(0), Vec::new()) };
    let outputs = Outputs { input, output: &notes, answer: Some(answer) };
    interactors_objection(problem, runner, &run, outputs)?
        .map_or_else(|| check(problem, runner, outputs), |reason| Ok(Some(reason)))
}
