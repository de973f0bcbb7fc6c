//! Passes that change several values together, to leave the minima that single edits cannot.

use super::{Scalar, gate::Gate, lower::descend};
use std::collections::BTreeMap;

/// Each value is paired with so many later ones. Related values are mostly close; all pairs are too many.
const REACH: usize = 3;

/// Lowers equal values together. Without it `57 57` is stuck when the bug needs a duplicate.
pub fn equal_values(gate: &mut Gate) {
    let numbers = gate.current().numbers();
    let mut by_value: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
    for (place, number) in numbers.iter().enumerate().filter(|(_, number)| number.distance() > 0) {
        by_value.entry(number.value).or_default().push(place);
    }
    for places in by_value.values().filter(|places| places.len() > 1) {
        let first = numbers[places[0]];
        descend(first.distance(), &mut |distance| {
            gate.change("lower equal values", &places.iter().map(|&at| (at, first.at(distance))).collect::<Vec<_>>())
        });
    }
}

/// Edits each value together with the next few.
pub fn neighbours(gate: &mut Gate) {
    let mut numbers = gate.current().numbers();
    let mut left = 0;
    while left < numbers.len() && !gate.is_closed() {
        for right in left + 1..=left + REACH {
            let (Some(&a), Some(&b)) = (numbers.get(left), numbers.get(right)) else { break };
            let pair = [(left, a), (right, b)];
            if a.distance() > 0 && (lower_both(gate, pair) || move_weight(gate, pair) || swap(gate, pair)) {
                numbers = gate.current().numbers();
            }
        }
        left += 1;
    }
}

type Pair = [(usize, Scalar); 2];

/// Sorts siblings: `1 0` to `0 1`.
fn swap(gate: &mut Gate, [(left, a), (right, b)]: Pair) -> bool {
    gate.change("swap two values", &[(left, b.value), (right, a.value)])
}

/// Drops a shared offset. Without it `1000 1001` is stuck when the bug needs their difference.
fn lower_both(gate: &mut Gate, [(left, a), (right, b)]: Pair) -> bool {
    let shared = a.distance().min(b.distance());
    descend(shared, &mut |rest| {
        let drop = shared - rest;
        gate.change("lower two values", &[(left, a.at(a.distance() - drop)), (right, b.at(b.distance() - drop))])
    })
}

/// Moves one value into another, as far as it fits. Without it
/// `4 6` is stuck when the bug needs their sum; with `0 10`, the zero can be deleted.
fn move_weight(gate: &mut Gate, [(left, a), (right, b)]: Pair) -> bool {
    if b.distance() == 0 {
        return false;
    }
    let Some(sum) = b.value.checked_add(a.value - a.simplest()) else { return false };
    let fitting = sum.clamp(b.low, b.high);
    gate.change("move weight", &[(left, a.simplest() + sum - fitting), (right, fitting)])
}
