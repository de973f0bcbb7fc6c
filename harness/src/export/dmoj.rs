//! DMOJ: `init.yml`, with a batch for each subtask.

use super::comparison::comparison_source;
use super::package::{Package, PackageFile};
use crate::load::manifest::TestEntry;
use crate::task::compare::Comparison;
use crate::task::{Checker, MIB, Problem};
use anyhow::Result;
use serde_json::{Value, json};

pub fn files(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let (problem, limits) = (package.problem, package.problem.limits);
    let mut files = match &problem.checker {
        Checker::Compare(Comparison::Lines) => Vec::new(),
        Checker::Compare(comparison) => vec![PackageFile::plain("checker/compare.cpp", comparison_source(*comparison))],
        Checker::Program(checker) => package.sources(checker, "checker/")?,
    };
    let mut settings = json!({"output_limit_length": limits.output, "test_cases": cases(problem, tests)});
    if let Some(source) = files.first() {
        let paths: Vec<&String> = files.iter().map(|file| &file.path).collect();
        // With no language named, DMOJ picks one by the file's ending, which for Python may be version 2.
        let language = source.path.ends_with(".py").then_some("PY3");
        settings["checker"] = json!({"name": "bridged", "args": {"files": paths, "lang": language, "type": "testlib"}});
    }
    let (seconds, mib) = (limits.time.as_secs_f64(), limits.memory / MIB);
    let comment =
        format!("DMOJ takes the limits from the site, not from this file: set {seconds} s and {mib} MiB there.");
    files.push(PackageFile::yaml("init.yml", &settings)?.with_comment(&comment));
    Ok(files)
}

fn cases(problem: &Problem, tests: &[TestEntry]) -> Vec<Value> {
    let (samples, paying) = tests.split_at(tests.iter().take_while(|test| test.subtask == 0).count());
    let samples = samples.iter().map(|test| json!({"in": test.input, "out": test.answer, "points": 0}));
    let batches = paying.chunk_by(|a, b| a.subtask == b.subtask).map(|batch| {
        let cases: Vec<Value> = batch.iter().map(|test| json!({"in": test.input, "out": test.answer})).collect();
        json!({"points": problem.subtasks[batch[0].subtask - 1].points, "batched": cases})
    });
    // Failing a case worth 0 ends the whole judging. Where a partial solution can earn points and still fail a
    // sample, the samples must therefore come last.
    let fits_every_subtask = |input| (1..=problem.subtasks.len()).all(|subtask| problem.fits(input, Some(subtask)));
    if problem.samples.iter().all(|sample| fits_every_subtask(&sample.input)) {
        samples.chain(batches).collect()
    } else {
        batches.chain(samples).collect()
    }
}
