//! The one object that `--json` prints. Fields may be added, and never removed or changed.

use super::diff;
use crate::engine::finding::Finding;
use crate::task::{Limits, Verdict};
use serde_json::{Value, json};

pub fn outcome(
    finding: Option<&Finding>,
    seed: Option<u64>,
    cases: u64,
    seconds: f64,
    limits: Limits,
    repeat: &str,
) -> Value {
    let failure = |finding: &Finding| {
        json!({
            "input": finding.saved.input.to_string_lossy(),
            "answer": finding.saved.answer.as_ref().map(|path| path.to_string_lossy()),
            "runs": finding.effort.runs,
            "message": diff::sentence(&finding.failure, finding.model.as_deref(), limits),
            "origin": finding.origin,
            "tokens": generators::count_tokens(&finding.failure.input),
            "tokens_before": finding.effort.steps.first().map(|step| step.tokens),
            "out_of_budget": finding.effort.out_of_budget,
            "flaky": finding.flaky,
            "cpu_seconds": finding.failure.run.cpu.as_secs_f64(),
            "memory_mib": finding.failure.run.memory as f64 / crate::task::MIB as f64,
            "inference": serde_json::to_value(&finding.inference).unwrap_or_default(),
            "repeat": repeat,
        })
    };
    json!({
        "verdict": finding.map_or(Verdict::Accepted, |finding| finding.failure.verdict),
        "seed": seed,
        "cases": cases,
        "seconds": (seconds * 1e6).round() / 1e6,
        "flaky": finding.is_some_and(|finding| finding.flaky),
        "interrupted": crate::system::interrupt::happened(),
        "failure": finding.map(failure),
    })
}
