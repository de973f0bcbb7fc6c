//! CMS's italy_yaml: `task.yaml`, and `gen/GEN`, which says where the subtasks begin.

use super::comparison::comparison_source;
use super::package::{FileKind, Package, PackageFile};
use crate::build::{keep_file, static_build};
use crate::load::manifest::TestEntry;
use crate::task::compare::Comparison;
use crate::task::{Checker, MIB, Problem};
use anyhow::{Context, Result};
use serde_json::json;

pub fn files(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let samples: Vec<String> =
        (0..tests.len()).filter(|&index| tests[index].subtask == 0).map(|index| index.to_string()).collect();
    let settings = json!({
        "name": problem.key,
        "title": problem.title,
        "time_limit": problem.limits.time.as_secs_f64(),
        "memory_limit": problem.limits.memory / MIB,
        "n_input": tests.len(),
        "infile": "",
        "outfile": "",
        "score_mode": "max_subtask",
        "token_mode": "disabled",
        "public_testcases": samples.join(","),
        "primary_language": "en",
    });
    let mut files =
        vec![PackageFile::yaml("task.yaml", &settings)?, PackageFile::plain("gen/GEN", subtasks(problem, tests))];
    let checker = match &problem.checker {
        Checker::Compare(Comparison::Lines) => return Ok(files),
        Checker::Compare(comparison) => keep_file("compare.c", comparison_source(*comparison).as_bytes())?,
        Checker::Program(checker) => package.source(checker)?,
    };
    let binary = static_build(&checker, include_str!("cms_adapter.c"), package.toolchain)
        .context("CMS runs its checker as one static binary")?;
    files.push(PackageFile::new(FileKind::Executable, "check/checker", binary));
    Ok(files)
}

fn subtasks(problem: &Problem, tests: &[TestEntry]) -> String {
    let points = out_of_100(&problem.subtasks.iter().map(|subtask| subtask.points).collect::<Vec<_>>());
    let subtask = |tests: &[TestEntry]| {
        let points = tests[0].subtask.checked_sub(1).map_or(0, |index| points[index]);
        format!("#ST: {points}\n") + &tests.iter().map(|test| format!("#COPY: {}\n", test.input)).collect::<String>()
    };
    tests.chunk_by(|a, b| a.subtask == b.subtask).map(subtask).collect()
}

/// Whole points that sum to exactly 100; what rounding down leaves goes to the largest remainders.
fn out_of_100(points: &[u32]) -> Vec<u32> {
    let weights: Vec<u32> =
        if points.iter().all(|&points| points == 0) { vec![1; points.len()] } else { points.to_vec() };
    let total: u32 = weights.iter().sum();
    let mut scaled: Vec<u32> = weights.iter().map(|weight| weight * 100 / total).collect();
    let mut order: Vec<usize> = (0..weights.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(weights[index] * 100 % total));
    let left = 100 - scaled.iter().sum::<u32>();
    order.into_iter().take(left as usize).for_each(|index| scaled[index] += 1);
    scaled
}

#[cfg(test)]
mod tests {
    #[test]
    fn points_sum_to_100() {
        assert_eq!(super::out_of_100(&[4, 4, 12, 5]), [16, 16, 48, 20]);
        assert_eq!(super::out_of_100(&[1, 1, 1]), [34, 33, 33]);
        assert_eq!(super::out_of_100(&[0, 1, 2]), [0, 33, 67]);
    }
}
