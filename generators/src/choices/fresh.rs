//! New choices with small counts, for the failures that no chain of edits leads to.

use super::session::Habit;
use super::{Beyond, Choice};
use crate::Case;
use crate::random::Draws;
use rand::Rng;
use std::collections::{BTreeMap, HashMap};

/// A small input takes fewer values than this of one place.
const VALUES_OF_A_PLACE: usize = 40;

#[derive(Clone, Copy)]
enum Supply {
    /// The place is fed nothing, and so draws from its whole range.
    Anything,
    Small,
    AsInTheFailure,
}

/// The places are those of `failing`, and the counts stay under the case's cap.
pub fn small(case: &Case, failing: &[Choice], habits: &HashMap<u64, Habit>) -> (Vec<Choice>, Beyond) {
    let random = &mut case.random("choices");
    let cap = case.cap.unwrap_or(1) as u64;
    let mut by_place: BTreeMap<u64, Vec<Choice>> = BTreeMap::new();
    failing.iter().for_each(|&choice| by_place.entry(choice.place).or_default().push(choice));
    let mut choices = Vec::new();
    for (place, seen) in by_place {
        let habit = habits.get(&place).copied().unwrap_or_default();
        // A count that was at its least has never been probed.
        let may_be_a_count = habit.is_count || habit.probes == 0;
        let source = match random.pick(&[Supply::Anything, Supply::Anything, Supply::Small, Supply::AsInTheFailure]) {
            _ if habit.is_count || may_be_a_count && !random.one_in(3) => Supply::Small,
            source => source,
        };
        for _ in 0..VALUES_OF_A_PLACE {
            match source {
                Supply::Anything => break,
                Supply::Small => choices.push(seen[0].with(random.random_range(0..=cap - u64::from(may_be_a_count)))),
                Supply::AsInTheFailure => choices.push(random.pick(&seen)),
            }
        }
    }
    (choices, Beyond::Random(random.random()))
}
