//! Finds the tour in which each step of the Euler tour first appears.
//!
//! In a room, the doors after the one to its parent wait one tour longer than the room itself. The Euler tour takes
//! exactly those between entering the room and using its first door. So a step's first tour is the number of rooms
//! entered, less the number of first doors used.

use super::rooms::Door;
use crate::table::Table;

pub struct Tours {
    /// Each step of the Euler tour goes through the door that is listed here.
    pub euler: Table<u32>,
    /// The steps stand in order of their first tour. Tour t consists of the first `lengths[t]`.
    pub steps_by_tour: Table<u32>,
    pub lengths: Vec<u32>,
}

/// This bit marks, for a while, the steps of the Euler tour that enter a room for the first time.
const ENTERS: u32 = 1 << 31;

impl Tours {
    pub fn new(mut euler: Table<u32>) -> Tours {
        let mut lengths = count_new_steps(&mut euler);
        let mut earlier = 0;
        for length in &mut lengths {
            earlier += std::mem::replace(length, earlier);
        }

        let mut steps_by_tour = Table::zeroed(euler.len());
        let slots = &mut *steps_by_tour;
        let mut tour = 1;
        for (step, door) in (0..).zip(euler.iter_mut()) {
            tour -= usize::from(Door(*door).is_first());
            slots[lengths[tour] as usize] = step;
            lengths[tour] += 1;
            tour += usize::from(*door & ENTERS != 0);
            *door &= !ENTERS;
        }
        Tours { euler, steps_by_tour, lengths }
    }
}

/// Counts how many steps first appear in each tour. Leaves the `ENTERS` marks behind.
fn count_new_steps(euler: &mut [u32]) -> Vec<u32> {
    let room_count = euler.len() / 2 + 1;
    let mut counts = vec![0; room_count];
    let mut entered = vec![0u64; room_count.div_ceil(64)];
    entered[0] = 1;
    let mut tour = 1;
    for door in euler {
        tour -= usize::from(Door(*door).is_first());
        counts[tour] += 1;
        let room = Door(*door).leads_to();
        let enters = entered[room / 64] >> (room % 64) & 1 == 0;
        entered[room / 64] |= 1 << (room % 64);
        tour += usize::from(enters);
        *door |= u32::from(enters) * ENTERS;
    }
    counts.truncate(counts.partition_point(|&count| count > 0));
    counts
}
