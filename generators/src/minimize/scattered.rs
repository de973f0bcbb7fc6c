//! Lowers a value that fails only here and there. Bisection takes one passing value to clear all below it, so
//! without this pass an `N * N` that wraps, and then fails only when negative, is stuck at the start of any band.
//!
//! This pass clears a stretch only after several of its values have passed. That is costly, so it first asks a few
//! probes whether anything below fails at all.

use super::{Scalar, gate::Gate};
use crate::random::{Draws, Random};
use rand::SeedableRng;
use std::ops::Range;

/// Only so many values are searched, the largest. A failure that needs more large values seldom yields to one.
const MOST_VALUES: usize = 4;
/// A distance gets two probes for each bit beyond these, since a small one has little to gain.
const UNPROBED_BITS: u32 = 8;
/// The gap of each probe is the distance shifted by so many bits: mostly far below it, and sometimes close.
/// No shift stands for the stretch from a quarter to a half of the distance.
const PROBE_SHIFTS: [u32; 20] = [1, 2, 3, 1, 0, 2, 5, 1, 7, 0, 1, 4, 0, 2, 9, 1, 0, 3, 2, 1];
/// So many passing values clear a stretch. Where a third of them fail, that is wrong once in a hundred times.
const SAMPLES: usize = 12;
/// Whole magnitudes are skipped first, by so many bits at a time.
const LEAPS: [u32; 4] = [16, 8, 4, 2];
/// A step that is a multiple of one of these keeps the value's small remainders, on which many failures depend.
const COMPOSITE_STEPS: [i128; 10] = [720_720, 55_440, 5040, 2520, 840, 420, 60, 12, 6, 2];
/// These periods are common in programs, and longer than the stretches that are tried in full.
const LAST_STEPS: [i128; 8] = [10_000, 1024, 1000, 256, 100, 64, 60, 32];

/// Says whether any value was lowered.
pub fn values(gate: &mut Gate) -> bool {
    let mut numbers: Vec<(usize, Scalar)> = gate.current().numbers().into_iter().enumerate().collect();
    crate::sort::by_key(&mut numbers, |(_, number)| -number.distance());
    for &(place, number) in numbers.iter().take(MOST_VALUES) {
        let distance = number.distance();
        // Seeded by the value, so that a later round repeats these candidates and the gate drops them.
        let mut descent = Descent { gate, place, number, distance, random: Random::seed_from_u64(distance as u64) };
        if descent.probe() {
            descent.leap();
            descent.close_in();
            while descent.look_again() {
                descent.close_in();
            }
            descent.step_down();
            return true;
        }
    }
    false
}

struct Descent<'g, 'a> {
    gate: &'g mut Gate<'a>,
    place: usize,
    number: Scalar,
    /// This is the least distance that is known to fail.
    distance: i128,
    random: Random,
}

impl Descent<'_, '_> {
    fn probe(&mut self) -> bool {
        let probes = 2 * self.distance.max(1).ilog2().saturating_sub(UNPROBED_BITS) as usize;
        let shifts = PROBE_SHIFTS.iter().take(probes).enumerate();
        let probe = |(turn, &shift)| {
            let stretch =
                if shift == 0 { self.distance / 4..self.distance / 2 } else { self.below(self.distance >> shift) };
            self.sample(stretch, turn)
        };
        let distances = shifts.map(probe).collect();
        self.take_first(distances)
    }

    fn leap(&mut self) {
        for bits in LEAPS {
            while self.distance >> bits > 0 && self.search(self.distance >> bits..self.distance >> (bits - 1)) {}
        }
    }

    /// Halves the gap when a stretch is clear, and doubles it after two finds in a row, which show that it was not.
    fn close_in(&mut self) {
        let mut gap = self.distance / 2;
        let mut found_last = false;
        while gap > 0 && !self.gate.is_closed() {
            let found = self.search(self.below(gap));
            if !found {
                gap /= 2;
            } else if found_last || gap < SAMPLES as i128 {
                gap = (2 * gap).max(SAMPLES as i128);
            }
            gap = gap.min(self.distance / 2);
            found_last = found;
        }
    }

    /// A miss in the two widest stretches would lose the most, so they get a second look.
    fn look_again(&mut self) -> bool {
        let distance = self.distance;
        self.search(distance / 4..distance / 2) || self.search(self.below(distance / 2))
    }

    /// Samples seldom hit the last few of failures that come, say, every 100 values.
    fn step_down(&mut self) {
        for step in LAST_STEPS {
            while self.distance >= step && self.take_first(vec![self.distance - step]) {}
        }
    }

    /// Gives the further half of a gap below the failing distance.
    fn below(&self, gap: i128) -> Range<i128> {
        self.distance - gap..self.distance - gap / 2
    }

    fn search(&mut self, stretch: Range<i128>) -> bool {
        let distances = if stretch.end - stretch.start <= SAMPLES as i128 {
            stretch.collect()
        } else {
            (0..SAMPLES).map(|turn| self.sample(stretch.clone(), turn)).collect()
        };
        self.take_first(distances)
    }

    /// Draws from the stretch. By turns it shares the failing distance's remainders, last digits, last bits or nothing.
    fn sample(&mut self, stretch: Range<i128>, turn: usize) -> i128 {
        let widest_step = ((stretch.end - stretch.start) / 2).max(1);
        let step = match turn % 6 {
            0 | 2 => COMPOSITE_STEPS.into_iter().find(|&step| step <= widest_step).unwrap_or(1),
            3 => 10_i128.pow(widest_step.ilog10()),
            5 => 1 << widest_step.ilog2(),
            _ => 1,
        };
        let fewest = (self.distance - stretch.end) / step + 1;
        let most = (self.distance - stretch.start) / step;
        self.distance - step * self.random.uniform(fewest, most)
    }

    fn take_first(&mut self, distances: Vec<i128>) -> bool {
        let current = self.gate.current();
        let place = self.place;
        let number = self.number;
        let mut candidates = distances.iter().map(|&distance| current.with_numbers(&[(place, number.at(distance))]));
        let Some(found) = self.gate.first("lower a scattered value", &mut candidates) else { return false };
        self.distance = distances[found];
        true
    }
}
