//! Where one kind of input may steer the search. Most need not, and take the defaults.

use super::{Input, Search, gate::Gate};

pub(crate) trait Tactics {
    /// Runs once on the starting input, before the passes.
    fn prepare(&self, _gate: &mut Gate, _search: &Search) {}

    /// Tests a failing candidate further, after `Gate::guard`. It may run other inputs through the gate.
    fn is_the_same_bug(&self, _gate: &mut Gate) -> bool {
        true
    }

    /// Says whether the candidates that reshape this input each get a `second_chance`.
    fn gives_second_chances(&self) -> bool {
        false
    }

    /// Offers the gate a relative of this candidate, which was not kept itself. Returns whether the relative is.
    fn second_chance(&self, _gate: &mut Gate, _pass: &'static str) -> bool {
        false
    }
}

/// Acts as `Gate::first`, for candidates whose structure is not that of the current input.
pub fn first_reshaped<'a>(
    gate: &mut Gate<'a>,
    pass: &'static str,
    candidates: &mut dyn Iterator<Item = Option<Input<'a>>>,
) -> Option<usize> {
    if !gate.current().gives_second_chances() {
        return gate.first(pass, candidates);
    }
    for (place, candidate) in candidates.enumerate() {
        if gate.is_closed() {
            break;
        }
        if gate.attempt(pass, candidate.clone()) || candidate.is_some_and(|input| input.second_chance(gate, pass)) {
            return Some(place);
        }
    }
    None
}
