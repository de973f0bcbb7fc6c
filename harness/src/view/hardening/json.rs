//! For programs.

use super::{Shown, kills, placed, source_name};
use crate::search::harden::{Entry, Goal};
use crate::search::mutants::Mutant;
use serde_json::{Value, json};

pub fn json(shown: Shown) -> Value {
    let (outcome, killed) = (shown.outcome, shown.outcome.killed(None));
    let added = |(path, entry): (String, &Entry)| json!({"input": path, "subtask": entry.subtask, "origin": entry.specimen.origin, "confirmed": !entry.is_unconfirmed, "kills": kills(outcome, entry)});
    let survivor = |mutant: &Mutant| {
        json!({
            "file": source_name(outcome),
            "line": mutant.line,
            "column": mutant.column,
            "mistake": mutant.mistake.to_string(),
            "was": mutant.was,
            "becomes": mutant.becomes,
            "change": placed(outcome, mutant),
        })
    };
    let subtask = |number| {
        let killed = outcome.killed(Some(number));
        let let_through: Vec<Value> = outcome.let_through_by(number).map(survivor).collect();
        json!({"subtask": number, "killed_before": killed.before, "killed_after": killed.after, "let_through": let_through})
    };
    let goal = |goal: &Goal| json!({"solution": shown.solution_of(goal), "subtasks": goal.subtasks, "killed": goal.is_met(&outcome.ledger)});
    // Bounds may have more digits than a reader of JSON keeps.
    let untouched = outcome.untouched.as_ref().map(|all| {
        let still = all.iter().filter(|bound| !bound.is_touched_now);
        still.map(|bound| json!({"name": bound.name, "bound": bound.bound.to_string()})).collect::<Vec<_>>()
    });
    let unheeded = outcome.unheeded.iter().filter(|length| !outcome.ledger.is_killed(&length.victim(), None));
    json!({
        "mutants": outcome.ledger.tried.len(),
        "killed_before": killed.before,
        "killed_after": killed.after,
        "not_tried": outcome.not_tried(),
        "subtasks": (1..=outcome.task.problem.subtasks.len()).map(subtask).collect::<Vec<_>>(),
        "added": shown.added().map(added).collect::<Vec<_>>(),
        "survivors": outcome.survivors().map(survivor).collect::<Vec<_>>(),
        "declared": outcome.goals.iter().map(goal).collect::<Vec<_>>(),
        "unreached_lines": outcome.unreached.as_ref().map(|unreached| &unreached.now),
        "untouched_bounds": untouched,
        "unheeded_last_elements": unheeded.map(|length| &length.name).collect::<Vec<_>>(),
        "idle_tests": shown.idle(),
        "inconclusive": shown.inconclusive.is_some(),
        "doubts": shown.inconclusive.into_iter().chain(shown.doubts.iter().map(String::as_str)).collect::<Vec<_>>(),
        "interrupted": outcome.is_interrupted,
    })
}
