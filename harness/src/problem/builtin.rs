//! The problems that are built in. Another one takes a file beside this one, and a place in `ALL`.

use super::{Planned, Problem, Sample, Subtask, TestSource};
use crate::build::Toolchain;
use crate::task::{Function, Limits, MIB, Program, Role};
use generators::{Model, Size};
use std::sync::Arc;
use std::time::Duration;

pub const ALL: [&Builtin; 3] = [&super::maze::MAZE, &super::dogs::DOGS, &super::procesor::PROCESOR];

pub struct Builtin {
    pub name: &'static str,
    pub title: &'static str,
    pub statement: &'static str,
    pub model: fn() -> Arc<dyn Model>,
    pub solver: Function,
    pub brute: Function,
    /// A right solution in C++, for the packages that must hold one.
    pub accepted: &'static str,
    pub seconds: u64,
    pub mebibytes: u64,
    /// Inputs and their answers.
    pub samples: &'static [(&'static str, &'static str)],
    /// Points and conditions.
    pub subtasks: &'static [(u32, &'static str)],
    /// A subtask, a size, the families to draw at that size, and how many tests of each.
    pub plan: &'static [(usize, Size, &'static str, u64)],
}

impl Builtin {
    pub fn problem(&self, toolchain: &Arc<Toolchain>) -> Problem {
        let blank = Problem::blank(self.name, toolchain);
        let sample = |(&(input, answer), number): (&(&str, &str), u32)| Sample {
            name: format!("sample {number}"),
            input: input.into(),
            answer: Some(answer.into()),
        };
        let planned = self.plan.iter().flat_map(|&(subtask, size, families, count)| {
            families.split_whitespace().map(move |family| Planned {
                subtask,
                source: TestSource::Family(family.into(), size),
                count,
            })
        });
        Problem {
            title: self.title.into(),
            statement: self.statement.into(),
            model: Some((self.model)()),
            is_built_in: true,
            trusted: Some(Program::function(Role::Trusted, "solver", self.solver)),
            shipped_solution: Some(("solution.cpp", self.accepted)),
            brute: Some(Program::function(Role::Brute, "brute", self.brute)),
            limits: Limits { time: Duration::from_secs(self.seconds), memory: self.mebibytes * MIB, ..blank.limits },
            samples: self.samples.iter().zip(1..).map(sample).collect(),
            subtasks: self
                .subtasks
                .iter()
                .map(|&(points, condition)| Subtask { points, condition: condition.into() })
                .collect(),
            plan: planned.collect(),
            ..blank
        }
    }
}

/// A brute over text, as a function over bytes.
pub fn on_text(brute: fn(&str) -> Option<String>, input: &[u8]) -> Option<Vec<u8>> {
    brute(std::str::from_utf8(input).ok()?).map(String::into_bytes)
}
