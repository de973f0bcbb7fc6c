//! Draws a value that has a demand, or that a `count` or a `gcd` needs to be of some kind.

use super::Drawer;
use super::conditions::{fits, hinted, meets};
use super::style::Distribution;
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Fold, Schema, TotalTerm, VarId};
use crate::language::seek;
use crate::language::walk::State;
use crate::random::Draws;
use crate::scanner::Scanned;
use rand::Rng;

/// So many values are sought, to find one that also fits the hints. The row is tried again anyway.
const TRIES: usize = 4;

/// Says whether a variable's values are sought here, and not merely drawn from its range.
#[inline]
pub fn is_sought(schema: &Schema, var: VarId) -> bool {
    let variable = &schema.variables[var];
    let is_aimed_at = |term: &TotalTerm| matches!(schema.totals[term.total].fold, Fold::Count | Fold::Gcd);
    variable.demand.is_some() || variable.terms.iter().any(is_aimed_at)
}

impl Drawer<'_> {
    /// Where no value is found, the walk refuses the one returned, and names the rule.
    pub(super) fn demanded(
        &mut self,
        state: &mut State,
        var: VarId,
        planned: Option<i128>,
        range: (i128, i128),
    ) -> Scanned<i128> {
        let range = self.allowed_range(state, var, range)?;
        let (low, high) = hinted(state, var, range, |_| true);
        let variable = &state.schema.variables[var];
        let demand = variable.demand.as_ref().unwrap_or(&Expr::Const(1));
        let planned = planned.map(|value| self.swapped_to_fit(state, var, demand, value));
        let aims = variable.terms.iter().filter_map(|term| self.aim(state, term));
        let aimed =
            aims.reduce(|a, b| Op::And.of(a, b)).map(|aims| Op::And.of(demand.clone(), seek::one_sided(&aims, var)));
        for condition in aimed.iter().chain([demand]) {
            let is_fine = |state: &mut State, value| meets(state, var, condition, value) && fits(state, var, value);
            if let Some(value) = planned.filter(|&value| (low..=high).contains(&value) && is_fine(state, value)) {
                return Ok(value);
            }
            for _ in 0..TRIES {
                let Some(value) = self.sought(state, var, condition, (low, high)) else { break };
                if fits(state, var, value) {
                    return Ok(value);
                }
            }
        }
        Ok(low)
    }

    /// Seeks a value in the case's style that meets a condition. Each alternative gets its turn, so that the -1 of
    /// `{-1, 1..10^9}` is not one in a billion.
    pub(super) fn sought(
        &mut self,
        state: &mut State,
        var: VarId,
        condition: &Expr,
        range: (i128, i128),
    ) -> Option<i128> {
        let has_alternatives = matches!(condition, Expr::Binary(Op::Or, ..));
        if !has_alternatives || state.schema.variables[var].is_count {
            return self.sought_in_one(state, var, condition, range);
        }
        let alternatives = condition.alternatives();
        let distribution = match self.distribution_of(var) {
            // Small values would be the first few alternatives, which need not be small.
            Distribution::Small(_) | Distribution::Powers | Distribution::Ends => Distribution::Uniform,
            distribution => distribution,
        };
        let first = distribution.value(0, alternatives.len() as i128 - 1, self.random) as usize;
        let mut in_turn = alternatives[first..].iter().chain(&alternatives[..first]);
        in_turn.find_map(|alternative| self.sought_in_one(state, var, alternative, range))
    }

    fn sought_in_one(&mut self, state: &mut State, var: VarId, condition: &Expr, range: (i128, i128)) -> Option<i128> {
        let (low, high) = match condition {
            // Primes lie all over a range, and are costly to find.
            Expr::IsPrime(_) => range,
            _ => seek::ends(&mut state.values, var, condition, range)?,
        };
        let start = self.styled(state.schema, var, low, high);
        let goes_down = state.schema.variables[var].is_count || self.random.random();
        let ends = if goes_down { [low, high] } else { [high, low] };
        let mut from = |start: i128, end: i128| seek::first(&mut state.values, var, condition, start, end);
        ends.into_iter().find_map(|end| from(start, end)).or_else(|| from(low, high))
    }

    /// Says what this term must be like for its total to end within its bounds.
    fn aim(&mut self, state: &State, term: &TotalTerm) -> Option<Expr> {
        let total = &state.schema.totals[term.total];
        let bound = |bound: &Option<Expr>| if term.completes { bound.as_ref()?.eval(&state.values) } else { None };
        let (at_least, at_most) = (bound(&total.at_least), bound(&total.at_most));
        let so_far = state.values.totals[term.total];
        let left = self.additions_left(total.depth);
        match total.fold {
            // Of the terms left, so many must hold and so many may; this one is any of them.
            Fold::Count => {
                let rank = so_far.saturating_add(self.random.uniform(1, left));
                if at_least.is_some_and(|least| rank <= least) {
                    return Some(term.value.clone());
                }
                at_most.filter(|&most| rank > most).map(|_| Op::Sub.of(Expr::Const(1), term.value.clone()))
            }
            Fold::Gcd => {
                let divisor = Expr::Const(at_least.filter(|&least| least > 0)?);
                let is_multiple = Op::Equal.of(Op::Rem.of(term.value.clone(), divisor.clone()), Expr::Const(0));
                if left > 1 || at_most != at_least {
                    return Some(is_multiple);
                }
                Some(
                    Op::And.of(is_multiple, Op::Equal.of(Op::Gcd.of(Expr::Const(so_far), term.value.clone()), divisor)),
                )
            }
            Fold::Sum | Fold::Min | Fold::Max => None,
        }
    }
}
