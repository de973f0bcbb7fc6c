//! Draws simple polygons in a box at the origin, by joining random points in an order that cannot cross itself.

use super::{Point, Turn, convex, cross, minus, sweep, turn, turn_at};
use crate::random::{Draws, Random, distinct_below};
use rand::Rng;
use std::collections::HashSet;

/// Vertices in line with their neighbours are replaced so many times, before the box is thought too small.
const ROUNDS: usize = 60;
/// With more than one vertex in so many to replace, the rounds would not end.
const HOPELESS_ONE_IN: usize = 3;
/// A few vertices are cheap to replace whatever their share.
const FEW_VERTICES: usize = 20;
/// So many more points are drawn for each that is missing, since some of them will be lost too.
const SPARES_PER_MISSING: usize = 3;
/// One polygon in so many is convex, which is the only kind with no dent and the usual one with straight angles.
const CONVEX_ONE_IN: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joining {
    /// It makes any shape, with pockets inside pockets. Points on one line can spoil it.
    Winding,
    /// Two jagged chains run from left to right.
    Monotone,
    /// The spikes are all seen from one vertex. It has the fewest straight angles on a crowded grid.
    Fan,
}

pub fn draw(random: &mut Random, size: Point, count: usize, strict: bool, touches_sides: bool) -> Option<Vec<Point>> {
    let convex = if strict { convex::strict } else { convex::with_straight_angles };
    if random.one_in(CONVEX_ONE_IN)
        && let Some(points) = convex(random, size, count, touches_sides)
    {
        return Some(points);
    }
    jagged(random, size, count, strict, touches_sides).or_else(|| convex(random, size, count, touches_sides))
}

fn jagged(random: &mut Random, size: Point, count: usize, strict: bool, touches_sides: bool) -> Option<Vec<Point>> {
    let mut joining = random.pick(&[Joining::Winding, Joining::Winding, Joining::Monotone, Joining::Fan]);
    let mut points = if touches_sides { vec![[0, 0], [size[0], 0], size, [0, size[1]]] } else { Vec::new() };
    points.truncate(count);
    let cells = (i128::from(size[0]) + 1) * (i128::from(size[1]) + 1);
    if cells < count as i128 {
        return None;
    }
    let mut spare = 0;
    for _ in 0..ROUNDS {
        top_up(random, &mut points, size, cells.min((count + spare) as i128) as usize);
        points.sort_unstable();
        if points.iter().all(|&point| turn(points[0], points[1], point) == Turn::Straight) {
            points.pop();
            continue;
        }
        let mut met_a_tie = false;
        match joining {
            Joining::Winding => (points, met_a_tie) = winding(random, &points),
            Joining::Monotone => points = monotone(&points),
            Joining::Fan => fan(&mut points),
        }
        if met_a_tie && sweep::flaw(&points).is_some() {
            joining = Joining::Fan;
            continue;
        }
        let is_kept = |&vertex: &usize| !strict || turn_at(&points, vertex) != Turn::Straight;
        let joined = points.len();
        points = (0..joined).filter(is_kept).map(|vertex| points[vertex]).collect();
        if points.len() == count {
            return Some(points);
        }
        let missing = count.saturating_sub(points.len());
        if joining == Joining::Fan && missing > FEW_VERTICES.max(count / HOPELESS_ONE_IN) {
            break;
        }
        // New points make new straight angles, while cutting off the end of a fan makes hardly any.
        spare = if missing > FEW_VERTICES { (SPARES_PER_MISSING * missing).min(count) } else { 0 };
        points.truncate(count);
        joining = Joining::Fan;
    }
    None
}

/// Adds new points until there are `count`, which the box must hold.
fn top_up(random: &mut Random, points: &mut Vec<Point>, size: Point, count: usize) {
    let [columns, rows] = size.map(|side| i128::from(side) + 1);
    let mut taken: HashSet<Point> = points.iter().copied().collect();
    // Among `count` different cells enough are sure to be new, but a few usually do.
    for drawn in [SPARES_PER_MISSING * (count - points.len()), count] {
        let missing = count - points.len();
        if missing > 0 {
            let cells = distinct_below(columns * rows, drawn.min(count), random).into_iter();
            let drawn = cells.map(|cell| [(cell % columns) as i64, (cell / columns) as i64]);
            points.extend(drawn.filter(|&point| taken.insert(point)).take(missing));
        }
    }
}

/// The points are sorted, and not all on one line.
fn monotone(points: &[Point]) -> Vec<Point> {
    let side = |point| turn(points[0], points[points.len() - 1], point);
    let far_side = if points.iter().any(|&point| side(point) == Turn::Left) { Turn::Left } else { Turn::Right };
    let (back, there): (Vec<Point>, Vec<Point>) = points.iter().partition(|&&point| side(point) == far_side);
    there.into_iter().chain(back.into_iter().rev()).collect()
}

/// The points are sorted, and not all on one line.
fn fan(points: &mut [Point]) {
    let centre = points[0];
    points[1..].sort_unstable_by(|&a, &b| 0.cmp(&cross(minus(a, centre), minus(b, centre))).then(a.cmp(&b)));
    let last = points[points.len() - 1];
    let last_ray = points.iter().rposition(|&point| turn(centre, last, point) != Turn::Straight);
    points[last_ray.map_or(1, |before| before + 1)..].reverse();
}

/// Uses Auer and Held's space partitioning. A chain from one point to another takes a third, and a line from that to
/// the middle of the first two splits the rest between the chain's halves. Also tells whether a point lay on such a
/// line; if none did, the polygon is simple.
fn winding(random: &mut Random, points: &[Point]) -> (Vec<Point>, bool) {
    let mut rest = points.to_vec();
    let [first, second] = [(); 2].map(|()| rest.swap_remove(random.random_range(0..rest.len())));
    let mut met_a_tie = rest.iter().any(|&point| turn(first, second, point) == Turn::Straight);
    let (left, right) = rest.into_iter().partition(|&point| turn(first, second, point) == Turn::Left);
    let mut chains: Vec<(Point, Point, Vec<Point>)> = vec![(second, first, right), (first, second, left)];
    let mut polygon = Vec::with_capacity(points.len());
    while let Some((from, to, mut between)) = chains.pop() {
        if between.is_empty() {
            polygon.push(from);
            continue;
        }
        let via = between.swap_remove(random.random_range(0..between.len()));
        let (back, on) = (minus(from, via), minus(to, via));
        let side = |point| cross([back[0] + on[0], back[1] + on[1]], minus(point, via)).signum();
        let early_side = side(from);
        let is_early = |&point: &Point| match side(point) * early_side {
            // Ties go either way, or points on one line would take quadratic time.
            0 => {
                met_a_tie = true;
                random.random()
            }
            agreement => agreement > 0,
        };
        let (early, late) = between.into_iter().partition(is_early);
        chains.extend([(via, to, late), (from, via, early)]);
    }
    (polygon, met_a_tie)
}
