//! Reads two columns as edges, if that says more about them than their ranges do.

use super::Term;
use crate::infer::column::Series;
use crate::infer::layout::Field;
use crate::shapes::Edge;
use crate::shapes::graph::GraphRules;
use std::ops::Range;

/// Among many vertices, the last one in so many may have no edge in any sample.
const UNSEEN_VERTICES: i128 = 100;

pub struct SampleGraph {
    /// This field counts the vertices.
    pub vertices: Field,
    pub from_zero: bool,
    pub rules: GraphRules,
}

/// `one_fewer` is the field that the rows number one fewer than, if any.
pub fn edges(
    ends: [&Series; 2],
    lists: &[Range<usize>],
    earlier: &[Term],
    one_fewer: Option<Field>,
) -> Option<SampleGraph> {
    let first_label = ends[0].low.min(ends[1].low).min(1);
    if first_label < 0 || !ends.iter().all(|end| end.is_integer()) {
        return None;
    }
    let counts_them = |term: &&Term| {
        let over = ends[0].excess(&term.series).most.max(ends[1].excess(&term.series).most);
        let unseen = first_label - 1 - over;
        term.series.is_integer() && (0..=term.series.high / UNSEEN_VERTICES).contains(&unseen)
    };
    let term = earlier.iter().filter(|term| term.field().is_some()).find(counts_them)?;
    i32::try_from(term.series.high).ok()?;
    let counts: Vec<u32> = ends[0].beside(&term.series).map(|(_, count)| count as u32).collect();
    let vertex = |end: usize, row: usize| (ends[end].values[row] - first_label) as u32;
    let all: Vec<Edge> = (0..counts.len()).map(|row| (vertex(0, row), vertex(1, row))).collect();
    let holds = |rules: GraphRules| {
        lists.iter().all(|list| rules.breach(counts[list.start] as usize, &all[list.clone()]).is_none())
    };
    let found = |rules| Some(SampleGraph { vertices: term.field()?, from_zero: first_label == 0, rules });

    let tree = GraphRules { tree: true, ..GraphRules::default() };
    if one_fewer == term.field() && holds(tree) {
        return found(GraphRules { rooted: holds(GraphRules { rooted: true, ..tree }), ..tree });
    }
    let rules = strictest(holds);
    let is_simple = !rules.multi && !rules.loops;
    // `U: 1..N, V: U+1..N` says as much.
    let is_acyclic_by_labels = ends[1].excess(ends[0]).least > 0;
    if rules.connected || is_simple || rules.acyclic && !is_acyclic_by_labels { found(rules) } else { None }
}

fn strictest(holds: impl Fn(GraphRules) -> bool) -> GraphRules {
    let first_of = |choices: &[GraphRules], or| choices.iter().copied().find(|&rules| holds(rules)).unwrap_or(or);
    let any = GraphRules { multi: true, loops: true, ..GraphRules::default() };
    let rules = first_of(&[GraphRules { loops: false, ..any }], any);
    let rules = first_of(&[GraphRules { connected: true, ..rules }], rules);
    let simple = GraphRules { multi: false, ..rules };
    let directed = GraphRules { directed: true, ..rules };
    let choices = [
        GraphRules { acyclic: true, ..simple },
        GraphRules { acyclic: true, multi: false, ..directed },
        simple,
        GraphRules { multi: false, ..directed },
        GraphRules { acyclic: true, ..directed },
    ];
    first_of(&choices, rules)
}
