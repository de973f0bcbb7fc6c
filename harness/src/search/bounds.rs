//! Asks validators about bounds, by inputs that touch them. That works for a validator in any language.

use crate::assess::{Fault, refusal};
use crate::exec::Runner;
use crate::task::Problem;
use anyhow::Result;
use generators::steer::inputs_at;
use generators::{Bound, Case, Described, Seed, Size};

/// A drawn input may break a rule that the description lacks, so a refusal counts only on so many.
const INPUTS_TRIED: usize = 3;
/// One such input has to do, since each takes a while.
const LARGE_BYTES: usize = 1 << 20;

pub enum Reception {
    Accepted,
    /// The text is the first complaint.
    Refused(String),
    /// No input could be drawn.
    Unknown,
}

/// Gives what there is to say against an input.
pub type Objector<'a> = dyn Fn(&[u8], &mut Runner) -> Result<Option<String>> + Sync + 'a;

/// Tries inputs that fit the description once the bound is put at its value, and that touch it there.
pub fn reception(model: &Described, bound: &Bound, objector: &Objector, runner: &mut Runner) -> Result<Reception> {
    let Some(moved) = model.with_bound(bound) else { return Ok(Reception::Unknown) };
    let mut first_complaint = None;
    for input in inputs_at(&moved, bound, Case::new(Seed(0), Size::Tiny, 0)).take(INPUTS_TRIED) {
        runner.machine().check_cancelled()?;
        let Some(complaint) = objector(&input, runner)? else { return Ok(Reception::Accepted) };
        first_complaint.get_or_insert(complaint);
        if input.len() > LARGE_BYTES {
            break;
        }
    }
    Ok(first_complaint.map_or(Reception::Unknown, Reception::Refused))
}

/// A validator may break on what it was never meant to read, and has not accepted that.
pub fn objection_of_the_validators(problem: &Problem, input: &[u8], runner: &mut Runner) -> Result<Option<String>> {
    refusal(problem, &mut runner.fresh(), input).or_else(|error| Ok(Some(error.downcast::<Fault>()?.what)))
}
