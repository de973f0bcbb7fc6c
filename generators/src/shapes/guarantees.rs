//! What a graph may guarantee beyond its `GraphRules`: two sides, ordered ends, and routes.

use super::graph::{GraphRules, compacted};
use super::{Adjacency, Components, Edge};

/// `V` names a vertex.
#[derive(Clone, Copy)]
pub struct Guarantees<V = u32> {
    pub bipartite: bool,
    /// Every edge has its lower end first.
    pub ascending: bool,
    pub route: Option<Route<V>>,
}

#[derive(Clone, Copy)]
pub enum Route<V> {
    Between(V, V),
    FromOneToAll(V),
    FromAllToOne(V),
    FromAllToAll,
}

/// A lack is a guarantee that a list of edges breaks.
pub enum Lack {
    DescendingEdge(usize),
    OddCycleClosedBy(usize),
    NoRoute(Edge),
}

impl<V> Guarantees<V> {
    pub fn are_none(&self) -> bool {
        !self.bipartite && !self.ascending && self.route.is_none()
    }

    pub fn try_map<W>(&self, vertex: impl Fn(&V) -> Option<W>) -> Option<Guarantees<W>> {
        let route = match &self.route {
            None => None,
            Some(Route::Between(from, to)) => Some(Route::Between(vertex(from)?, vertex(to)?)),
            Some(Route::FromOneToAll(from)) => Some(Route::FromOneToAll(vertex(from)?)),
            Some(Route::FromAllToOne(to)) => Some(Route::FromAllToOne(vertex(to)?)),
            Some(Route::FromAllToAll) => Some(Route::FromAllToAll),
        };
        Some(Guarantees { bipartite: self.bipartite, ascending: self.ascending, route })
    }
}

impl Guarantees {
    /// Gives the fewest and the most edges that so many vertices can have.
    pub fn edge_counts(&self, rules: GraphRules, vertices: i128) -> (i128, i128) {
        let (fewest, most) = rules.edge_counts(vertices);
        let for_the_route = match self.route {
            Some(Route::Between(from, to)) => (from != to).into(),
            Some(Route::FromAllToAll) if rules.directed && vertices > 1 => vertices,
            _ => 0,
        };
        let across = vertices.saturating_mul(vertices) / 4 * rules.edges_per_pair();
        (fewest.max(for_the_route), if self.bipartite && !rules.multi { most.min(across) } else { most })
    }

    /// Takes memory for the edges only: the number of vertices may be far larger.
    pub fn lack(&self, rules: GraphRules, vertices: usize, edges: &[Edge]) -> Option<Lack> {
        if self.ascending
            && let Some(edge) = edges.iter().position(|(a, b)| a > b)
        {
            return Some(Lack::DescendingEdge(edge));
        }
        if self.bipartite
            && let Some(edge) = first_odd_cycle(vertices, edges)
        {
            return Some(Lack::OddCycleClosedBy(edge));
        }
        // So many edges cannot reach more vertices, so if any is missed then one of these is.
        let all = 0..vertices.min(edges.len() + 2) as u32;
        let backwards = || edges.iter().map(|&(a, b)| (b, a)).collect::<Vec<_>>();
        let from = |source| unreached(rules, vertices, edges, source, all.clone()).map(|missed| (source, missed));
        let to = |target| unreached(rules, vertices, &backwards(), target, all.clone()).map(|missed| (missed, target));
        let missing = match self.route? {
            Route::Between(source, target) => {
                unreached(rules, vertices, edges, source, target..target + 1).map(|_| (source, target))
            }
            Route::FromOneToAll(source) => from(source),
            Route::FromAllToOne(target) => to(target),
            Route::FromAllToAll => from(0).or_else(|| to(0)),
        };
        missing.map(Lack::NoRoute)
    }
}

fn first_odd_cycle(vertices: usize, edges: &[Edge]) -> Option<usize> {
    let (used, edges) = compacted(vertices, edges);
    // Each vertex stands here twice: on one side, and on the other.
    let mut sides = Components::new(2 * used);
    edges.iter().position(|&(a, b)| {
        sides.join(2 * a, 2 * b + 1);
        sides.join(2 * a + 1, 2 * b);
        sides.find(2 * a) == sides.find(2 * a + 1)
    })
}

/// Finds the first of the targets that the source has no route to.
fn unreached(
    rules: GraphRules,
    vertices: usize,
    edges: &[Edge],
    source: u32,
    targets: std::ops::Range<u32>,
) -> Option<u32> {
    // As if they were edges, the questions get the same new labels.
    let with_questions: Vec<Edge> =
        edges.iter().copied().chain(targets.clone().map(|target| (source, target))).collect();
    let (used, relabelled) = compacted(vertices, &with_questions);
    let (edges, questions) = relabelled.split_at(edges.len());
    let out = if rules.directed {
        Adjacency::from_arcs(used, edges.iter().copied())
    } else {
        Adjacency::undirected(used, edges)
    };
    let (mut is_reached, mut stack) = (vec![false; used], vec![questions.first()?.0]);
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut is_reached[vertex as usize], true) {
            stack.extend(out.of(vertex));
        }
    }
    targets.zip(questions).find(|&(_, &(_, target))| !is_reached[target as usize]).map(|(target, _)| target)
}
