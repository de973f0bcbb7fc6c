//! CMS's italy_yaml: `task.yaml`, and `gen/GEN`, which says where the subtasks begin.

use super::{Extra, comparison_source, executable, plain, yaml_text};
use crate::build::{keep_file, static_build};
use crate::load::manifest::TestEntry;
use crate::task::compare::Comparison;
use crate::task::{Checker, MIB, Problem};
use anyhow::{Context, Result};

pub fn extras(problem: &Problem, toolchain: &crate::build::Toolchain, tests: &[TestEntry]) -> Result<Vec<Extra>> {
    let samples: Vec<String> =
        (0..tests.len()).filter(|&index| tests[index].subtask == 0).map(|index| index.to_string()).collect();
    let settings = [
        ("name", yaml_text(&problem.key)),
        ("title", yaml_text(&problem.title)),
        ("time_limit", problem.limits.time.as_secs_f64().to_string()),
        ("memory_limit", (problem.limits.memory / MIB).to_string()),
        ("n_input", tests.len().to_string()),
        ("infile", yaml_text("")),
        ("outfile", yaml_text("")),
        ("score_mode", "max_subtask".into()),
        ("token_mode", "disabled".into()),
        ("public_testcases", yaml_text(&samples.join(","))),
        ("primary_language", "en".into()),
    ];
    let points = out_of_100(&problem.subtasks.iter().map(|subtask| subtask.points).collect::<Vec<_>>());
    let subtask = |tests: &[TestEntry]| {
        let points = tests[0].subtask.checked_sub(1).map_or(0, |index| points[index]);
        format!("#ST: {points}\n") + &tests.iter().map(|test| format!("#COPY: {}\n", test.input)).collect::<String>()
    };
    let mut extras = vec![
        plain("task.yaml", settings.map(|(key, value)| format!("{key}: {value}\n")).concat()),
        plain("gen/GEN", tests.chunk_by(|a, b| a.subtask == b.subtask).map(subtask).collect::<String>()),
    ];
    let checker = match &problem.checker {
        Checker::Compare(Comparison::Lines) => return Ok(extras),
        Checker::Compare(comparison) => keep_file("compare.c", comparison_source(*comparison).as_bytes())?,
        Checker::Program(checker) => toolchain
            .source_of(checker)
            .with_context(|| format!("{checker} must be a source file to go into a package"))?,
    };
    let binary = static_build(&checker, include_str!("cms_adapter.c"), toolchain)
        .context("CMS runs its checker as one static binary")?;
    extras.push(executable("check/checker", binary));
    Ok(extras)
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
