//! Order and distinctness within each list.

use crate::infer::column::Keys;

use std::cmp::Ordering;
use std::ops::Range;

/// Says whether the rows of every list differ in these columns, and some list shows it.
pub fn is_distinct(lists: &[Range<usize>], columns: &[Keys]) -> bool {
    let compare = |a: u32, b: u32| {
        let in_each = columns.iter().map(|keys| keys.compare(a as usize, b as usize));
        in_each.fold(Ordering::Equal, Ordering::then)
    };
    let differ = |list: &Range<usize>| {
        let mut rows: Vec<u32> = (list.start as u32..list.end as u32).collect();
        rows.sort_unstable_by(|&a, &b| compare(a, b));
        rows.windows(2).all(|pair| compare(pair[0], pair[1]).is_ne())
    };
    lists.iter().any(|list| list.len() > 1) && lists.iter().all(differ)
}

/// Says whether every list descends (true) or every list ascends (false), if some list shows an order.
pub fn descends(lists: &[Range<usize>], keys: &Keys) -> Option<bool> {
    let steps = || lists.iter().flat_map(|list| (list.start + 1..list.end).map(|row| keys.compare(row - 1, row)));
    match (steps().any(Ordering::is_lt), steps().any(Ordering::is_gt)) {
        (true, false) => Some(false),
        (false, true) => Some(true),
        _ => None,
    }
}
