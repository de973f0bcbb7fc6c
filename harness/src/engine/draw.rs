//! A case's input: from the model or a generator, and past the validator.

use super::trial::{Fault, fault};
use crate::exec::{Events, Request, Runner};
use crate::task::{Ending, Problem, Program};
use anyhow::{Context, Result, bail};
use generators::{Case, Rules, Size};
use std::collections::BTreeSet;

pub struct Drawn {
    /// `None` if every try was refused.
    pub input: Option<Vec<u8>>,
    pub tries: u64,
}

/// Without a generator, the model draws.
pub fn draw(problem: &Problem, generator: Option<&Program>, runner: &mut Runner, case: &Case) -> Result<Drawn> {
    let most_tries = if case.size <= Size::Small { 50 } else { 4 };
    for tries in 1..=most_tries {
        let retry = Case { number: case.number ^ (tries - 1) << 48, ..*case };
        let input = match (generator, problem.model()) {
            (Some(generator), _) => generate(problem, generator, runner, &retry)?,
            (None, model) => model.as_ref().context("nothing can draw inputs; give --input or --gen")?.draw(&retry)?,
        };
        let fits = generator.is_none() || case.subtask.is_none() || problem.fits(&input, case.subtask);
        if fits && refusal(problem, runner, &input)?.is_none() {
            return Ok(Drawn { input: Some(input), tries });
        }
        crate::system::interrupt::check()?;
    }
    Ok(Drawn { input: None, tries: most_tries })
}

pub fn generate(problem: &Problem, generator: &Program, runner: &mut Runner, case: &Case) -> Result<Vec<u8>> {
    let seed = case.generator_seed();
    let run = runner.run(generator, Request { seed: Some(seed), ..Request::new(b"", problem.trusted_limits()) })?;
    if !run.finished() {
        bail!(Fault {
            what: format!("{generator} {} with the seed {seed}", run.ending),
            errors: run.errors,
            input: None
        });
    }
    let complaint = match problem.model().map(|model| model.validate(&run.output, Rules::default())) {
        _ if run.output.trim_ascii().is_empty() => "printed nothing".into(),
        Some(Err(error)) => format!("printed an invalid input ({error})"),
        _ => return Ok(run.output),
    };
    let input = Some(run.output).filter(|input| !input.is_empty());
    bail!(Fault { what: format!("{generator} {complaint} with the seed {seed}"), errors: run.errors, input })
}

/// What the validator program says, if it refuses an input. A failed assertion is a refusal.
pub fn refusal(problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
    let Some(validator) = &problem.validator else { return Ok(None) };
    let run = runner.run(validator, Request::new(input, problem.trusted_limits()))?;
    match run.ending {
        Ending::Exit(0 | 42) => Ok(None),
        Ending::Exit(_) | Ending::Signal(libc::SIGABRT) => {
            let said = String::from_utf8_lossy(&run.errors);
            let last_line = said.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!(": {line}"));
            Ok(Some(format!("{validator} refuses it{}", last_line.unwrap_or_default())))
        }
        _ => Err(fault(validator, run, Some(input))),
    }
}

/// `outputs` are a generator's for different seeds, or their hashes.
pub fn warn_of_repeats<T: Ord>(outputs: &[T], events: &dyn Events) {
    let (seeds, distinct) = (outputs.len(), outputs.iter().collect::<BTreeSet<_>>().len());
    if seeds > 1 && (distinct == 1 || distinct * 10 <= seeds) {
        let inputs = if distinct == 1 { "input" } else { "inputs" };
        events.warn(&format!(
            "the generator gave only {distinct} distinct {inputs} for {seeds} seeds; is its argument its seed?"
        ));
    }
}
