//! A problem from a folder with `problem.toml`.

use super::flags::{checker, described};
use super::{Planned, Problem, Sample, Subtask, TestSource};
use crate::build::Toolchain;
use crate::system::files;
use crate::system::versioned::{keys_of, read_toml};
use crate::task::{Expectation, MIB, Program, Role};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

pub const FILE_NAME: &str = "problem.toml";
const MOST_TESTS_OF_A_LINE: u64 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    name: Option<String>,
    #[serde(default)]
    statement: String,
    input: Option<String>,
    #[serde(default)]
    generators: Vec<String>,
    solution: Option<String>,
    brute: Option<String>,
    checker: Option<String>,
    validator: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    #[serde(default)]
    samples: Vec<String>,
    #[serde(default)]
    subtasks: Vec<SubtaskEntry>,
    #[serde(default)]
    tests: Vec<TestEntry>,
    #[serde(default)]
    solutions: Vec<SolutionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SubtaskEntry {
    points: u16,
    #[serde(default)]
    require: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestEntry {
    subtask: Option<usize>,
    family: Option<String>,
    size: Option<String>,
    generator: Option<String>,
    file: Option<String>,
    count: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolutionEntry {
    file: String,
    #[serde(default)]
    expect: Vec<String>,
}

pub fn load(folder: &Path, toolchain: &Arc<Toolchain>) -> Result<Problem> {
    let path = folder.join(FILE_NAME);
    let keys = [keys_of::<File>(), keys_of::<SubtaskEntry>(), keys_of::<TestEntry>(), keys_of::<SolutionEntry>()];
    build(read_toml(&path, &keys.concat())?, folder, toolchain).with_context(|| path.display().to_string())
}

fn build(file: File, folder: &Path, toolchain: &Arc<Toolchain>) -> Result<Problem> {
    let program = |role, name: &String| Program::named(role, name, folder);
    let key = folder.canonicalize()?.file_name().map_or("problem".into(), |name| name.to_string_lossy().into_owned());
    let mut problem = Problem::blank(&key, toolchain);
    problem.title = file.name.unwrap_or(key);
    problem.statement = file.statement;
    if !file.subtasks.is_empty() {
        let subtask = |entry: SubtaskEntry| Subtask { points: entry.points.into(), condition: entry.require };
        problem.subtasks = file.subtasks.into_iter().map(subtask).collect();
    }
    match &file.input {
        Some(input) => problem.model = Some(described(input, folder, &problem.subtasks)?),
        None => ensure!(
            problem.subtasks.iter().all(|subtask| subtask.condition.is_empty()),
            "a subtask's `require` needs an `input` description"
        ),
    }
    problem.generators = file.generators.iter().map(|name| program(Role::Generator, name)).collect();
    problem.trusted = file.solution.map(|name| program(Role::Trusted, &name));
    problem.brute = file.brute.map(|name| program(Role::Brute, &name));
    problem.validator = file.validator.map(|name| program(Role::Validator, &name));
    if let Some(name) = &file.checker {
        problem.checker = checker(name, folder)?;
    }
    if let Some(seconds) = file.time_limit {
        problem.limits.time =
            super::flags::seconds(&seconds.to_string()).map_err(|error| anyhow!("time_limit: {error}"))?;
    }
    if let Some(mebibytes) = file.memory_limit {
        ensure!(mebibytes > 0, "memory_limit must be at least 1 MiB");
        problem.limits.memory = u64::from(mebibytes) * MIB;
    }
    problem.samples = file.samples.iter().map(|name| sample(&problem, folder, name)).collect::<Result<_>>()?;
    for (entry, number) in file.tests.into_iter().zip(1..) {
        problem.plan.push(planned(&problem, folder, entry).with_context(|| format!("entry {number} of [[tests]]"))?);
    }
    for entry in file.solutions {
        let expected = entry.expect.iter().map(|word| Expectation::parse(word)).collect::<Result<_>>()?;
        problem.solutions.push((program(Role::Solution, &entry.file), expected));
    }
    Ok(problem)
}

/// An input file, with the `.out` or `.ans` file beside it.
fn sample(problem: &Problem, folder: &Path, name: &str) -> Result<Sample> {
    let path = folder.join(name);
    let answer = ["out", "ans"].map(|ending| path.with_extension(ending)).into_iter().find(|answer| answer.is_file());
    Ok(Sample {
        name: name.into(),
        input: problem.cleaned(files::read(&path)?, &name)?,
        answer: answer.map(|answer| files::read(&answer).map(files::normalized)).transpose()?,
    })
}

fn planned(problem: &Problem, folder: &Path, entry: TestEntry) -> Result<Planned> {
    problem.check_subtask(entry.subtask)?;
    let count = entry.count.unwrap_or(1);
    ensure!((1..=MOST_TESTS_OF_A_LINE).contains(&count), "`count` must be from 1 to {MOST_TESTS_OF_A_LINE}");
    let source = match (entry.family, entry.size, entry.generator, entry.file) {
        (None, None, Some(name), None) => TestSource::Generator(Program::named(Role::Generator, &name, folder)),
        (None, None, None, Some(name)) => TestSource::File(sample(problem, folder, &name)?),
        (family, Some(size), None, None) => {
            let model = problem.model.as_ref().context("a `size` needs an `input` description to draw from")?;
            let known: Vec<&str> = model.families().iter().map(|family| family.name).collect();
            let family = family.unwrap_or(known[0].into());
            ensure!(known.contains(&family.as_str()), super::unknown("family", &family, &known));
            TestSource::Family(family, size.parse().map_err(|error: String| anyhow!(error))?)
        }
        _ => bail!("give either a `size` (with a `family`), a `generator` or a `file`"),
    };
    Ok(Planned { subtask: entry.subtask.unwrap_or(problem.subtasks.len()), source, count })
}
