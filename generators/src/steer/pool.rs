//! Keeps the inputs that reach new code or bring a comparison closer, and picks the next one to change.

use super::trace::{Site, Trace};
use crate::Case;
use crate::random::{Draws, Random};
use rand::Rng;
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A longer or busier input would slow down all its descendants.
pub const MOST_BYTES: usize = 4096;
const MOST_WORK: u64 = 100_000;
const MOST_KEPT: usize = 2000;
/// The first cases are newly drawn, and then one in so many.
const OPENING_DRAWS: u64 = 128;
const DRAW_ONE_IN: u32 = 10;
/// The attention goes to the one of so many comparisons that has come closer most lately.
const TOURNAMENT: usize = 4;

/// `T` is what an input is changed through: its text, or the choices that made it.
struct Kept<T> {
    source: T,
    bytes: usize,
    /// Its comparisons had these sides, where they were not next to each other, as those of a loop's end are.
    sides: Vec<[i64; 2]>,
}

#[derive(Default)]
struct Record {
    /// Each order of magnitude that its count has had sets a bit.
    counts: u64,
    outcomes: u8,
}

/// An approach is the best try at a comparison whose sides have never been equal.
struct Approach<T> {
    sides: [i64; 2],
    input: Arc<Kept<T>>,
    /// So many inputs had been noted when it last came closer.
    improved_at: u64,
}

pub struct InputPool<T> {
    kept: Vec<Arc<Kept<T>>>,
    records: BTreeMap<u64, Record>,
    approaches: BTreeMap<u64, Approach<T>>,
    noted: u64,
}

/// A mutation says what to do to an earlier input.
pub enum Mutation<'k, T> {
    Toward { sides: [i64; 2] },
    Resize { donor: &'k T },
    Vary,
}

fn distance([left, right]: [i64; 2]) -> u64 {
    left.abs_diff(right)
}

pub fn is_drawn_anew(case: &Case, random: &mut Random) -> bool {
    case.number < OPENING_DRAWS || random.one_in(DRAW_ONE_IN)
}

impl<T> Mutation<'_, T> {
    pub fn how(&self) -> String {
        match self {
            Mutation::Toward { sides: [left, right] } => {
                format!("closing the gap in a comparison of {left} with {right}")
            }
            Mutation::Resize { .. } => "changing the rows of an earlier input".into(),
            Mutation::Vary => "changing the values of an earlier input".into(),
        }
    }
}

impl<T> InputPool<T> {
    pub fn new() -> InputPool<T> {
        InputPool { kept: Vec::new(), records: BTreeMap::new(), approaches: BTreeMap::new(), noted: 0 }
    }

    pub fn pick(&self, random: &mut Random) -> Option<(&T, Mutation<'_, T>)> {
        let any = self.kept.choose(random)?;
        let approach = self.approach(random);
        let approach = random.mostly(approach);
        let parent = approach.map_or(any, |approach| &approach.input);
        let sides = approach.map(|approach| &approach.sides).or(parent.sides.choose(random));
        let change = match (sides, random.random_range(0..10)) {
            (Some(&sides), 0..6) => Mutation::Toward { sides },
            (_, turn) if turn % 2 == 0 => {
                Mutation::Resize { donor: &if random.one_in(2) { parent } else { any }.source }
            }
            _ => Mutation::Vary,
        };
        Some((&parent.source, change))
    }

    fn approach(&self, random: &mut Random) -> Option<&Approach<T>> {
        let entrants = random.pick(&[1, TOURNAMENT]);
        let any = |_| self.approaches.values().nth(random.random_range(0..self.approaches.len().max(1)));
        (0..entrants).filter_map(any).max_by_key(|approach| approach.improved_at)
    }

    /// Says whether the input did something new. Without traces, the latest inputs are kept.
    pub fn note(&mut self, source: T, bytes: usize, trace: Option<&Trace>) -> bool {
        self.noted += 1;
        let sites = trace.map_or(&[][..], |trace| &trace.sites);
        let sides = sites.iter().filter_map(|site| site.closest).filter(|&sides| distance(sides) > 1).collect();
        let kept = Arc::new(Kept { source, bytes, sides });
        if bytes > MOST_BYTES || trace.is_some_and(|trace| trace.work() > MOST_WORK) {
            return true;
        }
        let mut is_new = false;
        let mut is_closer = false;
        for site in sites {
            is_new |= self.note_outcomes(site);
            is_closer |= self.note_distance(site, &kept);
        }
        if is_new || self.records.is_empty() {
            match self.kept.len() {
                MOST_KEPT => self.kept[self.noted as usize % MOST_KEPT] = kept,
                _ => self.kept.push(kept),
            }
        }
        is_new || is_closer
    }

    fn note_outcomes(&mut self, site: &Site) -> bool {
        let record = self.records.entry(site.place).or_default();
        let before = (record.counts, record.outcomes);
        record.counts |= site.count.checked_ilog2().map_or(0, |magnitude| 1 << magnitude);
        record.outcomes |= site.outcomes;
        before != (record.counts, record.outcomes)
    }

    fn note_distance(&mut self, site: &Site, kept: &Arc<Kept<T>>) -> bool {
        if self.records[&site.place].outcomes & Site::EQUAL != 0 {
            self.approaches.remove(&site.place);
            return false;
        }
        let Some(sides) = site.closest else { return false };
        let known = self.approaches.get(&site.place);
        let is_closer = known.is_none_or(|known| distance(sides) < distance(known.sides));
        // In a shorter input, a change is likelier to hit the value that matters.
        let is_shorter =
            |known: &Approach<T>| distance(sides) == distance(known.sides) && kept.bytes <= known.input.bytes;
        if is_closer || known.is_some_and(is_shorter) {
            let improved_at = if is_closer { self.noted } else { known.map_or(self.noted, |known| known.improved_at) };
            self.approaches.insert(site.place, Approach { sides, input: Arc::clone(kept), improved_at });
        }
        is_closer
    }
}
