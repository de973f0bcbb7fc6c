//! DMOJ: `init.yml`, with a batch for each subtask.

use super::{Extra, comparison_source, plain, sources, yaml_text};
use crate::load::manifest::TestEntry;
use crate::task::compare::Comparison;
use crate::task::{Checker, MIB, Problem};
use anyhow::Result;
use std::fmt::Write;

pub fn extras(problem: &Problem, toolchain: &crate::build::Toolchain, tests: &[TestEntry]) -> Result<Vec<Extra>> {
    let limits = problem.limits;
    let mut yaml = format!(
        "# DMOJ takes the limits from the site, not from this file: set {} s and {} MiB there.\noutput_limit_length: {}\n",
        limits.time.as_secs_f64(),
        limits.memory / MIB,
        limits.output
    );
    let mut extras = match &problem.checker {
        Checker::Compare(Comparison::Lines) => Vec::new(),
        Checker::Compare(comparison) => vec![plain("checker/compare.cpp", comparison_source(*comparison))],
        Checker::Program(checker) => sources(toolchain, checker, "checker/")?,
    };
    if let Some(source) = extras.first() {
        let files: Vec<String> = extras.iter().map(|extra| yaml_text(&extra.path)).collect();
        // With no language named, DMOJ picks one by the file's ending, which for Python may be version 2.
        let language = if source.path.ends_with(".py") { "PY3" } else { "null" };
        write!(
            yaml,
            "checker:\n  name: bridged\n  args:\n    files: [{}]\n    lang: {language}\n    type: testlib\n",
            files.join(", ")
        )?;
    }
    yaml += "test_cases:\n";
    let files = |test: &TestEntry| format!("in: {}, out: {}", test.input, test.answer);
    let (samples, paying) = tests.split_at(tests.iter().take_while(|test| test.subtask == 0).count());
    let samples: String = samples.iter().map(|test| format!("- {{{}, points: 0}}\n", files(test))).collect();
    let mut batches = String::new();
    for batch in paying.chunk_by(|a, b| a.subtask == b.subtask) {
        write!(batches, "- points: {}\n  batched:\n", problem.subtasks[batch[0].subtask - 1].points)?;
        batch.iter().try_for_each(|test| writeln!(batches, "  - {{{}}}", files(test)))?;
    }
    // Failing a case worth 0 ends the whole judging. Where a partial solution can earn points and still fail a
    // sample, the samples must therefore come last.
    let fits_every_subtask = |input| (1..=problem.subtasks.len()).all(|subtask| problem.fits(input, Some(subtask)));
    let samples_first = problem.samples.iter().all(|sample| fits_every_subtask(&sample.input));
    yaml += &if samples_first { samples + &batches } else { batches + &samples };
    extras.push(plain("init.yml", yaml));
    Ok(extras)
}
