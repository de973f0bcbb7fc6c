//! Edits that move all the rows of a figure at once. One value alone seldom has room to move.

use crate::language::outline::{Outline, Placement, Sequence};
use crate::language::schema::VarId;
use crate::random::simplest;
use crate::shapes::polygon;

/// Each scaling of a polygon keeps so many more bits of its coordinates than the one before.
const BITS_PER_SCALING: usize = 2;
/// A polygon with more vertices is not worth replacing, nor starting from each of them.
const FEW_VERTICES: usize = 30;

pub fn compacted<'a>(
    outline: &'a Outline,
    tape: &'a [i128],
    rows: &'a Sequence,
) -> Box<dyn Iterator<Item = Vec<i128>> + 'a> {
    let cells_of = |wanted: &[VarId]| -> Vec<usize> {
        rows.cells(0..rows.len()).filter(|&cell| wanted.contains(&outline.cells[cell].var)).collect()
    };
    match rows.figure {
        Some(_) if rows.len() == 0 => Box::new(std::iter::empty()),
        None => Box::new(std::iter::empty()),
        Some(Placement::Intervals(ends)) => Box::new(std::iter::once(ranked(outline, tape, &cells_of(&ends)))),
        Some(Placement::Polygon(coordinates)) => {
            let axes = coordinates.map(|var| cells_of(&[var]));
            let bits = axes.iter().map(|cells| width(tape, cells).max(1).ilog2() + 1).max().unwrap_or(0);
            let kept_bits = (1..bits).step_by(BITS_PER_SCALING).chain([bits - 1, bits]);
            let ways_round = if rows.len() <= FEW_VERTICES { &[false, true][..] } else { &[] };
            let replaced: Vec<_> =
                ways_round.iter().map(|&reverses| tightest(outline, tape, &axes, reverses)).collect();
            let scaled = kept_bits.map(move |kept| scaled(outline, tape, &axes, kept));
            let starts = 1..if rows.len() <= FEW_VERTICES { rows.len() } else { 0 };
            Box::new(replaced.into_iter().chain(scaled).chain(starts.map(|start| rotated(tape, rows, start))))
        }
    }
}

fn width(tape: &[i128], cells: &[usize]) -> i128 {
    let values = cells.iter().map(|&cell| tape[cell]);
    values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
}

/// Ranks both ends together. Without it, intervals that lie side by side can fall only one at a time.
fn ranked(outline: &Outline, tape: &[i128], cells: &[usize]) -> Vec<i128> {
    let values = crate::sort::distinct(cells.iter().map(|&cell| tape[cell]));
    let first = simplest(outline.cells[cells[0]].low, outline.cells[cells[0]].high);
    let mut ranked = tape.to_vec();
    for &cell in cells {
        ranked[cell] = first.saturating_add(values.partition_point(|&value| value < tape[cell]) as i128);
    }
    ranked
}

/// Moves a polygon to the origin, and keeps the leading bits of each axis. Without it a convex one stays huge.
fn scaled(outline: &Outline, tape: &[i128], axes: &[Vec<usize>; 2], kept_bits: u32) -> Vec<i128> {
    let mut scaled = tape.to_vec();
    for cells in axes {
        let width = width(tape, cells);
        let range = outline.cells[cells[0]];
        let dropped = (width.max(1).ilog2() + 1).saturating_sub(kept_bits);
        let least = cells.iter().map(|&cell| tape[cell]).min().unwrap_or(0);
        let origin = simplest(range.low, range.high.saturating_sub(width >> dropped));
        cells.iter().for_each(|&cell| scaled[cell] = origin + ((tape[cell] - least) >> dropped));
    }
    scaled
}

/// Puts the smallest convex polygon in its place. Without it a thin one is stuck, since rounding dents it.
fn tightest(outline: &Outline, tape: &[i128], axes: &[Vec<usize>; 2], reverses: bool) -> Vec<i128> {
    let mut points = polygon::tightest(axes[0].len());
    if reverses {
        points.reverse();
    }
    let mut replaced = tape.to_vec();
    for (axis, cells) in axes.iter().enumerate() {
        let origin = simplest(outline.cells[cells[0]].low, outline.cells[cells[0]].high);
        cells.iter().zip(&points).for_each(|(&cell, point)| replaced[cell] = origin + i128::from(point[axis]));
    }
    replaced
}

/// Starts a polygon at another vertex, which swapping two of them cannot do.
fn rotated(tape: &[i128], rows: &Sequence, start: usize) -> Vec<i128> {
    let mut rotated = tape.to_vec();
    rotated[rows.cells(0..rows.len())].rotate_left(rows.cells(0..start).len());
    rotated
}
