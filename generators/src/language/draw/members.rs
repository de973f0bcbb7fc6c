//! Plans the columns that have a demand and must also be distinct, sorted or in a pattern.

use super::conditions::meets;
use super::style::Distribution;
use super::{Drawer, impossible};
use crate::language::expr::Expr;
use crate::language::schema::{Rows, VarId};
use crate::language::seek;
use crate::language::walk::{MAX_CELLS, State};
use crate::random::Draws;
use crate::scanner::Scanned;
use rand::{Rng, seq::SliceRandom};

/// A range with at most so many values for each one wanted is gone through, since draws would often repeat.
const CROWDED: i128 = 8;
/// The part of a range gets so many times wider each time that it has too few members.
const WIDENING: i128 = 8;
/// So many later values of a plan are tried in the place of one that does not fit.
const SWAP_TRIES: usize = 48;

/// Gives a column's demand, if it is the same in every row.
pub fn fixed_demand<'d>(state: &State<'d>, rows: &Rows, var: VarId) -> Option<&'d Expr> {
    let demand = state.schema.variables[var].demand.as_ref()?;
    let others = demand.with(&Expr::Var(var), &Expr::Unknown);
    others.is_known_before(rows.first_var).then_some(demand)
}

fn span((low, high): (i128, i128)) -> i128 {
    high.saturating_sub(low).saturating_add(1)
}

impl Drawer<'_> {
    /// Draws values for a column that need not be distinct, or none if its demand changes from row to row.
    pub(super) fn members(
        &mut self,
        state: &mut State,
        rows: &Rows,
        var: VarId,
        range: (i128, i128),
        count: usize,
    ) -> Vec<i128> {
        let Some(demand) = fixed_demand(state, rows, var) else { return Vec::new() };
        (0..count).map(|_| self.sought(state, var, demand, range)).collect::<Option<_>>().unwrap_or_default()
    }

    /// Plans a distinct column. Returns false if it is better left to drawing rows again.
    pub(super) fn plan_distinct_members(
        &mut self,
        state: &mut State,
        rows: &Rows,
        range: (i128, i128),
        count: usize,
    ) -> Scanned<bool> {
        let var = rows.distinct[0];
        let Some(demand) = fixed_demand(state, rows, var) else {
            let is_crowded = span(range) <= CROWDED * count as i128 && rows.sorted.is_empty();
            if is_crowded {
                // The whole range, so that `swapped_to_fit` has the spare values too.
                self.plans[var] = (range.0..=range.1).collect();
                self.plans[var].shuffle(self.random);
            }
            return Ok(is_crowded);
        };
        let mut room = count as i128;
        loop {
            let window = self.favoured_part(var, range, room);
            let mut members = self.distinct_members(state, var, demand, window, count);
            if members.len() >= count {
                members.shuffle(self.random);
                members.truncate(count);
                self.plans[var] = members;
                return Ok(true);
            }
            if window == range {
                self.scale.count_to_halve = rows.extent.high().variables().pop();
                return impossible(&rows.span, format_args!("room for {count} distinct rows"), "too few values");
            }
            room = span(window).saturating_mul(WIDENING);
        }
    }

    /// Gives the part of a range that the style and the magnitude favour, widened to `room` values if it has them.
    pub(super) fn favoured_part(&self, var: VarId, (low, high): (i128, i128), room: i128) -> (i128, i128) {
        let (from, to) = self.within_reach(var, low, high);
        let (from, to) = match self.distributions[var] {
            distribution @ (Distribution::Small(_) | Distribution::Cluster { .. }) => distribution.window(from, to),
            _ => (from, to),
        };
        let missing = room.saturating_sub(span((from, to))).max(0);
        let to = to.saturating_add(missing - missing / 2).min(high);
        let from = from.min(to.saturating_sub(room - 1)).max(low);
        (from, to.max(from.saturating_add(room - 1)).min(high))
    }

    /// Finds at least `count` different members if it can, and returns them in order.
    fn distinct_members(
        &mut self,
        state: &mut State,
        var: VarId,
        demand: &Expr,
        range: (i128, i128),
        count: usize,
    ) -> Vec<i128> {
        let Some((low, high)) = seek::ends(&mut state.values, var, demand, range) else { return Vec::new() };
        let mut next = |from: i128, to: i128| seek::first(&mut state.values, var, demand, from, to);
        let mut members = Vec::new();
        let mut draws_pay = span((low, high)) > CROWDED * count as i128;
        while draws_pay && members.len() < count {
            let before = members.len();
            members.extend((0..count).filter_map(|_| next(self.random.uniform(low, high), high)));
            members.sort_unstable();
            members.dedup();
            draws_pay = members.len() - before > count / CROWDED as usize;
        }
        if members.len() >= count {
            return members;
        }
        let all = std::iter::successors(Some(low), |&member| if member < high { next(member + 1, high) } else { None });
        all.take((CROWDED as usize * count).min(MAX_CELLS)).collect()
    }

    /// In a plan of distinct values, trades one that breaks the demand for a later one that meets it.
    pub(super) fn swapped_to_fit(&mut self, state: &mut State, var: VarId, demand: &Expr, planned: i128) -> i128 {
        let Some(row) = self.frames.last().filter(|frame| frame.may_swap).map(|frame| frame.row) else {
            return planned;
        };
        let plan = &mut self.plans[var];
        for _ in 0..SWAP_TRIES {
            if meets(state, var, demand, plan[row]) {
                break;
            }
            let other = self.random.random_range(row..plan.len());
            plan.swap(row, other);
        }
        plan[row]
    }
}
