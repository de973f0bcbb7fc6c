//! Copies whole rows on a tape, with their branches and their inner lists.

use crate::language::outline::{Outline, Sequence};
use crate::random::{Draws, Random};
use rand::Rng;
use rand::seq::IndexedRandom;

const LONGEST_TILE: usize = 4;

type Outlined<'a> = (&'a Outline, &'a [i128]);

/// Adds so many copies of one of the donor's rows, or for 0 puts one in the place of a row.
pub fn spliced(own: Outlined, donor: Outlined, copies: usize, random: &mut Random) -> Option<Vec<i128>> {
    let (outline, tape) = own;
    let chosen = random.random_range(0..outline.sequences.len().max(1));
    let sequence = outline.sequences.get(chosen).filter(|sequence| sequence.len() > 0)?;
    let is_alike =
        |other: &&Sequence| other.var == sequence.var && other.is_word == sequence.is_word && other.len() > 0;
    let source = *donor.0.sequences.iter().filter(is_alike).collect::<Vec<_>>().choose(random)?;
    let from = random.random_range(0..source.len());
    let row = &donor.1[source.cells(from..from + 1)];
    // Beside its twin, a copy makes a run longer.
    let at = if random.one_in(2) { from.min(sequence.len() - 1) } else { random.random_range(0..sequence.len()) };
    let mut spliced = tape.to_vec();
    if copies == 0 {
        spliced.splice(sequence.cells(at..at + 1), row.iter().copied());
        return Some(spliced);
    }
    let count = sequence.counted_by?;
    spliced[count as usize] += copies as i128;
    let at = at + usize::from(random.one_in(2));
    // The other lists of that count grow too, by a row of their own.
    let insertion = |&(index, _): &(usize, _)| {
        let grown = &outline.sequences[index];
        let beside = at.min(grown.len().checked_sub(1)?);
        let row = if index == chosen { row } else { &tape[grown.cells(beside..beside + 1)] };
        Some((grown.bounds[at.min(grown.len())] as usize, row))
    };
    let mut insertions: Vec<_> = outline.axes[&count].sequences.iter().map(insertion).collect::<Option<_>>()?;
    crate::sort::by_key(&mut insertions, |&(cell, _)| cell as i128);
    for (cell, row) in insertions.into_iter().rev() {
        spliced.splice(cell..cell, row.repeat(copies));
    }
    Some(spliced)
}

/// Repeats a few neighbouring rows in the place of all the rows of their list, or of all the later ones.
pub fn tiled((outline, tape): Outlined, random: &mut Random) -> Option<Vec<i128>> {
    let sequence = outline.sequences.choose(random).filter(|sequence| sequence.len() > LONGEST_TILE)?;
    let period = random.random_range(1..=LONGEST_TILE);
    let from = random.random_range(0..=sequence.len() - period);
    let replaced = if random.one_in(2) { 0 } else { from }..sequence.len();
    let row = |nth: usize| &tape[sequence.cells(from + nth % period..from + nth % period + 1)];
    let mut tiled = tape.to_vec();
    tiled.splice(sequence.cells(replaced.clone()), (0..replaced.len()).flat_map(row).copied());
    Some(tiled)
}
