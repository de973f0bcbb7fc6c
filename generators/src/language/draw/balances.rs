//! Moves a large count to where the equations on its lists have a solution. A small input soon finds one by luck, but
//! each mending of a large one that is bound to fail takes seconds.

use super::conditions::{fits, meets, narrow, nearest};
use super::{Drawer, Style, impossible};
use crate::Size;
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Hint, VarId};
use crate::language::walk::State;
use crate::random::Draws;
use crate::scanner::Scanned;

impl Drawer<'_> {
    /// Gives `count` if it is fine, and else another value of the range.
    pub(super) fn balanced(
        &mut self,
        state: &mut State,
        var: VarId,
        count: i128,
        range: (i128, i128),
    ) -> Scanned<i128> {
        let variable = &state.schema.variables[var];
        if variable.balances.is_empty() || !self.mends || self.scale.size() < Size::Large {
            return Ok(count);
        }
        let balances: Vec<(bool, Expr)> =
            variable.balances.iter().map(|it| (it.monotone, self.with_any_later_count(state, var, it))).collect();
        let is_balanced = |state: &mut State, count| balances.iter().all(|(_, holds)| meets(state, var, holds, count));
        if is_balanced(state, count) {
            return Ok(count);
        }
        let (mut low, mut high) = range;
        for (_, holds) in balances.iter().filter(|(monotone, _)| *monotone) {
            let Some(part) = narrow(low, high, |count| meets(state, var, holds, count)) else {
                let expected = format_args!("a value of {} at which the sums can meet", variable.name);
                return impossible(&variable.span, expected, "none");
            };
            (low, high) = part;
        }
        // At the very edge every element is at an end of its range, so only one style goes there.
        let edge = count.clamp(low, high);
        let inside = if edge == count || self.style == Style::High { edge } else { edge.midpoint(low.midpoint(high)) };
        let start = self.random.uniform(edge.min(inside), edge.max(inside));
        Ok(nearest(start, low, high, |count| is_balanced(state, count) && fits(state, var, count)).unwrap_or(count))
    }

    /// Where a balance waits for a later count, gives the condition that it holds at an end of that count's range.
    fn with_any_later_count(&mut self, state: &mut State, var: VarId, Hint { holds, .. }: &Hint) -> Expr {
        let Some(later) = holds.variables().into_iter().find(|&other| other > var) else { return holds.clone() };
        let limits = state.schema.variables[later].limits;
        let (low, high) = self.allowed_range(state, later, limits).unwrap_or(limits);
        let [at_low, at_high] = [low, high].map(|end| holds.with(&Expr::Var(later), &Expr::Const(end)));
        Op::Or.of(at_low, at_high)
    }
}
