//! The problems that are built in. Another one takes a file beside this one, and a place in `ALL`.

mod dogs;
mod maze;
mod procesor;

use super::spec::{ProblemSpec, plan_of};
use crate::task::{Function, Limits, MIB, Program, Role, Sample, Subtask, Suite};
use generators::Model;
use std::sync::Arc;
use std::time::Duration;

pub const ALL: [&Builtin; 3] = [&maze::MAZE, &dogs::DOGS, &procesor::PROCESOR];

pub struct Builtin {
    pub name: &'static str,
    pub title: &'static str,
    pub statement: &'static str,
    pub model: fn() -> Arc<dyn Model>,
    pub solver: Function,
    pub brute: Function,
    /// This is a right solution in C++, for the packages that must hold one.
    pub accepted: &'static str,
    pub seconds: u64,
    pub mebibytes: u64,
    /// Each sample is an input and its answer.
    pub samples: &'static [(&'static str, &'static str)],
    /// Each subtask has points and a condition.
    pub subtasks: &'static [(u32, &'static str)],
}

impl Builtin {
    pub fn spec(&self) -> ProblemSpec {
        let defaults = ProblemSpec::default();
        let model = (self.model)();
        let sample = |(&(input, answer), number): (&(&str, &str), u32)| Sample {
            name: format!("sample {number}"),
            input: input.into(),
            answer: Some(answer.into()),
            note: None,
        };
        let subtask = |&(points, condition): &(u32, &str)| Subtask {
            condition: condition.into(),
            ..Subtask::worth(points.into())
        };
        ProblemSpec {
            key: Some(self.name.into()),
            title: self.title.into(),
            statement: self.statement.into(),
            suite: Suite {
                samples: self.samples.iter().zip(1..).map(sample).collect(),
                subtasks: self.subtasks.iter().map(subtask).collect(),
                plan: plan_of(&*model, self.subtasks.len()),
                shipped_solution: Some(self.accepted),
                ..Suite::default()
            },
            model: Some(model),
            trusted: Some(Program::function(Role::Trusted, "solver", self.solver)),
            brute: Some(Program::function(Role::Brute, "brute", self.brute)),
            limits: Limits { time: Duration::from_secs(self.seconds), memory: self.mebibytes * MIB, ..defaults.limits },
            is_settled: true,
            ..defaults
        }
    }
}

/// Runs a brute over text as a function over bytes.
fn on_text(brute: fn(&str) -> Option<String>, input: &[u8]) -> Option<Vec<u8>> {
    brute(std::str::from_utf8(input).ok()?).map(String::into_bytes)
}
