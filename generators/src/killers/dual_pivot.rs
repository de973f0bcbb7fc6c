//! An order on which `Arrays.sort` of Java 7 to 13 is quadratic. It sorts five samples, and takes the second and the
//! fourth as pivots. Here those are always the second least and the second greatest, so a pass settles four elements.

use super::recipe::Recipe;
use super::sorting::{ranks_of, values_for_ranks};
use crate::SizeHints;
use crate::editable::EditableInput;
use crate::model::DrawError;

/// A shorter part is sorted by insertion.
const LEAST_PARTITIONED: usize = 47;
/// Java merges the runs of an array, unless it counts so many.
const TOO_MANY_RUNS: usize = 67;
/// The array opens with that many rising pairs, and one more that runs on into the rest.
const OPENING: usize = 2 * (TOO_MANY_RUNS + 1);

pub fn java_sort<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    editable.set_columns(|column| {
        let length = column.len() as i128;
        let (first, room) = values_for_ranks(column);
        // Equal samples would end the slow passes. So a narrow range has its ties in the middle, which is settled last.
        let value = |rank: usize| first + (rank as i128).min(room / 2).max(rank as i128 - (length - room));
        (column.is_numeric() && length > 2).then(|| ranks(column.len()).into_iter().map(value).collect())
    });
    Ok(editable)
}

/// Gives the places of the samples of a part, without the middle one.
fn samples(first: usize, last: usize) -> [usize; 4] {
    let (length, middle) = (last - first + 1, first.midpoint(last));
    let gap = length / 8 + length / 64 + 1;
    [middle - 2 * gap, middle - gap, middle + gap, middle + 2 * gap]
}

/// Plays the sort with the values still open. A pass moves only the samples and the ends, so this takes linear time.
fn ranks(length: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    let (mut first, mut last) = (0, length - 1);
    while last - first + 1 >= LEAST_PARTITIONED {
        let [least, lower_pivot, upper_pivot, greatest] = samples(first, last);
        let has_the_opening = first == 0 && least > OPENING + 1;
        if has_the_opening {
            // The pairs are the least elements, and fall from one to the next. No run falls, since Java would turn it.
            order[..OPENING].as_chunks_mut::<2>().0.reverse();
            // The first pass settles them all, and the next two elements go to the samples' places in order.
            first = OPENING;
        } else {
            // Java moves each end to its pivot's place, and the end's neighbour to the outer sample's.
            order.swap(first, first + 1);
        }
        order.swap(last, last - 1);
        for (end, sample) in [(first, least), (first + 1, lower_pivot), (last - 1, upper_pivot), (last, greatest)] {
            order.swap(end, sample);
        }
        (first, last) = (first + 2, last - 2);
    }
    ranks_of(order)
}
