//! Bounds that move with a value's place in its list: rising, as for a list of parents, or falling, as for the
//! steps that are left.

use crate::infer::column::{Excess, Series};
use crate::infer::ranges::{LearntBound, LearntRange};
use crate::infer::table::Rule;
use crate::language::syntax::{Expression, Function, Operator};
use std::ops::RangeInclusive;

/// These say how far from the place an upper bound may be, and a lower one.
const CEILING_OFFSETS: RangeInclusive<i128> = -2..=1;
const FLOOR_OFFSETS: RangeInclusive<i128> = 0..=1;
/// Values below this stay under their place in any long list, with no rule to make them.
const SMALL: i128 = 3;

/// The values stand in these lists.
pub struct Places<'s> {
    pub lists: &'s [std::ops::Range<usize>],
    /// The index counts from 1.
    pub index: &'s str,
    pub length: &'s Expression,
}

/// Says whether the range now uses the index.
pub fn tighten(range: &mut LearntRange, series: &Series, places: &Places) -> bool {
    let longest = places.lists.iter().map(|list| list.len()).max().unwrap_or(0);
    let is_small = series.high < SMALL && series.high + 1 < longest as i128;
    if !series.is_integer() || !Rule::ByIndex.is_shown_by(longest) || is_small {
        return false;
    }
    let lists = || places.lists.iter().map(|list| &series.values[list.clone()]);
    let from_front = Excess::of(lists().flat_map(|list| list.iter().zip(1..).map(|(value, place)| value - place)));
    let from_back = Excess::of(lists().flat_map(|list| list.iter().rev().zip(1..).map(|(value, place)| value - place)));
    let index = Expression::from(places.index);
    let places_left = places.length.clone().minus(index.clone()).plus(1);

    let caps = |excess: Excess| CEILING_OFFSETS.contains(&excess.most) && series.low >= -1;
    let mut ceiling = LearntBound::default();
    for (place, excess) in [(index.clone(), from_front), (places_left, from_back)] {
        if caps(excess) {
            ceiling.terms.push(place.plus(excess.most));
        }
    }
    let has_ceiling = !ceiling.terms.is_empty();
    if has_ceiling {
        let has_own_limit = 2 * series.high < longest as i128;
        range.high = LearntBound { number: has_own_limit.then_some(series.high), ..ceiling };
    }
    let least_after_first = lists().flat_map(|list| &list[1..]).copied().min().unwrap_or(series.low);
    let has_root = caps(from_front) && !from_front.is_fixed() && least_after_first > series.low;
    if has_root {
        // The root's parent is 0 or -1, and no other is.
        let step = least_after_first - series.low;
        let before = index.clone().plus(-1);
        let rise = if step == 1 { before } else { Operator::Times.between(step, before) }.plus(series.low);
        range.low = LearntBound::at(Function::Min.over(vec![rise, least_after_first.into()]));
    }
    let is_place_like = from_front.is_fixed() || series.high <= longest as i128 + 1;
    let has_floor = FLOOR_OFFSETS.contains(&from_front.least) && is_place_like;
    if has_floor {
        range.low = LearntBound::at(index.plus(from_front.least));
    }
    has_ceiling || has_floor
}
