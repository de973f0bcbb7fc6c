//! Where one kind of input may steer the search. Most need not, and take the defaults.

use super::{Editable, Search, gate::Gate};

pub(crate) trait Tactics: Editable {
    /// Runs once, before the passes.
    fn prepare(_gate: &mut Gate<Self>, _search: &Search) {}

    /// `Gate::first`, for candidates whose structure is not that of the current input.
    fn first_reshaped(
        gate: &mut Gate<Self>,
        pass: &'static str,
        candidates: &mut dyn Iterator<Item = Option<Self>>,
    ) -> Option<usize> {
        gate.first(pass, candidates)
    }
}
