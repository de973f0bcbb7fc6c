//! Draws a graph with `Guarantees`: a skeleton that meets them, and then edges that cannot break them.
//!
//! The graph is built on ranks. Edges that must not close a cycle rise in rank, and labels come last.

use super::Edge;
use super::graph::{GraphRules, flip_some, worth_labelling};
use super::guarantees::{Guarantees, Route};
use super::tree::TreeShape;
use crate::random::{Draws, Random};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom, index};
use std::collections::HashSet;

/// One route in so many keeps to a part of the graph; the others may pass every vertex.
const SHORT_ROUTE_ONE_IN: u32 = 3;
/// With at most so many pairs for each edge wanted, draws would often repeat, and shuffling all is quicker.
const CROWDED: usize = 3;

pub struct Request {
    pub rules: GraphRules,
    pub guarantees: Guarantees,
    pub shape: TreeShape,
    pub vertices: usize,
    /// The graph gets so many edges, which is within `Guarantees::edge_counts`.
    pub edges: usize,
    /// With this, labels and the order of the edges should say nothing.
    pub shuffles: bool,
}

/// A ranking holds the labels by rank, and the ranks of the route's ends.
struct Ranking {
    labels: Vec<u32>,
    source: usize,
    target: usize,
}

impl Request {
    /// Gives `None` if ascending edges cannot make the route.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<Edge>> {
        let Request { rules, guarantees, .. } = *self;
        let ranking = self.ranking(random)?;
        let used = ranking.labels.len();
        let mut edges = if rules.directed && matches!(guarantees.route, Some(Route::FromAllToAll)) {
            self.ears(random)
        } else {
            self.skeleton(random, &ranking)
        };
        rules.fill(random, used as u32, self.edges, &mut edges);
        for (a, b) in &mut edges {
            let ends = (ranking.labels[*a as usize], ranking.labels[*b as usize]);
            (*a, *b) = if self.is_built_backwards() { (ends.1, ends.0) } else { ends };
        }
        if self.shuffles {
            edges.shuffle(random);
        }
        if guarantees.ascending {
            edges.iter_mut().for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
        } else if self.shuffles && !rules.directed {
            flip_some(random, &mut edges);
        }
        Some(edges)
    }

    fn is_built_backwards(&self) -> bool {
        matches!(self.guarantees.route, Some(Route::FromAllToOne(_)))
    }

    fn ranking(&self, random: &mut Random) -> Option<Ranking> {
        let used = if self.rules.spans() { self.vertices } else { worth_labelling(self.vertices, self.edges) };
        let (ends, reaches_all) = match self.guarantees.route {
            Some(Route::Between(from, to)) if from != to => (vec![from, to], false),
            Some(Route::FromOneToAll(root) | Route::FromAllToOne(root)) => (vec![root], true),
            _ => (Vec::new(), false),
        };
        let others = index::sample(random, self.vertices, used).into_iter().map(|label| label as u32);
        let mut labels: Vec<u32> = ends.iter().copied().chain(others.filter(|label| !ends.contains(label))).collect();
        labels.truncate(used);
        let ranks_are_labels = self.guarantees.ascending && (self.rules.directed || self.rules.rooted);
        if ranks_are_labels || !self.shuffles {
            labels.sort_unstable();
            if self.is_built_backwards() {
                labels.reverse();
            }
        }
        let is_short = ends.len() == 2 && random.one_in(SHORT_ROUTE_ONE_IN);
        let first = if is_short { random.random_range(0..used - 1) } else { 0 };
        let wanted = [first, if is_short { random.random_range(first + 1..used) } else { used.saturating_sub(1) }];
        let mut ranks = [0, 0];
        for (place, end) in ends.iter().enumerate() {
            let present = labels.iter().position(|label| label == end)?;
            ranks[place] = if ranks_are_labels { present } else { wanted[place] };
            labels.swap(present, ranks[place]);
        }
        let [source, target] = ranks;
        (source <= target).then(|| Ranking { labels, source, target: if reaches_all { used - 1 } else { target } })
    }

    /// Gives the ranks in the order in which the skeleton takes them, and how many of the first make the route.
    fn growth(&self, random: &mut Random, ranking: &Ranking) -> (Vec<u32>, usize) {
        let Ranking { source, target, .. } = *ranking;
        let mut is_on_route = vec![false; ranking.labels.len()];
        if source < target {
            let between = target - source - 1;
            let most = between.min(self.edges - 1);
            let may_be_short = matches!(self.guarantees.route, Some(Route::Between(..)));
            let is_short = may_be_short && random.one_in(SHORT_ROUTE_ONE_IN);
            let stops = if is_short { random.random_range(0..=most) } else { most };
            let stops = index::sample(random, between, stops).into_iter().map(|stop| source + 1 + stop);
            stops.chain([source, target]).for_each(|rank| is_on_route[rank] = true);
        }
        let (route, rest): (Vec<u32>, Vec<u32>) =
            (0..is_on_route.len() as u32).partition(|&rank| is_on_route[rank as usize]);
        ([&route[..], &rest].concat(), route.len())
    }

    /// Draws the route's edges, and some or all of a tree around it. A bipartite graph gets all its edges here.
    fn skeleton(&self, random: &mut Random, ranking: &Ranking) -> Vec<Edge> {
        let (order, on_route) = self.growth(random, ranking);
        let mut tree = self.shape.draw(random, order.len());
        let mut sides = sides_of(&tree, &order);
        if self.guarantees.bipartite && !self.rules.multi && self.pairs_across(&sides) < self.edges {
            tree = TreeShape::Path.draw(random, order.len());
            sides = sides_of(&tree, &order);
        }
        let ranked =
            |(a, b): Edge| (order[a as usize].min(order[b as usize]), order[a as usize].max(order[b as usize]));
        let mut edges: Vec<Edge> = tree.into_iter().map(ranked).collect();
        let needed = on_route.saturating_sub(1);
        if !self.rules.spans() {
            edges[needed..].shuffle(random);
            edges.truncate(if self.rules.is_forest() || random.random() { self.edges } else { needed });
        }
        if self.rules.edges_per_pair() > 1 && random.random() {
            flip_some(random, &mut edges[needed..]);
        }
        if self.guarantees.bipartite {
            self.fill_across(random, &sides, &mut edges);
        }
        edges
    }

    fn pairs_across(&self, [left, right]: &[Vec<u32>; 2]) -> usize {
        left.len().saturating_mul(right.len()).saturating_mul(self.rules.edges_per_pair() as usize)
    }

    fn fill_across(&self, random: &mut Random, sides: &[Vec<u32>; 2], edges: &mut Vec<Edge>) {
        let ([left, right], may_turn_back) = (sides, self.rules.edges_per_pair() > 1);
        let mut seen: HashSet<Edge> = edges.iter().copied().collect();
        let oriented =
            |a: u32, b: u32, turns_back| if turns_back { (a.max(b), a.min(b)) } else { (a.min(b), a.max(b)) };
        if !self.rules.multi && self.pairs_across(sides) <= CROWDED * self.edges {
            let pairs = left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b)));
            let all = pairs.flat_map(|(a, b)| [false, may_turn_back].map(|turns_back| oriented(a, b, turns_back)));
            let mut unused: Vec<Edge> = all.filter(|&edge| seen.insert(edge)).collect();
            unused.shuffle(random);
            edges.extend(&unused[..self.edges - edges.len()]);
        }
        while edges.len() < self.edges
            && let (Some(&a), Some(&b)) = (left.choose(random), right.choose(random))
        {
            let edge = oriented(a, b, may_turn_back && random.random());
            if self.rules.multi || seen.insert(edge) {
                edges.push(edge);
            }
        }
    }

    /// Draws paths that each leave the earlier vertices and return to them. Every strongly connected graph is made so.
    fn ears(&self, random: &mut Random) -> Vec<Edge> {
        let Some(most @ 1..) = self.vertices.checked_sub(1).map(|others| others.min(self.edges - others)) else {
            return Vec::new();
        };
        let ears = match self.shape {
            TreeShape::Path => 1,
            TreeShape::Star => most,
            _ => random.log_uniform(1, most as i128) as usize,
        };
        let later = index::sample(random, self.vertices - 2, ears - 1).into_iter().map(|start| start as u32 + 2);
        let mut starts: Vec<u32> = later.chain([1, self.vertices as u32]).collect();
        starts.sort_unstable();
        let mut edges = Vec::new();
        for ear in starts.windows(2) {
            let [from, to] = [(); 2].map(|()| match self.shape {
                TreeShape::Star => 0,
                TreeShape::Deep | TreeShape::Caterpillar => ear[0] - 1,
                _ => random.random_range(0..ear[0]),
            });
            edges.extend([from].into_iter().chain(ear[0]..ear[1]).zip((ear[0]..ear[1]).chain([to])));
        }
        edges
    }
}

/// Gives the ranks at even and at odd depths of a tree over places in `order`.
fn sides_of(tree: &[Edge], order: &[u32]) -> [Vec<u32>; 2] {
    let mut is_odd = vec![false; order.len()];
    tree.iter().for_each(|&(parent, child)| is_odd[child as usize] = !is_odd[parent as usize]);
    [false, true]
        .map(|side| order.iter().zip(&is_odd).filter(|(_, odd)| **odd == side).map(|(&rank, _)| rank).collect())
}
