//! Keeps values within a case's magnitude.

use super::Drawer;
use super::conditions::narrow;
use super::style::Distribution;
use crate::language::expr::Expr;
use crate::language::schema::{Schema, TotalTerm, VarId, Variable};
use crate::language::walk::State;
use crate::random::{Draws, Random};

/// A variable gets the magnitude divided by one of these, since many bugs need one value to be several times another.
const FRACTIONS: [i128; 6] = [1, 1, 1, 1, 5, 25];
const LEAST_FRACTION: i128 = 10;

/// Chooses how far each variable may be from its simplest value. A decimal's places are always free.
pub fn reaches(schema: &Schema, magnitude: Option<u128>, random: &mut Random) -> Vec<Option<i128>> {
    let reach = |variable: &Variable| {
        let whole = i128::try_from(magnitude?).unwrap_or(i128::MAX);
        let whole = (whole / random.pick(&FRACTIONS)).max(whole.min(LEAST_FRACTION));
        let unit = 10_i128.pow(variable.scale);
        variable.obeys_magnitude().then(|| whole.saturating_mul(unit).saturating_add(unit - 1))
    };
    schema.variables.iter().map(reach).collect()
}

impl Drawer<'_> {
    /// Gives the part of a range that the magnitude leaves.
    #[inline]
    pub(super) fn within_reach(&self, var: VarId, low: i128, high: i128) -> (i128, i128) {
        self.reaches[var].map_or((low, high), |reach| Distribution::Small(reach).window(low, high))
    }

    pub(super) fn double_reach(&mut self, var: VarId) {
        if let Some(reach) = &mut self.reaches[var] {
            *reach = reach.saturating_mul(2).saturating_add(1);
        }
    }

    /// Gives the columns' ranges within the magnitude, all widened alike until they have room.
    pub(super) fn box_within_reach(
        &self,
        columns: &[VarId],
        ranges: Vec<(i128, i128)>,
        has_room: impl Fn(&[(i128, i128)]) -> bool,
    ) -> Vec<(i128, i128)> {
        if columns.iter().all(|&var| self.reaches[var].is_none()) {
            return ranges;
        }
        let widened = |extra: i128| -> Vec<(i128, i128)> {
            let column = |(&var, &(low, high)): (&VarId, &(i128, i128))| match self.reaches[var] {
                Some(reach) => Distribution::Small(reach.saturating_add(extra)).window(low, high),
                None => (low, high),
            };
            columns.iter().zip(&ranges).map(column).collect()
        };
        let least_extra = narrow(0, i128::MAX, |extra| has_room(&widened(extra)));
        widened(least_extra.map_or(i128::MAX, |(least, _)| least))
    }

    /// Where values within the magnitude cannot reach a total, each takes its share, or the last would take it all.
    pub(super) fn sharing_total(
        &self,
        state: &State,
        var: VarId,
        term: &TotalTerm,
        range: (i128, i128),
    ) -> (i128, i128) {
        if self.reaches[var].is_none() {
            return range;
        }
        let total = &state.schema.totals[term.total];
        let share = |bound: &Option<Expr>| {
            let left = bound.as_ref()?.eval(&state.values)?.saturating_sub(state.values.totals[term.total]);
            Some(left / self.additions_left(total.depth))
        };
        let (low, high) = range;
        let (near_low, near_high) = self.within_reach(var, low, high);
        match (share(&total.at_least), share(&total.at_most)) {
            (Some(least), _) if least >= near_high => (least.min(high), high),
            (_, Some(most)) if most <= near_low && near_low < 0 => (low, most.max(low)),
            _ => range,
        }
    }
}
