//! A task's tests, their subtasks, and the generators and the validator that task-maker has for them.

use super::score_type::{self, ScoredTests};
use super::script::{Script, ScriptLine};
use super::tools::with_constraints;
use super::{ORIGINAL, cases_file, gen_file};
use crate::load::package::root::Root;
use crate::load::package::yaml::{self, Settings};
use crate::load::spec::{DEFAULT_POINTS, ProblemSpec};
use crate::task::{PackagedInput, PackagedTest, Role, SAMPLES, Scoring, Subtask, TestFlags};
use anyhow::{Result, ensure};

const MOST_TESTS: f64 = 100_000.0;
const TEST_VARIABLE: &str = "TM_TESTCASE";

/// `file` is where the settings come from.
pub fn add_to(spec: &mut ProblemSpec, root: &Root, settings: &Settings, file: &str) -> Result<()> {
    let has_cases = root.find(cases_file::FILE_NAME)?.is_some();
    let mut script = if has_cases { cases_file::read(root)? } else { gen_file::read(root)? };
    let listed = yaml::number(settings, "n_input")?.filter(|&count| count <= MOST_TESTS).map(|count| count as usize);
    let kind = yaml::text(yaml::get(settings, "score_type"));
    let parameters = Some(yaml::get(settings, "score_type_parameters")).filter(|parameters| !parameters.is_null());
    if script.lines.is_empty() {
        script.lines = vec![(1, ScriptLine::Stored); listed.map_or_else(|| stored_inputs(root), Ok)?];
    }
    let ScoredTests { mut subtasks, members } = match (&kind, parameters, listed) {
        (Some(kind), Some(parameters), Some(count)) => {
            script.lines.resize(count, (1, ScriptLine::Stored));
            with_names(score_type::read(kind, parameters, count)?, &script)
        }
        (Some(kind), ..) if file == ORIGINAL => of_the_script(&script, Some(score_type::scoring(kind)?), settings)?,
        _ if file == ORIGINAL => {
            of_the_script(&script, (script.subtasks.len() == 1).then_some(Scoring::Each), settings)?
        }
        _ => {
            if kind.is_some() || parameters.is_some() {
                spec.suite
                    .gaps
                    .push("as on CMS, `score_type` counts only with `score_type_parameters` and `n_input`".into());
            }
            of_the_script(&script, None, settings)?
        }
    };
    ensure!(!script.lines.is_empty(), "it has no tests in `input`, `gen/GEN` or `gen/cases.gen`");
    subtasks.iter_mut().enumerate().for_each(|(index, subtask)| tell_the_validator(subtask, index));
    for name in &script.validators {
        spec.validators.push(with_constraints(root, root.program(Role::Validator, name)?)?);
    }
    for (index, ((_, line), numbers)) in script.lines.into_iter().zip(members).enumerate() {
        let test = test(spec, root, index, line)?;
        if numbers.is_empty() {
            spec.suite.plan.push(test.clone().in_subtask(SAMPLES));
        }
        for number in numbers {
            let mut test = test.clone();
            test.own.test_flags = Some(for_test(&subtasks[number - 1].test_flags, index));
            spec.suite.plan.push(test.in_subtask(number));
        }
    }
    spec.suite.subtasks = subtasks;
    Ok(())
}

fn input_name(index: usize) -> String {
    format!("input/input{index}.txt")
}

fn stored_inputs(root: &Root) -> Result<usize> {
    Ok(root.list("input")?.iter().filter(|name| name.starts_with("input/input") && name.ends_with(".txt")).count())
}

fn of_the_script(script: &Script, scoring: Option<Scoring>, settings: &Settings) -> Result<ScoredTests> {
    let mut subtasks = script.subtasks.clone();
    if subtasks.is_empty() {
        let points = yaml::number(settings, "total_value")?.unwrap_or(DEFAULT_POINTS);
        subtasks.push(Subtask { scoring: Scoring::Each, ..Subtask::worth(points) });
    }
    subtasks.iter_mut().for_each(|subtask| subtask.scoring = scoring.unwrap_or(subtask.scoring));
    Ok(ScoredTests { subtasks, members: script.lines.iter().map(|&(subtask, _)| vec![subtask]).collect() })
}

/// task-maker writes the script's subtasks into `task.yaml`, where they have no names.
fn with_names(mut scored: ScoredTests, script: &Script) -> ScoredTests {
    if scored.subtasks.len() == script.subtasks.len() {
        for (subtask, Subtask { name, test_flags, .. }) in scored.subtasks.iter_mut().zip(&script.subtasks) {
            (subtask.name, subtask.test_flags) = (name.clone(), test_flags.clone());
        }
    }
    scored
}

/// task-maker counts subtasks from 0 in the environment, and from 1 in the argument.
fn tell_the_validator(Subtask { name, test_flags, .. }: &mut Subtask, index: usize) {
    if test_flags.validator_flags.is_empty() {
        test_flags.validator_flags = vec![vec![(index + 1).to_string()]];
    }
    let variables = [("TM_SUBTASK", Some(index.to_string())), ("TM_SUBTASK_NAME", name.clone())];
    test_flags.validator_environment =
        variables.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
    // For an input that is not one of the task's own.
    *test_flags = for_test(test_flags, 0);
}

fn for_test(test_flags: &TestFlags, index: usize) -> TestFlags {
    let mut test_flags = test_flags.clone();
    test_flags.validator_environment.retain(|(key, _)| key != TEST_VARIABLE);
    test_flags.validator_environment.push((TEST_VARIABLE.into(), index.to_string()));
    test_flags
}

/// Its generator becomes one of the problem's.
fn test(spec: &mut ProblemSpec, root: &Root, index: usize, line: ScriptLine) -> Result<PackagedTest> {
    let (printer, copied) = match line {
        ScriptLine::Printed { generator, arguments } => {
            (Some(with_constraints(root, root.command(Role::Generator, &generator, arguments)?)?), None)
        }
        ScriptLine::Copy(path) => (None, root.content(&path)?),
        ScriptLine::Stored => (None, None),
    };
    let stored = root.content(&input_name(index))?.or(copied);
    let input =
        PackagedInput::stored_or_printed(stored, printer.as_ref(), "it is not there, and no generator prints it");
    spec.generators.extend(printer);
    Ok(PackagedTest::new(input_name(index), input, root.content(&format!("output/output{index}.txt"))?))
}
