//! The one object that `--json` prints. Fields may be added, and never removed or changed.

use super::conclusion::Conclusion;
use super::sentence::sentence;
use super::shown::{Saved, Shown};
use crate::build::Spot;
use crate::load::corpus::SavedCase;
use crate::search::evidence::Evidence;
use crate::search::finding::{Inference, Smaller};
use crate::search::profile::{HotLine, Point, Profile};
use crate::system::interrupt;
use crate::task::{MIB, Standing};
use serde_json::{Value, json};
use std::path::Path;

const DIALOGUE_LINES: usize = 1000;

pub fn outcome(
    conclusion: Conclusion,
    shown: Option<Shown>,
    seed: Option<u64>,
    cases: u64,
    seconds: f64,
    evidence: &Evidence,
    doubts: &[String],
) -> Value {
    let smallest = shown.map(|shown| &shown.finding.smallest);
    json!({
        "verdict": conclusion.code(),
        "seed": seed,
        "cases": cases,
        "seconds": (seconds * 1e6).round() / 1e6,
        "compared": evidence.compared.min(cases),
        "slowest": {"input": null, "cpu_seconds": evidence.slowest.as_secs_f64(), "memory_mib": evidence.peak_memory as f64 / MIB as f64},
        "doubts": doubts,
        "brute_breakdown": evidence.breakdown.as_ref().map(super::summary::breakdown_sentence),
        "flaky": smallest.is_some_and(|smallest| smallest.is_flaky()),
        "interrupted": interrupt::happened(),
        "failure": shown.map(failure),
    })
}

pub fn slowest(Profile { slow, growth, hot_lines, .. }: &Profile, saved: Option<&Path>) -> Value {
    let point = |Point { size, run }: &Point| json!({"name": size.name, "size": size.largest, "cpu_seconds": run.cpu.as_secs_f64()});
    let line = |hot: &HotLine| {
        let number = if let Spot::Line(number) = hot.spot { Some(number) } else { None };
        json!({"line": number, "share": hot.share})
    };
    json!({
        "input": saved.map(Path::to_string_lossy),
        "cpu_seconds": slow.run.cpu.as_secs_f64(),
        "memory_mib": slow.run.memory as f64 / MIB as f64,
        "growth": growth.iter().map(point).collect::<Value>(),
        "lines": hot_lines.iter().map(line).collect::<Value>(),
    })
}

fn failure(Shown { finding, saved, repeat, limits, .. }: Shown) -> Value {
    let failure = &finding.smallest.failure;
    let case = saved.map(|saved| paths(&saved.case)).unwrap_or_default();
    json!({
        "verdict": failure.verdict(),
        "input": case["input"],
        "answer": case["answer"],
        "original": saved.and_then(|saved| saved.original.as_ref()).map(paths),
        "confirmed": finding.smallest.standing != Standing::Unconfirmed,
        "runs": finding.effort.runs,
        "message": sentence(failure, finding.model.as_deref(), limits),
        "hint": super::report::hint(finding),
        "origin": finding.origin.to_string(),
        "layer": finding.origin.layer(),
        "tokens": generators::count_tokens(&failure.input),
        "tokens_before": finding.effort.steps.first().map(|step| step.tokens),
        "out_of_budget": finding.effort.out_of_budget,
        "flaky": finding.smallest.is_flaky(),
        "cpu_seconds": failure.run.cpu.as_secs_f64(),
        "memory_mib": failure.run.memory as f64 / MIB as f64,
        "inference": finding.inference.as_ref().map(|learnt| inference(learnt, saved)),
        "inferred": finding.is_only_inferred,
        "dialogue": failure.run.dialogue.as_ref().map(|said| super::dialogue::lines(said, DIALOGUE_LINES)),
        "repeat": repeat,
    })
}

fn inference(inference: &Inference, saved: Option<&Saved>) -> Value {
    let certain = saved.and_then(|saved| saved.certain.as_ref()).map(paths);
    let counts_below_seen = inference.smaller.as_ref().map_or(&[][..], |smaller| &smaller.counts_below_seen);
    let smaller = |smaller: &Smaller| {
        let case = saved.and_then(|saved| saved.smaller.as_ref()).map(paths).unwrap_or_default();
        let tokens = generators::count_tokens(&smaller.confirmed.failure.input);
        json!({"input": case["input"], "answer": case["answer"], "tokens": tokens, "leads": smaller.leads})
    };
    json!({
        "samples": inference.samples,
        "description": inference.description,
        "counts_below_seen": counts_below_seen,
        "as_generated": saved.and_then(|saved| saved.as_generated.as_ref()).map(paths),
        "within_counts_seen": certain.as_ref().filter(|_| !counts_below_seen.is_empty()),
        "certain": certain,
        "basis": inference.basis,
        "smaller": inference.smaller.as_ref().map(smaller),
    })
}

fn paths(case: &SavedCase) -> Value {
    json!({"input": case.input.to_string_lossy(), "answer": case.answer.as_ref().map(|path| path.to_string_lossy())})
}
