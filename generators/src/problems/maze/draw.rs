//! Draws mazes. Each family fixes the tree, the lasers or the K's, and draws the rest.

use super::family::MazeFamily;
use super::{MAX_K, Maze, bounds, tours::Tours};
use crate::random::{Draws, Random};
use crate::shapes::{Adjacency, shuffled_labels, tree::TreeShape};
use crate::{Case, Size};
use rand::{Rng, seq::SliceRandom};

#[derive(Clone, Copy)]
enum Lasers {
    Random,
    /// The first tour covers the whole tree.
    OnParent,
    Slowest,
    /// The laser has the slowest position in nine rooms of ten.
    MostlySlow,
}

#[derive(Clone, Copy)]
enum Aim {
    Small,
    Boundary,
    Spread,
    FirstPeriods,
    Past32Bits,
    Max,
    Anywhere,
}

const MIXED: &[Aim] = {
    use Aim::*;
    &[Spread, Spread, Spread, Spread, Spread, Boundary, Boundary, Small, FirstPeriods, Past32Bits, Max, Anywhere]
};

pub fn draw(family: MazeFamily, case: &Case, random: &mut Random) -> Maze {
    let (most_rooms, most_queries) = bounds(case.subtask);
    let rooms = case.count(random, 2, most_rooms as usize, [10, 60, 3000]);
    let most_queries = if case.cap.is_some() { random.pick(&[1, 1, 2, 3]).min(most_queries) } else { most_queries };
    let count = case.count(random, 1, most_queries as usize, [8, 100, 3000]);

    let in_line = family == MazeFamily::Line || case.subtask == Some(1);
    let shape = match family {
        _ if in_line => TreeShape::Path,
        MazeFamily::Random => TreeShape::Random,
        MazeFamily::Path => TreeShape::Path,
        MazeFamily::Star => TreeShape::Star,
        MazeFamily::Caterpillar => TreeShape::Caterpillar,
        MazeFamily::Broom => TreeShape::Broom,
        MazeFamily::Binary => TreeShape::Binary,
        MazeFamily::Deep => TreeShape::Deep,
        _ => TreeShape::any(random),
    };
    let lasers = match family {
        MazeFamily::Settled => Lasers::OnParent,
        MazeFamily::Slowest => Lasers::Slowest,
        MazeFamily::Line if case.size == Size::Max => Lasers::Slowest,
        MazeFamily::Deep | MazeFamily::Broom if case.size == Size::Max => Lasers::MostlySlow,
        MazeFamily::Random => Lasers::Random,
        _ => random.pick(&[Lasers::Random, Lasers::Random, Lasers::MostlySlow, Lasers::Slowest]),
    };
    let mut edges = shape.draw(random, rooms);
    if !in_line && (case.size >= Size::Large || !random.one_in(4)) {
        // Where room 1 lands inside the shape, the lasers still aim by the old root; that only adds variety.
        let keeps_root =
            matches!(family, MazeFamily::Settled | MazeFamily::Slowest | MazeFamily::Deep | MazeFamily::Broom)
                || random.random();
        let labels = shuffled_labels(random, rooms, usize::from(keeps_root));
        edges.iter_mut().for_each(|(a, b)| (*a, *b) = (labels[*a as usize], labels[*b as usize]));
    }
    // Each room's edge to its parent comes before those to its children, so the parent heads its list.
    let mut doors = Adjacency::undirected(rooms, &edges);
    (0..rooms as u32).for_each(|room| place_laser(doors.of_mut(room), lasers, random));
    let most_k = case.magnitude.map_or(MAX_K, |magnitude| magnitude.clamp(1, MAX_K.into()) as u64);
    let queries = draw_queries(family, &Tours::of(&doors), count, most_k, random);
    Maze { doors, queries }
}

fn place_laser(parent_first: &mut [u32], lasers: Lasers, random: &mut Random) {
    if parent_first.len() == 1 {
        return;
    }
    parent_first[1..].shuffle(random);
    let parent_at = match lasers {
        Lasers::OnParent => 0,
        Lasers::Slowest => 1,
        Lasers::MostlySlow if !random.one_in(10) => 1,
        Lasers::MostlySlow | Lasers::Random => random.random_range(0..parent_first.len()),
    };
    parent_first.swap(0, parent_at);
}

fn draw_queries(family: MazeFamily, tours: &Tours, count: usize, most_k: u64, random: &mut Random) -> Vec<u64> {
    let aims: &[Aim] = match family {
        MazeFamily::SmallK => &[Aim::Small],
        MazeFamily::Boundaries => &[Aim::Boundary],
        MazeFamily::Spread => &[Aim::Spread],
        MazeFamily::Past32Bits => &[Aim::Past32Bits],
        MazeFamily::MaxK => &[Aim::Max],
        // A lone query must not be wasted: shortly before the walk repeats is where most work and most mistakes are.
        _ if count == 1 && tours.period > 1000 => {
            let last = tours.last_end().min(most_k);
            return vec![random.random_range((last / 2).max(1)..=last)];
        }
        _ => MIXED,
    };
    let distinct = if family == MazeFamily::Repeated { count.div_ceil(3) } else { count };
    let mut queries: Vec<u64> =
        (0..distinct).map(|_| folded(aimed(random.pick(aims), tours, random), tours.period, most_k)).collect();
    (distinct..count).for_each(|_| queries.push(queries[random.random_range(0..distinct)]));
    match random.random_range(0..10) {
        0 => queries.sort_unstable(),
        1 => {
            queries.sort_unstable();
            queries.reverse();
        }
        _ => {}
    }
    queries
}

/// Brings K down to `most`, by whole periods where it can, so that it keeps its place in the walk's cycle.
fn folded(k: u64, period: u64, most: u64) -> u64 {
    let excess = k.saturating_sub(most).next_multiple_of(period);
    if excess < k { k - excess } else { 1 + (k - 1) % most }
}

fn aimed(aim: Aim, tours: &Tours, random: &mut Random) -> u64 {
    let Tours { ends, period } = tours;
    let k = match aim {
        Aim::Small => random.log_uniform(1, (2 * period).into()) as u64,
        Aim::Boundary => {
            let end = match random.random_range(0..8) {
                0 => {
                    tours.last_end()
                        + period * random.log_uniform(0, ((MAX_K - tours.last_end()) / period).into()) as u64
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
        Aim::FirstPeriods => tours.last_end() + random.random_range(1..=2 * period),
        Aim::Past32Bits => random.pick(&[1 << 31, 1 << 32, 1 << 32, 1 << 33]) + random.random_range(0..=2 * period),
        Aim::Max if random.one_in(3) => MAX_K,
        Aim::Max => MAX_K - random.random_range(0..*period),
        Aim::Anywhere => random.log_uniform(1, MAX_K.into()) as u64,
    };
    k.clamp(1, MAX_K)
}
