//! Orders on which quicksort always picks one of the least elements as its pivot.

use super::recipe::Recipe;
use crate::SizeHints;
use crate::editable::{Column, EditableInput};
use crate::model::DrawError;

#[derive(Clone, Copy)]
enum Partition {
    /// Two scans meet, round the middle element's value.
    Hoare,
    /// Two scans meet, round the median of the first, the middle and the last.
    MedianOfThree,
    /// The elements go to new lists, which keep the order.
    Stable,
    /// The middle element goes to the end, and one scan follows.
    Lomuto,
    /// The median of three goes next to the end.
    Sedgewick,
}

/// Each is tried with the lower and then the upper one of two middles.
const PARTITIONS: [Partition; 5] =
    [Partition::Hoare, Partition::MedianOfThree, Partition::Stable, Partition::Lomuto, Partition::Sedgewick];
pub const VARIANTS: u64 = 2 * PARTITIONS.len() as u64;

pub fn anti_quicksort<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let variant = recipe.variant(VARIANTS) as usize;
    let partition = PARTITIONS[variant % PARTITIONS.len()];
    let rounding = variant / PARTITIONS.len();
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    editable.set_columns(|column| {
        let length = column.len() as i128;
        let (first, room) = values_for_ranks(column);
        let value = |rank: usize| first + rank as i128 * room / length;
        (column.is_numeric() && length > 2)
            .then(|| ranks(partition, rounding, column.len()).into_iter().map(value).collect())
    });
    Ok(editable)
}

/// Gives the first value and the number of values that stand for a column's ranks. A narrow range has too few.
pub fn values_for_ranks(column: &Column) -> (i128, i128) {
    let length = column.len() as i128;
    let first = column.low.max(column.high.saturating_sub(length - 1).min(1));
    (first, column.high.saturating_sub(first).saturating_add(1).min(length))
}

/// Plays the sort with the values still open: whatever it picks as a pivot becomes the least that is left. A
/// partition then moves only a few elements, so this takes linear time.
fn ranks(partition: Partition, rounding: usize, length: usize) -> Vec<usize> {
    let last = length - 1;
    let mut order: Vec<usize> = (0..length).collect();
    let mut first = 0;
    if let Partition::Stable = partition {
        crate::sort::by_key(&mut order, |&place| (4 * place + 1).abs_diff(2 * (last + rounding)) as i128);
        first = last;
    }
    while first + 2 < last {
        let middle = (first + last + rounding) / 2;
        let (swaps, settled): (&[(usize, usize)], usize) = match partition {
            Partition::Hoare | Partition::Stable => (&[(first, middle)], 1),
            Partition::Lomuto => (&[(middle, last), (first, last)], 1),
            Partition::MedianOfThree => (&[(first + 1, middle)], 2),
            Partition::Sedgewick => (&[(middle, last - 1), (first + 1, last - 1)], 2),
        };
        swaps.iter().for_each(|&(a, b)| order.swap(a, b));
        first += settled;
    }
    ranks_of(order)
}

/// Gives the rank of each place, from the places in sorted order.
pub fn ranks_of(order: Vec<usize>) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    order.into_iter().enumerate().for_each(|(rank, place)| ranks[place] = rank);
    ranks
}
