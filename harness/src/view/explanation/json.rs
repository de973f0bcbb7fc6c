//! An explanation's fields in the `failure` of `--json`. These types are their schema.

use super::Explained;
use crate::build::Warning;
use crate::search::repair::{Outcome, Repairs};
use crate::view::patch::{ChangedLines, changed_lines};
use serde::Serialize;
use std::borrow::Cow;

#[derive(Default, Serialize)]
pub struct ExplanationFields<'a> {
    repairs: Vec<RepairObject<'a>>,
    repair_search: Option<SearchObject<'a>>,
    frames: Vec<FrameObject<'a>>,
    warnings: Vec<WarningObject<'a>>,
}

#[derive(Serialize)]
struct RepairObject<'a> {
    file: &'a str,
    #[serde(flatten)]
    first: ChangedLines,
    also: Vec<ChangedLines>,
    patch: Option<Cow<'a, str>>,
    cases: usize,
    failed: usize,
    unanswered: usize,
    large: usize,
    large_answered: usize,
    left_out: usize,
    lead: bool,
}

#[derive(Serialize)]
struct SearchObject<'a> {
    tried: usize,
    untried: usize,
    lines: &'a [usize],
}

#[derive(Serialize)]
struct FrameObject<'a> {
    file: &'a str,
    line: usize,
    function: &'a str,
}

#[derive(Serialize)]
pub struct WarningObject<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

pub fn fields(explained: Option<&Explained>) -> ExplanationFields<'_> {
    let Some(explained @ Explained { explanation, .. }) = explained else { return ExplanationFields::default() };
    let frames = explanation.backtrace.iter().flat_map(|backtrace| &backtrace.frames);
    let search = explanation.repairs.as_ref();
    ExplanationFields {
        repairs: search.map(|found| repairs(found, explained)).unwrap_or_default(),
        repair_search: search.map(|it| SearchObject { tried: it.tried, untried: it.untried, lines: &it.suspect_lines }),
        frames: frames.map(|it| FrameObject { file: &it.file, line: it.line, function: &it.function }).collect(),
        warnings: explanation.warnings().iter().map(|it| warning(&explanation.file, it)).collect(),
    }
}

fn warning<'a>(file: &'a str, Warning { line, column, words, .. }: &'a Warning) -> WarningObject<'a> {
    WarningObject { file, line: *line, column: *column, message: words }
}

fn repairs<'a>(repairs: &Repairs, Explained { explanation, patches }: &'a Explained) -> Vec<RepairObject<'a>> {
    let Outcome::Found(sources, proof) = &repairs.outcome else { return Vec::new() };
    let object = |(source, patch): (&String, &'a Option<std::path::PathBuf>)| {
        let mut changed = changed_lines(&repairs.source, source).into_iter();
        Some(RepairObject {
            file: &explanation.file,
            first: changed.next()?,
            also: changed.collect(),
            patch: patch.as_ref().map(|path| path.to_string_lossy()),
            cases: proof.cases,
            failed: proof.failed,
            unanswered: proof.unanswered,
            large: proof.large,
            large_answered: proof.large_answered,
            left_out: proof.too_slow,
            lead: proof.is_only_a_lead(),
        })
    };
    sources.iter().zip(patches).filter_map(object).collect()
}
