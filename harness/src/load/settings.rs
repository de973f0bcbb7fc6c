//! The values that a flag and a key of `problem.toml` spell alike.

use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{Checker, Io, MIB, Margin, Program, Role, Subtask, unknown};
use anyhow::{Result, anyhow, ensure};
use generators::{Described, Model};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// This is about four months. Limits get multiplied, and must not overflow a clock.
const MOST_SECONDS: f64 = 1e7;

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > MOST_SECONDS => Err(format!("expected at most {MOST_SECONDS} seconds")),
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds above 0, such as 2 or 0.5".into()),
    }
}

pub(super) fn time_limit(given: f64) -> Result<Duration> {
    seconds(&given.to_string()).map_err(|error| anyhow!("the time limit: {error}"))
}

/// A larger factor is a typing mistake.
const MOST_MARGIN: f64 = 1000.0;

pub(super) fn margin(factor: f64) -> Result<Margin> {
    ensure!(factor > 0.0 && factor <= MOST_MARGIN, "a time margin of {factor} cannot be meant");
    Ok(Margin::demanded(factor))
}

pub(super) fn size_limit(mebibytes: f64) -> Result<u64> {
    ensure!((1.0..=f64::from(u32::MAX)).contains(&mebibytes), "a limit of {mebibytes} MiB cannot be meant");
    Ok((mebibytes * MIB as f64) as u64)
}

pub(super) fn define(text: &str) -> Result<String, &'static str> {
    let name = text.split('=').next().unwrap_or_default();
    let is_a_name =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_a_name { Ok(text.into()) } else { Err("expected a name such as LOCAL, or MAX=100") }
}

pub(super) fn standard(text: &str) -> Result<String, &'static str> {
    let is_a_bare_year = text.starts_with(|c: char| c.is_ascii_digit());
    let name = if is_a_bare_year { format!("c++{text}") } else { text.to_ascii_lowercase() };
    let year = ["c++", "gnu++", "c", "gnu"].iter().find_map(|start| name.strip_prefix(start)).unwrap_or_default();
    let is_a_year =
        matches!(year.as_bytes(), [first, second] if first.is_ascii_digit() && second.is_ascii_alphanumeric());
    if is_a_year { Ok(name) } else { Err("expected a standard such as c++17, gnu++20 or c11") }
}

/// Under Python 2, a brute that is written for Python 3 may run and give wrong answers.
pub(super) fn python_3(text: &str) -> Result<String, &'static str> {
    if ["python2", "pypy2"].iter().any(|start| files::last_part(text).starts_with(start)) {
        return Err("for Python 2, start that source with the line `#!/usr/bin/env python2`");
    }
    Ok(text.into())
}

pub(super) fn include_folders(base: &Path, names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let folder = |name: &PathBuf| {
        ensure!(base.join(name).is_dir(), "there is no folder `{}` to find headers in", name.display());
        Ok(std::path::absolute(base.join(name))?)
    };
    names.iter().map(folder).collect()
}

pub(super) fn graders(base: &Path, names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let file = |name: &PathBuf| {
        ensure!(base.join(name).is_file(), "there is no file `{}` to be the grader", name.display());
        Ok(std::path::absolute(base.join(name))?)
    };
    names.iter().map(file).collect()
}

/// `input` is the description itself, or the name of a file that holds it.
pub(super) fn described(input: &str, base: &Path, subtasks: &[Subtask]) -> Result<Arc<dyn Model>> {
    let conditions: Vec<&str> = subtasks.iter().map(|subtask| subtask.condition.as_str()).collect();
    let path = base.join(input);
    let looks_like_a_file =
        input.contains(['.', '/']) && !input.contains([':', ' ', '\n', '(', '"']) && !input.contains("..");
    if path.exists() && !path.is_dir() || looks_like_a_file {
        let model = Described::new(&files::read_text(&path)?, &conditions)
            .map_err(|error| anyhow!(error.in_file(&path.display().to_string())))?;
        return Ok(Arc::new(model));
    }
    Ok(Arc::new(Described::new(input, &conditions)?))
}

pub(super) fn checker(name: &str, base: &Path) -> Result<Checker> {
    if Comparison::is_meant_by(name) {
        return Ok(Checker::Compare(Comparison::parse(name)?));
    }
    let may_be_a_program = name.contains(['.', '/', ' ']) || base.join(name).exists() || which::which(name).is_ok();
    ensure!(
        may_be_a_program,
        unknown("comparison or checker", name.split(',').next().unwrap_or(name), &Comparison::NAMES)
    );
    Ok(Checker::Program(Program::named(Role::Checker, name, base)))
}

/// Programs run in a folder of their own, which a file's name must not lead out of.
pub(super) fn check_file_names(io: &Io) -> Result<()> {
    for name in io.input_file.iter().chain(&io.output_file) {
        let is_plain =
            Path::new(name).file_name().is_some_and(|last| last == name.as_str()) && !name.contains(char::is_control);
        ensure!(is_plain, "the input and the output file take a name without a folder, which `{name}` is not");
    }
    Ok(())
}
