//! Trees, graphs and polygons, drawn and edited the same way for built-in and described problems. Vertices count from 0.

mod edge_set;
pub mod graph;
pub mod guaranteed;
pub mod guarantees;
pub mod polygon;
pub mod rooted;
pub mod tree;

use crate::random::Random;
use rand::seq::SliceRandom;

pub type Edge = (u32, u32);

/// Draws a random renaming of the vertices that leaves the first `fixed` alone.
pub fn shuffled_labels(random: &mut Random, count: usize, fixed: usize) -> Vec<u32> {
    let mut labels: Vec<u32> = (0..count as u32).collect();
    labels[fixed.min(count)..].shuffle(random);
    labels
}

/// Lists every pair `a < b` below `count`.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// Gives the renaming that swaps two vertices.
pub fn swapping(a: usize, b: usize) -> impl Fn(u32) -> u32 + Copy {
    move |vertex| match vertex as usize {
        v if v == a => b as u32,
        v if v == b => a as u32,
        _ => vertex,
    }
}

/// Says where an index lands when a range of indexes is removed; the removed ones get `None`.
pub fn renumbered(index: u32, gone: &std::ops::Range<usize>) -> Option<u32> {
    match index as usize {
        i if i < gone.start => Some(index),
        i if i >= gone.end => Some(index - gone.len() as u32),
        _ => None,
    }
}

/// Components track which vertices are connected.
#[derive(Clone, Default)]
pub struct Components {
    leader: Vec<u32>,
    pub count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components { leader: (0..vertices as u32).collect(), count: vertices }
    }

    fn find(&mut self, mut vertex: u32) -> u32 {
        while self.leader[vertex as usize] != vertex {
            let above = self.leader[self.leader[vertex as usize] as usize];
            self.leader[vertex as usize] = above;
            vertex = above;
        }
        vertex
    }

    /// Joins the components of two vertices. Gives false if they were connected already.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.leader[a.max(b) as usize] = a.min(b);
        self.count -= usize::from(a != b);
        a != b
    }
}

/// Each vertex has a list of neighbours, and two flat arrays hold them all.
#[derive(Clone, Debug)]
pub struct Adjacency {
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
}

impl Adjacency {
    pub fn empty() -> Adjacency {
        Adjacency { starts: vec![0], targets: Vec::new() }
    }

    pub fn from_arcs(vertices: usize, arcs: impl DoubleEndedIterator<Item = Edge> + Clone) -> Adjacency {
        let mut starts = vec![0; vertices + 1];
        arcs.clone().for_each(|(from, _)| starts[from as usize] += 1);
        (0..vertices).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut targets = vec![0; starts[vertices] as usize];
        for (from, to) in arcs.rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Adjacency { starts, targets }
    }

    pub fn undirected(vertices: usize, edges: &[Edge]) -> Adjacency {
        Adjacency::from_arcs(vertices, edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]))
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn arcs(&self) -> impl DoubleEndedIterator<Item = Edge> + Clone {
        (0..self.vertices() as u32).flat_map(|from| self.of(from).iter().map(move |&to| (from, to)))
    }

    /// Closes the list of the next vertex with what has been pushed to `targets`.
    pub fn end_vertex(&mut self) {
        self.starts.push(self.targets.len() as u32);
    }

    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.targets[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    pub fn of_mut(&mut self, vertex: u32) -> &mut [u32] {
        &mut self.targets[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
