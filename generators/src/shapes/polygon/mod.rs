//! Polygons on the integer lattice, in exact arithmetic. Edge `i` runs from vertex `i` to the next.

mod convex;
mod lattice;
mod simple;
mod sweep;

use crate::random::Random;
use rand::Rng;

pub type Point = [i64; 2];

/// Within this, a sum of two edges fits in 64 bits, and its cross products in 128.
pub const MOST_COORDINATE: i128 = 10_i128.pow(18);
pub const FEWEST_VERTICES: usize = 3;
/// A box of area A holds a strictly convex polygon of about the cube root of 43.8 A corners; this is safely less.
pub const CORNERS_CUBED_PER_AREA: i128 = 40;
const CORNERS_OF_A_BOX: i128 = 4;
/// A box with so many times the area that a polygon needs leaves its shape to chance.
const ROOMY: i128 = 4;
/// The area for each vertex of a strict polygon grows with their number, so that about so many need replacing.
const FEW_STRAIGHT_ANGLES: i128 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Turn {
    Left,
    Straight,
    Right,
}

/// Every polygon is simple: edges meet only their neighbours, and only at the shared vertex.
#[derive(Clone, Copy, Default)]
pub struct PolygonRules {
    pub convex: bool,
    /// No vertex is in line with its two neighbours.
    pub strict: bool,
    /// `Left` is counterclockwise.
    pub direction: Option<Turn>,
}

/// Both sides of the box are included.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point,
    pub size: Point,
}

pub enum Flaw {
    TooFew,
    Repeat {
        earlier: usize,
        later: usize,
    },
    Reversal(usize),
    Crossing {
        earlier: usize,
        later: usize,
    },
    /// It runs this way round, against its rules.
    Runs(Turn),
    Dent(usize),
    Straight(usize),
}

/// Gives `None` beyond `MOST_COORDINATE`.
pub fn point(pair: [i128; 2]) -> Option<Point> {
    let is_usable = |value| (-MOST_COORDINATE..=MOST_COORDINATE).contains(value);
    pair.iter().all(is_usable).then(|| pair.map(|value| value as i64))
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn cross(a: Point, b: Point) -> i128 {
    i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0])
}

fn turn(a: Point, b: Point, c: Point) -> Turn {
    match cross(minus(b, a), minus(c, a)) {
        1.. => Turn::Left,
        0 => Turn::Straight,
        _ => Turn::Right,
    }
}

/// Gives a vertex between its neighbours.
fn corner(points: &[Point], vertex: usize) -> [Point; 3] {
    let last = points.len() - 1;
    [points[vertex.checked_sub(1).unwrap_or(last)], points[vertex], points[if vertex == last { 0 } else { vertex + 1 }]]
}

fn turn_at(points: &[Point], vertex: usize) -> Turn {
    let [before, at, after] = corner(points, vertex);
    turn(before, at, after)
}

/// The way round of a simple polygon is its turn at an outermost vertex.
fn direction(points: &[Point]) -> Turn {
    (0..points.len()).min_by_key(|&vertex| points[vertex]).map_or(Turn::Straight, |vertex| turn_at(points, vertex))
}

/// Builds a strictly convex polygon, counterclockwise, in about the smallest square at the origin that holds one.
pub fn tightest(count: usize) -> Vec<Point> {
    let side = (count * count) as i64;
    let mut points = lattice::from_directions(lattice::shortest_directions([side; 2], count.div_ceil(2)));
    points.truncate(count);
    points
}

impl PolygonRules {
    pub fn flaw(self, points: &[Point]) -> Option<Flaw> {
        if points.len() < FEWEST_VERTICES {
            return Some(Flaw::TooFew);
        }
        if let Some(flaw) = sweep::flaw(points) {
            return Some(flaw);
        }
        let direction = direction(points);
        if self.direction.is_some_and(|wanted| wanted != direction) {
            return Some(Flaw::Runs(direction));
        }
        (0..points.len()).find_map(|vertex| match turn_at(points, vertex) {
            Turn::Straight => self.strict.then_some(Flaw::Straight(vertex)),
            turn => (self.convex && turn != direction).then_some(Flaw::Dent(vertex)),
        })
    }

    pub fn is_roomy(self, bounds: Bounds, count: usize) -> bool {
        let ([width, height], count) = (bounds.size.map(i128::from), count as i128);
        let needed = match (self.convex, self.strict) {
            (true, _) => count.pow(3) / CORNERS_CUBED_PER_AREA,
            (false, true) => count * (1 + count / FEW_STRAIGHT_ANGLES),
            (false, false) => count,
        };
        let is_thick = !self.convex || 2 * width.min(height) >= count.min(needed.isqrt());
        width * height >= (ROOMY * needed).max(ROOMY) && is_thick
    }

    /// Says how many vertices to ask for after `count` did not fit.
    pub fn fewer_vertices(self, bounds: Bounds, count: usize) -> usize {
        let [width, height] = bounds.size.map(i128::from);
        let most = match (self.convex, self.strict) {
            (true, true) => 2 * lattice::shortest_directions(bounds.size, count.div_ceil(2)).len() as i128,
            (true, false) => 2 * (width + height),
            (false, false) => (width + 1) * (height + 1),
            (false, true) => (width * height).min(count as i128 * 3 / 4).max(CORNERS_OF_A_BOX),
        };
        most.min(count as i128 - 1) as usize
    }

    /// Gives `None` if the box is too small. `count` is at least `FEWEST_VERTICES`, and the box has an area.
    pub fn draw(self, random: &mut Random, bounds: Bounds, count: usize, touches_sides: bool) -> Option<Vec<Point>> {
        let mut points = match (self.convex, self.strict) {
            (true, true) => convex::strict(random, bounds.size, count, touches_sides),
            (true, false) => convex::with_straight_angles(random, bounds.size, count, touches_sides),
            (false, strict) => simple::draw(random, bounds.size, count, strict, touches_sides),
        }?;
        if random.random() {
            points.iter_mut().for_each(|[x, _]| *x = bounds.size[0] - *x);
        }
        if self.direction.map_or_else(|| random.random(), |wanted| wanted != direction(&points)) {
            points.reverse();
        }
        points.rotate_left(random.random_range(0..count));
        Some(points.into_iter().map(|[x, y]| [x + bounds.low[0], y + bounds.low[1]]).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn a_drawn_polygon_keeps_its_rules_and_its_box() {
        let random = &mut Random::seed_from_u64(2);
        let mut drawn = 0;
        for _ in 0..20_000 {
            let direction = [None, Some(Turn::Left), Some(Turn::Right)][random.random_range(0..3)];
            let rules = PolygonRules { convex: random.random(), strict: random.random(), direction };
            let size = [(); 2].map(|()| {
                let bits = random.random_range(0..12);
                random.random_range(1..=1 << bits)
            });
            let count = random.random_range(FEWEST_VERTICES..20);
            let touches_sides = random.random();
            let Some(points) = rules.draw(random, Bounds { low: [0, 0], size }, count, touches_sides) else { continue };
            let is_inside = |&[x, y]: &Point| (0..=size[0]).contains(&x) && (0..=size[1]).contains(&y);
            assert!(points.len() == count && points.iter().all(is_inside), "{points:?} in {size:?}");
            assert!(rules.flaw(&points).is_none(), "{points:?}");
            drawn += 1;
        }
        assert!(drawn > 15_000, "{drawn}");
    }
}
