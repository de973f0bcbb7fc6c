//! A finding in the terminal: one screen, with no flag needed.

use super::alternatives::likeness;
use super::evidence::evidence;
use super::sentence::{files_note, of_finding, sentence};
use super::shown::Presented;
use super::style::{BAD, FAINT, HEADING, NOTICE, labelled, section};
use super::text::{self, counted, grouped, indented, visible};
use super::{self_checks, validity};
use crate::search::attribution::Attribution;
use crate::search::bisect::{Trail, TurningPoint};
use crate::search::finding::{Finding, Inference, Obstacle};
use crate::system::files;
use crate::task::{Failure, Layer, Limits, MIB, Origin, Reason, Run, Standing, Verdict};
use generators::{Definition, Mistake, Model};

const INPUT_LINES: usize = 20;
/// Larger inputs have no picture, and reading them again would only take time.
pub const PICTURED_BYTES: usize = 4096;

pub fn headline(failure: &Failure, model: Option<&dyn Model>, limits: Limits) -> String {
    headline_with(failure, model, &sentence(failure, model, limits))
}

fn headline_with(failure: &Failure, model: Option<&dyn Model>, sentence: &str) -> String {
    let verdict = failure.verdict();
    let line = format!("{BAD}{} {}{BAD:#}: {sentence}\n", verdict.code(), verdict.meaning());
    line + &hint_at(failure, model).map(|hint| hint_line(&hint)).unwrap_or_default()
}

fn hint_line(hint: &str) -> String {
    format!("{NOTICE}hint{NOTICE:#}: {}\n", visible(hint))
}

/// Gives the hint that goes with a finding, if there is one.
pub fn hint(finding: &Finding) -> Option<String> {
    hint_at(&finding.smallest.failure, finding.model.as_deref()).or(finding.advice.clone())
}

fn hint_at(failure: &Failure, model: Option<&dyn Model>) -> Option<String> {
    self_checks::advice(failure).map(String::from).or_else(|| hint_at_a_checker(failure, model))
}

/// The built-in problems have one right answer each.
fn hint_at_a_checker(failure: &Failure, model: Option<&dyn Model>) -> Option<String> {
    let is_built_in = model.is_some_and(|model| matches!(model.definition(), Definition::BuiltIn(_)));
    let likeness = likeness(failure).filter(|_| !is_built_in)?;
    Some(format!("{likeness}; if several answers are right, the problem needs a --checker"))
}

/// Says how a run went whose output was held against no answer. `objection` is the interactor's, where there is one.
pub fn lone_run(run: Run, objection: Option<Reason>, limits: Limits) -> String {
    let usage = format!(
        "{:.3} s of {}, {} MiB of {}",
        run.cpu.as_secs_f64(),
        limits.time.as_secs_f64(),
        run.memory.div_ceil(MIB),
        limits.memory / MIB
    );
    let reason = match objection {
        Some(reason) => reason,
        None if !run.finished() => Reason::Ending,
        None if run.lost_a_thread() => Reason::LostThread,
        None if run.dialogue.is_some() => {
            return format!("{FAINT}ran in {usage}; the interactor accepts it{FAINT:#}\n");
        }
        None => {
            let note = if run.output.is_empty() { files_note(&run) } else { String::new() };
            return format!("{FAINT}ran in {usage}; the output is not checked{note}{FAINT:#}\n");
        }
    };
    headline(&Failure { input: Vec::new(), answer: None, run, reason }, None, limits)
        + &format!("{FAINT}ran in {usage}{FAINT:#}\n")
}

/// Gives nothing for an input that is too long to read here.
pub fn short_input(failure: &Failure) -> String {
    let is_short = failure.input.len() <= PICTURED_BYTES && files::lines(&failure.input).count() <= INPUT_LINES;
    if is_short { section("input", &indented(text::input(&failure.input, INPUT_LINES))) } else { String::new() }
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

/// Says how far minimizing got, in a sentence.
fn effort(finding: &Finding, is_interrupted: bool) -> Option<String> {
    if let Some(obstacle) = &finding.obstacle {
        let why = match obstacle {
            Obstacle::NoBudget => "--budget is 0",
            Obstacle::OnlyTheSampleIsValid => "a smaller input may break what was not understood in the statement",
            Obstacle::Unsteady => "only a failure that repeats can be",
            Obstacle::NoInput => "there is no input",
            Obstacle::NoModel => "give --input or --gen, which say what a valid smaller input is",
            Obstacle::NoAnswers => "that needs a --brute that can answer smaller inputs",
            Obstacle::Error(_) => "an error stopped it",
        };
        return Some(format!("not done: {why}"));
    }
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
        _ if is_interrupted => format!("{sizes}; interrupted, so this is the smallest so far"),
        Verdict::TimeLimit => {
            format!("{sizes}; timeouts are slow to repeat, so this is only the smallest found within the budget")
        }
        _ if finding.effort.out_of_budget => {
            format!("{sizes}; the budget ran out, so this is only the smallest found (see --budget)")
        }
        _ if finding.effort.runs == 0 && first.bytes == last.len() => "there was no smaller valid input to try".into(),
        _ => sizes,
    })
}

/// All that can be said before the finding is saved.
pub fn finding(finding: &Finding, presented: Presented) -> String {
    let limits = presented.limits();
    let (failure, model) = (&finding.smallest.failure, finding.model.as_deref());
    let mut report = presented.report.trail().map(|trail| way_down(trail, finding, limits)).unwrap_or_default();
    report += &headline_with(failure, model, &of_finding(finding, limits));
    report.extend(self_checks::beside(finding).map(|words| format!("{NOTICE}cause{NOTICE:#}: {words}\n")));
    for (word, meaning) in caveats(finding) {
        report += &format!("{NOTICE}{word}{NOTICE:#}: {meaning}\n");
    }
    report.extend(finding.advice.iter().map(|advice| hint_line(advice)));
    report += &section("input", &indented(text::input(&failure.input, INPUT_LINES)));
    report += &section("picture", &indented(sketch(finding)));
    report += &self_checks::sections(finding, &presented.submission.solution.name);
    report += &evidence(failure);
    report + &finding.inference.as_ref().map(|inference| inferred(inference, model, limits)).unwrap_or_default()
}

fn inferred(inference: &Inference, model: Option<&dyn Model>, limits: Limits) -> String {
    let runner_up = validity::runner_up(inference).map(|smaller| {
        let failure = &smaller.confirmed.failure;
        let input = indented(text::input(&failure.input, INPUT_LINES));
        section(&validity::runner_up_title(), &(input + &headline(failure, model, limits)))
    });
    let rules =
        validity::rules(inference).map(|(title, description)| section(&title, &indented(visible(description).lines())));
    runner_up.unwrap_or_default() + &rules.unwrap_or_default()
}

/// Gives the rest: where it came from, and where it is now.
pub fn footer(finding: &Finding, presented: Presented) -> String {
    let notes = validity::notes(finding, presented.saved);
    let notes: String = notes.iter().map(|note| visible(note) + "\n").collect();
    let has_rules = finding.inference.as_ref().and_then(validity::rules).is_some();
    let gap = if notes.is_empty() || has_rules { "" } else { "\n" };
    format!("{gap}{notes}\n{}", labelled(&facts(finding, presented)))
}

/// Each is a word, and what it means.
pub fn caveats(finding: &Finding) -> impl Iterator<Item = (&'static str, &'static str)> {
    caveat(finding.smallest.standing)
        .into_iter()
        .chain(validity::doubt(finding).map(|why| (validity::POSSIBLY_INVALID, why)))
}

pub fn caveat(standing: Standing) -> Option<(&'static str, &'static str)> {
    match standing {
        Standing::Steady => None,
        Standing::Flaky => Some((
            "flaky",
            "the same input also passes; look for uninitialized memory, a race or unseeded randomness (try --sanitize)",
        )),
        Standing::Unconfirmed => Some(("unconfirmed", "interrupted before it could be run again on its own")),
    }
}

/// Gives labels, and text that is safe to show.
pub fn facts(
    finding: &Finding,
    Presented { report, saved, repeat, debug, .. }: Presented,
) -> Vec<(&'static str, String)> {
    let facts = [
        ("found", Some(finding.origin.to_string())),
        ("by", layer(finding)),
        ("check", finding.check().map(|check| self_checks::name(check).into())),
        ("minimized", effort(finding, report.is_interrupted)),
        ("valid", validity::assurance(finding).map(String::from)),
        ("original", saved.and_then(|saved| saved.original.as_ref()).map(|case| case.input.display().to_string())),
        ("saved", saved.map(|saved| saved.case.input.display().to_string())),
        ("repeat", repeat.map(String::from)),
        ("debug", debug.map(String::from)),
    ];
    facts.into_iter().filter_map(|(label, fact)| Some((label, visible(&fact?)))).collect()
}

/// Gives nothing for a random input, which needs no explaining.
fn layer(finding: &Finding) -> Option<String> {
    match &finding.origin {
        Origin::Drawn { family, .. } => match finding.attribution {
            Attribution::Killer => Some(format!("a known killer of {}", family.catches)),
            Attribution::Unknown => Some(format!("a known killer of {}; the bug may be another", family.catches)),
            Attribution::Other => None,
        },
        Origin::Aimed { layer, .. } => match layer {
            Layer::Random | Layer::Killers | Layer::Checks => None,
            Layer::Constants => Some("the constants in the programs".into()),
            Layer::Feedback => Some("the guided search".into()),
            Layer::Slowest => Some("the search for the slowest input".into()),
        },
        _ => None,
    }
}

/// Says what `bisect` saw on the way, before the minimized case.
fn way_down(trail: &Trail, finding: &Finding, limits: Limits) -> String {
    let model = finding.model.as_deref();
    let Some(whole) = &trail.whole else { return String::new() };
    if whole.input == finding.smallest.failure.input {
        return format!("{HEADING}the whole test{HEADING:#}\n");
    }
    let mut report = format!("{HEADING}the whole test{HEADING:#}\n{}", headline(whole, model, limits));
    match &trail.turning_point {
        Some(turn) => {
            let shown = headline(&turn.failure, model, limits) + &evidence(&turn.failure);
            report += &section(&turn_sentence(turn), &shown);
        }
        None => report += &evidence(whole),
    }
    let title = if finding.obstacle.is_some() { "cut short" } else { "minimized" };
    report + &format!("\n{HEADING}{title}{HEADING:#}\n")
}

pub fn turn_sentence(turn: &TurningPoint) -> String {
    let before = if turn.right > 0 { format!("right up to {} {}, ", turn.unit, turn.right) } else { String::new() };
    format!("{before}wrong at {} {} of {}", turn.unit, turn.at, turn.of)
}
