//! The `[[subtasks]]` of `problem.toml`.

use crate::task::{Scoring, Subtask, TestFlags, number_of};
use anyhow::Result;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubtaskSettings {
    name: Option<String>,
    points: f64,
    #[serde(default)]
    require: String,
    #[serde(default)]
    scoring: Scoring,
    #[serde(default)]
    depends_on: Vec<SubtaskName>,
    #[serde(default)]
    includes: Vec<SubtaskName>,
    validator_flags: Option<Vec<String>>,
    #[serde(default)]
    checker_flags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a subtask's number or name")]
pub enum SubtaskName {
    Number(usize),
    Name(String),
}

impl SubtaskName {
    pub fn number_in(&self, subtasks: &[Subtask]) -> Result<usize> {
        match self {
            SubtaskName::Number(number) => Ok(*number),
            SubtaskName::Name(name) => number_of(subtasks, name),
        }
    }
}

pub fn of_entries(entries: Vec<SubtaskSettings>) -> Result<Vec<Subtask>> {
    let named: Vec<Subtask> =
        entries.iter().map(|entry| Subtask { name: entry.name.clone(), ..Subtask::default() }).collect();
    let numbers = |others: &[SubtaskName]| others.iter().map(|other| other.number_in(&named)).collect::<Result<_>>();
    let subtask = |entry: SubtaskSettings| {
        Ok(Subtask {
            depends_on: numbers(&entry.depends_on)?,
            includes: numbers(&entry.includes)?,
            name: entry.name,
            points: entry.points,
            condition: entry.require,
            scoring: entry.scoring,
            test_flags: TestFlags {
                validator_flags: Vec::from_iter(entry.validator_flags),
                checker_flags: entry.checker_flags,
                ..TestFlags::default()
            },
        })
    };
    entries.into_iter().map(subtask).collect()
}
