//! Passes that make values simpler.

use super::{Scalar, gate::Gate};
use std::collections::BTreeMap;

/// So few values are as quickly lowered one by one.
const FEW_VALUES: usize = 3;
/// The distances up to this one are tried in order, since most values can fall that far.
const NEAR: i128 = 2;
/// While the bounds are more than this factor apart, halving the number of bits takes fewer runs.
const WIDE_RATIO: i128 = 8;

/// Makes bold edits of all values of one kind: all to the simplest, or each to its rank. Ranks keep every comparison,
/// so `731 -5 90` becomes `2 0 1` in one run.
/// With `lone_values`, a value that is alone of its kind is lowered too.
pub fn groups(gate: &mut Gate, lone_values: bool) {
    let mut numbers = gate.current().numbers();
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    numbers.iter().enumerate().for_each(|(place, number)| groups.entry(number.group).or_default().push(place));
    for places in groups.values().filter(|places| lone_values || places.len() > 1) {
        let before = gate.successes();
        if let [lone] = places[..] {
            one(gate, lone, numbers[lone]);
        } else {
            whole_group(gate, places, &numbers);
        }
        if gate.successes() > before {
            let changed = gate.current().numbers();
            if changed.len() != numbers.len() {
                return;
            }
            numbers = changed;
        }
    }
}

fn whole_group(gate: &mut Gate, places: &[usize], numbers: &[Scalar]) {
    let mut set = |pass, values: &[i128]| {
        gate.change(pass, &places.iter().copied().zip(values.iter().copied()).collect::<Vec<_>>())
    };
    let sorted = |values: &[i128]| {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        sorted
    };
    let (values, simplest): (Vec<i128>, Vec<i128>) =
        places.iter().map(|&at| (numbers[at].value, numbers[at].simplest())).unzip();
    if places.len() > FEW_VALUES && set("simplify all values", &simplest) {
        return;
    }
    let distinct = crate::sort::distinct(values.clone());
    let rank = |value| distinct.partition_point(|&other| other < value) as i128;
    let ranks: Vec<i128> = values.iter().map(|&value| simplest[0].saturating_add(rank(value))).collect();
    let signed: Vec<i128> =
        values.iter().map(|&value| rank(value) - rank(0) + i128::from(value > 0 && rank(1) == rank(0))).collect();
    let ranked = set("rank the values", &sorted(&ranks))
        || set("rank the values", &ranks)
        || distinct[0] < 0 && set("rank the values", &signed);
    if !ranked {
        set("sort the values", &sorted(&values));
    }
}

/// Lowers each value on its own.
pub fn each(gate: &mut Gate) {
    let mut numbers = gate.current().numbers();
    let mut place = 0;
    while place < numbers.len() && !gate.is_closed() {
        if one(gate, place, numbers[place]) {
            numbers = gate.current().numbers();
        }
        place += 1;
    }
}

fn one(gate: &mut Gate, place: usize, number: Scalar) -> bool {
    let lowered =
        descend(number.distance(), &mut |distance| gate.change("lower a value", &[(place, number.at(distance))]));
    let flippable = number.value < 0 && number.value.saturating_neg() <= number.high;
    lowered || flippable && gate.change("drop a sign", &[(place, number.value.saturating_neg())])
}

/// Looks for the least distance at which `fails` holds: the smallest few first, then by bisection, of the
/// magnitude and then of the value. A value that cannot fall at all costs only a handful of runs.
pub fn descend(start: i128, fails: &mut dyn FnMut(i128) -> bool) -> bool {
    if (0..start.min(NEAR + 1)).any(&mut *fails) {
        return true;
    }
    let top_bit = 1 << start.max(1).ilog2();
    // Failures that depend on one bit, or on parity, have holes right below them.
    let guesses = [start / 2, top_bit, start - 1, start - 2, start - top_bit];
    let Some(mut failing) =
        guesses.into_iter().filter(|guess| (NEAR + 1..start).contains(guess)).find(|&guess| fails(guess))
    else {
        return false;
    };
    let stride = if failing == start - 2 { 2 } else { 1 };
    let mut passing = if failing > start / 2 { (start / 2).max(NEAR) } else { NEAR };
    while failing - passing > stride {
        let middle = if failing / WIDE_RATIO > passing {
            1 << ((passing.ilog2() + failing.ilog2()) / 2)
        } else {
            passing.midpoint(failing)
        };
        let middle = middle + (failing - middle) % stride;
        if fails(middle) { failing = middle } else { passing = middle }
    }
    true
}
