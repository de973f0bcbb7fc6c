//! What is wrong with an output: in one sentence, and as a diff of a window around the first difference.
//! A diff of the whole can take many seconds, and nobody reads it.

use super::text::{self, clipped, visible};
use crate::system::ulimits;
use crate::task::compare::{Difference, Kind};
use crate::task::{Ending, Failure, Limits, MIB, Reason, Verdict};
use generators::Model;
use similar::{Algorithm, DiffTag};
use std::ops::Range;

const REMARK_LINES: usize = 3;
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 3;
/// Bytes shown on each side of the wrong token.
const MARGIN: usize = 36;

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    /// Before the wrong token, the token, and after it.
    pub parts: [String; 3],
}

/// Lines of the answer and of the output that stand for each other.
pub struct Block {
    pub same: bool,
    pub expected: Vec<Line>,
    pub got: Vec<Line>,
}

pub fn window(failure: &Failure) -> Vec<Block> {
    let (Some(difference), Some(answer)) = (failure.difference(), &failure.answer) else { return Vec::new() };
    let (expected, got) = (around(answer, &difference.in_answer), around(&failure.run.output, &difference.in_output));
    let texts =
        |lines: &[Line]| lines.iter().map(|line| line.parts.concat().trim_end().to_string()).collect::<Vec<_>>();
    let (old, new) = (texts(&expected), texts(&got));
    let block = |tag, old: Range<usize>, new: Range<usize>| Block {
        same: tag == DiffTag::Equal,
        expected: expected[old].to_vec(),
        got: got[new].to_vec(),
    };
    // Where each line is one answer, lines belong together by number, however alike a shifted pair may look.
    if difference.kind == Kind::Token && old.len() == new.len() {
        let rows: Vec<usize> = (0..old.len()).collect();
        let runs =
            rows.chunk_by(|&a, &b| (old[a] == new[a]) == (old[b] == new[b])).map(|run| run[0]..run[0] + run.len());
        return runs
            .map(|run| {
                block(
                    if old[run.start] == new[run.start] { DiffTag::Equal } else { DiffTag::Replace },
                    run.clone(),
                    run,
                )
            })
            .collect();
    }
    similar::capture_diff_slices(Algorithm::Myers, &old, &new)
        .iter()
        .map(|op| op.as_tag_tuple())
        .map(|(tag, old, new)| block(tag, old, new))
        .collect()
}

fn around(bytes: &[u8], token: &Range<usize>) -> Vec<Line> {
    let at = token.start.min(bytes.trim_ascii_end().len());
    let own = bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
    let start = bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = |(index, line): (usize, &[u8])| {
        let parts = if index == own {
            let (before, rest) = line.split_at((at - start).min(line.len()));
            let (wrong, after) = rest.split_at(token.len().min(rest.len()));
            let skipped = before.len().saturating_sub(MARGIN);
            [
                if skipped > 0 { "…" } else { "" }.to_string() + &visible(&before[skipped..]),
                clipped(wrong, MARGIN),
                clipped(after, MARGIN),
            ]
        } else {
            [clipped(line, 3 * MARGIN), String::new(), String::new()]
        };
        Line { number: index + 1, parts }
    };
    text::lines(bytes)
        .enumerate()
        .take(own + LINES_AFTER + 1)
        .skip(own.saturating_sub(LINES_BEFORE))
        .map(line)
        .collect()
}

/// The failure in one sentence, in the problem's terms where it has any.
pub fn sentence(failure: &Failure, model: Option<&dyn Model>, limits: Limits) -> String {
    let run = &failure.run;
    match (&failure.reason, failure.verdict()) {
        (Reason::Refused { remark, .. }, _) if remark.is_empty() => "the checker refuses the output".into(),
        (Reason::Refused { remark, .. }, _) => {
            format!("the checker says: {}", text::head(remark.as_bytes(), REMARK_LINES).join(" "))
        }
        (Reason::CrossCheck(name), _) => format!("the answer fails the check by {name}"),
        (Reason::Differs(difference), _) => {
            wrong_token(failure, difference, failure.answer.as_deref().unwrap_or_default(), model)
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
            let crash = run.crash().map(|crash| format!(": {}", clipped(crash.to_string().as_bytes(), 3 * MARGIN)));
            ending + &crash.unwrap_or_default() + &stack_note(run.ending, limits).unwrap_or_default()
        }
    }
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
    let (expected, got) = (clipped(expected, MARGIN), clipped(got, MARGIN));
    match difference.kind {
        Kind::Token | Kind::Extra if !is_text => format!("{place}: the output has bytes that are not text: {got}"),
        Kind::Token => format!("{place}: expected {unit}{expected}, got {got}"),
        Kind::Missing if difference.token == 0 => {
            format!("{place}: expected {unit}{expected}, but the output is empty")
        }
        Kind::Missing => format!("{place}: expected {unit}{expected}, but the output ends too early"),
        Kind::Extra => format!("the output goes on after the whole answer: extra token {got}"),
        Kind::LineBreak => {
            format!("{place}: {got} is right, but the line breaks before it differ (--checker tokens ignores them)")
        }
        Kind::Blanks => format!("{place}: the tokens agree, but the white space before this point differs"),
    }
}
