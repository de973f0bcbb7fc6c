//! The families of mazes. Each fixes the tree, the lasers or the K's, and draws the rest.

use super::{MAX_K, Maze, bounds, tours::Tours};
use crate::random::{Draws, Random};
use crate::shapes::{Adjacency, shuffled_labels, tree::TreeShape};
use crate::{Case, Family, Size};
use rand::{Rng, seq::SliceRandom};

const fn tree(name: &'static str, catches: &'static str) -> Family {
    Family { name, catches, not_in: Some(1) }
}

pub const FAMILIES: &[Family] = &[
    tree("random", "mistakes in the order in which a room's corridors are tried"),
    tree("path", "assuming that room 1 is an end, or that labels follow the path"),
    tree("star", "work that is quadratic in a room's corridors"),
    tree("caterpillar", "leaves that join the walk in another tour than their spine"),
    tree("broom", "many rooms that join in one late tour"),
    tree("binary", "children on both sides of the way back"),
    tree("deep", "recursion depth, and one pass over the tree per tour"),
    Family::new("line", "subtask 1's path: N tours, and step counts past 32 bits"),
    Family::new("settled", "a first tour that already covers the tree"),
    Family::new("slowest", "stopping after too few tours"),
    Family::new("small-k", "off-by-one in the first steps"),
    Family::new("boundaries", "off-by-one at the end of a tour"),
    Family::new("spread", "a tour that is skipped or merged with the next"),
    Family::new("repeated", "equal or unsorted queries"),
    Family::new("past-32-bits", "K or a step count kept in 32 bits"),
    Family::new("max-k", "the period's phase, and K at its bound"),
];

#[derive(Clone, Copy)]
enum Lasers {
    Random,
    Settled,
    Slowest,
    /// The slowest position in nine rooms of ten.
    MostlySlow,
}

#[derive(Clone, Copy)]
enum Aim {
    Small,
    Boundary,
    Spread,
    JustSettled,
    Past32Bits,
    Max,
    Anywhere,
}

const MIXED: &[Aim] = {
    use Aim::*;
    &[Spread, Spread, Spread, Spread, Spread, Boundary, Boundary, Small, JustSettled, Past32Bits, Max, Anywhere]
};

pub fn draw(family: &str, case: &Case, random: &mut Random) -> Maze {
    let (most_rooms, most_queries) = bounds(case.subtask);
    let rooms = case.count(random, 2, most_rooms as usize, [10, 60, 3000]);
    let most_queries = if case.cap.is_some() { random.pick(&[1, 1, 2, 3]).min(most_queries) } else { most_queries };
    let count = case.count(random, 1, most_queries as usize, [8, 100, 3000]);

    let in_line = family == "line" || case.subtask == Some(1);
    let shape = match family {
        _ if in_line => TreeShape::Path,
        "random" => TreeShape::Random,
        "path" => TreeShape::Path,
        "star" => TreeShape::Star,
        "caterpillar" => TreeShape::Caterpillar,
        "broom" => TreeShape::Broom,
        "binary" => TreeShape::Binary,
        "deep" => TreeShape::Deep,
        _ => TreeShape::any(random),
    };
    let lasers = match family {
        "settled" => Lasers::Settled,
        "slowest" => Lasers::Slowest,
        "line" if case.size == Size::Max => Lasers::Slowest,
        "deep" | "broom" if case.size == Size::Max => Lasers::MostlySlow,
        "random" => Lasers::Random,
        _ => random.pick(&[Lasers::Random, Lasers::Random, Lasers::MostlySlow, Lasers::Slowest]),
    };
    let mut edges = shape.draw(random, rooms);
    if !in_line && (case.size >= Size::Large || !random.one_in(4)) {
        // Where room 1 lands inside the shape, the lasers still aim by the old root; that only adds variety.
        let keeps_root = matches!(family, "settled" | "slowest" | "deep" | "broom") || random.random();
        let labels = shuffled_labels(random, rooms, usize::from(keeps_root));
        edges.iter_mut().for_each(|(a, b)| (*a, *b) = (labels[*a as usize], labels[*b as usize]));
    }
    // Each room's edge to its parent comes before those to its children, so the parent heads its list.
    let mut doors = Adjacency::undirected(rooms, &edges);
    (0..rooms as u32).for_each(|room| place_laser(doors.of_mut(room), lasers, random));
    let queries = draw_queries(family, &Tours::of(&doors), count, random);
    Maze { doors, queries }
}

fn place_laser(parent_first: &mut [u32], lasers: Lasers, random: &mut Random) {
    if parent_first.len() == 1 {
        return;
    }
    parent_first[1..].shuffle(random);
    let parent_at = match lasers {
        Lasers::Settled => 0,
        Lasers::Slowest => 1,
        Lasers::MostlySlow if !random.one_in(10) => 1,
        Lasers::MostlySlow | Lasers::Random => random.random_range(0..parent_first.len()),
    };
    parent_first.swap(0, parent_at);
}

fn draw_queries(family: &str, tours: &Tours, count: usize, random: &mut Random) -> Vec<u64> {
    let aims: &[Aim] = match family {
        "small-k" => &[Aim::Small],
        "boundaries" => &[Aim::Boundary],
        "spread" => &[Aim::Spread],
        "past-32-bits" => &[Aim::Past32Bits],
        "max-k" => &[Aim::Max],
        // A lone query must not be wasted: late in the unsettled walk is where most work and most mistakes are.
        _ if count == 1 && tours.period > 1000 => {
            return vec![random.random_range(tours.settled() / 2..=tours.settled())];
        }
        _ => MIXED,
    };
    let distinct = if family == "repeated" { count.div_ceil(3) } else { count };
    let mut queries: Vec<u64> = (0..distinct).map(|_| aimed(random.pick(aims), tours, random)).collect();
    (distinct..count).for_each(|_| queries.push(queries[random.random_range(0..distinct)]));
    match random.random_range(0..10) {
        0 => queries.sort_unstable(),
        1 => queries.sort_unstable_by(|a, b| b.cmp(a)),
        _ => {}
    }
    queries
}

fn aimed(aim: Aim, tours: &Tours, random: &mut Random) -> u64 {
    let Tours { ends, period } = tours;
    let k = match aim {
        Aim::Small => random.log_uniform(1, (2 * period).into()) as u64,
        Aim::Boundary => {
            let end = match random.random_range(0..8) {
                0 => {
                    tours.settled() + period * random.log_uniform(0, ((MAX_K - tours.settled()) / period).into()) as u64
                }
                1 => ends[random.near_end(0, ends.len() as i128 - 1) as usize],
                _ => random.pick(ends),
            };
            end + random.random_range(0..3) - 1
        }
        Aim::Spread => {
            let tour = random.random_range(0..ends.len());
            random.random_range(tour.checked_sub(1).map_or(0, |before| ends[before]) + 1..=ends[tour])
        }
        Aim::JustSettled => tours.settled() + random.random_range(1..=2 * period),
        Aim::Past32Bits => random.pick(&[1 << 31, 1 << 32, 1 << 32, 1 << 33]) + random.random_range(0..=2 * period),
        Aim::Max if random.one_in(3) => MAX_K,
        Aim::Max => MAX_K - random.random_range(0..*period),
        Aim::Anywhere => random.log_uniform(1, MAX_K.into()) as u64,
    };
    k.clamp(1, MAX_K)
}
