//! A graph under construction, which ends with just the vertices and the edges that an input has room for.

use crate::editable::{Column, ColumnKind, EdgeList, EditableInput};
use crate::random::{Draws, Random, simplest};
use crate::shapes::graph::GraphRules;
use rand::seq::SliceRandom;
use std::collections::HashSet;

#[derive(Clone, Copy)]
pub enum Weight {
    Least,
    Most,
    /// The weight is this far above the one that is nearest to 0.
    Light(usize),
    /// The weight is the greatest one, halved so often.
    Halved(usize),
    Any,
}

/// This says how the vertices are named. With the first two, the source and the sink are the first and the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    InOrder,
    ShuffledBetween,
    Reversed,
    Shuffled,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeOrder {
    AsBuilt,
    Reversed,
    Shuffled,
}

/// Vertex 0 is the source.
pub struct Network {
    pub rules: GraphRules,
    pub sink: usize,
    most_vertices: usize,
    wanted_edges: usize,
    pub vertices: usize,
    edges: Vec<(usize, usize, Weight)>,
}

impl Network {
    /// Mere pairs may be anything.
    const OF_PAIRS: GraphRules = GraphRules {
        tree: false,
        rooted: false,
        directed: true,
        acyclic: false,
        multi: true,
        loops: false,
        connected: false,
    };

    fn new(list: &EdgeList, ends: &Column) -> Network {
        Network {
            rules: list.rules.unwrap_or(Network::OF_PAIRS),
            sink: 0,
            most_vertices: usize::try_from(ends.high - ends.low + 1).unwrap_or(usize::MAX),
            wanted_edges: ends.len(),
            vertices: 1,
            edges: Vec::new(),
        }
    }

    pub fn has_room(&self, vertices: usize, edges: usize) -> bool {
        let Some(unused) = self.most_vertices.checked_sub(self.vertices + vertices) else { return false };
        let closes_a_cycle = self.rules.is_forest() && edges > vertices;
        !closes_a_cycle && self.edges.len() + edges + if self.rules.spans() { unused } else { 0 } <= self.wanted_edges
    }

    /// Says how often a part with so many new vertices and edges still fits.
    pub fn room_for(&self, vertices: usize, edges: usize) -> usize {
        (1..).take_while(|times| self.has_room(times * vertices, times * edges)).last().unwrap_or(0)
    }

    /// Adds a new vertex, with an edge to it, and gives its number.
    pub fn grow(&mut self, from: usize, weight: Weight) -> usize {
        self.join(from, self.vertices, weight);
        self.vertices += 1;
        self.vertices - 1
    }

    pub fn join(&mut self, from: usize, to: usize, weight: Weight) {
        self.edges.push((from, to, weight));
    }

    /// What is left over goes where it changes least: heavy edges between vertices that are close already.
    fn complete(&mut self) {
        while self.rules.spans() && self.vertices < self.most_vertices {
            self.grow(0, Weight::Most);
        }
        let rules = self.rules;
        let key = |a: usize, b: usize| rules.key((a as u32, b as u32));
        let mut taken: HashSet<_> = HashSet::new();
        if self.edges.len() < self.wanted_edges {
            taken.extend(self.edges.iter().map(|&(a, b, _)| key(a, b)));
            self.vertices = self.vertices.max(self.most_vertices.min(2 * self.wanted_edges));
        }
        let vertices = self.vertices;
        let may_turn_back = rules.directed && !rules.acyclic;
        let close = (1..vertices).flat_map(|gap| (gap..vertices).map(move |b| (b - gap, b)));
        let backward = close.clone().take(if may_turn_back { usize::MAX } else { 0 }).map(|(a, b)| (b, a));
        let unused = backward.chain(close).filter(|&(a, b)| !taken.contains(&key(a, b)));
        let spare: Vec<_> =
            unused.take(self.wanted_edges - self.edges.len()).map(|(a, b)| (a, b, Weight::Most)).collect();
        self.edges.extend(spare);
        let built = self.edges.len();
        self.edges = self.edges.iter().copied().cycle().take(self.wanted_edges.max(built)).collect();
    }

    fn labels(&self, labels: Labels, random: &mut Random) -> Vec<usize> {
        let mut names: Vec<usize> = (0..self.vertices).collect();
        let last = self.vertices - 1;
        match labels {
            Labels::InOrder => {}
            Labels::ShuffledBetween => names[1.min(last)..last].shuffle(random),
            Labels::Reversed => names[usize::from(self.rules.rooted)..].reverse(),
            Labels::Shuffled => names[usize::from(self.rules.rooted)..].shuffle(random),
        }
        if matches!(labels, Labels::InOrder | Labels::ShuffledBetween) && self.sink > 0 {
            names[last] = self.most_vertices - 1;
            names.swap(self.sink, last);
        }
        names
    }
}

/// Gives the graphs of an input; where there is none, its lists of pairs.
fn networks<'c>(editable: &'c EditableInput) -> impl Iterator<Item = &'c EdgeList> {
    let has_a_graph = editable.has_a_graph();
    editable.edge_lists.iter().filter(move |list| list.rules.is_some() == has_a_graph)
}

/// Builds each network of an input anew.
pub fn rebuild(
    editable: &mut EditableInput,
    (labels, order): (Labels, EdgeOrder),
    random: &mut Random,
    build: &dyn Fn(&mut Network, &mut Random),
) {
    let (mut ends, mut weights) = (Vec::new(), vec![None; editable.columns.len()]);
    for list in networks(editable) {
        let first_end = &editable.columns[list.ends[0]];
        let mut network = Network::new(list, first_end);
        build(&mut network, random);
        network.complete();
        match order {
            EdgeOrder::AsBuilt => {}
            EdgeOrder::Reversed => network.edges.reverse(),
            EdgeOrder::Shuffled => network.edges.shuffle(random),
        }
        let names = network.labels(labels, random);
        let name = |vertex: usize| first_end.low + names[vertex] as i128;
        let (from, to): (Vec<i128>, Vec<i128>) = network.edges.iter().map(|&(a, b, _)| (name(a), name(b))).unzip();
        ends.extend([(list.ends[0], from), (list.ends[1], to)]);
        for &place in &list.weights {
            let of_edges = network.edges.iter().map(|&(.., weight)| weighed(weight, &editable.columns[place], random));
            weights[place] = Some(of_edges.collect::<Vec<_>>());
        }
    }
    if !editable.change_columns(&ends) {
        // Some statements want the lower end first.
        for two in ends.chunks_exact_mut(2) {
            let [(_, from), (_, to)] = two else { continue };
            from.iter_mut().zip(to).filter(|(a, b)| a > b).for_each(|(a, b)| std::mem::swap(a, b));
        }
        editable.change_columns(&ends);
    }
    let mut weights = weights.into_iter();
    editable.set_columns(|_| weights.next().flatten());
}

fn weighed(weight: Weight, column: &Column, random: &mut Random) -> i128 {
    let lightest = simplest(column.low, column.high);
    match weight {
        Weight::Least => column.low,
        Weight::Most => column.high,
        Weight::Light(above) => lightest.saturating_add(above as i128),
        Weight::Halved(times) => lightest.max(column.high >> times),
        Weight::Any => random.uniform(lightest, column.high),
    }
}

/// Points the other indexes, which ask about the graph, at its first and its last vertex in turn.
pub fn ask_about_the_ends(editable: &mut EditableInput) {
    let ends: HashSet<usize> =
        networks(editable).flat_map(|list| list.ends).map(|end| editable.columns[end].variable).collect();
    let mut asked = Vec::new();
    editable.set_columns(|column| {
        if column.kind != ColumnKind::Index || ends.contains(&column.variable) {
            return None;
        }
        asked.extend((!asked.contains(&column.variable)).then_some(column.variable));
        let is_first = asked.iter().position(|&known| known == column.variable)? % 2 == 0;
        Some(vec![if is_first { column.low } else { column.high }; column.len()])
    });
}
