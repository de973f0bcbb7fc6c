//! Small changes of a valid input. Each gives another valid input, or none.

use crate::editable::{Assignment, Column, ColumnKind, EditableInput};
use crate::random::{Draws, Random, simplest};
use rand::Rng;
use rand::seq::IndexedRandom;

/// One change adds at most so many rows.
const MOST_COPIES: i128 = 64;

#[derive(Clone, Copy)]
pub struct ColumnValue<'c> {
    pub place: usize,
    pub value: i128,
    pub column: &'c Column,
}

/// Lists the values column by column.
pub fn cells<'c>(editable: &'c EditableInput) -> Vec<ColumnValue<'c>> {
    let of_column = |column: &'c Column| {
        column.places.iter().map(move |&place| ColumnValue { place, value: editable.values[place], column })
    };
    editable.columns.iter().flat_map(of_column).collect()
}

/// Changes the sum of some cells by `gap`. Each takes what its range allows, the last one first.
pub fn shifted(cells: &[ColumnValue], mut gap: i128) -> Option<Vec<Assignment>> {
    let mut changes = Vec::new();
    for cell in cells.iter().rev() {
        let moved = cell.change(cell.value.saturating_add(gap));
        gap -= moved.1 - cell.value;
        changes.push(moved);
        if gap == 0 {
            return Some(changes);
        }
    }
    None
}

impl ColumnValue<'_> {
    fn change(&self, value: i128) -> Assignment {
        (self.place, value.clamp(self.column.low, self.column.high))
    }
}

fn with(mut editable: EditableInput, changes: &[Assignment]) -> Option<Vec<u8>> {
    let is_a_change = changes.iter().any(|&(place, value)| editable.values[place] != value);
    (is_a_change && editable.change(changes)).then(|| editable.into_text())
}

/// Tries to bring the two sides of a comparison together, or one just past the other.
pub fn toward(editable: EditableInput, own_text: &[u8], sides: [i128; 2], random: &mut Random) -> Option<Vec<u8>> {
    let gap = sides[0].abs_diff(sides[1]);
    if gap <= MOST_COPIES as u128 && random.one_in(3) {
        // One side may count something.
        let copies = random.pick(&[1, 1, gap, gap, gap + 1]);
        return editable.editor.spliced(own_text, copies as usize, random);
    }
    value_toward(editable, sides, random)
}

/// Tries to bring the two sides together by changing values, and leaves the counts as they are.
pub fn value_toward(editable: EditableInput, sides: [i128; 2], random: &mut Random) -> Option<Vec<u8>> {
    let [from, to] = if random.one_in(2) { sides } else { [sides[1], sides[0]] };
    let gap = to - from + random.pick(&[0, 0, 0, 0, -1, 1]);
    let all = cells(&editable);
    let shown = |cell: &ColumnValue| match cell.column.kind {
        ColumnKind::Letters => editable.alphabets[&cell.column.variable][cell.value as usize].into(),
        _ => cell.value,
    };
    let same: Vec<ColumnValue> = all.iter().copied().filter(|cell| shown(cell) == from).collect();
    let matching = same.choose(random);
    let cell = *random.mostly(matching).or(all.choose(random))?;
    let changes = match random.random_range(0..8) {
        _ if cell.column.kind == ColumnKind::Letters => {
            let letter = editable.alphabets[&cell.column.variable]
                .iter()
                .position(|&known| i128::from(known) == shown(&cell) + gap)?;
            vec![cell.change(letter as i128)]
        }
        0 | 1 => vec![cell.change(cell.value.saturating_add(gap))],
        2 | 3 => {
            let twins = all.iter().filter(|other| other.value == cell.value && other.column.kind == cell.column.kind);
            twins.map(|twin| twin.change(twin.value.saturating_add(gap))).collect()
        }
        4 => {
            let up_to_it =
                all.iter().filter(|other| std::ptr::eq(other.column, cell.column) && other.place <= cell.place);
            shifted(&up_to_it.copied().collect::<Vec<_>>(), gap)?
        }
        // The value may enter the comparison multiplied or divided. Some part of the gap then brings it closer.
        5 => vec![cell.change(cell.value.saturating_add(gap / random.random_range(2..=10)))],
        6 => vec![cell.change(cell.value.saturating_add(gap / random.log_uniform(1, gap.abs().max(1))))],
        _ => vec![cell.change(cell.value.saturating_add(gap.saturating_mul(random.log_uniform(2, 1 << 20))))],
    };
    with(editable, &changes)
}

/// Adds, removes or replaces rows.
pub fn resized(editable: EditableInput, donor: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    if !random.one_in(3) {
        let several = random.log_uniform(1, MOST_COPIES / 4) as usize;
        return editable.editor.spliced(donor, random.pick(&[0, 1, several]), random);
    }
    let lists = editable.editor.lists();
    let list = random.random_range(0..lists.len().max(1));
    let spare = lists.get(list).and_then(|list| list.len.checked_sub(list.least)).filter(|&spare| spare > 0)?;
    let gone = random.log_uniform(1, spare as i128) as usize;
    let start = random.random_range(0..=lists[list].len - gone);
    editable.editor.without(list, start..start + gone)
}

/// Changes values, and leaves the counts as they are.
pub fn varied(editable: EditableInput, constants: &[i128], random: &mut Random) -> Option<Vec<u8>> {
    let all = cells(&editable);
    let (mut cell, other) = (*all.choose(random)?, *all.choose(random)?);
    let takes_the_whole_column = random.one_in(4);
    if takes_the_whole_column {
        cell = *all.iter().find(|first| std::ptr::eq(first.column, cell.column))?;
    }
    let Column { low, high, .. } = *cell.column;
    let onward = all.iter().filter(|next| std::ptr::eq(next.column, cell.column) && next.place >= cell.place);
    let some = random.log_uniform(2, cell.column.len().max(2) as i128) as usize;
    let run: Vec<&ColumnValue> = onward.take(if takes_the_whole_column { usize::MAX } else { some }).collect();
    let mut values: Vec<i128> = run.iter().map(|cell| cell.value).collect();
    let any_step = random.log_uniform(1, high.saturating_sub(low).max(1));
    let step = random.pick(&[1, any_step, any_step]) * random.pick(&[-1, 1]);
    let notable = [low, high, simplest(low, high), cell.value];
    match random.random_range(if takes_the_whole_column { 8..16 } else { 0..16 }) {
        0 => values[0] = random.uniform(low, high),
        1 => values[0] = random.near_end(low, high),
        2 => values[0] = simplest(low, high).saturating_add(step),
        3 => values[0] = cell.value.saturating_add(random.pick(&[-1, 1, step])),
        4 => values[0] = other.value.saturating_add(random.pick(&[0, 0, -1, 1, step])),
        5 => values[0] = constants.choose(random).map_or_else(|| random.near_power(low, high), |&constant| constant),
        6 | 7 => {
            let swapped = [cell.change(other.value), other.change(cell.value)];
            return with(editable, &swapped);
        }
        8 => values.fill(random.pick(&notable)),
        9 => values.sort_unstable(),
        10 => values.reverse(),
        11 => values.rotate_left(1),
        12 | 13 => {
            values[0] = random.pick(&notable);
            (1..values.len()).for_each(|at| values[at] = values[at - 1].saturating_add(step));
        }
        14 => {
            let first = random.pick(&notable);
            let turns = [first, random.pick(&[low, high, first.saturating_add(step)])];
            (0..values.len()).for_each(|at| values[at] = turns[at % 2]);
        }
        _ => {
            let period = random.random_range(1..=4);
            (period..values.len()).for_each(|at| values[at] = values[at - period]);
        }
    }
    let changes: Vec<Assignment> = run.iter().zip(values).map(|(cell, value)| cell.change(value)).collect();
    with(editable, &changes)
}
