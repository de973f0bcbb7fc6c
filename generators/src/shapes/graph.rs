//! Graphs: the rules that they may have to obey, and drawing them by construction.

use super::edge_set::EdgeSet;
use super::tree::TreeShape;
use super::{Adjacency, Components, Edge, shuffled_labels};
use crate::random::{Draws, Random};
use rand::{Rng, seq::SliceRandom};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphRules {
    pub tree: bool,
    /// Every edge is written parent first, and vertex 0 is the root.
    pub rooted: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub multi: bool,
    pub loops: bool,
    pub connected: bool,
}

/// A list of edges breaks a rule, and this edge is the first to show it.
pub struct BrokenRule {
    pub edge: usize,
    pub expected: &'static str,
    pub found: &'static str,
}

impl GraphRules {
    pub fn is_forest(&self) -> bool {
        self.tree || self.acyclic && !self.directed
    }

    /// Says whether the edges must join all the vertices.
    pub fn spans(&self) -> bool {
        self.tree || self.connected
    }

    fn allows_loops(&self) -> bool {
        self.loops && !self.acyclic
    }

    /// A pair has two edges where there may be one each way.
    pub fn edges_per_pair(&self) -> i128 {
        if self.directed && !self.acyclic { 2 } else { 1 }
    }

    pub fn key(&self, (a, b): Edge) -> Edge {
        if self.directed { (a, b) } else { (a.min(b), a.max(b)) }
    }

    /// Gives the fewest and the most edges that so many vertices can have.
    pub fn edge_counts(&self, vertices: i128) -> (i128, i128) {
        let spanning = (vertices - 1).max(0);
        let pairs = vertices.saturating_mul(spanning) / if self.directed && !self.acyclic { 1 } else { 2 };
        let distinct = pairs.saturating_add(if self.allows_loops() { vertices } else { 0 });
        let most = match distinct {
            _ if self.is_forest() => spanning,
            1.. if self.multi => i128::MAX,
            _ => distinct,
        };
        (if self.spans() { spanning } else { 0 }, most)
    }

    /// Takes memory for the edges only: the number of vertices may be far larger.
    pub fn breach(&self, vertices: usize, edges: &[Edge]) -> Option<BrokenRule> {
        let breach = |edge: Option<usize>, expected, found| edge.map(|edge| BrokenRule { edge, expected, found });
        let last = edges.len().saturating_sub(1);
        if !self.allows_loops() && edges.iter().any(|(a, b)| a == b) {
            return breach(edges.iter().position(|(a, b)| a == b), "two different vertices", "a loop");
        }
        if !self.multi && !self.is_forest() {
            let are_new = EdgeSet::with_room_for(edges.len()).insert_all(edges.iter().map(|&edge| self.key(edge)));
            let repeat = are_new.iter().position(|&is_new| !is_new);
            if repeat.is_some() {
                return breach(repeat, "a new edge", "one that came before");
            }
        }
        if !(self.spans() || self.acyclic) {
            return None;
        }
        let (used, edges) = compacted(vertices, edges);
        let mut components = Components::new(used);
        let closing: Vec<bool> = edges.iter().map(|&(a, b)| !components.join(a, b)).collect();
        if self.is_forest() && closing.contains(&true) {
            return breach(closing.iter().position(|&closes| closes), "no cycle", "an edge that closes one");
        }
        if self.connected && (used < vertices || components.count > 1) {
            return breach(Some(last), "a connected graph", "one in several pieces");
        }
        if self.rooted {
            let mut has_parent = vec![false; used];
            let second =
                edges.iter().position(|&(_, b)| b == 0 || std::mem::replace(&mut has_parent[b as usize], true));
            return breach(second, "a parent, then its child", "an edge that points towards the root");
        }
        let cyclic = self.acyclic && self.directed && has_cycle(used, &edges);
        breach(cyclic.then_some(last), "no cycle", "a directed cycle among the edges up to here")
    }

    /// `count` must lie within `edge_counts`. With `shuffle`, labels and the order of the edges say nothing.
    pub fn draw(
        &self,
        random: &mut Random,
        shape: TreeShape,
        vertices: usize,
        count: usize,
        shuffle: bool,
    ) -> Vec<Edge> {
        let used = worth_labelling(vertices, count);
        let mut edges = Vec::new();
        if self.is_forest() || self.connected || random.random() {
            edges = shape.draw(random, used.min(if self.spans() { used } else { count + 3 }));
            if edges.len() > count {
                edges.shuffle(random);
                edges.truncate(count);
            }
        }
        let may_flip = !(self.rooted || self.directed && self.acyclic);
        if self.directed && may_flip && random.random() {
            flip_some(random, &mut edges);
        }
        self.fill(random, used as u32, count, &mut edges);
        if shuffle {
            let mut labels = shuffled_labels(random, used, usize::from(self.rooted));
            let stride = (vertices / used.max(1)) as u32;
            labels.iter_mut().for_each(|label| *label = *label * stride + random.random_range(0..stride));
            edges.iter_mut().for_each(|(a, b)| (*a, *b) = (labels[*a as usize], labels[*b as usize]));
            edges.shuffle(random);
            if may_flip && !self.directed {
                flip_some(random, &mut edges);
            }
        }
        edges
    }

    /// Adds edges until there are `count`.
    pub(super) fn fill(&self, random: &mut Random, vertices: u32, count: usize, edges: &mut Vec<Edge>) {
        if edges.len() == count {
            return;
        }
        let upward = self.acyclic || !self.directed;
        let allowed = |(a, b): Edge| if a == b { self.allows_loops() } else { a < b || !upward };
        let mut seen = (!self.multi).then(|| EdgeSet::with_room_for(count));
        let mut keep_new = |mut batch: Vec<Edge>| {
            if let Some(seen) = &mut seen {
                let mut are_new = seen.insert_all(batch.iter().copied()).into_iter();
                batch.retain(|_| are_new.next() == Some(true));
            }
            batch
        };
        keep_new(edges.clone());
        if !self.multi && count as i128 * 3 > self.edge_counts(vertices.into()).1 {
            let all = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
            let mut unused = keep_new(all.filter(|&edge| allowed(edge)).collect());
            unused.shuffle(random);
            edges.extend(&unused[..count - edges.len()]);
        }
        // Short edges keep a long graph long; uniform ones shrink every distance to a few steps.
        let reach = if random.one_in(3) { 2 + 4 * count as u32 / vertices } else { vertices };
        let mut any_edge = || {
            let a = random.random_range(0..vertices);
            let b = random.random_range(a.saturating_sub(reach)..=a.saturating_add(reach).min(vertices - 1));
            if upward { (a.min(b), a.max(b)) } else { (a, b) }
        };
        while edges.len() < count {
            let batch = (edges.len()..count).map(|_| any_edge()).filter(|&edge| allowed(edge));
            edges.extend(keep_new(batch.collect()));
        }
    }
}

/// Isolated vertices need no label, and there may be 10^9 of them.
pub(super) fn worth_labelling(vertices: usize, edges: usize) -> usize {
    vertices.min(4 * edges + 64)
}

pub(super) fn flip_some(random: &mut Random, edges: &mut [Edge]) {
    for (a, b) in edges {
        if random.random() {
            std::mem::swap(a, b);
        }
    }
}

/// Gives the same edges over fewer labels, when most vertices have no edge.
pub(super) fn compacted(vertices: usize, edges: &[Edge]) -> (usize, Vec<Edge>) {
    if vertices <= 2 * edges.len() + 1 {
        return (vertices, edges.to_vec());
    }
    let used = crate::sort::distinct(edges.iter().flat_map(|&(a, b)| [a, b]));
    let rank = |vertex| used.partition_point(|&other| other < vertex) as u32;
    (used.len(), edges.iter().map(|&(a, b)| (rank(a), rank(b))).collect())
}

fn has_cycle(vertices: usize, arcs: &[Edge]) -> bool {
    let out = Adjacency::from_arcs(vertices, arcs.iter().copied());
    let mut incoming = vec![0_u32; vertices];
    arcs.iter().for_each(|&(_, to)| incoming[to as usize] += 1);
    let mut free: Vec<u32> = (0..vertices as u32).filter(|&vertex| incoming[vertex as usize] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in out.of(vertex) {
            incoming[next as usize] -= 1;
            if incoming[next as usize] == 0 {
                free.push(next);
            }
        }
    }
    incoming.iter().any(|&left| left > 0)
}
