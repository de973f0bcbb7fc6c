//! Turns the wishes of an aimed input into counts.

use super::Drawer;
use crate::language::anatomy::Counted;
use crate::language::ast::{Description, VarId};
use crate::wishes::Length;

impl Drawer<'_> {
    /// A number of vertices that no list depends on is otherwise drawn like any value.
    pub(super) fn is_wished_as_a_count(&self, var: VarId) -> bool {
        self.wishes.has_one_test && matches!(self.counted[var], Counted::Vertices { .. })
    }

    /// `usual` is what the count would be without a wish, and `drawn` has the latest value of each count.
    pub(super) fn wished(&self, description: &Description, var: VarId, usual: i128, drawn: &[i128]) -> Option<i128> {
        let wishes = self.wishes;
        match (self.counted[var], wishes.edges_per_vertex) {
            (Counted::Tests, _) => wishes.has_one_test.then_some(1),
            (Counted::Length(nth), _) => match wishes.lengths[nth.checked_rem(wishes.lengths.len())?] {
                Length::Exactly(length) => Some(length),
                Length::Percent(percent) => Some(usual * percent / 100),
            },
            (Counted::Vertices { edges: Some(edges) }, Some(each)) => {
                let most_edges = if edges < var { drawn[edges] } else { description.variables[edges].limits.1 };
                Some(usual.min((most_edges / each).saturating_add(1)))
            }
            (Counted::Edges { vertices }, Some(each)) if vertices < var => Some((drawn[vertices] - 1) * each),
            _ => wishes.rows,
        }
    }
}
