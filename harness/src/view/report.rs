//! A finding in the terminal: one screen, with no flag needed.

use super::diff::{self, Line};
use super::shown::{Saved, Shown};
use super::style::{BAD, FAINT, HEADING, NOTICE};
use super::text::{self, counted, grouped, indented, visible};
use crate::search::bisect::{Trail, TurningPoint};
use crate::search::finding::{Finding, Inference};
use crate::task::{Crash, Failure, Limits, Verdict};
use anstyle::{AnsiColor, Style};
use generators::{Mistake, Model};

const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 4;
const ERROR_LINES: usize = 8;
/// In the first line of a report from a sanitizer, the C++ library's checks or Java, which many frames follow.
const CAUSES: [&str; 4] = [": Assertion '", "ERROR: AddressSanitizer", ": runtime error: ", "Exception in thread \""];
const CAUSE_WIDTH: usize = 300;
/// Larger inputs have no picture, and reading them again would only take time.
pub const PICTURED_BYTES: usize = 4096;

fn section(title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("\n{HEADING}{title}{HEADING:#}\n{body}") }
}

pub fn headline(failure: &Failure, model: Option<&dyn Model>, limits: Limits) -> String {
    let verdict = failure.verdict();
    format!("{BAD}{} {}{BAD:#}: {}\n", verdict.code(), verdict.meaning(), diff::sentence(failure, model, limits))
}

/// The diff of a wrong answer, or else what the program left behind.
pub fn evidence(failure: &Failure) -> String {
    let row = |sign: char, style: Style, line: &Line| {
        let ([before, wrong, after], marked) = (&line.parts, if sign == ' ' { style } else { style.invert() });
        let wrong = if wrong.is_empty() { String::new() } else { format!("{marked}{wrong}{marked:#}") };
        format!("{style}{sign} {:>3} │ {before}{style:#}{wrong}{style}{after}{style:#}\n", line.number)
    };
    let (red, green) = (AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    let mut rows = String::new();
    for block in diff::window(failure) {
        let (sign, style) = if block.same { (' ', Style::new()) } else { ('-', green) };
        rows.extend(block.expected.iter().map(|line| row(sign, style, line)));
        rows.extend(block.got.iter().filter(|_| !block.same).map(|line| row('+', red, line)));
    }
    let output = if rows.is_empty() { indented(text::head(&failure.run.output, OUTPUT_LINES)) } else { String::new() };
    let errors = if failure.verdict() == Verdict::RuntimeError {
        indented(error_lines(&failure.run.errors))
    } else {
        String::new()
    };
    section("diff (- expected, + got)", &rows)
        + &section("output", &output)
        + &section("standard error ends with", &errors)
}

/// The end of standard error. Where the report of a crash begins with its cause, that comes instead.
pub fn error_lines(errors: &[u8]) -> Vec<String> {
    let lines: Vec<&[u8]> = text::lines(errors).collect();
    let has = |line: &[u8], words: &str| memchr::memmem::find(line, words.as_bytes()).is_some();
    let is_cause = |line: &&[u8]| CAUSES.iter().any(|cause| has(line, cause));
    let Some(cause) = lines.iter().position(is_cause) else { return text::tail(errors, ERROR_LINES) };
    let place = Crash::read(errors).and_then(|crash| crash.place);
    let users_frame = lines[cause + 1..].iter().find(|line| place.as_ref().is_some_and(|place| has(line, place)));
    let shown = users_frame.into_iter().map(|frame| frame.trim_ascii()).chain([lines[cause]]);
    shown.map(|line| text::clipped(line, CAUSE_WIDTH)).collect()
}

pub fn sketch(finding: &Finding) -> Vec<String> {
    let Failure { input, answer, run, .. } = &finding.smallest.failure;
    let mistake = answer.as_ref().zip(finding.smallest.failure.wrong_token()).map(|(answer, token)| Mistake {
        answer,
        output: &run.output,
        token,
    });
    finding
        .model
        .as_ref()
        .filter(|_| input.len() <= PICTURED_BYTES)
        .map_or(Vec::new(), |model| model.sketch(input, mistake))
}

/// How far minimizing got, in a sentence.
pub fn effort(finding: &Finding) -> Option<String> {
    let (first, last) = (finding.effort.steps.first()?, &finding.smallest.failure.input);
    let (after, runs) = (generators::count_tokens(last) as u64, counted(finding.effort.runs, "run"));
    let sizes = format!(
        "{} → {} ({} → {}) in {runs}",
        grouped(first.tokens as u64),
        counted(after, "token"),
        grouped(first.bytes as u64),
        counted(last.len() as u64, "byte")
    );
    Some(match finding.smallest.failure.verdict() {
        _ if crate::system::interrupt::happened() => format!("{sizes}; interrupted, so this is the smallest so far"),
        Verdict::TimeLimit => {
            format!("{sizes}; timeouts are slow to repeat, so this is only the smallest found within the budget")
        }
        _ if finding.effort.out_of_budget => {
            format!("{sizes}; the budget ran out, so this is only the smallest found (see --budget)")
        }
        _ => sizes,
    })
}

pub fn finding(Shown { finding, trail, saved, repeat, limits }: Shown) -> String {
    let failure = &finding.smallest.failure;
    let model = finding.model.as_deref();
    let mut report =
        trail.map(|trail| way_down(trail, model, limits)).unwrap_or_default() + &headline(failure, model, limits);
    if finding.smallest.is_flaky {
        report += &format!(
            "{NOTICE}flaky{NOTICE:#}: the same input also passes; look for uninitialized memory, a race or unseeded randomness (try --sanitize)\n"
        );
    }
    report += &section("input", &indented(text::head(&failure.input, INPUT_LINES)));
    report += &section("picture", &indented(sketch(finding)));
    report += &evidence(failure);
    report.extend(finding.inference.iter().map(|inferred| inference(inferred, saved)));
    report += "\n";
    let facts = [
        ("found", Some(finding.origin.to_string())),
        ("minimized", effort(finding)),
        ("saved", Some(saved.case.input.display().to_string())),
    ];
    for (label, fact) in facts.into_iter().filter_map(|(label, fact)| Some((label, visible(fact?.as_bytes())))) {
        report += &format!("{FAINT}{label:<10}{FAINT:#}{fact}\n");
    }
    report + &format!("{FAINT}{:<10}{FAINT:#}{repeat}\n", "repeat")
}

pub fn inference_notes(inference: &Inference, saved: &Saved) -> Vec<String> {
    let low = inference.counts_below_seen.iter().map(|count| {
        format!(
            "{} = {} is below the least that the generator drew, {}; check that the statement allows it",
            count.name, count.value, count.least_seen
        )
    });
    let within = saved
        .within_counts_seen
        .iter()
        .map(|saved| format!("the smallest within the counts seen: {}", saved.input.display()));
    let generated = saved.as_generated.iter().map(|saved| format!("the input as generated: {}", saved.input.display()));
    low.chain(within).chain(generated).collect()
}

pub fn inference_title(inference: &Inference) -> String {
    match inference.description {
        Some(_) => format!("validity is inferred from {} outputs of the generator", inference.samples),
        None => {
            "no description fits the generator's outputs, so this is the smallest failing one from further seeds".into()
        }
    }
}

fn inference(inference: &Inference, saved: &Saved) -> String {
    let description = indented(visible(inference.description.as_deref().unwrap_or_default().as_bytes()).lines());
    section(
        &inference_title(inference),
        &(description + &visible((inference_notes(inference, saved).join("\n") + "\n").as_bytes())),
    )
}

/// What `bisect` saw on the way, before the minimized case.
fn way_down(trail: &Trail, model: Option<&dyn Model>, limits: Limits) -> String {
    let Some(whole) = &trail.whole else { return String::new() };
    let mut report = format!("{HEADING}the whole test{HEADING:#}\n{}", headline(whole, model, limits));
    match &trail.turning_point {
        Some(turn) => {
            report += &format!("\n{HEADING}{}{HEADING:#}\n", turn_sentence(turn));
            report += &(headline(&turn.failure, model, limits) + &evidence(&turn.failure));
        }
        None => report += &evidence(whole),
    }
    report + &format!("\n{HEADING}minimized{HEADING:#}\n")
}

pub fn turn_sentence(turn: &TurningPoint) -> String {
    let before = if turn.right > 0 { format!("right up to {} {}, ", turn.unit, turn.right) } else { String::new() };
    format!("{before}wrong at {} {} of {}", turn.unit, turn.at, turn.of)
}
