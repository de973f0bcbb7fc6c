//! Says whether two outputs of one solution differ by more than both may, if they are right.

use super::inspection::unless_at_fault;
use crate::assess::{Outputs, check};
use crate::exec::Runner;
use crate::system::order::SharedSort;
use crate::task::compare::{Comparison, Difference, Layout};
use crate::task::{Checker, Judging, Problem};
use anyhow::Result;
use generators::tokens;

/// Few statements allow more, where the user has given no tolerance.
const LOOSEST_USUAL_TOLERANCE: f64 = 1e-4;
/// A value that lies between two printed ones may be rounded either way.
const UNITS_IN_THE_LAST_PLACE: f64 = 1.5;

/// Goes by the tokens alone, and not by a checker program.
pub fn difference(problem: &Problem, output: &[u8], second: &[u8]) -> Option<Difference> {
    if output == second {
        return None;
    }
    let usual =
        if let Judging::Batch(Checker::Compare(comparison)) = problem.judging { comparison } else { Comparison::LINES };
    let given = usual.tolerance.or(usual.margins.map(|margins| margins.absolute.max(margins.relative)));
    // Each of two right outputs may be a whole tolerance from the answer.
    let tolerance = given.map_or(LOOSEST_USUAL_TOLERANCE, |tolerance| 2.0 * tolerance).max(last_place(second));
    Comparison { layout: Layout::Tokens, ..usual }.within(tolerance).difference(second, output)
}

/// Also lets a checker program accept the output beside the second. Without one, another order may be right too.
pub fn real_difference(
    problem: &Problem,
    runner: &mut Runner,
    input: &[u8],
    [output, second]: [&[u8]; 2],
) -> Result<Option<Difference>> {
    let Some(difference) = difference(problem, output, second) else { return Ok(None) };
    if problem.checker_program().is_none() {
        let may_be_right = are_in_another_order(output, second) || problem.stated.may_both_be_right([output, second]);
        return Ok((!may_be_right).then_some(difference));
    }
    // A checker at fault has found the second output wrong, or the worse of the two.
    let refusal = unless_at_fault(check(problem, runner, Outputs { input, output, answer: Some(second) }))?;
    Ok(refusal.flatten().map(|_| difference))
}

fn last_place(output: &[u8]) -> f64 {
    let decimals = |token: &[u8]| {
        let digits = &token[memchr::memchr(b'.', token)? + 1..];
        (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(digits.len() as i32)
    };
    tokens(output).filter_map(decimals).max().map_or(0.0, |decimals| UNITS_IN_THE_LAST_PLACE * 0.1_f64.powi(decimals))
}

fn are_in_another_order(output: &[u8], second: &[u8]) -> bool {
    let [ours, theirs] = [output, second].map(|text| {
        let mut all: Vec<&[u8]> = tokens(text).collect();
        all.order();
        all
    });
    ours == theirs
}
