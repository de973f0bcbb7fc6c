//! Edits of a tape that neither delete positions nor lower a value.

use super::figures;
use crate::language::outline::{Outline, Role, Sequence};
use crate::shapes::pairs;

/// Above this many cells, edits that try every row or pair are not worth making.
const FEW_CELLS: usize = 300;
/// Every pair of the first so many vertices trades labels.
const SWAPPED_VERTICES: usize = 12;

pub fn rewrites<'a>(outline: &'a Outline, tape: &'a [i128]) -> impl Iterator<Item = Vec<i128>> + 'a {
    let is_short = tape.len() <= FEW_CELLS;
    let (sequences, cells) = if is_short { (&outline.sequences[..], outline.cells.len()) } else { (&[][..], 0) };
    let neighbours =
        sequences.iter().enumerate().flat_map(|(index, rows)| (1..rows.len()).map(move |row| (index, rows, row)));
    let joined = neighbours.clone().filter_map(move |(index, rows, row)| join_rows(outline, tape, index, rows, row));
    let switched = (0..cells).flat_map(move |cell| other_branches(outline, tape, cell));
    let merged = neighbours.clone().filter_map(move |(_, rows, row)| merge_values(outline, tape, rows, row));
    let wide = neighbours.filter(|(_, rows, row)| rows.cells(*row..row + 1).len() > 1);
    let relabelled = sequences.iter().flat_map(move |rows| relabellings(tape, rows));
    let compacted = outline.sequences.iter().flat_map(move |rows| figures::compacted(outline, tape, rows));
    compacted
        .chain(joined)
        .chain(merged)
        .chain(switched)
        .chain(wide.map(move |(_, rows, row)| swap_rows(tape, rows, row)))
        .chain(relabelled)
}

/// Pours a row's inner list into that of the row before. Without it `[1 2] [3]` never becomes `[1 2 3]`.
fn join_rows(outline: &Outline, tape: &[i128], index: usize, rows: &Sequence, row: usize) -> Option<Vec<i128>> {
    let inner_of = |row: usize| {
        let cells = rows.cells(row..row + 1);
        let own_count =
            move |inner: &&Sequence| inner.counted_by.is_some_and(|count| cells.contains(&(count as usize)));
        outline.sequences.iter().filter(move |inner| inner.parent == Some(index)).find(own_count)
    };
    let kept = inner_of(row - 1)?;
    let poured = inner_of(row)?;
    let mut joined = tape.to_vec();
    joined[kept.counted_by? as usize] += poured.len() as i128;
    joined[rows.counted_by? as usize] -= 1;
    joined.drain(rows.cells(row..row + 1));
    let end = kept.cells(0..kept.len()).end;
    joined.splice(end..end, tape[poured.cells(0..poured.len())].iter().copied());
    Some(joined)
}

/// Replaces two neighbours by their sum, which wraps round where the range is that of a fixed-width integer.
fn merge_values(outline: &Outline, tape: &[i128], rows: &Sequence, row: usize) -> Option<Vec<i128>> {
    let cells = rows.cells(row - 1..row + 1);
    let are_two_numbers = cells.len() == 2 && !rows.is_word;
    if !are_two_numbers {
        return None;
    }
    let count = rows.counted_by.filter(|count| outline.axes[count].sequences.len() == 1)?;
    let sum = tape[cells.start].checked_add(tape[cells.start + 1])?;
    let range = outline.cells[cells.start];
    let span = range.high.checked_sub(range.low)?.checked_add(1)?;
    let sum = if span.count_ones() == 1 { range.low + sum.checked_sub(range.low)?.rem_euclid(span) } else { sum };
    let mut merged = [&tape[..cells.start], &[sum], &tape[cells.end..]].concat();
    merged[count as usize] -= 1;
    Some(merged)
}

/// Takes another branch with the same values, or with the last few left out.
fn other_branches<'a>(outline: &Outline, tape: &'a [i128], cell: usize) -> impl Iterator<Item = Vec<i128>> + use<'a> {
    let (choices, end) = match outline.cells[cell].role {
        Role::Choice { end } => (0..outline.cells[cell].high + 1, end as usize),
        _ => (0..0, cell),
    };
    let others = choices.filter(move |&choice| choice != tape[cell]);
    others.flat_map(move |choice| {
        (cell + 1..=end)
            .rev()
            .take(3)
            .map(move |kept| [&tape[..cell], &[choice], &tape[cell + 1..kept], &tape[end..]].concat())
    })
}

fn swap_rows(tape: &[i128], rows: &Sequence, row: usize) -> Vec<i128> {
    let mut swapped = tape.to_vec();
    swapped[rows.cells(row - 1..row + 1)].rotate_left(rows.cells(row - 1..row).len());
    swapped
}

/// Swaps two vertices' labels in the edges.
fn relabellings<'a>(tape: &'a [i128], rows: &'a Sequence) -> impl Iterator<Item = Vec<i128>> + 'a {
    let (vertices, first) =
        rows.graph.as_ref().map_or((0, 0), |graph| (graph.vertices.min(SWAPPED_VERTICES), graph.first_label));
    pairs(vertices).map(move |(a, b)| {
        let mut relabelled = tape.to_vec();
        for cell in rows.bounds[..rows.len()].iter().flat_map(|&row| [row as usize, row as usize + 1]) {
            relabelled[cell] = first + i128::from(crate::shapes::swapping(a, b)((tape[cell] - first) as u32));
        }
        relabelled
    })
}
