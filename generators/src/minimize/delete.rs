//! Passes that delete elements.

use super::{gate::Gate, tactics::first_reshaped};
use crate::shapes::pairs;
use std::ops::Range;

/// The coarsest cut of a list makes so many parts.
pub const HALVES: usize = 2;
/// In a list up to this long, halving has already deleted neighbours together.
const SHORT_LIST: usize = 3;
/// Every pair is tried among so many elements, in an input with enough values for it to be worth the runs.
const MOST_PAIRED: usize = 24;
const LEAST_PAIRED_VALUES: usize = 12;

/// Deletes halves of every list, then quarters, down to `most_parts`. Halving is what brings a million
/// elements down in a few dozen runs.
pub fn chunks(gate: &mut Gate, most_parts: usize) {
    let mut parts = HALVES;
    while parts <= most_parts && !gate.is_closed() {
        let mut lists = gate.current().lists();
        let mut list = 0;
        while list < lists.len() && !gate.is_closed() {
            if sweep(gate, list, lists[list], parts) {
                lists = gate.current().lists();
            } else {
                list += 1;
            }
        }
        if lists.iter().all(|list| list.len <= parts) {
            return;
        }
        parts *= 2;
    }
}

/// Tries each of so many parts of one list, from the back, going on from the same place after a success.
fn sweep(gate: &mut Gate, index: usize, list: super::List, parts: usize) -> bool {
    let chunk = list.len.div_ceil(parts).min(list.len.saturating_sub(list.least));
    let mut end = list.len;
    let mut shrank = false;
    while chunk > 0 && end > 0 {
        let ranges = (1..=end).rev().step_by(chunk).map(|end| end.saturating_sub(chunk)..end);
        let Some(gone) = first_of(gate, index, ranges) else { break };
        (end, shrank) = (gone.start, true);
        // What is left of a half is cut into new halves, not tried as a whole.
        if parts == HALVES {
            break;
        }
    }
    shrank
}

/// Deletes two neighbours at once. Without it `(())` is stuck: no single bracket can go.
pub fn adjacent_pairs(gate: &mut Gate) -> bool {
    let lists = gate.current().lists();
    (0..lists.len())
        .filter(|&list| lists[list].len > SHORT_LIST)
        .any(|list| first_of(gate, list, (2..=lists[list].len).map(|end| end - 2..end)).is_some())
}

/// Deletes any two elements, of one list or of two. Without it a grid is stuck that fails only while it is square, or
/// while its border is whole.
pub fn any_two(gate: &mut Gate) -> bool {
    let current = gate.current();
    let lists = current.lists();
    let count = lists.iter().fold(0_usize, |count, list| count.saturating_add(list.len));
    if count > MOST_PAIRED || current.numbers().len() < LEAST_PAIRED_VALUES {
        return false;
    }
    let spare = lists.iter().enumerate().filter(|(_, list)| list.len > list.least);
    let elements: Vec<(usize, usize)> =
        spare.flat_map(|(index, list)| (0..list.len).map(move |at| (index, at))).collect();
    // The later one goes first, so that the earlier one keeps its place.
    let without_both = |(earlier, later): (usize, usize)| {
        let [(first_list, first), (second_list, second)] = [elements[later], elements[earlier]];
        let rest = current.without(first_list, first..first + 1, 0)?;
        let list = *rest.lists().get(second_list)?;
        (list.len > list.least.max(second)).then(|| rest.without(second_list, second..second + 1, 0))?
    };
    first_reshaped(gate, "delete", &mut pairs(elements.len()).map(without_both)).is_some()
}

fn first_of(gate: &mut Gate, index: usize, ranges: impl Iterator<Item = Range<usize>>) -> Option<Range<usize>> {
    let current = gate.current();
    let list = *current.lists().get(index)?;
    let ranges: Vec<_> = ranges.filter(|range| range.end <= list.len && list.len - range.len() >= list.least).collect();
    let edits = ranges.iter().flat_map(|range| (0..list.ways).map(move |way| (range.clone(), way)));
    let place = first_reshaped(gate, "delete", &mut edits.map(|(range, way)| current.without(index, range, way)))?;
    Some(ranges[place / list.ways].clone())
}
