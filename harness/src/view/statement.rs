//! What was read in a statement, as text and as JSON.

use super::style::FAINT;
use super::text::visible;
use crate::load::statement::{Statement, comparison};
use crate::task::{Checker, Judging, MIB, Problem};
use generators::Model;
use serde::Serialize;

#[derive(Serialize)]
struct ReadingObject<'a> {
    description: Option<&'a str>,
    unread: &'a [String],
    samples: Vec<SampleObject<'a>>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    checker: String,
    tolerance: Option<f64>,
    ignore_case: bool,
    modulus: Option<i128>,
    several_answers: bool,
    interactive: bool,
}

#[derive(Serialize)]
struct SampleObject<'a> {
    input: &'a str,
    answer: Option<&'a str>,
}

pub fn json(Statement { reading, .. }: &Statement) -> impl Serialize {
    let judging = &reading.judging;
    ReadingObject {
        description: reading.model.as_ref().map(Model::summary),
        unread: &reading.unread,
        samples: reading
            .samples
            .iter()
            .map(|it| SampleObject { input: &it.input, answer: it.answer.as_deref() })
            .collect(),
        time_limit: judging.seconds,
        memory_limit: judging.mebibytes,
        checker: comparison(judging).to_string(),
        tolerance: judging.tolerance,
        ignore_case: judging.ignores_case,
        modulus: judging.modulus,
        several_answers: judging.several_answers.is_some(),
        interactive: judging.is_interactive,
    }
}

/// Gives a description that `--input` takes, with what was not read as comments.
pub fn description(Statement { reading, .. }: &Statement) -> String {
    let comments = reading.unread.iter().map(|sentence| format!("# unread: {}\n", visible(sentence)));
    comments.chain(reading.model.iter().map(|model| format!("{}\n", model.summary()))).collect()
}

/// Says what a run takes from the statement, so that the user can see a misreading.
pub fn summary(problem: &Problem) -> String {
    let stated = &problem.stated;
    let mut facts =
        vec![format!("{} s", problem.limits.time.as_secs_f64()), format!("{} MiB", problem.limits.memory / MIB)];
    if stated.gives_the_description || !problem.suite.samples.is_empty() {
        facts.push(super::text::counted(problem.suite.samples.len() as u64, "sample"));
    }
    if let Judging::Batch(Checker::Compare(comparison)) = &problem.judging {
        facts.push(format!("--checker {comparison}"));
    }
    facts.extend(stated.modulus.map(|modulus| format!("answers modulo {modulus}")));
    facts.extend(stated.several_answers.as_ref().map(|_| "several answers are right".into()));
    let mut lines = vec![format!("read {}: {}", visible(&stated.name), facts.join(", "))];
    if let Some(model) = problem.model().filter(|_| stated.gives_the_description) {
        lines.extend(model.summary().lines().map(|line| format!("  {line}")));
    }
    lines.extend(stated.unread.iter().map(|sentence| format!("  {FAINT}# unread: {}{FAINT:#}", visible(sentence))));
    lines.join("\n")
}
