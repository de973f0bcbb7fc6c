//! The contents of a `set` or a `multiset`. They are kept as runs of neighbouring values, so that the next member and
//! the next gap are each one look-up away.

use std::collections::{BTreeMap, HashMap};

/// A member has at most so many values.
pub const KEY_PARTS: usize = 3;
const LAST: usize = KEY_PARTS - 1;

/// A member with fewer values has zeros in front.
pub type Key = [i128; KEY_PARTS];

#[derive(Default)]
pub struct Collection {
    /// The first member of each run maps to the last part of its last member.
    runs: BTreeMap<Key, i128>,
    /// A member has so many copies beyond the first.
    spares: HashMap<Key, usize>,
    len: usize,
}

fn ending_in(mut key: Key, last: i128) -> Key {
    key[LAST] = last;
    key
}

fn padded(parts: &[i128], filler: i128) -> Key {
    std::array::from_fn(|place| parts.get(place).copied().unwrap_or(filler))
}

impl Collection {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives the last parts of the first and the last member of the run that holds a key.
    fn run_of(&self, key: Key) -> Option<(i128, i128)> {
        let (start, &end) = self.runs.range(..=key).next_back()?;
        (start[..LAST] == key[..LAST] && key[LAST] <= end).then_some((start[LAST], end))
    }

    /// Says whether some member starts with these parts.
    pub fn has(&self, parts: &[i128]) -> bool {
        match Key::try_from(parts) {
            Ok(key) => self.run_of(key).is_some(),
            Err(_) => self.next_member(parts, true) == parts.last().copied(),
        }
    }

    pub fn add(&mut self, key: Key) {
        if !self.include(key) {
            self.len += 1;
            *self.spares.entry(key).or_default() += 1;
        }
    }

    /// Adds a member unless it is there, and says whether it did.
    pub fn include(&mut self, key: Key) -> bool {
        let last = key[LAST];
        let below = self.runs.range(..=key).next_back().filter(|(start, _)| start[..LAST] == key[..LAST]);
        let start = match below {
            Some((_, &end)) if last <= end => return false,
            Some((&start, &end)) if end + 1 == last => start,
            _ => key,
        };
        let end = last.checked_add(1).and_then(|after| self.runs.remove(&ending_in(key, after)));
        self.runs.insert(start, end.unwrap_or(last));
        self.len += 1;
        true
    }

    /// Takes out one copy, if there is one.
    pub fn remove(&mut self, key: Key) {
        let Some((start, end)) = self.run_of(key) else { return };
        self.len -= 1;
        if let Some(spares @ 1..) = self.spares.get_mut(&key) {
            *spares -= 1;
            return;
        }
        let last = key[LAST];
        if start < last {
            self.runs.insert(ending_in(key, start), last - 1);
        } else {
            self.runs.remove(&key);
        }
        if last < end {
            self.runs.insert(ending_in(key, last + 1), end);
        }
    }

    /// Finds the nearest value of the last of `parts` with which `has` holds, from the present one on.
    pub fn next_member(&self, parts: &[i128], upwards: bool) -> Option<i128> {
        let place = parts.len().checked_sub(1)?;
        if place == LAST && self.has(parts) {
            return Some(parts[LAST]);
        }
        let (start, &end) = if upwards {
            self.runs.range(padded(parts, i128::MIN)..).next()?
        } else {
            self.runs.range(..=padded(parts, i128::MAX)).next_back()?
        };
        let nearest = if place == LAST && !upwards { end } else { start[place] };
        (start[..place] == parts[..place]).then_some(nearest)
    }

    /// Finds the nearest value of a key's last part with which it is no member, from the present one on.
    pub fn next_gap(&self, key: Key, upwards: bool) -> Option<i128> {
        match self.run_of(key) {
            Some((_, end)) if upwards => end.checked_add(1),
            Some((start, _)) => start.checked_sub(1),
            None => Some(key[LAST]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draws, Random};
    use rand::SeedableRng;

    #[test]
    fn it_agrees_with_a_plain_list() {
        let mut random = Random::seed_from_u64(1);
        let mut collection = Collection::default();
        let mut list = Vec::<Key>::new();
        for _ in 0..5000 {
            let key = [0, random.uniform(0, 2), random.uniform(0, 7)];
            let (up, down) = (key[LAST]..9, (-1..=key[LAST]).rev());
            let is_listed = |last: &i128| list.contains(&ending_in(key, *last));
            assert_eq!(collection.next_member(&key, true), up.clone().find(is_listed));
            assert_eq!(collection.next_member(&key, false), down.clone().find(is_listed));
            assert_eq!(collection.next_gap(key, true), up.clone().find(|last| !is_listed(last)));
            assert_eq!(collection.next_gap(key, false), down.clone().find(|last| !is_listed(last)));
            assert_eq!(collection.has(&key[..LAST]), list.iter().any(|member| member[1] == key[1]));
            assert_eq!(collection.len(), list.len());
            if random.one_in(3) {
                collection.add(key);
                list.push(key);
            } else {
                collection.remove(key);
                list.iter().position(|&member| member == key).map(|place| list.swap_remove(place));
            }
        }
    }
}
