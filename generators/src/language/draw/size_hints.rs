//! Turns the size hints of an aimed input into counts.

use super::Drawer;
use crate::language::anatomy::Counted;
use crate::language::schema::{Schema, VarId};
use crate::size_hints::Length;

impl Drawer<'_> {
    /// A number of vertices that no list depends on is otherwise drawn like any value.
    pub(super) fn is_hinted_as_a_count(&self, var: VarId) -> bool {
        self.size_hints.has_one_test && matches!(self.counted[var], Counted::Vertices { .. })
    }

    /// `usual` is what the count would be without a hint, and `drawn` has the latest value of each count.
    pub(super) fn hinted_count(&self, schema: &Schema, var: VarId, usual: i128, drawn: &[i128]) -> Option<i128> {
        let size_hints = self.size_hints;
        match (self.counted[var], size_hints.edges_per_vertex) {
            _ if size_hints.single == Some(var) => Some(1),
            (Counted::Tests, _) => size_hints.has_one_test.then_some(1),
            (Counted::Length(nth), _) => match size_hints.lengths[nth.checked_rem(size_hints.lengths.len())?] {
                Length::Exactly(length) => Some(length),
                Length::Percent(percent) => Some(usual * percent / 100),
            },
            (Counted::Vertices { edges: Some(edges) }, Some(each)) => {
                let most_edges = if edges < var { drawn[edges] } else { schema.variables[edges].limits.1 };
                Some(usual.min((most_edges / each).saturating_add(1)))
            }
            (Counted::Edges { vertices }, Some(each)) if vertices < var => Some((drawn[vertices] - 1) * each),
            _ => size_hints.rows,
        }
    }
}
