//! The strictly convex polygons with the most corners for their box: their edges are the shortest vectors that point
//! in different directions, each taken both ways.

use super::{Point, cross};
use crate::number_theory::gcd;

/// Gives up to `wanted` directions of a half plane, as many as fit end to end across and up a box.
pub fn shortest_directions(size: Point, wanted: usize) -> Vec<Point> {
    let [width, height] = size.map(i128::from);
    let cost = |[x, y]: Point| i128::from(x) * height + i128::from(y.abs()) * width;
    let mut candidates = Vec::new();
    let mut most_cost = width.min(height);
    // Doubling the cost about quadruples the vectors within it.
    while candidates.len() < wanted && most_cost <= 4 * width * height {
        candidates = vec![[1, 0], [0, 1]];
        let longest = |side: i64, cost_per_step: i128| (most_cost / cost_per_step).min(side.into()).min(wanted as i128);
        for x in 1..=longest(size[0], height) as i64 {
            let ys = (1..=longest(size[1], width) as i64).take_while(|&y| cost([x, y]) <= most_cost);
            candidates.extend(ys.filter(|&y| gcd(x as u64, y as u64) == 1).flat_map(|y| [[x, y], [x, -y]]));
        }
        most_cost *= 2;
    }
    // Among equals the most slanted go first, which use both sides of the box alike.
    candidates.sort_by_cached_key(|&[x, y]| (cost([x, y]), cost([x, 0]).abs_diff(cost([0, y]))));
    let mut room = size;
    let fits = |&[x, y]: &Point| {
        let fits = x <= room[0] && y.abs() <= room[1];
        if fits {
            room = [room[0] - x, room[1] - y.abs()];
        }
        fits
    };
    candidates.into_iter().filter(fits).take(wanted).collect()
}

/// Builds the polygon that has each of the vectors as an edge twice, counterclockwise, and touches both axes.
pub fn from_directions(mut vectors: Vec<Point>) -> Vec<Point> {
    vectors.sort_unstable_by(|&a, &b| 0.cmp(&cross(a, b)));
    let mut at = [0, -vectors.iter().map(|[_, y]| y.min(&0)).sum::<i64>()];
    let steps = vectors.iter().copied().chain(vectors.iter().map(|&[x, y]| [-x, -y]));
    let step = |[x, y]: Point| {
        at = [at[0] + x, at[1] + y];
        at
    };
    steps.map(step).collect()
}
