//! The tests of one input must get the answers that they get apart.

use super::inspection::{Found, Inspection};
use super::{outputs, trials};
use crate::assess::Submission;
use crate::task::{Check, Dismissal, Program, SecondOutput};
use anyhow::Result;
use generators::{count_tokens, tokens};
use parking_lot::Mutex;
use std::ops::ControlFlow::{Break, Continue};

/// Each part takes a run. Minimizing gets from there to single tests.
const MOST_PARTS: usize = 8;
/// Where the tests may depend on each other by right, so many small inputs must show that they do not.
const AGREEMENTS_TO_TRUST: u32 = 30;
const SIGNS_OF_CHANCE: [&str; 6] = ["rand(", "random", "Random", "mt19937", "shuffle", "clock("];

pub struct Independence {
    are_plainly_tests: bool,
    may_be_random: bool,
    trial: Mutex<Option<Trial>>,
}

/// This is what the samples and small inputs have shown.
#[derive(Clone, Copy, Default)]
struct Trial {
    agreements: u32,
    differences: u32,
    holds_on_a_sample: bool,
}

enum Apart {
    /// The input has one test, or a part of it cannot be run.
    Unknown,
    Same,
    /// Nothing is left over before the first test, so the solution reads ahead or sums up.
    FirstDiffers,
    LaterDiffers(SecondOutput),
}

pub fn may_be_random(solution: &Program) -> bool {
    SIGNS_OF_CHANCE.iter().any(|sign| solution.mentions(sign))
}

impl Independence {
    pub fn of(Submission { problem, solution, .. }: Submission) -> Option<Independence> {
        let are_plainly_tests = problem.model()?.tests(None)?.are_plainly_tests();
        Some(Independence { are_plainly_tests, may_be_random: may_be_random(solution), trial: Mutex::default() })
    }

    pub fn objection(&self, inspection: &mut Inspection) -> Result<Option<Found>> {
        let ledger = &inspection.selection.all.ledger;
        if ledger.lock().is_dismissed(Check::Independence) {
            return Ok(None);
        }
        let apart = apart(inspection, inspection.input, &inspection.run.output)?;
        if !matches!(apart, Apart::Unknown) {
            inspection.count(Check::Independence);
        }
        let counts = match &apart {
            Apart::Unknown | Apart::Same => return Ok(None),
            // A part may be answered wrongly, but the brute will say that when it meets one.
            _ if inspection.is_right => false,
            Apart::FirstDiffers => false,
            Apart::LaterDiffers(second) => self.counts(inspection, second)?,
        };
        match apart {
            Apart::LaterDiffers(second) if counts => Ok(Some(Found::of_outputs(Check::Independence, vec![second]))),
            _ => {
                ledger.lock().dismiss(Check::Independence, Dismissal::TestsMayDepend);
                Ok(None)
            }
        }
    }

    fn counts(&self, inspection: &mut Inspection, second: &SecondOutput) -> Result<bool> {
        let mut known = self.trial.lock();
        if known.is_none() {
            *known = trial(inspection)?;
        }
        let Some(Trial { agreements, differences, holds_on_a_sample }) = *known else { return Ok(false) };
        // A heading or a total is printed once, however many tests there are.
        let has_the_shape = agreements > 0 || count_tokens(&second.output) == count_tokens(&inspection.run.output);
        let is_shown = differences == 0 && agreements >= AGREEMENTS_TO_TRUST;
        let is_expected = holds_on_a_sample || self.are_plainly_tests && has_the_shape;
        Ok(is_shown || is_expected && !self.may_be_random)
    }
}

/// Gives `None` if the tests do depend on each other.
fn trial(inspection: &mut Inspection) -> Result<Option<Trial>> {
    let (checks, mut trial) = (inspection.selection.all, Trial::default());
    for sample in &checks.samples {
        let Some(output) = inspection.output_of(checks.submission.solution, &sample.input)? else { continue };
        if trials::passes(inspection, sample, &output)? {
            match apart(inspection, &sample.input, &output)? {
                Apart::Unknown => {}
                Apart::Same => trial.holds_on_a_sample = true,
                Apart::FirstDiffers | Apart::LaterDiffers(_) => return Ok(None),
            }
        }
    }
    let small_inputs = trials::on_small_inputs(inspection, &mut |inspection, input, output| {
        match apart(inspection, input, &output)? {
            Apart::Unknown => {}
            Apart::Same => trial.agreements += u32::from(count_tokens(&output) > 0),
            Apart::FirstDiffers => return Ok(Break(())),
            Apart::LaterDiffers(_) => trial.differences += 1,
        }
        Ok(Continue(()))
    })?;
    Ok(small_inputs.is_continue().then_some(trial))
}

fn apart(inspection: &mut Inspection, input: &[u8], whole: &[u8]) -> Result<Apart> {
    let Submission { problem, solution, .. } = inspection.selection.all.submission;
    let parts = problem.model().and_then(|model| model.tests(None)?.split(input, MOST_PARTS)).unwrap_or_default();
    let (mut joined, mut together, mut first_tokens) = (Vec::new(), tokens(whole), None);
    for part in &parts {
        let is_valid = crate::assess::refusal(problem, inspection.runner, &part.input)?.is_none();
        let Some(output) = inspection.output_of(solution, &part.input)?.filter(|_| is_valid) else {
            return Ok(Apart::Unknown);
        };
        first_tokens.get_or_insert(count_tokens(&output));
        for line in output.split(|&byte| byte == b'\n').filter(|line| count_tokens(line) > 0) {
            let mut words: Vec<&[u8]> = tokens(line).collect();
            let in_the_whole: Vec<&[u8]> = together.by_ref().take(words.len()).collect();
            if let Some(at) = place_of_a_label(&words)
                && let Some(label) = in_the_whole.get(at).filter(|it| is_renumbered(words[at], it, part.tests_before))
            {
                words[at] = label;
            }
            joined.extend(words.join(&b' '));
            joined.push(b'\n');
        }
    }
    let Some(first_tokens) = first_tokens else { return Ok(Apart::Unknown) };
    Ok(match outputs::real_difference(problem, inspection.runner, input, [whole, &joined])? {
        None => Apart::Same,
        Some(difference) if difference.token < first_tokens => Apart::FirstDiffers,
        difference => {
            Apart::LaterDiffers(SecondOutput { program: "its tests apart".into(), output: joined, difference })
        }
    })
}

/// A test's number is the first on its line, and does not stand there alone.
fn place_of_a_label(line: &[&[u8]]) -> Option<usize> {
    let is_bare = matches!(line, [only] if only.iter().all(u8::is_ascii_digit));
    line.iter().position(|word| word.iter().any(u8::is_ascii_digit)).filter(|_| !is_bare)
}

/// Says whether two tokens, such as `#1:` and `#4:`, differ only by the number of the tests before.
fn is_renumbered(alone: &[u8], together: &[u8], tests_before: usize) -> bool {
    let Some(start) = alone.iter().position(u8::is_ascii_digit) else { return false };
    let end = start + alone[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = |digits: &[u8]| std::str::from_utf8(digits).ok()?.parse::<usize>().ok();
    let later =
        together.strip_prefix(&alone[..start]).and_then(|rest| rest.strip_suffix(&alone[end..])).and_then(number);
    later.is_some()
        && later == number(&alone[start..end]).filter(|&own| own > 0).and_then(|own| own.checked_add(tests_before))
}
