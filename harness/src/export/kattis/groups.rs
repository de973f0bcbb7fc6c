//! The folders under `data`: a group for each subtask, with what it pays and what its validators are told.

use super::validators::{is_input_wrapped, is_output_wrapped};
use super::{Version, is_pass_fail};
use crate::export::groups::{TestGroup, grouped};
use crate::export::package::{Package, PackageFile};
use crate::load::manifest::{TestEntry, number};
use crate::task::compare::{Comparison, Layout, Margins};
use crate::task::{Checker, Judging, SAMPLES, SampleCost, Scoring, TestFlags, needed_by, parts_of};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SECRET: &str = "data/secret";

pub fn group_folder(package: Package, subtask: usize) -> String {
    let digits = package.problem.suite.subtasks.len().to_string().len();
    match subtask {
        SAMPLES => "data/sample".into(),
        _ if is_pass_fail(package) => SECRET.into(),
        _ => format!("{SECRET}/subtask{subtask:0digits$}"),
    }
}

/// Gives the groups that a subtask names under `require_pass`, in place of having their tests.
fn required(package: Package, version: Version, number: usize) -> BTreeSet<usize> {
    let subtasks = &package.problem.suite.subtasks;
    let passes_or_fails = |number: usize| {
        number == SAMPLES || subtasks[number - 1].scoring == Scoring::Worst && !package.may_give_a_part()
    };
    let others = |number: usize| match number {
        SAMPLES => BTreeSet::new(),
        _ => &parts_of(subtasks, number) | &needed_by(subtasks, number),
    };
    // What the other needs must be needed here too, or requiring it would ask for more.
    let can_be_required =
        |&other: &usize| other < number && passes_or_fails(other) && others(other).is_subset(&others(number));
    others(number)
        .into_iter()
        .filter(|_| version == Version::Later && passes_or_fails(number))
        .filter(can_be_required)
        .collect()
}

fn groups<'a>(package: Package<'a>, version: Version, tests: &[TestEntry]) -> Result<Vec<TestGroup<'a>>> {
    let mut groups = grouped(package.problem, tests, false)?;
    for group in &mut groups {
        let mut elsewhere = required(package, version, group.number);
        elsewhere.extend(is_pass_fail(package).then_some(SAMPLES));
        let is_empty_without = group.tests.iter().all(|&place| elsewhere.contains(&tests[place].subtask));
        group.tests.retain(|&place| is_empty_without || !elsewhere.contains(&tests[place].subtask));
    }
    Ok(groups)
}

/// Gives a link, with its target, for each file of a test that another group has too.
pub fn links(package: Package, version: Version, tests: &[TestEntry]) -> Result<Vec<(String, String)>> {
    let mut links = Vec::new();
    for group in groups(package, version, tests)? {
        let folder = group_folder(package, group.number);
        for test in group.tests.iter().map(|&place| &tests[place]).filter(|test| test.subtask != group.number) {
            links.push((format!("{folder}/{}.in", test.name), test.input.clone()));
            links.push((format!("{folder}/{}.ans", test.name), test.answer.clone()));
        }
    }
    Ok(links)
}

fn input_flags(package: Package, subtask: usize) -> Vec<String> {
    let problem = package.problem;
    // The tests of what it only depends on need not keep to its limits.
    let own =
        subtask.checked_sub(1).map(|place| &problem.suite.subtasks[place]).filter(|own| own.depends_on.is_empty());
    match own {
        Some(_) if is_input_wrapped(package) => vec!["--subtask".into(), subtask.to_string()],
        None if is_input_wrapped(package) => Vec::new(),
        _ => own.map_or(of_the_samples(package, subtask), |own| &own.test_flags).flags_of_validator(0).into(),
    }
}

/// A package's samples may have flags of their own.
fn of_the_samples(package: Package<'_>, subtask: usize) -> &TestFlags {
    let first = package.problem.suite.plan.iter().find(|line| line.subtask == SAMPLES && subtask == SAMPLES);
    first.and_then(|line| line.packaged()?.own.test_flags.as_ref()).unwrap_or(&package.problem.test_flags)
}

/// A part of the points is written as a share of `out_of`.
pub fn output_flags(package: Package, subtask: usize, worth: f64, out_of: Option<f64>) -> Result<Vec<String>> {
    let problem = package.problem;
    if let Judging::Batch(Checker::Compare(comparison)) = problem.judging {
        return Ok(words(&comparison_flags(comparison)?));
    }
    if !is_output_wrapped(package) {
        let own = subtask.checked_sub(1).map(|place| &problem.suite.subtasks[place].test_flags);
        return Ok(own.unwrap_or(of_the_samples(package, subtask)).checker_flags.clone());
    }
    let of_subtask = (subtask != SAMPLES).then(|| format!("--subtask {subtask} --worth {worth}"));
    let out_of = out_of.filter(|_| package.may_give_a_part()).map(|points| format!("--out-of {points}"));
    Ok([of_subtask, out_of].iter().flatten().flat_map(|flags| words(flags)).collect())
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn comparison_flags(comparison: Comparison) -> Result<String> {
    ensure!(!comparison.ignores_bom, "Kattis's comparison cannot ignore a byte order mark; leave out `ignore-bom`");
    let flags = [
        (!comparison.ignores_case).then(|| "case_sensitive".into()),
        (comparison.layout == Layout::Exact).then(|| "space_change_sensitive".into()),
        comparison.tolerance.map(|tolerance| format!("float_tolerance {tolerance:e}")),
        comparison.margins.map(|Margins { absolute, relative }| {
            format!("float_absolute_tolerance {absolute:e} float_relative_tolerance {relative:e}")
        }),
    ];
    Ok(flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

pub fn settings(package: Package, version: Version, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let is_scoring = !is_pass_fail(package);
    let has_flags_for_all = version == Version::Legacy && (!is_scoring || problem.judges().next().is_none());
    let with_flags = |mut settings: Value, subtask: usize, worth: f64, out_of: f64| {
        let output = if has_flags_for_all { Vec::new() } else { output_flags(package, subtask, worth, Some(out_of))? };
        for (side, flags) in [("input", input_flags(package, subtask)), ("output", output)] {
            match version {
                _ if flags.is_empty() => {}
                Version::Legacy => settings[format!("{side}_validator_flags")] = flags.join(" ").into(),
                Version::Later => settings[format!("{side}_validator_args")] = flags.into(),
            }
        }
        anyhow::Ok(settings)
    };
    let total: f64 = problem.suite.subtasks.iter().map(|subtask| subtask.points).sum();
    let needs_the_samples = problem.marking.samples == SampleCost::Everything;
    let (mut folders, mut of_samples) = (Vec::new(), json!({}));
    match version {
        _ if !is_scoring => {}
        Version::Legacy => {
            of_samples = legacy_group("continue", 0.0, "first_error");
            of_samples["accept_score"] = 0.into();
            let (on_reject, flags) =
                if needs_the_samples { ("break", "first_error") } else { ("continue", "ignore_sample") };
            folders.push(("data".into(), legacy_group(on_reject, total, flags)));
            folders.push((SECRET.into(), legacy_group("continue", total, "first_error accept_if_any_accepted")));
        }
        Version::Later => {
            let mut settings = json!({"max_score": number(total), "score_aggregation": "sum"});
            if needs_the_samples && has_samples(tests) {
                settings["require_pass"] = "sample".into();
            }
            folders.push((SECRET.into(), settings));
        }
    }
    if has_samples(tests) {
        folders.push((group_folder(package, SAMPLES), with_flags(of_samples, SAMPLES, 0.0, 0.0)?));
    }
    for group in groups(package, version, tests)? {
        let (stakes, subtask) = (group.stakes(tests), group.subtask);
        let (worth, label) = (stakes[0].0, subtask.label(group.number));
        ensure!(
            stakes.iter().all(|(points, _)| *points == worth),
            "Kattis gives all tests of a group the same points, and those of {label} differ"
        );
        let (settings, out_of) = match version {
            _ if !is_scoring => (json!({}), worth),
            Version::Legacy => (legacy_subtask(&group), subtask.points),
            Version::Later => (later_subtask(package, &group, tests)?, worth),
        };
        folders.push((group_folder(package, group.number), with_flags(settings, group.number, worth, out_of)?));
    }
    folders.retain(|(_, settings)| *settings != json!({}));
    let name = if version == Version::Legacy { "testdata.yaml" } else { "test_group.yaml" };
    folders.iter().map(|(folder, settings)| PackageFile::yaml(format!("{folder}/{name}"), settings)).collect()
}

fn has_samples(tests: &[TestEntry]) -> bool {
    tests.iter().any(|test| test.subtask == SAMPLES)
}

fn legacy_group(on_reject: &str, most: f64, grader_flags: &str) -> Value {
    json!({"on_reject": on_reject, "range": format!("0 {most}"), "grader_flags": grader_flags})
}

fn legacy_subtask(TestGroup { subtask, .. }: &TestGroup) -> Value {
    let mut settings = match subtask.scoring {
        Scoring::Worst => legacy_group("break", subtask.points, "min"),
        Scoring::Each => legacy_group("continue", subtask.points, "avg accept_if_any_accepted"),
    };
    settings["accept_score"] = number(subtask.points).into();
    settings
}

fn later_subtask(package: Package, group: &TestGroup, tests: &[TestEntry]) -> Result<Value> {
    let subtask = group.subtask;
    let label = subtask.label(group.number);
    ensure!(
        subtask.points.fract() == 0.0,
        "the 2025-09 version takes only whole points, and {label} has {}",
        subtask.points
    );
    let aggregation = match subtask.scoring {
        Scoring::Each => "sum",
        Scoring::Worst if package.may_give_a_part() => "min",
        Scoring::Worst => "pass-fail",
    };
    let mut settings = json!({"max_score": number(subtask.points), "score_aggregation": aggregation});
    let required = required(package, Version::Later, group.number)
        .into_iter()
        .filter(|&other| other != SAMPLES || has_samples(tests));
    let names = Vec::from_iter(required.map(|other| group_folder(package, other).replacen("data/", "", 1)));
    if !names.is_empty() {
        settings["require_pass"] = names.into();
    }
    Ok(settings)
}
