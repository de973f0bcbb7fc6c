//! Values that always stand at an end of their list, such as a first stop at 0 or a last one at 1000000.

use super::Term;
use crate::infer::column::{SampleColumn, Series};
use crate::infer::table::Rule;
use crate::language::syntax::Expression;

const MANY: usize = 6;

#[derive(Clone, Copy)]
pub enum Side {
    First,
    Last,
}

/// Lists each end that is fixed, with the number or the earlier value that stands there.
pub fn fixed(column: &SampleColumn, series: &Series, earlier: &[Term]) -> Vec<(Side, Expression)> {
    if series.is_constant() || column.lists.iter().all(|list| list.len() == 1) {
        return Vec::new();
    }
    let at = |side: Side| {
        let ends = column.per_list(series.scale, |list| match side {
            Side::First => series.values[list.start],
            Side::Last => series.values[list.end - 1],
        });
        let is_shown = Rule::FixedEnd.is_shown_by(column.lists.len());
        // With too few lists to tell, an end that is the one extreme of many looks meant if it is given or round.
        let is_extreme = ends.is_constant()
            && [series.low, series.high].contains(&ends.low)
            && series.times_seen(ends.low) == column.lists.len()
            && series.values.len() >= MANY;
        let is_given = |term: &&Term| term.series.scale == series.scale && ends.excess(&term.series).is_always(0);
        let given = earlier.iter().filter(|term| term.field().is_some()).find(is_given);
        match given {
            Some(term) if is_shown || is_extreme => Some((side, term.expr.clone())),
            _ if ends.is_constant() && (is_shown || is_extreme && is_round(ends.low)) => {
                Some((side, Expression::number(ends.low, series.scale)))
            }
            _ => None,
        }
    };
    [Side::First, Side::Last].into_iter().filter_map(at).collect()
}

/// Says whether a value is 0, or a power of ten of either sign.
fn is_round(value: i128) -> bool {
    value.unsigned_abs().checked_ilog10().is_none_or(|power| 10_u128.pow(power) == value.unsigned_abs())
}
