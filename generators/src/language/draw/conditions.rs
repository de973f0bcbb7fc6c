//! Meets conditions by construction: a value is drawn from the part of its range that they leave.

use super::{Drawer, impossible};
use crate::language::expr::Expr;
use crate::language::schema::{Fold, Hint, Kind, TotalTerm, VarId, Variable};
use crate::language::seek::boundary;
use crate::language::walk::State;
use crate::random::Draws;
use crate::scanner::Scanned;

/// A fitting value is looked for this far from a drawn one, for conditions such as `N % 3 == 0`.
const SCAN: i128 = 300;
/// Such a search starts from so many values. The row and the input are tried again anyway, so few are enough.
const SCAN_STARTS: usize = 3;
/// Below the largest size a row may take so many times its fair share of a total, so that rows differ.
const LEEWAY: i128 = 2;

/// Gives the part of a range on which a monotone condition holds, or `None` if it holds at neither end.
pub fn narrow(low: i128, high: i128, mut holds: impl FnMut(i128) -> bool) -> Option<(i128, i128)> {
    let (inside, outside) = match (holds(low), holds(high)) {
        (true, true) => return Some((low, high)),
        (false, false) => return None,
        (true, false) => (low, high),
        (false, true) => (high, low),
    };
    let last = boundary(inside, outside, holds);
    Some((inside.min(last), inside.max(last)))
}

/// Finds the fitting value nearest to `start`.
pub fn nearest(start: i128, low: i128, high: i128, mut holds: impl FnMut(i128) -> bool) -> Option<i128> {
    let around = (0..=SCAN.min(high.saturating_sub(low)))
        .flat_map(|step| [start.saturating_sub(step), start.saturating_add(step)]);
    around.filter(|value| (low..=high).contains(value)).find(|&value| holds(value))
}

fn evaluate(state: &mut State, var: VarId, value: i128, expr: &Expr) -> Option<i128> {
    state.values.latest[var] = value;
    expr.eval(&state.values)
}

pub fn meets(state: &mut State, var: VarId, condition: &Expr, value: i128) -> bool {
    evaluate(state, var, value, condition) == Some(1)
}

/// Says whether an expression uses only a word's length, or is about a number.
fn is_about_size(state: &State, var: VarId, expr: &Expr) -> bool {
    state.schema.variables[var].kind != Kind::Word
        || expr.parts().iter().all(|part| part.variable() != Some(var) || **part == Expr::Var(var))
}

fn applies(state: &State, var: VarId, hint: &Hint) -> bool {
    hint.at.as_ref().is_none_or(|at| state.values.place(var, at) == Some(state.values.lists[var].len()))
        && is_about_size(state, var, &hint.holds)
}

pub fn fits(state: &mut State, var: VarId, value: i128) -> bool {
    let Variable { hints, demand, .. } = &state.schema.variables[var];
    hints.iter().all(|hint| !applies(state, var, hint) || meets(state, var, &hint.holds, value))
        && demand.iter().all(|demand| meets(state, var, demand, value))
}

/// Narrows a range by the monotone hints that `usable` lets through.
pub fn hinted(state: &mut State, var: VarId, mut range: (i128, i128), usable: impl Fn(&Hint) -> bool) -> (i128, i128) {
    for hint in state.schema.variables[var].hints.iter().filter(|hint| hint.monotone && usable(hint)) {
        if applies(state, var, hint) {
            range = narrow(range.0, range.1, |value| meets(state, var, &hint.holds, value)).unwrap_or(range);
        }
    }
    range
}

impl Drawer<'_> {
    pub(super) fn conditioned(
        &mut self,
        state: &mut State,
        var: VarId,
        planned: Option<i128>,
        low: i128,
        high: i128,
    ) -> Scanned<i128> {
        let range = self.allowed_range(state, var, (low, high))?;
        let value = self.fitting(state, var, planned, range);
        self.balanced(state, var, value, range)
    }

    /// Draws a value that meets its hints, if it finds one.
    fn fitting(&mut self, state: &mut State, var: VarId, planned: Option<i128>, range: (i128, i128)) -> i128 {
        let schema = state.schema;
        let variable = &schema.variables[var];
        let planned = planned.filter(|value| (range.0..=range.1).contains(value));
        let first = planned.unwrap_or_else(|| self.styled(schema, var, range.0, range.1));
        if fits(state, var, first) {
            return first;
        }
        let (low, high) = hinted(state, var, range, |_| true);
        let mut start = self.styled(schema, var, low, high);
        let (near_low, near_high) = self.within_reach(var, low, high);
        if (near_low, near_high) != (low, high)
            && let Some(value) = nearest(start, near_low, near_high, |value| fits(state, var, value))
        {
            return value;
        }
        for _ in 0..SCAN_STARTS {
            if let Some(value) = nearest(start, low, high, |value| fits(state, var, value)) {
                return value;
            }
            start = if variable.is_count {
                self.random.log_uniform(low, high)
            } else {
                self.random.uniform(near_low, near_high)
            };
        }
        // The `require` itself refuses this value, and names the line.
        first
    }

    /// Gives the part of a range that the totals leave, and for a count its hints too.
    pub(super) fn allowed_range(
        &mut self,
        state: &mut State,
        var: VarId,
        range: (i128, i128),
    ) -> Scanned<(i128, i128)> {
        let variable = &state.schema.variables[var];
        let mut range = if variable.is_count { hinted(state, var, range, |_| true) } else { range };
        for term in &variable.terms {
            if is_about_size(state, var, &term.value) {
                range = self.within_total(state, var, term, range)?;
            }
        }
        Ok(range)
    }

    /// Counts how often a total will still be added to, this time included.
    pub(super) fn additions_left(&self, depth: usize) -> i128 {
        let frames = self.frames.iter().skip(depth);
        frames.fold(0_i128, |left, frame| {
            left.saturating_mul(frame.count as i128).saturating_add((frame.count - frame.row - 1) as i128)
        }) + 1
    }

    /// Gives the least and the most that this row may add to a total, if each adds from `least` to `most`.
    pub(super) fn allowed_addition(&self, state: &State, total: usize, least: i128, most: i128) -> (i128, i128) {
        let bounds = &state.schema.totals[total];
        let left = |bound: &Option<Expr>| {
            Some(bound.as_ref()?.eval(&state.values)?.saturating_sub(state.values.totals[total]))
        };
        let additions = self.additions_left(bounds.depth);
        let at_least =
            left(&bounds.at_least).map_or(least, |left| left.saturating_sub(most.saturating_mul(additions - 1)));
        let at_most = left(&bounds.at_most).map_or(most, |left| {
            // A cap near the fair share keeps the early rows from taking it all.
            let leeway = if self.scale.size() == crate::Size::Max { 1 } else { LEEWAY };
            let fair = if least >= 0 { (left / additions).saturating_mul(leeway).max(1) } else { most };
            left.saturating_sub(least.saturating_mul(additions - 1)).min(fair.max(least).max(at_least))
        });
        (at_least, at_most)
    }

    fn within_total(
        &mut self,
        state: &mut State,
        var: VarId,
        term: &TotalTerm,
        (low, high): (i128, i128),
    ) -> Scanned<(i128, i128)> {
        let total = &state.schema.totals[term.total];
        if total.fold != Fold::Sum || total.at_most.is_none() && total.at_least.is_none() {
            return Ok((low, high));
        }
        if !term.completes {
            term.value
                .variables()
                .into_iter()
                .filter(|&later| later > var)
                .for_each(|later| state.values.latest[later] = 1);
        }
        let [a, b] = [low, high].map(|value| evaluate(state, var, value, &term.value).unwrap_or(i128::MAX));
        let (at_least, at_most) = self.allowed_addition(state, term.total, a.min(b), a.max(b));
        let at_least = if term.completes { at_least } else { i128::MIN };
        let range = if term.value == Expr::Var(var) {
            Some((low.max(at_least), high.min(at_most)))
                .filter(|(low, high)| low <= high)
                .map(|range| self.sharing_total(state, var, term, range))
        } else {
            let mut adds = |value| evaluate(state, var, value, &term.value).unwrap_or(i128::MAX);
            narrow(low, high, |value| adds(value) <= at_most)
                .and_then(|(low, high)| narrow(low, high, |value| adds(value) >= at_least))
        };
        if range.is_none() && at_most < a.min(b) {
            self.scale.count_to_halve = self.frames.get(total.depth).and_then(|frame| frame.counted_by);
        }
        let variable = &state.schema.variables[var];
        range.map_or_else(
            || impossible(&variable.span, format_args!("a value of {} that its total allows", variable.name), "none"),
            Ok,
        )
    }
}
