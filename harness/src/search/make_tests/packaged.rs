//! Makes one of a package's own tests. It is never left out, and an answer that the package has stands.

use super::NO_ANSWERS;
use super::answer::Answered;
use crate::assess::{Fault, Outputs, Reference, must_agree, perform, refusal};
use crate::exec::{OutputPlace, Patience, Request, Runner, Streams};
use crate::search::draw::generate;
use crate::system::files;
use crate::task::{
    Answers, Content, Doubt, Io, PackagedInput, PackagedTest, Problem, Program, Protocol, Role, Run, without_crlf,
};
use anyhow::{Context, Result, bail, ensure};
use generators::{Case, Seed, Size};
use std::ops::Range;

/// A generator of BAPCtools may write these files.
const INPUT_FILE: &str = "testcase.in";
const ANSWER_FILE: &str = "testcase.ans";

/// Gives the input, the answer, and the solution that gave the answer, if no other program has confirmed it.
pub fn make<'a>(
    problem: &'a Problem,
    runner: &mut Runner,
    test: &'a PackagedTest,
) -> Result<(Vec<u8>, Answered, Option<&'a Program>)> {
    let (input, written_answer) = match &test.input {
        PackagedInput::Stored(content) => (stored(problem, runner, content, test.may_have_crlf)?, None),
        PackagedInput::Printed(generator) => {
            (generate(problem, generator, runner, &Case::new(Seed(0), Size::Tiny, 0))?, None)
        }
        PackagedInput::WithAnswer(generator) => {
            let run = output_of(problem, runner, generator, Streams { keeps_all_errors: true, ..Streams::default() })?;
            (files::normalized(run.output), Some(files::normalized(run.errors)))
        }
        PackagedInput::Written { generator, file } => {
            let run = output_of(
                problem,
                runner,
                generator,
                Streams { output: OutputPlace::File(file), ..Streams::default() },
            )?;
            ensure!(run.missing_file.is_none(), "{generator} has not written the file `{file}`");
            (run.output, None)
        }
        PackagedInput::Generated { generator, seeds } => generated(problem, runner, generator, seeds.clone())?,
        PackagedInput::Missing(reason) => bail!("{reason}"),
    };
    if !matches!(test.input, PackagedInput::Stored(_))
        && let Some(refusal) = refusal(problem, runner, &input)?
    {
        bail!("{refusal}");
    }
    let given = test.answer.as_ref().map(|content| content.load().map(Vec::from)).transpose()?.or(written_answer);
    let checked_by_brute = given.is_none() && test.answerer.is_none() && matches!(problem.answers, Answers::Brute(_));
    let needs_no_answer = problem.is_interactive() && problem.checker_program().is_none();
    let asked = test.answerer.as_ref().or(problem.reference()).filter(|_| given.is_none() && !needs_no_answer);
    let answer = match (given, asked) {
        (Some(answer), _) => answer,
        (None, _) if needs_no_answer => Vec::new(),
        (None, Some(program)) => Reference { problem, program }
            .sound_answer(runner, &input, Patience::Exactly(problem.trusted_limits().time))?
            .with_context(|| format!("{program} cannot afford it"))?,
        (None, None) => bail!(NO_ANSWERS),
    };
    for ((what, bytes), hash) in [("input", &input), ("answer", &answer)].into_iter().zip(&test.hashes) {
        if hash.as_ref().is_some_and(|hash| *hash != files::sha256(bytes)) {
            runner.events().doubt(Doubt::WrongHash { file: what, test: test.name.clone() });
        }
    }
    let unconfirmed = match asked {
        Some(asked) if test.answerer.is_none() && is_seconded(problem, runner, asked, &input, &answer)? => None,
        asked => asked,
    };
    Ok((input, Answered { answer, checked_by_brute }, unconfirmed))
}

fn output_of(problem: &Problem, runner: &mut Runner, generator: &Program, streams: Streams) -> Result<Run> {
    let run = runner.run(generator, Request { streams, ..Request::new(b"", problem.trusted_limits()) })?;
    ensure!(run.finished(), Fault { what: format!("{generator} {}", run.fate()), errors: run.errors, input: None });
    Ok(run)
}

/// A Kattis package need not name a main solution, so another right one is asked too. It is an error if they differ.
fn is_seconded(problem: &Problem, runner: &mut Runner, asked: &Program, input: &[u8], answer: &[u8]) -> Result<bool> {
    if problem.protocol != Protocol::Kattis || problem.is_interactive() {
        return Ok(false);
    }
    let mut others = problem.suite.right_solutions().filter(|solution| solution.files() != asked.files());
    let Some(other) = others.find(|solution| runner.build(solution).is_ok()) else { return Ok(false) };
    let run = perform(problem, other, runner, Request::new(input, problem.limits), None)?;
    if run.finished() {
        must_agree(problem, runner, other, asked, Outputs { input, output: &run.output, answer: Some(answer) })?;
    }
    Ok(run.finished())
}

/// The validators get the file as it is, since its line ends are among what they are there to check.
fn stored(problem: &Problem, runner: &mut Runner, content: &Content, may_have_crlf: bool) -> Result<Vec<u8>> {
    let bytes = content.as_stored()?;
    let bytes = if may_have_crlf { without_crlf(&bytes) } else { bytes.into_owned() };
    let repaired = files::normalized(bytes.clone());
    let Some(objection) = refusal(problem, runner, &bytes)? else { return Ok(repaired) };
    let is_only_untidy = repaired != bytes && refusal(problem, runner, &repaired)?.is_none();
    let hint = if is_only_untidy { "; it would pass with LF at the end of every line, and no BOM" } else { "" };
    bail!("{objection}{hint}")
}

/// Gives the input, and the answer if the generator writes one.
fn generated(
    problem: &Problem,
    runner: &mut Runner,
    generator: &Program,
    seeds: Range<u32>,
) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let mut run_for = |file: &str, role, seed| {
        let io = Io { output_file: Some(file.into()), ..Io::default() };
        let streams = Streams::of(&io, role);
        runner.run(generator, Request { seed: Some(seed), streams, ..Request::new(b"", problem.trusted_limits()) })
    };
    for seed in seeds.clone() {
        // Seeds go round at 2^31.
        let (is_last, seed) = (seed + 1 == seeds.end, seed & i32::MAX as u32);
        let run = run_for(INPUT_FILE, Role::Generator, seed)?;
        let has_ended_well = run.finished() && !run.lost_a_thread();
        if has_ended_well && !run.output.is_empty() {
            // A run gives back one file, and the same seed writes the same files again. As of a solution,
            // nothing but the file counts.
            let again = run.written_file.is_some().then(|| run_for(ANSWER_FILE, Role::Solution, seed)).transpose()?;
            let answer =
                again.filter(|again| again.missing_file.is_none()).map(|again| files::normalized(again.output));
            return Ok((run.output, answer));
        }
        if is_last || run.timed_out() {
            let fate = if has_ended_well { format!("printed nothing and wrote no {INPUT_FILE}") } else { run.fate() };
            let given = if generator.takes_seed { format!(" with the seed {seed}") } else { String::new() };
            bail!(Fault { what: format!("{generator} {fate}{given}"), errors: run.errors, input: None });
        }
    }
    bail!("{generator} has no seed to try")
}
