//! The tests that `problem.toml` lists for its validators and its checker.

use super::folder::matches;
use super::spec::ProblemSpec;
use super::subtasks::SubtaskName;
use crate::task::{Checker, Content, Example};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValidatorTest {
    input: String,
    valid: bool,
    subtask: Option<SubtaskName>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckerTest {
    input: String,
    output: String,
    answer: String,
    accepted: bool,
    subtask: Option<SubtaskName>,
}

/// No file has such a name, so it is the text itself.
fn is_inline(given: &str) -> bool {
    given.is_empty() || given.contains('\n')
}

fn content(folder: &Path, given: &str) -> Result<Content> {
    if is_inline(given) {
        return Ok(Vec::from(given.replace("\r\n", "\n")).into());
    }
    ensure!(folder.join(given).is_file(), "there is no file `{given}`; to give the text itself, end it with \\n");
    Ok(Content::File(folder.join(given)))
}

fn example(
    spec: &ProblemSpec,
    folder: &Path,
    entry: &str,
    input: &str,
    subtask: Option<&SubtaskName>,
) -> Result<Example> {
    let subtask = subtask.map(|subtask| subtask.number_in(&spec.suite.subtasks)).transpose()?;
    let count = spec.suite.subtasks.len();
    ensure!(subtask.is_none_or(|number| (1..=count).contains(&number)), "the subtasks go from 1 to {count}");
    Ok(Example {
        name: if is_inline(input) { format!("in {entry}") } else { format!("{input} in {entry}") },
        input: content(folder, input)?,
        output_and_answer: None,
        is_right: true,
        subtask,
        test_flags: None,
    })
}

pub fn add_to(
    spec: &mut ProblemSpec,
    folder: &Path,
    of_validators: &[ValidatorTest],
    of_checker: &[CheckerTest],
) -> Result<()> {
    for (test, number) in of_validators.iter().zip(1..) {
        let entry = format!("entry {number} of [[validator_tests]]");
        let inputs = if is_inline(&test.input) { Ok(vec![test.input.clone()]) } else { matches(folder, &test.input) };
        for input in inputs.context(entry.clone())? {
            let example = example(spec, folder, &entry, &input, test.subtask.as_ref()).context(entry.clone())?;
            spec.suite.examples.push(Example { is_right: test.valid, ..example });
        }
    }
    for (test, number) in of_checker.iter().zip(1..) {
        let entry = format!("entry {number} of [[checker_tests]]");
        let read = || {
            ensure!(spec.passes.most == 1, "a checker of several passes cannot be tested on one output");
            ensure!(
                spec.interactor.is_none() || matches!(spec.checker, Checker::Program(_)),
                "there is no checker after the interactor"
            );
            let output_and_answer = Some((content(folder, &test.output)?, content(folder, &test.answer)?));
            let example = example(spec, folder, &entry, &test.input, test.subtask.as_ref())?;
            Ok(Example { output_and_answer, is_right: test.accepted, ..example })
        };
        spec.suite.examples.push(read().context(entry)?);
    }
    Ok(())
}
