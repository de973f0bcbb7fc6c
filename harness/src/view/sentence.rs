//! What is wrong with a run, in one sentence.

use super::near_miss::near_miss;
use super::scores::points;
use super::text::{self, clipped};
use super::{dialogue, diff, self_checks};
use crate::search::finding::Finding;
use crate::system::platform::platform;
use crate::system::ulimits;
use crate::task::compare::{Difference, Kind};
use crate::task::{Ending, Failure, Limits, MIB, Reason, Role, Run, Verdict};
use generators::Model;

const REMARK_LINES: usize = 3;
const CRASH_WIDTH: usize = 110;

/// Gives the failure in one sentence, in the problem's terms where it has any.
pub fn sentence(failure: &Failure, model: Option<&dyn Model>, limits: Limits) -> String {
    let run = &failure.run;
    if let (Some(said), Some(standstill)) = (&run.dialogue, run.standstill()) {
        let unseen = if platform().abilities().shows_waits {
            ""
        } else {
            "; or else it sleeps, which this system does not show"
        };
        return format!("{}{unseen}", dialogue::why_it_stood_still(said, standstill));
    }
    match (&failure.reason, failure.verdict()) {
        (Reason::Refused { by, remark, share, .. }, _) => {
            // An interactor may keep a log, which ends with its reason.
            let part = if *by == Role::Interactor { text::tail } else { text::head };
            let said = part(remark.as_bytes(), REMARK_LINES).join(" ");
            let refusal =
                if said.is_empty() { format!("the {by} refuses the output") } else { format!("the {by} says: {said}") };
            let credit = if *share > 0.0 {
                format!("it earns {}% of the points; ", points(100.0 * share))
            } else {
                String::new()
            };
            credit
                + &refusal
                + if failure.answer.is_none() && *by == Role::Checker {
                    " (the output was passed as the answer too)"
                } else {
                    ""
                }
        }
        (Reason::Objection(objection), _) => self_checks::sentence(objection, failure, None),
        (Reason::NoOutputFile, _) => format!("the answer may be empty{}", files_note(run)),
        (Reason::NoRemainder { number, modulus }, _) => {
            format!("it prints {number}, and the statement wants the answer modulo {modulus}")
        }
        (Reason::CrossCheck(name), _) => format!("the answer fails the check by {name}"),
        (Reason::Differs(difference), _) => {
            let answer = failure.answer.as_deref().unwrap_or_default();
            let hint = near_miss(difference.comparison, answer, &run.output).map(|hint| format!("; {hint}"));
            wrong_token(failure, difference, answer, model) + &hint.unwrap_or_default()
        }
        (_, Verdict::TimeLimit) => format!("it {}; the limit is {} s", run.ending, limits.time.as_secs_f64()),
        (_, Verdict::MemoryLimit) if run.memory <= limits.memory => {
            format!("it asked for more than fits in the limit of {} MiB", limits.memory / MIB)
        }
        (_, Verdict::MemoryLimit) => {
            format!("it reached {} MiB; the limit is {} MiB", run.memory.div_ceil(MIB), limits.memory / MIB)
        }
        (_, Verdict::OutputLimit) => format!("it wrote over {} MiB", limits.output / MIB),
        _ => {
            let ending = if run.lost_a_thread() { "a thread died".into() } else { format!("it {}", run.ending) };
            let crash = run.crash().map(|crash| format!(": {}", clipped(crash.to_string().as_bytes(), CRASH_WIDTH)));
            ending + &crash.unwrap_or_default() + &stack_note(run.ending, limits).unwrap_or_default()
        }
    }
}

/// Gives the same with the place that a self-check blames.
pub fn of_finding(finding: &Finding, limits: Limits) -> String {
    let failure = &finding.smallest.failure;
    match failure.objection() {
        Some(objection) => self_checks::sentence(objection, failure, finding.cause.as_ref()),
        None => sentence(failure, finding.model.as_deref(), limits),
    }
}

/// Says why a program's output may not be where it was looked for.
pub(super) fn files_note(run: &Run) -> String {
    let note = match (&run.missing_file, &run.written_file) {
        (Some(wanted), Some(written)) => format!("; it wrote `{written}`, not `{wanted}`"),
        (Some(wanted), None) => format!("; it did not write `{wanted}`, which the problem asks for"),
        (None, Some(written)) => format!("; it wrote `{written}` (see --output-file)"),
        (None, None) => String::new(),
    };
    text::visible(&note)
}

fn stack_note(ending: Ending, limits: Limits) -> Option<String> {
    let cap = ulimits::hard(rustix::process::Resource::Stack)?;
    (ending == Ending::Signal(libc::SIGSEGV) && cap < limits.memory)
        .then(|| format!("; the stack is capped at {} MiB here (ulimit -Hs), below the memory limit", cap / MIB))
}

fn wrong_token(failure: &Failure, difference: &Difference, answer: &[u8], model: Option<&dyn Model>) -> String {
    let (expected, got) = (&answer[difference.in_answer.clone()], &failure.run.output[difference.in_output.clone()]);
    let named = model.and_then(|model| model.token_name(&failure.input, answer, difference.token));
    let line = 1 + answer[..difference.in_answer.start.min(answer.trim_ascii_end().len())]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count();
    let (place, unit) = match named {
        Some(name) => (name.place, name.unit),
        None => (format!("token {} of the answer, on line {line}", difference.token + 1), ""),
    };
    let is_text = std::str::from_utf8(got).is_ok_and(|got| !got.contains('\0'));
    let (expected, got) = diff::differing_tokens(expected, got).into();
    match difference.kind {
        Kind::Token | Kind::Extra if !is_text => format!("{place}: the output has bytes that are not text: {got}"),
        Kind::Token => format!("{place}: expected {unit}{expected}, got {got}"),
        Kind::Missing if difference.token == 0 => {
            format!("{place}: expected {unit}{expected}, but the output is empty{}", files_note(&failure.run))
        }
        Kind::Missing => format!("{place}: expected {unit}{expected}, but the output ends too early"),
        Kind::Extra => format!("the output goes on after the whole answer: extra token {got}"),
        Kind::LineBreak => {
            format!("{place}: {got} is right, but the line breaks before it differ")
        }
        Kind::Blanks => format!("{place}: the tokens agree, but the white space before this point differs"),
    }
}
