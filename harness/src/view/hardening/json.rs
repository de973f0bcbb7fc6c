//! The one object that `harden --json` prints. These types are its schema.

use super::{HardeningView, kills, placed, source_name};
use crate::search::harden::{DeclaredFailure, Entry};
use crate::search::mutants::Mutant;
use crate::view::answers::{self, AnswersObject};
use crate::view::doubts::sentence;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize)]
struct HardeningObject<'a> {
    answers: Option<AnswersObject>,
    mutants: usize,
    killed_before: usize,
    killed_after: usize,
    not_tried: usize,
    subtasks: Vec<SubtaskObject<'a>>,
    added: Vec<TestObject<'a>>,
    survivors: Vec<MutantObject<'a>>,
    declared: Vec<GoalObject<'a>>,
    unreached_lines: Option<&'a BTreeSet<usize>>,
    untouched_bounds: Option<Vec<BoundObject<'a>>>,
    unheeded_last_elements: Vec<&'a str>,
    idle_tests: Vec<&'a str>,
    inconclusive: bool,
    doubts: Vec<String>,
    interrupted: bool,
}

#[derive(Serialize)]
struct SubtaskObject<'a> {
    subtask: usize,
    killed_before: usize,
    killed_after: usize,
    let_through: Vec<MutantObject<'a>>,
}

#[derive(Serialize)]
struct TestObject<'a> {
    input: String,
    subtask: usize,
    origin: &'a str,
    confirmed: bool,
    kills: Vec<String>,
}

#[derive(Serialize)]
struct MutantObject<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    mistake: String,
    was: &'a str,
    becomes: &'a str,
    change: String,
}

#[derive(Serialize)]
struct GoalObject<'a> {
    solution: &'a str,
    subtasks: &'a [usize],
    killed: bool,
}

#[derive(Serialize)]
struct BoundObject<'a> {
    name: &'a str,
    /// It may have more digits than a reader of JSON keeps.
    bound: String,
}

pub fn json<'a>(shown @ HardeningView { outcome, .. }: HardeningView<'a>) -> impl Serialize {
    let test = |(input, entry): (String, &'a Entry)| TestObject {
        input,
        subtask: entry.subtask,
        origin: &entry.test_case.origin,
        confirmed: !entry.is_unconfirmed,
        kills: kills(outcome, entry),
    };
    let mutant = |mutant: &'a Mutant| MutantObject {
        file: source_name(outcome),
        line: mutant.line,
        column: mutant.column,
        mistake: mutant.mistake.to_string(),
        was: &mutant.was,
        becomes: &mutant.becomes,
        change: placed(outcome, mutant),
    };
    let subtask = |subtask| {
        let killed = outcome.killed(Some(subtask));
        let let_through = outcome.let_through_by(subtask).map(mutant).collect();
        SubtaskObject { subtask, killed_before: killed.before, killed_after: killed.after, let_through }
    };
    let goal = |goal: &'a DeclaredFailure| GoalObject {
        solution: shown.solution_of(goal),
        subtasks: &goal.subtasks,
        killed: goal.is_met(&outcome.matrix),
    };
    let untouched_bounds = outcome.untouched.as_ref().map(|all| {
        let still = all.iter().filter(|bound| !bound.is_touched_now);
        still.map(|it| BoundObject { name: &it.bound.name, bound: it.bound.value.to_string() }).collect()
    });
    let unheeded = outcome.unheeded.iter().filter(|length| !outcome.matrix.is_killed(&length.target(), None));
    let killed = outcome.killed(None);
    HardeningObject {
        answers: outcome.answers().map(|[_, now]| answers::json(&now)),
        mutants: outcome.matrix.tried.len(),
        killed_before: killed.before,
        killed_after: killed.after,
        not_tried: outcome.not_tried(),
        subtasks: (1..=outcome.task.problem.suite.subtasks.len()).map(subtask).collect(),
        added: shown.added().map(test).collect(),
        survivors: outcome.survivors().map(mutant).collect(),
        declared: outcome.goals.iter().map(goal).collect(),
        unreached_lines: outcome.unreached.as_ref().map(|unreached| &unreached.now),
        untouched_bounds,
        unheeded_last_elements: unheeded.map(|length| &*length.name).collect(),
        idle_tests: shown.idle(),
        inconclusive: shown.inconclusive.is_some(),
        doubts: shown.inconclusive.map(String::from).into_iter().chain(shown.doubts.iter().map(sentence)).collect(),
        interrupted: outcome.is_interrupted,
    }
}
