//! Finds the next value of one variable at which a condition holds. Each part of the condition that fails says how
//! far to skip, so sets, comparisons and remainders cost a few steps however wide the range is.

use super::expr::{Expr, Op, Values};
use super::schema::VarId;
use crate::random::simplest;

/// One search tries at most so many values. No gap between 64-bit primes is longer.
const MOST_STEPS: usize = 1600;
/// Each `abs` that is spelled out doubles a comparison.
const MOST_SPLITS: usize = 3;

/// Finds the first value from `from` to `to` at which the condition holds. Overwrites the variable's value.
pub fn first(values: &mut Values, var: VarId, condition: &Expr, from: i128, to: i128) -> Option<i128> {
    let mut search = Search { values, var, to, step: if from <= to { 1 } else { -1 } };
    let mut value = from;
    for _ in 0..MOST_STEPS {
        if search.is(condition, true, value) {
            return Some(value);
        }
        if value == to {
            return None;
        }
        value = search.skip(condition, true, value)?;
    }
    None
}

/// Finds the least and the greatest value of a range at which the condition holds. Where the search from above gives
/// up, the range keeps its high end.
pub fn ends(values: &mut Values, var: VarId, condition: &Expr, (low, high): (i128, i128)) -> Option<(i128, i128)> {
    let least = first(values, var, condition, low, high)?;
    Some((least, first(values, var, condition, high, least).unwrap_or(high)))
}

/// Keeps the value unless the condition rules it out, or gives the next that fits, first towards the range's simplest.
pub fn mended(values: &mut Values, var: VarId, condition: &Expr, value: i128, (low, high): (i128, i128)) -> i128 {
    values.latest[var] = value;
    if condition.eval(values) != Some(0) {
        return value;
    }
    let ends = if value > simplest(low, high) { [low, high] } else { [high, low] };
    ends.into_iter().find_map(|end| first(values, var, condition, value, end)).unwrap_or(value)
}

/// Finds the last value at which a monotone condition holds, going from one where it does to one where it does not.
pub fn boundary(mut inside: i128, mut outside: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
    while inside.abs_diff(outside) > 1 {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside
}

/// Spells a condition's `==` and `abs` as the one-sided comparisons that can be skipped through.
pub fn one_sided(condition: &Expr, var: VarId) -> Expr {
    condition.replacing(&|part| {
        let Expr::Binary(op, left, right) = part else { return None };
        let (left, right) = (&**left, &**right);
        match (op, left, right) {
            (Op::Less | Op::AtMost, Expr::Abs(inner), _) => {
                Some(Op::And.of(op.of((**inner).clone(), right.clone()), op.of(inner.clone().negated(), right.clone())))
            }
            (Op::Less | Op::AtMost, _, Expr::Abs(inner)) => {
                Some(Op::Or.of(op.of(left.clone(), (**inner).clone()), op.of(left.clone(), inner.clone().negated())))
            }
            (Op::Equal, Expr::Abs(inner), _) => {
                let equal = |side: Expr| one_sided(&Op::Equal.of(side, right.clone()), var);
                let either_sign = Op::Or.of(equal((**inner).clone()), equal(inner.clone().negated()));
                is_smooth_in(inner, var).then(|| Op::And.of(either_sign, Op::AtMost.of(Expr::Const(0), right.clone())))
            }
            (Op::Equal, ..) if part.mentions(var) && is_smooth_in(left, var) && is_smooth_in(right, var) => {
                Some(Op::And.of(Op::AtMost.of(left.clone(), right.clone()), Op::AtMost.of(right.clone(), left.clone())))
            }
            (Op::Less | Op::AtMost | Op::Equal, ..) => split_by_sign(part, var),
            _ => None,
        }
    })
}

/// Splits a comparison with an `abs` deep inside into one for each sign of the argument.
fn split_by_sign(comparison: &Expr, var: VarId) -> Option<Expr> {
    let is_own_abs = |part: &&Expr| matches!(part, Expr::Abs(_)) && part.mentions(var);
    let all: Vec<&Expr> = comparison.parts().into_iter().filter(is_own_abs).collect();
    if all.len() > MOST_SPLITS {
        return None;
    }
    let &abs = all.last()?;
    let Expr::Abs(inner) = abs else { return None };
    let with = |value: Expr| {
        let plain = comparison.with(abs, &value);
        // An `abs` in an index is not replaced.
        (plain != *comparison).then(|| Op::And.of(Op::AtMost.of(Expr::Const(0), value), one_sided(&plain, var)))
    };
    Some(Op::Or.of(with(inner.clone().negated())?, with((**inner).clone())?))
}

/// Says whether an expression is likely to be monotone in the variable, on each side of 0.
fn is_smooth_in(expr: &Expr, var: VarId) -> bool {
    match expr {
        Expr::Var(_) => true,
        Expr::Binary(Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Pow | Op::Min | Op::Max, left, right) => {
            is_smooth_in(left, var) && is_smooth_in(right, var)
        }
        _ => !expr.mentions(var),
    }
}

struct Search<'v> {
    values: &'v mut Values,
    var: VarId,
    to: i128,
    /// The step is 1 upwards, and -1 downwards.
    step: i128,
}

impl Search<'_> {
    fn eval(&mut self, expr: &Expr, value: i128) -> Option<i128> {
        self.values.latest[self.var] = value;
        expr.eval(self.values)
    }

    fn is(&mut self, condition: &Expr, truth: bool, value: i128) -> bool {
        self.eval(condition, value) == Some(truth.into())
    }

    fn is_ahead(&self, from: i128, value: i128) -> bool {
        if self.step > 0 { from < value && value <= self.to } else { self.to <= value && value < from }
    }

    /// Finds the next value at which the condition may be `truth`, if there is one, given that it is not at `from`.
    fn skip(&mut self, condition: &Expr, truth: bool, from: i128) -> Option<i128> {
        if !condition.mentions(self.var) {
            return None;
        }
        let next = from + self.step;
        let (op, left, right) = match condition {
            Expr::Binary(op, left, right) => (op, left, right),
            Expr::Member(slot, key) if self.is_last_part(key) => return self.in_collection(*slot, key, truth, from),
            _ => return Some(next),
        };
        match (op, truth) {
            // `not C` is kept as `1 - C`.
            (Op::Sub, _) => self.skip(right, !truth, from),
            (Op::And, true) | (Op::Or, false) => {
                let mut furthest = next;
                for side in [left, right] {
                    if !self.is(side, truth, from) {
                        let skipped = self.skip(side, truth, from)?;
                        furthest = if self.is_ahead(furthest, skipped) { skipped } else { furthest };
                    }
                }
                Some(furthest)
            }
            (Op::Or, true) | (Op::And, false) => {
                let skipped = [left, right].map(|side| self.skip(side, truth, from));
                skipped.into_iter().flatten().min_by_key(|value| value.abs_diff(from))
            }
            (Op::Less | Op::AtMost, _) if is_smooth_in(left, self.var) && is_smooth_in(right, self.var) => self
                .at_plain_bound(condition, [left, right], truth, from)
                .or_else(|| self.at_linear_bound(condition, [left, right], truth, from).map(Some))
                .unwrap_or_else(|| self.by_bisection(condition, truth, from)),
            (Op::Equal, true) | (Op::Differs, false) => match self.remainder_gap(left, right, from) {
                Some(gap) => from.checked_add(gap * self.step).filter(|&value| self.is_ahead(from, value)),
                None => Some(next),
            },
            _ => Some(next),
        }
    }

    /// Gives the answer of `skip` for a comparison of the bare variable with a bound, and `None` for any other.
    fn at_plain_bound(&mut self, condition: &Expr, sides: [&Expr; 2], truth: bool, from: i128) -> Option<Option<i128>> {
        let own = sides.iter().position(|side| **side == Expr::Var(self.var))?;
        let bound = Some(sides[1 - own]).filter(|bound| !bound.mentions(self.var))?.eval(self.values)?;
        let candidates = [bound, bound.saturating_add(self.step)];
        Some(candidates.into_iter().find(|&value| self.is_ahead(from, value) && self.is(condition, truth, value)))
    }

    /// Finds where the comparison turns if its sides are linear, as most are. It saves a bisection.
    fn at_linear_bound(&mut self, condition: &Expr, sides: [&Expr; 2], truth: bool, from: i128) -> Option<i128> {
        let step = self.step;
        let mut gap = |value| self.eval(sides[0], value)?.checked_sub(self.eval(sides[1], value)?);
        let here = gap(from)?;
        let next = gap(from + step)?;
        let crossing = from.checked_add(here.checked_div(here.checked_sub(next)?)?.checked_mul(step)?)?;
        [crossing, crossing.checked_add(step)?].into_iter().find(|&value| {
            self.is_ahead(from, value) && self.is(condition, truth, value) && !self.is(condition, truth, value - step)
        })
    }

    fn is_last_part(&self, key: &[Expr]) -> bool {
        key.split_last().is_some_and(|(last, others)| {
            self.is_shifted_variable(last) && !others.iter().any(|other| other.mentions(self.var))
        })
    }

    /// Gives the answer of `skip` for `X in S`.
    fn in_collection(&mut self, slot: usize, parts: &[Expr], truth: bool, from: i128) -> Option<i128> {
        self.values.latest[self.var] = from;
        let key = self.values.key(parts)?;
        let collection = &self.values.collections[slot];
        let upwards = self.step > 0;
        let found = if truth {
            collection.next_member(&key[..parts.len()], upwards)
        } else {
            collection.next_gap(key, upwards)
        };
        let value = from.checked_add(found?.checked_sub(key[parts.len() - 1])?)?;
        self.is_ahead(from, value).then_some(value)
    }

    fn by_bisection(&mut self, condition: &Expr, truth: bool, from: i128) -> Option<i128> {
        // `X*X <= 100` holds at neither end of a wide range, and `K/X` has no value at 0.
        let probes = [-self.step, 0, self.step, self.to];
        let inside =
            probes.into_iter().find(|&probe| self.is_ahead(from, probe) && self.is(condition, truth, probe))?;
        Some(boundary(inside, from, |value| self.is(condition, truth, value)))
    }

    /// Says how far the next X is that meets `(X + C) % M == R`.
    fn remainder_gap(&mut self, left: &Expr, right: &Expr, from: i128) -> Option<i128> {
        let Expr::Binary(Op::Rem, dividend, modulus) = left else { return None };
        if modulus.mentions(self.var) || right.mentions(self.var) || !self.is_shifted_variable(dividend) {
            return None;
        }
        let modulus = self.eval(modulus, from).filter(|&modulus| modulus > 0)?;
        let missing = self.eval(right, from)?.checked_sub(self.eval(dividend, from)?)?;
        Some(missing.checked_mul(self.step)?.rem_euclid(modulus).max(1))
    }

    fn is_shifted_variable(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Binary(Op::Add | Op::Sub, left, right) if !right.mentions(self.var) => self.is_shifted_variable(left),
            Expr::Binary(Op::Add, left, right) if !left.mentions(self.var) => self.is_shifted_variable(right),
            _ => *expr == Expr::Var(self.var),
        }
    }
}
