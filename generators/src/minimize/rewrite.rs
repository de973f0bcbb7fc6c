//! The pass that tries the edits which only one kind of input has.

use super::{Tactics, gate::Gate};

/// Tries at most `limit` rewrites after each success, going on from the place of that success.
pub fn up_to<E: Tactics>(gate: &mut Gate<E>, limit: usize) {
    let mut from = 0;
    loop {
        let current = gate.current();
        let candidates = &mut current.rewrites().skip(from).take(limit).map(Some);
        let Some(place) = E::first_reshaped(gate, "rewrite", candidates) else { return };
        from += place;
        if from >= limit {
            return;
        }
    }
}
