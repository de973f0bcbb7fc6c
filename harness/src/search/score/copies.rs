//! A package without a way to share a test repeats it in each subtask. One run serves all those copies.

use super::one_test::problem_of;
use crate::system::files::hash_of;
use crate::task::{Content, Problem, Test, TestSet};
use std::collections::HashMap;

/// Gives for each test the place of its first copy. A test that stands twice in one subtask is meant to run twice, as
/// against an interactor with random numbers of its own.
pub fn first_copies(problem: &Problem, set: &TestSet) -> Vec<usize> {
    let mut originals: HashMap<u64, Vec<(usize, Vec<usize>)>> = HashMap::new();
    let mut first_copy = |(place, test): (usize, &Test)| {
        let Some(input) = in_memory(&test.input).filter(|_| set.subtasks.len() > 1) else { return place };
        let alike = originals.entry(hash_of(input)).or_default();
        let serves = |(original, subtasks): &&mut (usize, Vec<usize>)| {
            !subtasks.contains(&test.subtask) && are_judged_alike(problem, set, [&set.tests[*original], test])
        };
        if let Some((original, subtasks)) = alike.iter_mut().find(serves) {
            subtasks.push(test.subtask);
            return *original;
        }
        alike.push((place, vec![test.subtask]));
        place
    };
    set.tests.iter().enumerate().map(&mut first_copy).collect()
}

fn in_memory(content: &Content) -> Option<&[u8]> {
    if let Content::Bytes(bytes) = content { Some(bytes) } else { None }
}

fn are_judged_alike(problem: &Problem, set: &TestSet, tests: [&Test; 2]) -> bool {
    let [inputs, answers] =
        [tests.map(|test| in_memory(&test.input)), tests.map(|test| in_memory(test.answer.as_ref()?))];
    let [one, other] = tests.map(|test| problem_of(problem, set, test));
    inputs[0] == inputs[1]
        && answers[0].is_some()
        && answers[0] == answers[1]
        && one.test_flags.checker_flags == other.test_flags.checker_flags
        && one.test_flags.comparison == other.test_flags.comparison
        && (one.worth == other.worth || !problem.rules_by_worth())
}
