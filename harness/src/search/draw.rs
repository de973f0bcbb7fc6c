//! A case's input: from the model or a generator, and past the validator.

use crate::assess::{Fault, refusal};
use crate::exec::{Events, OutputPlace, Request, Runner, Streams};
use crate::system::interrupt;
use crate::task::{Problem, Program, Run};
use anyhow::{Context, Result, bail};
use generators::{Case, Rules, Size};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A case is drawn again this often when the validator or the subtask refuses it. Large inputs are slow to draw.
const SMALL_TRIES: u64 = 50;
const LARGE_TRIES: u64 = 4;
/// A retry's number differs from its case's from this bit up, where no run ever counts.
const RETRY_SHIFT: u32 = 48;
/// A generator that repeats its inputs this often on average most likely ignores its seed.
const SUSPICIOUS_REPEATS: usize = 10;

pub struct Drawn {
    /// This is `None` if every try was refused.
    pub input: Option<Vec<u8>>,
    pub tries: u64,
    /// This is the first input that a validator refused, and what it said.
    pub first_refused: Option<(Vec<u8>, String)>,
}

/// Without a generator, the model draws.
pub fn draw(problem: &Problem, generator: Option<&Program>, runner: &mut Runner, case: &Case) -> Result<Drawn> {
    let most_tries = if case.size <= Size::Small { SMALL_TRIES } else { LARGE_TRIES };
    let mut first_refused = None;
    for tries in 1..=most_tries {
        let retry = Case { number: case.number ^ (tries - 1) << RETRY_SHIFT, ..*case };
        let input = match generator {
            Some(generator) => match generate_if_it_can(problem, generator, runner, &retry)? {
                Some(input) => input,
                None => return Ok(Drawn { input: None, tries, first_refused }),
            },
            None => draw_by_model(problem, retry)?,
        };
        let is_in_subtask = generator.is_none() || case.subtask.is_none() || problem.fits(&input, case.subtask);
        if is_in_subtask {
            let Some(words) = refusal(problem, runner, &input)? else {
                return Ok(Drawn { input: Some(input), tries, first_refused });
            };
            first_refused.get_or_insert((input, words));
        }
        runner.machine().check_cancelled()?;
    }
    Ok(Drawn { input: None, tries: most_tries, first_refused })
}

/// An input that a search has made is valid by the model, but the validator has the last word.
pub fn vetted(problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Drawn> {
    let first_refused = refusal(problem, runner, input)?.map(|words| (input.into(), words));
    Ok(Drawn { input: first_refused.is_none().then(|| input.into()), tries: 1, first_refused })
}

fn draw_by_model(problem: &Problem, case: Case) -> Result<Vec<u8>> {
    let model = problem.model().context("nothing can draw inputs; give --input or --gen")?;
    if case.size < Size::Large {
        return Ok(model.draw(&case)?);
    }
    // This can take seconds, which Ctrl-C does not wait for.
    let model = Arc::clone(model);
    Ok(interrupt::abandonable(move || model.draw(&case))??)
}

/// A package's generator was never meant for other seeds than its own, so it is no fault if it fails on one.
pub fn generate_if_it_can(
    problem: &Problem,
    generator: &Program,
    runner: &mut Runner,
    case: &Case,
) -> Result<Option<Vec<u8>>> {
    match generate(problem, generator, runner, case) {
        Err(error) if error.is::<Fault>() && generator.is_from_a_package() => Ok(None),
        input => input.map(Some),
    }
}

fn run_for(problem: &Problem, generator: &Program, runner: &mut Runner, case: &Case, streams: Streams) -> Result<Run> {
    let seed = case.generator_seed();
    let typed = if generator.takes_seed { format!("{seed}\n") } else { String::new() };
    runner.run(
        generator,
        Request { seed: Some(seed), streams, ..Request::new(typed.as_bytes(), problem.trusted_limits()) },
    )
}

/// Gives every input that one run writes to a file, with the file's name. Gives none if the run fails, and `generate` says how.
pub fn generate_files(
    problem: &Problem,
    generator: &Program,
    runner: &mut Runner,
    case: &Case,
) -> Result<Vec<(String, Vec<u8>)>> {
    let streams = Streams { output: OutputPlace::StandardAndAllInputs, ..Streams::default() };
    let run = run_for(problem, generator, runner, case, streams)?;
    Ok(if run.finished() && !run.lost_a_thread() { run.kept } else { Vec::new() })
}

pub fn generate(problem: &Problem, generator: &Program, runner: &mut Runner, case: &Case) -> Result<Vec<u8>> {
    let run = run_for(problem, generator, runner, case, Streams::OF_A_GENERATOR)?;
    let (complaint, input) = if !run.finished() || run.lost_a_thread() {
        (run.fate(), None)
    } else if run.output.trim_ascii().is_empty() && !generator.is_function() {
        ("printed nothing and left no single file (several must be numbered, or end in .in)".into(), None)
    } else if let Some(Err(error)) = problem.model().map(|model| model.validate(&run.output, Rules::default())) {
        (format!("printed an invalid input ({error})"), Some(run.output))
    } else {
        return Ok(run.output);
    };
    let given = if generator.takes_seed { format!(" with the seed {}", case.generator_seed()) } else { String::new() };
    bail!(Fault { what: format!("{generator} {complaint}{given}"), errors: run.errors, input })
}

/// `outputs` are a generator's for different seeds, or their hashes.
pub fn warn_of_repeats<T: Ord>(outputs: &[T], events: &Events) {
    let (seeds, distinct) = (outputs.len(), outputs.iter().collect::<BTreeSet<_>>().len());
    if seeds > 1 && (distinct == 1 || distinct * SUSPICIOUS_REPEATS <= seeds) {
        let inputs = if distinct == 1 { "input" } else { "inputs" };
        events.warn(&format!(
            "the generator gave only {distinct} distinct {inputs} for {seeds} seeds; is its argument its seed?"
        ));
    }
}
