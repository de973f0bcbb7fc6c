//! Subtasks: how their points are earned, and what the judging programs are told about their tests.

use super::compare::Comparison;
use super::unknown::unknown;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Subtasks are known by their numbers, from 1. The samples have this one.
pub const SAMPLES: usize = 0;

#[derive(Clone, Default)]
pub struct Subtask {
    pub name: Option<String>,
    pub points: f64,
    /// This is empty where there are no more limits.
    pub condition: String,
    pub scoring: Scoring,
    /// It gives nothing unless these are passed in full.
    pub depends_on: Vec<usize>,
    /// Their tests are its tests too.
    pub includes: Vec<usize>,
    pub test_flags: TestFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The subtask gives all its points, times the share that its worst test earns.
    #[default]
    Worst,
    /// Each test has a part of its points.
    Each,
}

/// These differ between the tests of one problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestFlags {
    /// There is a list for each validator, or one for them all.
    pub validator_flags: Vec<Vec<String>>,
    /// Only the validator at this place is asked. As in task-maker, it finds the input in its working folder.
    pub chosen_validator: Option<usize>,
    /// Every validator gets these further variables.
    pub validator_environment: Vec<(String, String)>,
    pub checker_flags: Vec<String>,
    /// This takes the place of the problem's own, where that has no checker program.
    pub comparison: Option<Comparison>,
}

impl Subtask {
    pub fn worth(points: f64) -> Subtask {
        Subtask { points, ..Subtask::default() }
    }

    /// Gives a name such as `subtask 2`, or `subtask 2 (trees)`.
    pub fn label(&self, number: usize) -> String {
        let name = self.name.as_ref().filter(|name| **name != number.to_string());
        format!("subtask {number}{}", name.map(|name| format!(" ({name})")).unwrap_or_default())
    }
}

impl Scoring {
    pub fn is_worst(&self) -> bool {
        *self == Scoring::Worst
    }
}

impl TestFlags {
    /// A chosen validator's input has this name.
    pub const VALIDATION_FILE: &str = "tm_validation_file";

    pub fn flags_of_validator(&self, index: usize) -> &[String] {
        self.validator_flags.get(index).or(self.validator_flags.first()).map_or(&[], Vec::as_slice)
    }
}

pub fn number_of(subtasks: &[Subtask], name: &str) -> Result<usize> {
    let place = subtasks.iter().position(|subtask| subtask.name.as_deref() == Some(name));
    let choices: Vec<String> =
        subtasks.iter().zip(1..).map(|(subtask, number)| subtask.name.clone().unwrap_or(number.to_string())).collect();
    place
        .map(|place| place + 1)
        .ok_or_else(|| unknown("subtask", name, &choices.iter().map(String::as_str).collect::<Vec<_>>()))
}

/// Gives the subtasks whose tests count for one: itself, and what it includes.
pub fn parts_of(subtasks: &[Subtask], number: usize) -> BTreeSet<usize> {
    reach(subtasks, [number], |subtask| subtask.includes.clone())
}

/// Gives the subtasks whose tests must all pass before one gives any points.
pub fn needed_by(subtasks: &[Subtask], number: usize) -> BTreeSet<usize> {
    let direct = subtasks[number - 1].depends_on.iter().copied();
    reach(subtasks, direct, |subtask| [&subtask.depends_on[..], &subtask.includes].concat())
}

fn reach(
    subtasks: &[Subtask],
    from: impl IntoIterator<Item = usize>,
    next: impl Fn(&Subtask) -> Vec<usize>,
) -> BTreeSet<usize> {
    let (mut reached, mut unread) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(number) = unread.pop() {
        if reached.insert(number) && number != SAMPLES {
            unread.extend(next(&subtasks[number - 1]));
        }
    }
    reached
}
