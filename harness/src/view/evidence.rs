//! What a failing run left behind, in the terminal: its diff, its dialogue and its standard error.

use super::dialogue;
use super::diff::{self, Line, Row};
use super::style::section;
use super::text::{self, indented, visible};
use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{Crash, Failure, Reason};
use anstyle::{AnsiColor, Style};

const OUTPUT_LINES: usize = 4;
const DIALOGUE_LINES: usize = 20;
const ERROR_LINES: usize = 8;
/// One of these is in the first line of a report from a sanitizer, the C++ library's checks or Java, which many frames
/// follow.
const CAUSES: [&str; 4] = [": Assertion '", "ERROR: AddressSanitizer", ": runtime error: ", "Exception in thread \""];
const CAUSE_WIDTH: usize = 300;

pub(super) fn window(failure: &Failure) -> Vec<Row> {
    let (Some(difference), Some(answer)) = (failure.difference(), failure.expected()) else { return Vec::new() };
    diff::window(answer, &failure.run.output, difference)
}

fn diff_lines(window: &[Row]) -> String {
    let row = |sign: char, style: Style, line: &Line| {
        let ([before, wrong, after], marked) = (&line.parts, if sign == ' ' { style } else { style.invert() });
        let wrong = if wrong.is_empty() { String::new() } else { format!("{marked}{wrong}{marked:#}") };
        format!("{style}{sign} {:>3} │ {before}{style:#}{wrong}{style}{after}{style:#}\n", line.number)
    };
    let (red, green) = (AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    let mut rows = String::new();
    // The expected lines of a run of differences come together, and then the lines that took their place.
    for run in window.chunk_by(|a, b| matches!((a, b), (Row::Differs { .. }, Row::Differs { .. }))) {
        let mut added = String::new();
        for each in run {
            match each {
                Row::Same(line) => rows += &row(' ', Style::new(), line),
                Row::Differs { expected, got } => {
                    rows.extend(expected.iter().map(|line| row('-', green, line)));
                    added.extend(got.iter().map(|line| row('+', red, line)));
                }
            }
        }
        rows += &added;
    }
    rows
}

pub fn two_answers([(first, expected), (second, got)]: &[(String, Vec<u8>); 2]) -> String {
    let Some(difference) = Comparison::LINES.difference(expected, got).or(Comparison::EXACT.difference(expected, got))
    else {
        return String::new();
    };
    visible(&format!("- {first}, + {second}:\n")) + &diff_lines(&diff::window(expected, got, &difference))
}

/// Gives the dialogue, the diff of a wrong answer, or else what the program left behind.
pub fn evidence(failure: &Failure) -> String {
    let errors = section("standard error ends with", &indented(error_lines(&failure.run.errors)));
    if let Some(said) = &failure.run.dialogue {
        return section(dialogue::TITLE, &indented(dialogue::lines(said, DIALOGUE_LINES))) + &errors;
    }
    let rows = diff_lines(&window(failure));
    let output = if rows.is_empty() { indented(text::head(&failure.run.output, OUTPUT_LINES)) } else { String::new() };
    let caveat = if matches!(failure.reason, Reason::Refused { .. }) {
        "; the checker may allow this, and mean another place"
    } else {
        ""
    };
    let [expected, got] = super::self_checks::sides(failure).unwrap_or(["expected".into(), "got".into()]);
    section(&format!("diff (- {expected}, + {got}{caveat})"), &rows) + &section("output", &output) + &errors
}

/// The end of standard error. Where the report of a crash begins with its cause, that comes instead.
pub fn error_lines(errors: &[u8]) -> Vec<String> {
    let lines: Vec<&[u8]> = files::lines(errors).collect();
    let has = |line: &[u8], words: &str| memchr::memmem::find(line, words.as_bytes()).is_some();
    let is_cause = |line: &&[u8]| CAUSES.iter().any(|cause| has(line, cause));
    let Some(cause) = lines.iter().position(is_cause) else { return text::tail(errors, ERROR_LINES) };
    let place = Crash::read(errors).and_then(|crash| crash.place);
    let users_frame = lines[cause + 1..].iter().find(|line| place.as_ref().is_some_and(|place| has(line, place)));
    let shown = users_frame.into_iter().map(|frame| frame.trim_ascii()).chain([lines[cause]]);
    shown.map(|line| text::clipped(line, CAUSE_WIDTH)).collect()
}
