//! The pass that tries the edits which only one kind of input has.

use super::{gate::Gate, tactics::first_reshaped};

/// Tries at most `limit` rewrites after each success, going on from the place of that success.
pub fn up_to(gate: &mut Gate, limit: usize) {
    let mut from = 0;
    loop {
        let current = gate.current();
        let candidates = &mut current.rewrites().skip(from).take(limit).map(Some);
        let Some(place) = first_reshaped(gate, "rewrite", candidates) else { return };
        from += place;
        if from >= limit {
            return;
        }
    }
}
