//! The inputs on which a check is tried before its first objection counts. Their numbers are so small that a twin should
//! make no difference.

use super::inspection::{Inspection, unless_at_fault};
use crate::assess::{Outputs, check};
use crate::search::draw::draw;
use crate::task::Sample;
use anyhow::Result;
use generators::{Case, Seed, Size};
use std::ops::ControlFlow;
use std::time::Duration;

const MOST_TRIALS: u64 = 120;
/// A slow solution gets fewer.
const LEAST_TRIALS: u64 = 12;
const TIME_FOR_TRIALS: Duration = Duration::from_secs(3);
const SIZES: [Size; 8] =
    [Size::Tiny, Size::Tiny, Size::Small, Size::Tiny, Size::Medium, Size::Tiny, Size::Small, Size::Tiny];
/// A hash of so many values wraps in any type.
const LONGEST_LIST: usize = 100;
const MAGNITUDES: [u128; 3] = [4, 9, 60];

/// It gets each input with the solution's output, until it breaks.
type Visit<'a> = &'a mut dyn FnMut(&mut Inspection, &[u8], Vec<u8>) -> Result<ControlFlow<()>>;

pub fn on_small_inputs(inspection: &mut Inspection, visit: Visit) -> Result<ControlFlow<()>> {
    let (problem, timer) = (inspection.problem(), inspection.runner.timer(Some(TIME_FOR_TRIALS)));
    for number in (0..MOST_TRIALS).take_while(|&number| number < LEAST_TRIALS || !timer.is_up()) {
        let size = SIZES[number as usize % SIZES.len()];
        let magnitude = Some(MAGNITUDES[number as usize % MAGNITUDES.len()]);
        let case =
            Case { magnitude, cap: (size == Size::Medium).then_some(LONGEST_LIST), ..Case::new(Seed(0), size, number) };
        let drawn = match draw(problem, problem.generator_of(&case), inspection.runner, &case) {
            Err(error) if inspection.runner.machine().is_cancelled() => return Err(error),
            // The search itself reports what is wrong with drawing.
            drawn => drawn.ok().and_then(|drawn| drawn.input),
        };
        let Some(input) = drawn else { continue };
        let Some(output) = inspection.output_of(inspection.selection.all.submission.solution, &input)? else {
            continue;
        };
        if visit(inspection, &input, output)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

pub fn passes(inspection: &mut Inspection, sample: &Sample, output: &[u8]) -> Result<bool> {
    let outputs = Outputs { input: &sample.input, output, answer: sample.answer.as_deref() };
    Ok(matches!(unless_at_fault(check(inspection.problem(), inspection.runner, outputs))?, Some(None)))
}
