//! Changes at the very end of a list, where an array that is one too short goes wrong.

use crate::editable::{Assignment, Column};
use crate::random::Draws;
use crate::{Case, Model};

/// Each try takes as long as the input is, and many lists may have one length.
const MOST_LISTS: usize = 3;

/// Removes the last element of the list whose length is the count of this name. Gives `None` if the result is invalid.
pub fn without_last(model: &dyn Model, input: &[u8], count: &str) -> Option<Vec<u8>> {
    let largest = |input: &[u8]| Some(model.counts(input).into_iter().find(|known| known.name == count)?.largest);
    let length = largest(input)?;
    let editable = model.editable(input, None)?;
    let lists = editable.editor.lists().into_iter().enumerate();
    // A tree lists one edge less than it has vertices.
    let as_long =
        lists.filter(|(_, list)| list.len > list.least && [list.len, list.len + 1].contains(&(length as usize)));
    let mut shorter =
        as_long.take(MOST_LISTS).filter_map(|(place, list)| editable.editor.without(place, list.len - 1..list.len));
    shorter.find(|shorter| largest(shorter) < Some(length))
}

/// Puts other values at the ends of the lists: for the `ending` 1 the highest, for 2 the lowest, and else any. The
/// rest stays clear of that value where it can, so that the last one is alone there.
pub fn with_another_last(model: &dyn Model, input: &[u8], case: &Case, ending: u64) -> Option<Vec<u8>> {
    let mut editable = model.editable(input, case.subtask)?;
    let random = &mut case.random("last");
    let mut last_of_each_variable: Vec<Column> = editable.columns.iter().rev().cloned().collect();
    crate::sort::by_key(&mut last_of_each_variable, |column| column.variable as i128);
    last_of_each_variable.dedup_by_key(|column| column.variable);
    let mut is_changed = false;
    for column in last_of_each_variable.iter().filter(|column| column.len() > 1 && column.low < column.high) {
        let (&last, others) = column.places.split_last()?;
        let (value, beside) = match ending {
            1 => (column.high, column.high - 1),
            2 => (column.low, column.low + 1),
            _ => (random.uniform(column.low, column.high), column.low),
        };
        let rivals = others.iter().filter(|&&place| editable.values[place] == value).map(|&place| (place, beside));
        let alone: Vec<Assignment> = rivals.chain([(last, value)]).collect();
        is_changed |= editable.change(&alone) || editable.change(&[(last, value)]);
    }
    is_changed.then(|| editable.into_text())
}
