//! Conditions on numbers that a range cannot state.

use super::Term;
use crate::infer::column::{SampleColumn, Series};
use crate::infer::table::Rule;
use crate::language::syntax::Function::{Abs, Max, Min, Sum};
use crate::language::syntax::Operator::{And, AtLeast, AtMost, Equal, Greater, Plus, Remainder, Unequal};
use crate::language::syntax::build::require;
use crate::language::syntax::{Clause, Expression};
use crate::number_theory::gcd;

/// Gives the conditions that a lone value met.
pub fn of_value(name: &str, series: &Series) -> Vec<Clause> {
    let remainder = stride(series).map(|(step, rest)| require(Equal.between(Remainder.between(name, step), rest)));
    let never_zero = skips_zero(series).then(|| require(Unequal.between(name, 0)));
    remainder.into_iter().chain(never_zero).collect()
}

/// Gives the conditions that the elements of an array met.
pub fn of_elements(name: &str, series: &Series) -> Vec<Clause> {
    let remainder = stride(series).map(|(step, rest)| {
        let each = Remainder.between(name, step);
        let holds = And.between(AtLeast.between(Min.of(each.clone()), rest), AtMost.between(Max.of(each), rest));
        require(holds)
    });
    let never_zero = skips_zero(series).then(|| require(Greater.between(Min.of(Abs.of(name)), 0)));
    remainder.into_iter().chain(never_zero).collect()
}

/// Gives the conditions that held between a value and an `other` before it on its line.
pub fn of_pair(name: &str, series: &Series, other: &Term, earlier: &[Term]) -> Vec<Clause> {
    let mut conditions = Vec::new();
    let excess = series.excess(&other.series);
    let is_on_both_sides = excess.least < 0 && excess.most > 0;
    if is_on_both_sides && series.beside(&other.series).all(|(own, other)| own != other) {
        conditions.push(require(Unequal.between(other.expr.clone(), name)));
    }
    if series.low >= 0 && other.series.low >= 0 {
        let sums = series.plus(&other.series);
        for count in earlier.iter().filter(|term| term.is_indexable && term.is_count()) {
            let over = sums.excess(&count.series).most;
            let could_be_more = series.high + other.series.high > count.series.high + over;
            if (0..=1).contains(&over) && could_be_more {
                let holds = AtMost.between(Plus.between(other.expr.clone(), name), count.plus(over));
                conditions.push(require(holds));
            }
        }
    }
    conditions
}

/// `sums` has the total of each list of the column.
pub fn fixed_total(name: &str, column: &SampleColumn, sums: &Series, earlier: &[Term]) -> Option<Clause> {
    let given = earlier.iter().find(|term| term.series.is_integer() && sums.excess(&term.series).is_always(0));
    let is_constant = sums.is_constant() && Rule::FixedTotal.is_shown_by(column.lists.len());
    let total = given.map(|term| term.expr.clone()).or(is_constant.then(|| Expression::from(sums.low)))?;
    Some(require(Equal.between(Sum.of(name), total)))
}

/// Finds the step and remainder that all values share, if they skip any.
fn stride(series: &Series) -> Option<(i128, i128)> {
    if !series.is_integer() || !Rule::Remainder.is_shown_by(series.values.len()) {
        return None;
    }
    let mut step = 0;
    for value in &series.values {
        step = gcd(step, value - series.low);
        if step == 1 {
            return None;
        }
    }
    (step > 1).then(|| (step, series.low.rem_euclid(step)))
}

/// Says whether 0 would have been drawn by now, had the generator allowed it.
fn skips_zero(series: &Series) -> bool {
    let draws_of_each = || series.values.len() as i128 / (series.high - series.low);
    series.low < 0
        && series.high > 0
        && Rule::NeverZero.is_shown_by(draws_of_each() as usize)
        && !series.values.contains(&0)
}
