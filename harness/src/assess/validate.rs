//! Asks the validator program about an input.

use super::fault::Fault;
use crate::exec::{Request, Runner};
use crate::task::{Ending, Problem};
use anyhow::{Result, bail};

const KATTIS_VALID: i32 = 42;

/// What the validator says, if there is one and it refuses the input. A failed assertion is a refusal.
pub fn refusal(problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
    let Some(validator) = &problem.validator else { return Ok(None) };
    let run = runner.run(validator, Request::new(input, problem.trusted_limits()))?;
    match run.ending {
        Ending::Exit(0 | KATTIS_VALID) if !run.lost_a_thread() => Ok(None),
        Ending::Exit(_) | Ending::Signal(libc::SIGABRT) => {
            let said = String::from_utf8_lossy(&run.errors);
            let last_line = said.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!(": {line}"));
            Ok(Some(format!("{validator} refuses it{}", last_line.unwrap_or_default())))
        }
        _ => bail!(Fault::of_run(validator, run, input)),
    }
}
