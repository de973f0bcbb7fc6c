//! Reads the queries, sorts them by K, and answers them in one sweep through the tours.

use super::MAX_STEPS;
use super::step_set::StepSet;
use super::tours::Tours;
use crate::Unusable;
use crate::reader::Reader;
use crate::threads::Threads;

const INDEX_BITS: u32 = 20;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

pub struct Queries {
    /// Each holds K − 1 above the query's index.
    keys: Vec<u64>,
}

impl Queries {
    pub fn read(mut reader: Reader, query_count: usize, room_count: usize) -> Result<Queries, Unusable> {
        // There are fewer tours than rooms, so any later K can drop whole periods until it fits in a key.
        let period = 2 * (room_count as u64 - 1);
        let surely_settled = period * room_count as u64;
        let mut keys = vec![0; query_count];
        for (index, key) in (0..).zip(&mut keys) {
            let time = reader.number(1..=MAX_STEPS)? - 1;
            let time = if time < surely_settled { time } else { surely_settled + time % period };
            *key = time << INDEX_BITS | index;
        }
        reader.finish()?;
        keys.sort_unstable();
        Ok(Queries { keys })
    }

    /// The label of each query's room, in the input's order.
    pub fn answer(mut self, tours: &Tours, threads: Threads) -> Vec<u32> {
        if threads == Threads::One {
            sweep(&mut self.keys, tours);
        } else {
            let middle = self.keys.len() / 2;
            let (early, late) = self.keys.split_at_mut(middle);
            threads.join(|| sweep(early, tours), || sweep(late, tours));
        }
        let mut answers = vec![0; self.keys.len()];
        for key in self.keys {
            answers[(key & INDEX_MASK) as usize] = tours.room_after((key >> INDEX_BITS) as usize) + 1;
        }
        answers
    }
}

/// Replaces the time in each of the sorted keys by its step of the Euler tour.
fn sweep(keys: &mut [u64], tours: &Tours) {
    let period = tours.steps_by_tour.len();
    let mut steps = StepSet::new(period);
    let (mut tour, mut tour_start, mut steps_added) = (0, 0, 0);
    let mut length = tours.lengths[0] as usize;
    for key in keys {
        let time = *key >> INDEX_BITS;
        while length < period && time - tour_start >= length as u64 {
            tour_start += length as u64;
            tour += 1;
            length = tours.lengths[tour] as usize;
        }
        let step = if length == period {
            (time - tour_start) % period as u64
        } else {
            if steps_added < length {
                steps.extend(&tours.steps_by_tour[steps_added..length]);
                steps_added = length;
            }
            steps.select((time - tour_start) as u32) as u64
        };
        *key = step << INDEX_BITS | *key & INDEX_MASK;
    }
}
