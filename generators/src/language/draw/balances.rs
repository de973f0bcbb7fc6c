//! Moves a large count to where the equations on its lists have a solution. A small input soon finds one by luck, but
//! each mending of a large one that is bound to fail takes seconds.

use super::conditions::{fits, meets, narrow, nearest};
use super::{Drawer, Style, impossible};
use crate::Size;
use crate::language::expr::Expr;
use crate::language::schema::VarId;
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
        let is_balanced =
            |state: &mut State, count| variable.balances.iter().all(|it| meets(state, var, &it.holds, count));
        if !self.mends || self.scale.size() < Size::Large || is_balanced(state, count) {
            return Ok(count);
        }
        let (mut low, mut high) = range;
        for balance in variable.balances.iter().filter(|balance| balance.monotone) {
            let Some(part) = narrow(low, high, |count| meets(state, var, &balance.holds, count)) else {
                self.scale.count_to_halve = too_large(state, var, &balance.holds, (low, high));
                return impossible(
                    &variable.span,
                    format_args!("a value of {} at which the sums can meet", variable.name),
                    "none",
                );
            };
            (low, high) = part;
        }
        // At the very edge every element is at an end of its range, so only one style goes there.
        let edge = count.clamp(low, high);
        let inside = if edge == count || self.style == Style::High { edge } else { edge.midpoint(low.midpoint(high)) };
        let start = self.random.uniform(edge.min(inside), edge.max(inside));
        Ok(nearest(start, low, high, |count| is_balanced(state, count) && fits(state, var, count)).unwrap_or(count))
    }
}

/// Finds an earlier count that would leave this one a value if it were small.
fn too_large(state: &mut State, var: VarId, balance: &Expr, (low, high): (i128, i128)) -> Option<VarId> {
    let variables = &state.schema.variables;
    balance.variables().into_iter().filter(|&other| other < var && variables[other].is_count).find(|&other| {
        let drawn = std::mem::replace(&mut state.values.latest[other], variables[other].limits.0);
        let helps = meets(state, var, balance, low) || meets(state, var, balance, high);
        state.values.latest[other] = drawn;
        helps
    })
}
