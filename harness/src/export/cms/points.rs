//! A problem's points as CMS takes them: out of 100, in `gen/GEN` or as a score type. CMS rounds the score of each
//! subtask to `score_precision` decimals before it adds them up, so no subtask's points may have more.

use crate::export::groups::groups;
use crate::load::manifest::{TestEntry, number};
use crate::system::order::SharedSort;
use crate::task::{Problem, SAMPLES, SampleCost, Scoring, Subtask};
use anyhow::Result;
use serde_json::{Value, json};

/// CMS numbers tests with three digits, and sorts the numbers as text.
const MOST_SORTED_TESTS: usize = 1000;
const TOTAL: u64 = 100;
/// Points are compared as whole multiples of this, so that equal ones stay equal.
const GRAIN: f64 = 1e-9;

/// Says what `gen/GEN` cannot say.
pub fn beyond_gen(problem: &Problem, tests: &[TestEntry]) -> Option<&'static str> {
    let any = |holds: fn(&Subtask) -> bool| problem.suite.subtasks.iter().any(holds);
    let loses_its_points = |(subtask, points): (&Subtask, u64)| subtask.points > 0.0 && points == 0;
    let has_samples = tests.iter().any(|test| test.subtask == SAMPLES);
    let reasons = [
        (tests.len() > MOST_SORTED_TESTS, "over 1000 tests"),
        (any(|subtask| subtask.scoring == Scoring::Each), "points for each test"),
        (any(|subtask| subtask.points.fract() != 0.0), "fractional points"),
        (problem.suite.subtasks.iter().zip(whole_points(problem)).any(loses_its_points), "less than a point in 100"),
        (any(|subtask| subtask.includes.len() + subtask.depends_on.len() > 0), "shared tests"),
        (problem.marking.samples == SampleCost::Everything && has_samples, "samples that must pass"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// Gives the samples and then each subtask, with its points.
pub fn gen_file(problem: &Problem, tests: &[TestEntry]) -> String {
    let points = whole_points(problem);
    let lines = |tests: &[TestEntry]| {
        let points = tests[0].subtask.checked_sub(1).map_or(0, |index| points[index]);
        format!("#ST: {points}\n") + &tests.iter().map(|test| format!("#COPY: {}\n", test.input)).collect::<String>()
    };
    tests.chunk_by(|a, b| a.subtask == b.subtask).map(lines).collect()
}

fn whole_points(problem: &Problem) -> Vec<u64> {
    divided(TOTAL, &problem.suite.subtasks.iter().map(|subtask| subtask.points).collect::<Vec<_>>())
}

/// With these, the roundings of so many subtasks come to less than a hundredth of a point.
pub fn decimals_for(subtasks: usize) -> u32 {
    3 + subtasks.max(1).ilog10()
}

pub struct GroupMin {
    /// Each subtask of CMS's has its points and a regular expression for its tests' numbers.
    pub parameters: Vec<Value>,
    pub decimals: u32,
}

pub fn group_min(problem: &Problem, tests: &[TestEntry]) -> Result<GroupMin> {
    let stakes: Vec<_> = groups(problem, tests)?.iter().map(|group| group.stakes(tests)).collect();
    let weights: Vec<Vec<f64>> = stakes.iter().map(|own| own.iter().map(|&(points, _)| points).collect()).collect();
    let sums: Vec<f64> = weights.iter().map(|own| own.iter().sum()).collect();
    let most_decimals = decimals_for(weights.iter().map(Vec::len).sum());
    let unit = 10_u64.pow(most_decimals);
    // Among the subtasks first, so that each keeps its own sum.
    let parts: Vec<u64> =
        divided(TOTAL * unit, &sums).into_iter().zip(&weights).flat_map(|(sum, own)| divided(sum, own)).collect();
    let suffice = |decimals: &u32| parts.iter().all(|part| part % 10_u64.pow(most_decimals - decimals) == 0);
    let decimals = (0..most_decimals).find(suffice).unwrap_or(most_decimals);
    let samples: Vec<usize> = (0..tests.len()).filter(|&place| tests[place].subtask == SAMPLES).collect();
    let paying = parts.iter().copied().zip(stakes.into_iter().flatten().map(|(_, places)| places));
    let parameters = |(part, places): (u64, Vec<usize>)| {
        let numbers: Vec<String> = places.iter().map(|place| format!("{place:03}")).collect();
        json!([number(part as f64 / unit as f64), format!("({})$", numbers.join("|"))])
    };
    let all = (!samples.is_empty()).then_some((0, samples)).into_iter().chain(paying);
    Ok(GroupMin { parameters: all.map(parameters).collect(), decimals })
}

/// Gives whole parts that sum to exactly `total`; what rounding down leaves goes to the largest remainders.
fn divided(total: u64, points: &[f64]) -> Vec<u64> {
    let mut weights: Vec<u128> = points.iter().map(|points| (points / GRAIN).round() as u128).collect();
    if weights.iter().all(|&weight| weight == 0) {
        weights.fill(1);
    }
    let sum = weights.iter().sum::<u128>();
    let scaled = |index: usize| weights[index] * u128::from(total);
    let mut order: Vec<usize> = (0..weights.len()).collect();
    let mut parts: Vec<u64> = order.iter().map(|&index| (scaled(index) / sum) as u64).collect();
    order.order_by_key(|&index| std::cmp::Reverse(scaled(index) % sum));
    let left = total - parts.iter().sum::<u64>();
    order.into_iter().take(left as usize).for_each(|index| parts[index] += 1);
    parts
}

#[cfg(test)]
mod tests {
    #[test]
    fn points_sum_to_100() {
        assert_eq!(super::divided(100, &[4.0, 4.0, 12.0, 5.0]), [16, 16, 48, 20]);
        assert_eq!(super::divided(100, &[1.0, 4.0, 1.0]), [17, 67, 16]);
        assert_eq!(super::divided(100, &[0.0, 0.1, 0.2]), [0, 33, 67]);
    }
}
