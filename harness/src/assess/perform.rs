//! Runs a program on an input as its problem has it: alone or in a dialogue, once or in several passes.

use super::interact::{files_of, notes_of, request_of};
use super::ruling::{FEEDBACK_FOLDER, NEXT_PASS, Ruling, ruling};
use crate::exec::{Channel, Request, Runner, Streams};
use crate::task::{Dialogue, Ending, Problem, Program, Protocol, Run, Speaker, Standstill, Turn};
use anyhow::Result;

/// Programs usually read all input at once in one of these ways.
const READS_OF_EVERYTHING: [&str; 12] = [
    "stdin.read()",
    "buffer.read()",
    "open(0).read()",
    "*open(0)",
    ".readlines()",
    "read_to_string(",
    "read_to_end(",
    "fread(",
    "istreambuf_iterator",
    "readAllBytes(",
    "readText()",
    "ReadAll(",
];

/// This is one run of a program, with what its judge is given.
struct Pass<'a> {
    problem: &'a Problem,
    program: &'a Program,
    judge: &'a Program,
    request: Request<'a>,
    answer: Option<&'a [u8]>,
    /// The judge has left these files in the passes before.
    feedback: &'a [(String, Vec<u8>)],
}

/// `request` has the input, the limits, and what to keep of standard error. Only an interactor sees `answer`.
pub fn perform(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    request: Request,
    answer: Option<&[u8]>,
) -> Result<Run> {
    let Some(judge) = problem.interactor() else { return alone(problem, program, runner, request) };
    let mut run = Pass { problem, program, judge, request, answer, feedback: &[] }.play(0, runner)?;
    for done in 1..problem.passes.most {
        let Some(input) = &next_input(problem, &run) else { break };
        let mut feedback = run.dialogue.as_mut().map(|it| std::mem::take(&mut it.interactor.kept)).unwrap_or_default();
        feedback.retain(|(name, _)| name != NEXT_PASS);
        let pass = Pass { problem, program, judge, request: Request { input, ..request }, answer, feedback: &feedback };
        run = joined(run, pass.play(done, runner)?);
    }
    if problem.protocol == Protocol::Kattis
        && !run.finished()
        && let Some(dialogue) = &mut run.dialogue
        && dialogue.interactor.ending == Ending::Exit(Protocol::KATTIS_ACCEPTS)
    {
        // The solution has failed this pass, so the judge's wish for another is void.
        dialogue.interactor.collected.iter_mut().last().map(Option::take);
    }
    Ok(run)
}

fn alone(problem: &Problem, program: &Program, runner: &mut Runner, request: Request) -> Result<Run> {
    let keeps_all_errors = request.streams.keeps_all_errors;
    runner.run(
        program,
        Request { streams: Streams { keeps_all_errors, ..Streams::of(&problem.io, program.role) }, ..request },
    )
}

impl Pass<'_> {
    /// So many passes are done.
    fn play(&self, done: u32, runner: &mut Runner) -> Result<Run> {
        let Pass { problem, request, answer, feedback, .. } = *self;
        let mut files = files_of(problem.protocol, request.input, answer);
        files.extend(feedback.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
        let keeps_feedback = problem.protocol == Protocol::Kattis && problem.passes.most > 1;
        let theirs = Request {
            kept_folder: keeps_feedback.then_some(FEEDBACK_FOLDER),
            ..request_of(problem, request.input, &files)
        };
        if done < problem.passes.live { self.live(theirs, runner) } else { self.one_after_the_other(theirs, runner) }
    }

    fn live(&self, theirs: Request, runner: &mut Runner) -> Result<Run> {
        let Pass { problem, program, judge, request, .. } = *self;
        let channel = Some(if problem.io.has_fifos { Channel::Fifos } else { Channel::Standard });
        let streams = Streams { keeps_all_errors: request.streams.keeps_all_errors, channel, ..Streams::default() };
        let own = Request { input: b"", streams, ..request };
        let mut run = runner.converse((program, own), (judge, theirs), problem.protocol.accepting_code())?;
        if let Some(dialogue) = &mut run.dialogue
            && dialogue.standstill == Some(Standstill::BothListen)
            && READS_OF_EVERYTHING.iter().any(|call| program.mentions(call))
        {
            dialogue.standstill = Some(Standstill::ReadsToTheEnd);
        }
        Ok(run)
    }

    /// In testlib's protocol the output goes to the checker later, as if an interactor had noted it.
    fn one_after_the_other(&self, theirs: Request, runner: &mut Runner) -> Result<Run> {
        let Pass { problem, program, judge, request, .. } = *self;
        let run = alone(problem, program, runner, request)?;
        let accepting = Run::new(Ending::Exit(problem.protocol.accepting_code()), Vec::new());
        let interactor = match problem.protocol {
            Protocol::Kattis if run.finished() => {
                runner.run(judge, Request { input: &run.output, streams: Streams::default(), ..theirs })?
            }
            Protocol::Kattis => accepting,
            _ => Run { collected: vec![Some(run.output.clone())], ..accepting },
        };
        let said = [(Speaker::Interactor, request.input), (Speaker::Solution, &run.output)];
        let turns = said.map(|(speaker, text)| Turn { speaker, text: text.into() }).into();
        let dialogue = Dialogue { turns, interactor, interactor_ended_first: false, standstill: None };
        Ok(Run { dialogue: Some(Box::new(dialogue)), ..run })
    }
}

/// Gives `None` if the test is decided.
fn next_input(problem: &Problem, run: &Run) -> Option<Vec<u8>> {
    let dialogue = run.dialogue.as_ref().filter(|_| run.finished())?;
    let theirs = &dialogue.interactor;
    match problem.protocol {
        Protocol::Kattis if theirs.ending == Ending::Exit(Protocol::KATTIS_ACCEPTS) => theirs.collected.last()?.clone(),
        Protocol::Testlib if ruling(problem.protocol, theirs) == Ruling::Accepts => {
            Some(notes_of(problem, dialogue).into())
        }
        _ => None,
    }
}

/// The limits hold for each pass, so the worst one counts.
fn joined(earlier: Run, mut later: Run) -> Run {
    if let (Some(before), Some(dialogue)) = (earlier.dialogue, &mut later.dialogue) {
        let divider = Turn { speaker: Speaker::NextPass, text: b"\n".into() };
        dialogue.turns.splice(..0, before.turns.into_iter().chain([divider]));
    }
    let (cpu, memory) = (earlier.cpu.max(later.cpu), earlier.memory.max(later.memory));
    let errors = if later.finished() { [earlier.errors, later.errors].concat() } else { later.errors };
    Run { cpu, memory, errors, output: [earlier.output, later.output].concat(), ..later }
}
