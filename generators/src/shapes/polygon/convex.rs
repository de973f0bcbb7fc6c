//! Draws convex polygons in a box at the origin. The hull of random points has only a few corners, so the edges are
//! drawn instead, and joined in order of their directions.

use super::{FEWEST_VERTICES, Point, Turn, cross, lattice, minus, turn_at};
use crate::number_theory::gcd;
use crate::random::{Draws, Random, distinct_below};
use rand::Rng;
use rand::seq::{SliceRandom, index};

/// For every so many corners wanted one more edge is drawn, since parallel edges merge.
const SPARE_ONE_IN: usize = 4;
/// Small polygons in small boxes often lose corners, and are cheap to draw again.
const TRIES: usize = 4;
/// One polygon in so many is made of the shortest edges, and so has parallel sides and angles that are nearly straight.
const LATTICE_ONE_IN: u32 = 6;

pub fn strict(random: &mut Random, size: Point, count: usize, touches_sides: bool) -> Option<Vec<Point>> {
    let tries = if touches_sides || !random.one_in(LATTICE_ONE_IN) { TRIES } else { 0 };
    let mut by_chance =
        (0..tries).map(|nth| of_random_edges(random, size, count + nth * count.div_ceil(SPARE_ONE_IN), touches_sides));
    // With half of the corners lost, more edges would not make up for them.
    let hopeful = by_chance.find(|corners| corners.len() >= count || corners.len() < count / 2);
    let corners = match hopeful.filter(|corners| corners.len() >= count) {
        Some(corners) => corners,
        None => of_shortest_edges(random, size, count)?,
    };
    let mut kept = index::sample(random, corners.len(), count).into_vec();
    kept.sort_unstable();
    Some(kept.into_iter().map(|corner| corners[corner]).collect())
}

/// Draws a polygon of at most `count` corners by Valtr's method.
fn of_random_edges(random: &mut Random, size: Point, count: usize, touches_sides: bool) -> Vec<Point> {
    let [(left, across), (bottom, mut up)] = size.map(|side| there_and_back(random, side, count, touches_sides));
    up.shuffle(random);
    let mut edges: Vec<Point> = across.into_iter().zip(up).map(Point::from).filter(|&edge| edge != [0, 0]).collect();
    edges.sort_unstable_by(|&a, &b| (a < [0, 0]).cmp(&(b < [0, 0])).then_with(|| 0.cmp(&cross(a, b))));
    let descent: i64 = edges.iter().take_while(|&&[x, y]| x > 0 && y < 0).map(|[_, y]| y).sum();
    let mut at = [left, bottom - descent];
    let step = |[x, y]: Point| {
        at = [at[0] + x, at[1] + y];
        at
    };
    let points: Vec<Point> = edges.into_iter().map(step).collect();
    (0..points.len())
        .filter(|&vertex| turn_at(&points, vertex) != Turn::Straight)
        .map(|vertex| points[vertex])
        .collect()
}

/// Gives the least of some random values, and the steps that pass through them up to the greatest and back.
fn there_and_back(random: &mut Random, side: i64, count: usize, touches_sides: bool) -> (i64, Vec<i64>) {
    let mut values: Vec<i64> = (0..count).map(|_| random.random_range(0..=side)).collect();
    values.sort_unstable();
    let (least, greatest) = if touches_sides { (0, side) } else { (values[0], values[count - 1]) };
    let mut there = least;
    let mut back = least;
    let mut steps = Vec::with_capacity(count);
    for &value in &values[1..count - 1] {
        steps.push(if random.random() {
            value - std::mem::replace(&mut there, value)
        } else {
            std::mem::replace(&mut back, value) - value
        });
    }
    steps.extend([greatest - there, back - greatest]);
    (least, steps)
}

/// It has `count` corners or one more, and is enlarged and moved at random where there is room.
fn of_shortest_edges(random: &mut Random, size: Point, count: usize) -> Option<Vec<Point>> {
    let directions = lattice::shortest_directions(size, count.div_ceil(2));
    if 2 * directions.len() < count {
        return None;
    }
    let mut corners = lattice::from_directions(directions);
    for axis in 0..2 {
        let extent = corners.iter().map(|corner| corner[axis]).max()?;
        let factor = random.log_uniform(1, (size[axis] / extent).into()) as i64;
        let offset = random.random_range(0..=size[axis] - factor * extent);
        corners.iter_mut().for_each(|corner| corner[axis] = offset + factor * corner[axis]);
    }
    Some(corners)
}

/// Half the time some vertices lie on the edges between the corners; they must where the box is small.
pub fn with_straight_angles(random: &mut Random, size: Point, count: usize, touches_sides: bool) -> Option<Vec<Point>> {
    let corners =
        if random.random() { count } else { random.log_uniform(FEWEST_VERTICES as i128, count as i128) as usize };
    // Enlarged so many times, the edges pass through enough points.
    let factor = count.div_ceil(corners) as i64;
    let reduced = size.map(|side| side / factor);
    let drawn = if reduced.contains(&0) { None } else { strict(random, reduced, corners, touches_sides) };
    let corners = match drawn {
        Some(corners) => corners.into_iter().map(|corner| corner.map(|value| value * factor)).collect(),
        None if count == FEWEST_VERTICES => vec![[0, 0], [size[0], 0], size],
        None => vec![[0, 0], [size[0], 0], size, [0, size[1]]],
    };
    subdivided(random, &corners, count)
}

/// Gives the corners, and between them random points of their edges.
fn subdivided(random: &mut Random, corners: &[Point], count: usize) -> Option<Vec<Point>> {
    let steps = |(&from, &to): (&Point, &Point)| {
        let edge = minus(to, from);
        let steps = gcd(edge[0].unsigned_abs(), edge[1].unsigned_abs()) as i64;
        (from, edge.map(|value| value / steps), i128::from(steps - 1))
    };
    let edges: Vec<(Point, Point, i128)> = corners.iter().zip(corners.iter().cycle().skip(1)).map(steps).collect();
    let between = edges.iter().map(|&(_, _, inner)| inner).sum::<i128>();
    let wanted = count - corners.len();
    if between < wanted as i128 {
        return None;
    }
    let mut chosen = distinct_below(between, wanted, random);
    chosen.sort_unstable();
    let mut chosen = chosen.into_iter().peekable();
    let mut passed = 0;
    let mut points = Vec::with_capacity(count);
    for (from, step, inner) in edges {
        points.push(from);
        while let Some(place) = chosen.next_if(|&place| place < passed + inner) {
            points.push([0, 1].map(|axis| from[axis] + step[axis] * (place - passed + 1) as i64));
        }
        passed += inner;
    }
    Some(points)
}
