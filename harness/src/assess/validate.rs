//! Asks the validator programs about an input.

use super::fault::Fault;
use crate::exec::{InputPlace, Request, Runner, Streams};
use crate::task::{Ending, Problem, Protocol, TestFlags};
use anyhow::{Result, bail};

/// Says what the first validator that refuses the input says.
pub fn refusal(problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
    (0..problem.validators.len()).find_map(|index| refusal_by(index, problem, runner, input).transpose()).transpose()
}

/// Asks the validator at this place. A failed assertion is a refusal.
pub fn refusal_by(index: usize, problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
    let (files, place) = match problem.test_flags.chosen_validator {
        Some(chosen) if chosen != index => return Ok(None),
        Some(_) => (&[][..], InputPlace::Both(TestFlags::VALIDATION_FILE)),
        None if problem.protocol == Protocol::Cms => (&[("input", input)][..], InputPlace::Standard),
        None => (&[][..], InputPlace::Standard),
    };
    let streams = Streams { input: place, ..Streams::default() };
    // A validator for Kattis that ends without a word has not vouched for anything.
    let is_a_yes = |code| code == Protocol::KATTIS_ACCEPTS || code == problem.protocol.accepting_code();
    let (validator, flags) = (&problem.validators[index], problem.test_flags.flags_of_validator(index));
    let environment = &problem.test_flags.validator_environment;
    let run = runner.run(
        validator,
        Request { files, flags, environment, streams, ..Request::new(input, problem.trusted_limits()) },
    )?;
    match run.ending {
        Ending::Exit(code) if is_a_yes(code) && !run.lost_a_thread() => Ok(None),
        Ending::Exit(_) | Ending::Signal(libc::SIGABRT) => {
            let said = String::from_utf8_lossy(if run.errors.is_empty() { &run.output } else { &run.errors });
            let last_line = said.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!(": {line}"));
            let told = if flags.is_empty() { String::new() } else { format!(" with `{}`", flags.join(" ")) };
            Ok(Some(format!("{validator} refuses it{told}{}", last_line.unwrap_or_default())))
        }
        _ => bail!(Fault::of_run(validator, run, input)),
    }
}
