//! Whether a polygon is simple, by Shamos and Hoey's sweep in O(n log n): if any edges meet, then two do that are
//! neighbours on the sweep line at some time. Points go in order of x and then y, so no edge counts as vertical.

use super::{Flaw, Point, Turn, corner, turn};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

#[derive(Clone, Copy)]
struct Edge {
    left: Point,
    right: Point,
    number: usize,
}

/// Edges that the sweep line cuts are ordered from the bottom up. They are equal where one starts on the other.
impl Ord for Edge {
    fn cmp(&self, other: &Edge) -> Ordering {
        if self.left < other.left {
            return other.cmp(self).reverse();
        }
        match turn(other.left, other.right, if self.left == other.left { self.right } else { self.left }) {
            Turn::Left => Ordering::Greater,
            Turn::Straight => Ordering::Equal,
            Turn::Right => Ordering::Less,
        }
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Edge) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Edge {
    fn eq(&self, other: &Edge) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Edge {}

impl Edge {
    fn new(from: Point, to: Point, number: usize) -> Edge {
        Edge { left: from.min(to), right: from.max(to), number }
    }

    fn reaches_line_of(&self, other: &Edge) -> bool {
        let [a, b] = [self.left, self.right].map(|end| turn(other.left, other.right, end));
        a != b || a == Turn::Straight
    }

    /// The sweep line must cut both edges, so that two on one line overlap.
    fn crossing(&self, other: &Edge) -> Option<Flaw> {
        let share_a_vertex = [self.left, self.right].iter().any(|end| [other.left, other.right].contains(end));
        let meet = !share_a_vertex && self.reaches_line_of(other) && other.reaches_line_of(self);
        meet.then(|| Flaw::Crossing { earlier: self.number.min(other.number), later: self.number.max(other.number) })
    }
}

fn doubles_back([before, at, after]: [Point; 3]) -> bool {
    (before < at) == (after < at) && turn(before, at, after) == Turn::Straight
}

pub fn flaw(points: &[Point]) -> Option<Flaw> {
    let mut events: Vec<(Point, usize)> = points.iter().copied().zip(0..).collect();
    events.sort_unstable();
    if let Some(&[(_, earlier), (_, later)]) = events.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Some(Flaw::Repeat { earlier, later });
    }
    if let Some(vertex) = (0..points.len()).find(|&vertex| doubles_back(corner(points, vertex))) {
        return Some(Flaw::Reversal(vertex));
    }
    let mut cut = BTreeSet::new();
    events.into_iter().find_map(|(_, vertex)| pass(&mut cut, points, vertex))
}

/// Moves the sweep line past a vertex.
fn pass(cut: &mut BTreeSet<Edge>, points: &[Point], vertex: usize) -> Option<Flaw> {
    let [before, at, after] = corner(points, vertex);
    let edges =
        [Edge::new(before, at, vertex.checked_sub(1).unwrap_or(points.len() - 1)), Edge::new(at, after, vertex)];
    for edge in edges.iter().filter(|edge| edge.right == at) {
        cut.remove(edge);
    }
    // As an edge of no length, the vertex finds its place without being compared with one that has just gone.
    let place = Edge { left: at, right: at, number: vertex };
    let above = cut.range(place..).next().copied();
    let below = cut.range((Unbounded, Excluded(place))).next_back().copied();
    let starting = edges.into_iter().filter(|edge| edge.left == at);
    let Some((lowest, highest)) = starting.clone().min().zip(starting.clone().max()) else {
        return below?.crossing(&above?);
    };
    let crossing = above.and_then(|above| above.crossing(&highest)).or_else(|| below?.crossing(&lowest));
    if crossing.is_none() {
        cut.extend(starting);
    }
    crossing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use rand::{Rng, SeedableRng};

    fn is_simple_by_every_pair(points: &[Point]) -> bool {
        let count = points.len();
        let edge = |from: usize| [points[from], points[(from + 1) % count]];
        let lies_on = |p: Point, [a, b]: [Point; 2]| turn(a, b, p) == Turn::Straight && a.min(b) <= p && p <= a.max(b);
        let splits = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            matches!((turn(a, b, c), turn(a, b, d)), (Turn::Left, Turn::Right) | (Turn::Right, Turn::Left))
        };
        let touches =
            |vertex, from| vertex != from && vertex != (from + 1) % count && lies_on(points[vertex], edge(from));
        (0..count).all(|a| (0..count).all(|b| !(touches(a, b) || splits(edge(a), edge(b)) && splits(edge(b), edge(a)))))
    }

    #[test]
    fn the_sweep_agrees_with_trying_every_pair() {
        let random = &mut Random::seed_from_u64(1);
        let mut simple = 0;
        for _ in 0..3000 {
            // A walk among simple polygons on a small grid meets large ones that are only just spoilt.
            let side = random.random_range(2..9);
            let mut points = vec![[0, 0], [1, 0], [0, 1]];
            for _ in 0..100 {
                let mut next = points.clone();
                next.insert(random.random_range(0..next.len()), [(); 2].map(|()| random.random_range(-1..side)));
                if random.random_ratio(1, 3) {
                    next.remove(random.random_range(0..next.len()));
                }
                assert_eq!(flaw(&next).is_none(), is_simple_by_every_pair(&next), "{next:?}");
                if flaw(&next).is_none() {
                    (points, simple) = (next, simple + 1);
                }
            }
        }
        assert!(simple > 30_000, "{simple}");
    }
}
