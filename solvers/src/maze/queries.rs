//! Reads the queries, puts them in order of time, and puts their answers back in the input's order.

use super::query::Query;
use super::tours::Tours;
use super::{MAX_STEPS, sweep};
use crate::Unusable;
use crate::machine::with_best_instructions;
use crate::reader::Reader;
use crate::table::Table;
use crate::threads::Threads;

const BUCKET_BITS: u32 = 11;

pub struct Queries {
    packed: Table<u64>,
    /// The runs of queries with nearby times end here. Any after the last run are past the last tour.
    bucket_ends: Vec<usize>,
}

impl Queries {
    #[inline(always)]
    pub fn read(reader: &mut Reader, query_count: usize, room_count: usize) -> Result<Queries, Unusable> {
        // There are fewer tours than rooms, so any later time can drop whole periods until it fits beside an index.
        let period = 2 * (room_count as u64 - 1);
        let surely_periodic = period * room_count as u64;
        let mut packed = Table::zeroed(query_count);
        let mut latest_to_sort = 0;
        for (index, query) in packed.iter_mut().enumerate() {
            let mut time = reader.number(1..=MAX_STEPS)? - 1;
            if time < surely_periodic {
                latest_to_sort = latest_to_sort.max(time);
            } else {
                time = surely_periodic + time % period;
            }
            *query = Query::new(index, time).0;
        }
        if query_count < 1 << BUCKET_BITS {
            return Ok(Queries { packed, bucket_ends: vec![query_count] });
        }
        Ok(Queries::in_buckets(&packed, latest_to_sort))
    }

    /// Does a counting sort on the top bits of the times up to `latest`. Later ones need no order, and go to the end.
    fn in_buckets(unsorted: &[u64], latest: u64) -> Queries {
        const LATE: usize = 1 << BUCKET_BITS;
        let shift = (latest | 1).ilog2().saturating_sub(BUCKET_BITS - 1);
        let bucket = |query| {
            let time = Query(query).value();
            std::hint::select_unpredictable(time > latest, LATE, (time >> shift) as usize)
        };
        let mut next_slots = vec![0; LATE + 1];
        unsorted.iter().for_each(|&query| next_slots[bucket(query)] += 1);
        let mut earlier = 0;
        for slot in &mut next_slots {
            earlier += std::mem::replace(slot, earlier);
        }
        let mut packed = Table::zeroed(unsorted.len());
        let slots = &mut *packed;
        for &query in unsorted {
            let slot = &mut next_slots[bucket(query)];
            slots[*slot] = query;
            *slot += 1;
        }
        next_slots.truncate(LATE);
        Queries { packed, bucket_ends: next_slots }
    }

    pub fn sort(&mut self) {
        let mut start = 0;
        for &end in &self.bucket_ends {
            self.packed[start..end].sort_unstable();
            start = end;
        }
    }

    /// Gives the label of each query's room, in the input's order. Call `sort` first.
    pub fn answer(mut self, tours: Tours, threads: Threads) -> Table<u32> {
        let find_rooms = |part: &mut [u64]| {
            with_best_instructions(
                #[inline(always)]
                || sweep::find_rooms(part, &tours),
            )
        };
        if threads == Threads::One {
            find_rooms(&mut self.packed);
        } else {
            let middle = self.packed.len() / 2;
            let (early, late) = self.packed.split_at_mut(middle);
            threads.join(|| find_rooms(early), || find_rooms(late));
        }
        drop(tours);
        let mut answers = Table::zeroed(self.packed.len());
        let slots = &mut *answers;
        for &query in self.packed.iter() {
            slots[Query(query).index()] = Query(query).value() as u32 + 1;
        }
        answers
    }
}
