//! Builds changed copies of a source: many in one program where a running program can choose, and else one by one.

use super::mutants::{Change, Switched, Syntax, switched, with_steps};
use crate::build::DoesNotCompile;
use crate::exec::{Runner, Timer};
use crate::task::Program;
use anyhow::Result;
use std::collections::BTreeSet;

/// A shared build is tried again without the changes that the compiler complains of, but not for ever.
const MOST_ATTEMPTS: usize = 12;

pub struct Copies<'a> {
    /// Each copy is built as this is.
    pub template: Program,
    pub syntax: &'a Syntax,
    /// The source's name ends in this.
    pub extension: &'a str,
    /// The shared builds can end an endless loop by themselves, where their language has a way.
    pub ends_loops: bool,
}

/// This is a program, or one of the changed ones in it.
#[derive(Clone)]
pub struct Variant {
    pub program: Program,
    pub number: Option<u32>,
}

/// One program holds these changes, by their places among those that were given.
pub struct SharedBuild {
    program: Program,
    members: Vec<usize>,
}

impl Variant {
    pub fn whole(program: &Program) -> Variant {
        Variant { program: program.clone(), number: None }
    }
}

impl SharedBuild {
    /// Gives the program with no change chosen.
    pub fn control(&self) -> Variant {
        Variant { program: self.program.clone(), number: Some(0) }
    }

    pub fn variants(&self) -> impl Iterator<Item = (usize, Variant)> {
        let numbered = |number| Variant { program: self.program.clone(), number: Some(number) };
        self.members.iter().copied().zip((1..).map(numbered))
    }
}

impl Copies<'_> {
    pub fn with(&self, change: &Change) -> Program {
        self.template.with_text(&change.source(self.syntax))
    }

    /// Each change must be one that can share a build. Those that are in none of the results may still compile alone.
    pub fn together(&self, changes: &[&Change], runner: &mut Runner, timer: &Timer) -> Result<Vec<SharedBuild>> {
        let (mut builds, mut groups) = (Vec::new(), vec![Vec::from_iter(0..changes.len())]);
        for _ in 0..MOST_ATTEMPTS {
            let Some(members) = groups.pop().filter(|_| !timer.is_up()) else { break };
            let Switched { text, lines } =
                switched(self.syntax, &Vec::from_iter(members.iter().map(|&place| changes[place])));
            let text = if self.ends_loops { with_steps(text, self.syntax.grammar) } else { text };
            // Where a generator gets its seed, this gets the number of a change, so one server runs them all.
            let program = Program { takes_seed: true, ..self.template.with_text(&text) };
            let Some(said) = complaint(&program, runner)? else {
                builds.push(SharedBuild { program, members });
                continue;
            };
            let blamed = lines_with_errors(&said, self.extension);
            let blameless = members.iter().zip(lines).filter(|(_, own)| blamed.range(own.clone()).next().is_none());
            let rest: Vec<usize> = blameless.map(|(&place, _)| place).collect();
            let part_size = if rest.len() < members.len() { rest.len() } else { rest.len().div_ceil(2) };
            groups.extend(rest.chunks(part_size.max(1)).filter(|part| part.len() > 1).map(Vec::from));
        }
        Ok(builds)
    }
}

/// Says what the compiler says, if it refuses the program.
pub fn complaint(program: &Program, runner: &mut Runner) -> Result<Option<String>> {
    let Err(error) = runner.build(program) else { return Ok(None) };
    error.downcast_ref::<DoesNotCompile>().map(|said| Some(said.to_string())).ok_or(error)
}

/// Compilers write a place as `a.cpp:12:5`, on the line of the word `error` or on one after it. An error in a
/// template or a macro has its cause on a further line.
fn lines_with_errors(said: &str, extension: &str) -> BTreeSet<usize> {
    let (mut lines, mut is_in_an_error, sign) = (BTreeSet::new(), false, format!(".{extension}:"));
    let mut is_in_a_warning = false;
    for line in said.lines() {
        if line.contains("error") || line.contains("warning") {
            is_in_a_warning = !line.contains("error");
        }
        if line.contains("error") || line.contains("warning") || line.contains("note:") {
            is_in_an_error = line.contains("error");
        }
        if is_in_an_error
            || line.contains("required from here")
            || !is_in_a_warning && line.contains("in expansion of macro")
        {
            lines.extend(line.split_once(&sign).and_then(|(_, place)| place.split(':').next()?.parse::<usize>().ok()));
        }
    }
    lines
}
