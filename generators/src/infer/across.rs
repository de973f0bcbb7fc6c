//! Rules that hold across the rows of a list: order, distinctness, and being a tree or a graph.

use super::bounds::{Series, Term};
use super::shape::Observation;
use crate::shapes::graph::GraphRules;
use std::ops::Range;

/// The places of each run of rows among a slot's observations.
pub fn groups(observations: &[Observation]) -> Vec<Range<usize>> {
    let runs = observations.chunk_by(|a, b| a.group == b.group);
    runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end)).collect()
}

pub fn is_distinct<K: Ord>(groups: &[Range<usize>], key: impl Fn(usize) -> K) -> bool {
    let differ = |group: &Range<usize>| {
        let mut keys: Vec<K> = group.clone().map(&key).collect();
        keys.sort_unstable();
        keys.windows(2).all(|pair| pair[0] != pair[1])
    };
    groups.iter().any(|group| group.len() > 1) && groups.iter().all(differ)
}

/// `Some(descending)` if every run is in one order, and some run shows it.
pub fn order<K: Ord>(groups: &[Range<usize>], key: impl Fn(usize) -> K) -> Option<bool> {
    let steps = || groups.iter().flat_map(|group| (group.start + 1..group.end).map(|row| key(row - 1).cmp(&key(row))));
    let (rises, falls) = (steps().any(|step| step.is_lt()), steps().any(|step| step.is_gt()));
    (rises != falls).then_some(falls)
}

pub struct Graph {
    /// Which of the earlier values counts the vertices.
    pub vertices: usize,
    pub from_zero: bool,
    pub rules: GraphRules,
}

impl Graph {
    pub fn options(&self) -> String {
        let GraphRules { tree, rooted, directed, acyclic, multi, loops, connected } = self.rules;
        let flags =
            [(rooted, " rooted"), (directed, " directed"), (acyclic, " acyclic"), (multi, " multi"), (loops, " loops")];
        let all = flags.into_iter().chain([(connected && !tree, " connected"), (self.from_zero, " from 0")]);
        all.filter(|(holds, _)| *holds).map(|(_, option)| option).collect()
    }
}

/// Reads two columns as edges, if that says more about them than their ranges do.
/// `one_fewer` is the slot that the rows number one fewer than, if any.
pub fn graph(ends: [&Series; 2], groups: &[Range<usize>], earlier: &[Term], one_fewer: Option<usize>) -> Option<Graph> {
    let first = ends[0].low.min(ends[1].low);
    let counts_them = |term: &Term| {
        let over = ends[0].excess(&term.series).1.max(ends[1].excess(&term.series).1);
        // Among many vertices the last may have no edge in any sample.
        term.slot.is_some() && term.scale == 0 && (-term.series.high / 100..=0).contains(&(over + 1 - first.min(1)))
    };
    let vertices = earlier.iter().position(counts_them).filter(|_| first >= 0)?;
    let counts: Vec<i128> = ends[0].beside(&earlier[vertices].series).map(|(_, count)| count).collect();
    let label = |end: usize, row: usize| u32::try_from(ends[end].values[row] - first.min(1)).unwrap_or(u32::MAX);
    let graphs: Vec<(usize, Vec<(u32, u32)>)> = groups
        .iter()
        .map(|rows| (counts[rows.start] as usize, rows.clone().map(|row| (label(0, row), label(1, row))).collect()))
        .collect();
    let holds = |rules: GraphRules| graphs.iter().all(|(vertices, edges)| rules.breach(*vertices, edges).is_none());
    if earlier[vertices].series.high > i32::MAX.into() {
        return None;
    }
    let tree = GraphRules { tree: true, ..GraphRules::default() };
    let any = GraphRules { multi: true, loops: true, ..GraphRules::default() };
    let found = |rules| Some(Graph { vertices, from_zero: first == 0, rules });
    if one_fewer.is_some() && one_fewer == earlier[vertices].slot && holds(tree) {
        return found(GraphRules { rooted: holds(GraphRules { rooted: true, ..tree }), ..tree });
    }
    let strictest =
        |choices: &[GraphRules], or: GraphRules| choices.iter().copied().find(|&rules| holds(rules)).unwrap_or(or);
    let rules = strictest(&[GraphRules { loops: false, ..any }], any);
    let rules = strictest(&[GraphRules { connected: true, ..rules }], rules);
    let (simple, directed) = (GraphRules { multi: false, ..rules }, GraphRules { directed: true, ..rules });
    let choices = [
        GraphRules { acyclic: true, ..simple },
        GraphRules { acyclic: true, multi: false, ..directed },
        simple,
        GraphRules { multi: false, ..directed },
        GraphRules { acyclic: true, ..directed },
    ];
    let rules = strictest(&choices, rules);
    let ascending = ends[1].excess(ends[0]).0 > 0;
    found(rules).filter(|_| rules.connected || !rules.multi && !rules.loops || rules.acyclic && !ascending)
}

/// Whether square matrices have a symmetry or a fixed diagonal, which no description can state.
pub fn is_special_matrix<T: PartialEq>(matrices: &[Vec<Vec<T>>]) -> bool {
    let square = matrices.iter().all(|rows| rows.iter().all(|row| row.len() == rows.len()));
    let mut cells = matrices.iter().flatten().flatten();
    let Some(corner) = cells.next().filter(|_| square) else { return false };
    let symmetric = |rows: &Vec<Vec<T>>| (0..rows.len()).all(|a| (0..a).all(|b| rows[a][b] == rows[b][a]));
    let diagonal = |rows: &Vec<Vec<T>>| (0..rows.len()).all(|a| rows[a][a] == *corner);
    let shows = matrices.iter().any(|rows| rows.len() > 2) && cells.any(|cell| cell != corner);
    shows && (matrices.iter().all(symmetric) || matrices.iter().all(diagonal))
}
