//! Answers queries in order of time, in one pass through the tours.

use super::query::Query;
use super::rooms::Door;
use super::step_set::{Member, StepSet};
use super::tours::Tours;
use crate::machine::prefetch;

const BATCH: usize = 32;

/// Replaces each query's time by its room. The times must be sorted, except among those after the last tour.
#[inline(always)]
pub fn find_rooms(queries: &mut [u64], tours: &Tours) {
    let euler = &*tours.euler;
    let mut cursor = Cursor::new(tours);
    let mut members = [Member::of(0); BATCH];
    let mut steps = [0; BATCH];
    // Three short loops let the processor overlap a batch's queries; one long loop would not.
    for batch in queries.chunks_mut(BATCH) {
        for (member, &query) in members.iter_mut().zip(&*batch) {
            *member = cursor.step_at(Query(query).value());
        }
        for (step, member) in steps.iter_mut().zip(&members[..batch.len()]) {
            *step = member.step();
            prefetch(euler, *step);
        }
        for (query, &step) in batch.iter_mut().zip(&steps) {
            *query = Query::new(Query(*query).index(), Door(euler[step]).leads_to() as u64).0;
        }
    }
}

/// A cursor is a place in the series of tours, and only moves forward.
struct Cursor<'a> {
    steps_by_tour: &'a [u32],
    later_lengths: std::slice::Iter<'a, u32>,
    tour_start: u64,
    tour_length: usize,
    /// The set holds the first `steps_added` of `steps_by_tour`.
    steps: StepSet,
    steps_added: usize,
}

impl Cursor<'_> {
    fn new(tours: &Tours) -> Cursor<'_> {
        Cursor {
            steps_by_tour: &tours.steps_by_tour,
            later_lengths: tours.lengths.iter(),
            tour_start: 0,
            tour_length: 0,
            steps: StepSet::new(tours.euler.len()),
            steps_added: 0,
        }
    }

    /// Says which step of the Euler tour the walk takes after `time` steps.
    #[inline(always)]
    fn step_at(&mut self, time: u64) -> Member {
        while time - self.tour_start >= self.tour_length as u64 {
            let Some(&next_length) = self.later_lengths.next() else {
                return Member::of(((time - self.tour_start) % self.tour_length as u64) as u32);
            };
            self.tour_start += self.tour_length as u64;
            self.tour_length = next_length as usize;
        }
        if self.steps_added < self.tour_length {
            self.steps.extend(&self.steps_by_tour[self.steps_added..self.tour_length]);
            self.steps_added = self.tour_length;
        }
        self.steps.select((time - self.tour_start) as u32)
    }
}
