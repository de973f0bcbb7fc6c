//! Keys that collide in the standard hash tables.

use super::recipe::Recipe;
use crate::SizeHints;
use crate::editable::{Column, EditableInput};
use crate::model::DrawError;
use crate::random::{Draws, Random};

pub const CPP_VARIANTS: u64 = 7;
pub const PYTHON_VARIANTS: u64 = 5;
pub const PYPY_VARIANTS: u64 = 3;
pub const JAVA_VARIANTS: u64 = 2;

/// A table of GCC's library goes through these bucket counts. Each lasts until there are as many keys.
const BUCKET_COUNTS: [i128; 17] =
    [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061, 712_697, 1_447_153];
/// Older versions, which judges still run, have these bucket counts near 10^5.
const OLDER_BUCKET_COUNTS: [i128; 2] = [107_897, 126_271];
const PERTURB_SHIFT: u32 = 5;

/// This says how one of Python's tables grows, and which slots a key tries.
struct Probing {
    /// The table goes through 2^k slots for each k here, the largest first.
    bits: [u32; 7],
    /// It has such a size while the part of the slots that is taken lies between these percentages.
    load: [i128; 2],
    /// A key looks at so many neighbours before it jumps.
    neighbours: i128,
    /// The first jump adds the key, less so many of its low bits.
    first_shift: u32,
}

/// At this load a `dict` and a `set` have the same size.
const CPYTHON_DICT: Probing =
    Probing { bits: [17, 15, 13, 11, 9, 7, 5], load: [40, 40], neighbours: 0, first_shift: PERTURB_SHIFT };
const CPYTHON_SET: Probing = Probing { neighbours: 9, ..CPYTHON_DICT };
/// PyPy has one table for both. It gets four times as large when two thirds are taken, which leaves a sixth taken.
const PYPY: Probing = Probing { bits: [18, 16, 14, 12, 10, 8, 6], load: [17, 60], neighbours: 0, first_shift: 0 };

/// This says what a program makes its keys of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Value,
    PrefixSum,
    PrefixXor,
}

impl Key {
    fn values(self, keys: Vec<i128>) -> Vec<i128> {
        let value = |(before, key): (&i128, &i128)| match self {
            Key::Value => *key,
            Key::PrefixSum => key - before,
            Key::PrefixXor => key ^ before,
        };
        [0].iter().chain(&keys).zip(&keys).map(value).collect()
    }
}

/// Lists get the keys; a lone number is more likely a bound than a key.
pub fn with_keys<'m>(
    recipe: &mut Recipe<'m, '_>,
    keys: impl Fn(&Column, &mut Random) -> Option<Vec<i128>>,
) -> Result<EditableInput<'m>, DrawError> {
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    let holds_keys = |column: &Column| column.is_numeric() && column.len() > 1 && column.high > 1;
    editable.set_columns(|column| if holds_keys(column) { keys(column, &mut recipe.random) } else { None });
    Ok(editable)
}

/// Lists the multiples in the column's range, the least first.
pub fn multiples(column: &Column, of: i128) -> impl Iterator<Item = i128> + Clone + use<> {
    ((column.low.max(1) - 1) / of + 1..=column.high / of).map(move |times| times * of)
}

pub fn count_multiples(column: &Column, of: i128) -> i128 {
    column.high / of - (column.low.max(1) - 1) / of
}

/// The first keys bring the table to a bucket count, and the next ones all fall into one of its buckets.
pub struct Chain {
    pub buckets: i128,
    pub fillers: i128,
    pub length: i128,
}

impl Chain {
    /// Gives the longest chain that so many different keys can make, for each bucket count.
    fn all(column: &Column, keys: i128) -> impl Iterator<Item = Chain> {
        BUCKET_COUNTS.windows(2).filter(move |pair| pair[0] < keys).map(move |pair| {
            let length = count_multiples(column, pair[1]).min(pair[1]).min(keys);
            Chain { buckets: pair[1], fillers: (pair[0] + 1 - length).max(0), length }
        })
    }

    pub fn others(&self, column: &Column) -> impl Iterator<Item = i128> + use<> {
        let buckets = self.buckets;
        (column.low.max(1)..=column.high).filter(move |key| key % buckets != 0)
    }
}

pub fn cpp<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let variant = recipe.variant(CPP_VARIANTS) as usize;
    with_keys(recipe, |column, random| match variant {
        0 => looked_up_often(column, random),
        1 => all_different(column),
        // The sums of the prefixes are the keys, with no negative value.
        2 => {
            let reached = BUCKET_COUNTS.iter().rfind(|&&count| count <= column.high.min(column.len() as i128))?;
            Some(vec![*reached; column.len()])
        }
        3 => looked_up_often(column, random).map(|keys| Key::PrefixSum.values(keys)),
        4 => looked_up_often(column, random).map(|keys| Key::PrefixXor.values(keys)),
        _ => {
            let buckets = OLDER_BUCKET_COUNTS[variant - 5];
            let fillers = (column.low.max(1)..=column.high).take((buckets / 2 + 1) as usize);
            let colliding = multiples(column, buckets).take((buckets / 2 - 1) as usize);
            Some(fillers.chain(colliding.cycle()).take(column.len()).collect())
        }
    })
}

fn looked_up_often(column: &Column, random: &mut Random) -> Option<Vec<i128>> {
    let keys = column.len() as i128;
    let chain =
        Chain::all(column, keys).max_by_key(|chain| chain.length * (keys - chain.fillers - chain.length / 2))?;
    let colliding: Vec<i128> = multiples(column, chain.buckets).take(chain.length as usize).collect();
    let repeats = std::iter::repeat_with(|| random.pick(&colliding));
    let firsts = chain.others(column).take(chain.fillers as usize).chain(colliding.iter().copied());
    (!colliding.is_empty()).then(|| firsts.chain(repeats).take(column.len()).collect())
}

fn all_different(column: &Column) -> Option<Vec<i128>> {
    let keys = column.len() as i128;
    let steps = |chain: &Chain| {
        let inserted = chain.length.min(keys.min(chain.buckets) - chain.buckets / 2);
        inserted * (2 * chain.length - inserted)
    };
    let chain = Chain::all(column, keys).max_by_key(steps)?;
    let mut others = chain.others(column);
    let fillers: Vec<i128> = others.by_ref().take((keys.min(chain.buckets) - chain.length) as usize).collect();
    let colliding = multiples(column, chain.buckets).take(chain.length as usize);
    Some(fillers.into_iter().chain(colliding).chain(others).take(column.len()).collect())
}

pub fn python<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let (probing, key) = [
        (&CPYTHON_DICT, Key::Value),
        (&CPYTHON_SET, Key::Value),
        (&CPYTHON_DICT, Key::PrefixSum),
        (&CPYTHON_SET, Key::PrefixSum),
        (&CPYTHON_DICT, Key::PrefixXor),
    ][recipe.variant(PYTHON_VARIANTS) as usize];
    with_blocked_probes(recipe, probing, key)
}

pub fn pypy<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let key = [Key::Value, Key::PrefixSum, Key::PrefixXor][recipe.variant(PYPY_VARIANTS) as usize];
    with_blocked_probes(recipe, &PYPY, key)
}

/// Takes every slot that one key will try, and then asks for that key again and again.
fn with_blocked_probes<'m>(
    recipe: &mut Recipe<'m, '_>,
    &Probing { bits, load, neighbours, first_shift }: &Probing,
    key: Key,
) -> Result<EditableInput<'m>, DrawError> {
    with_keys(recipe, |column, _| {
        // The work is greatest where half of the keys block and the other half ask.
        let taken = |slots: i128| (column.len() as i128 / 2).clamp(slots * load[0] / 100, slots * load[1] / 100);
        let first_key = |slots: i128| (column.low.max(0) / slots + 1).saturating_mul(slots);
        // Keys lie just below the first multiple of the slots where the range has room for that.
        let key_of = |slot: i128, slots: i128| {
            Some(first_key(slots) - slots + slot).filter(|&key| key >= column.low).unwrap_or(first_key(slots) + slot)
        };
        let victim_of = |slots: i128| key_of(1, slots).saturating_add(slots);
        let fits = |&slots: &i128| victim_of(slots) <= column.high && 2 * taken(slots) <= column.len() as i128;
        let slots = bits.map(|bits| 1 << bits).into_iter().find(fits)?;
        let victim = victim_of(slots);
        let mut is_taken = vec![false; slots as usize];
        let jump = |&(slot, perturb): &(i128, i128)| {
            Some(((5 * slot + 1 + perturb % slots) % slots, perturb >> PERTURB_SHIFT))
        };
        let tried = std::iter::successors(Some((victim % slots, victim >> first_shift)), jump)
            .flat_map(|(slot, _)| slot..=slot + if slot + neighbours < slots { neighbours } else { 0 });
        let blocking = tried.filter(|&slot| !std::mem::replace(&mut is_taken[slot as usize], true));
        let keys = blocking.take(taken(slots) as usize).map(|slot| key_of(slot, slots));
        let mut keys: Vec<i128> = keys.collect();
        if key == Key::PrefixSum {
            // So that no value is negative. The order does not matter, since each key has its own slot.
            keys.sort_unstable();
        }
        keys.resize(column.len(), victim);
        Some(key.values(keys))
    })
}

pub fn java<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let has_equal_halves = recipe.variant(JAVA_VARIANTS) == 1;
    with_keys(recipe, |column, _| {
        // Java folds a key's upper half onto its lower one; other tables just cut the upper one off.
        let room = (column.high / column.len() as i128).max(1).ilog2();
        let half = if column.high > u32::MAX.into() && room >= 32 { 32 } else { (column.high.ilog2() / 2 + 2).min(16) };
        let step = if has_equal_halves { (1 << half) + 1 } else { 1 << half.max(room.min(32)) };
        Some(multiples(column, step).cycle().take(column.len()).collect())
    })
}
