//! The styles of a described input. Uniform draws miss most bugs, so each case first picks how to be unusual.

use crate::Family;
use crate::language::ast::{Description, Kind, Variable};
use crate::random::{Draws, Random, simplest};
use crate::shapes::tree::TreeShape;
use rand::Rng;

const GENERAL: &[Family] = &[
    Family::new("mixed", "mistakes that need different kinds of value together"),
    Family::new("small-values", "ties, zeros and signs"),
    Family::new("uniform", "the ordinary case"),
    Family::new("ties", "equal values"),
    Family::new("high", "overflow"),
    Family::new("ends", "off-by-one at the bounds"),
    Family::new("sorted", "work that is quadratic on sorted data"),
    Family::new("powers", "bit tricks and table sizes"),
    Family::new("low", "a starting value of 0 for a maximum; negative overflow"),
    Family::new("reversed", "work that is quadratic on reversed data"),
    Family::new("equal", "one value throughout; one-letter words"),
    Family::new("periodic", "borders, hashes and repeats"),
];

const OF_GRAPHS: &[Family] = &[
    Family::new("path", "recursion depth; work per level"),
    Family::new("star", "work that is quadratic in a degree"),
    Family::new("caterpillar", "depth and branching together"),
    Family::new("binary", "merging that is slow on even splits"),
    Family::new("sparse", "bridges and pieces"),
    Family::new("dense", "many paths between two vertices"),
];

const OF_NESTED: &[Family] = &[
    Family::new("one-huge", "one test that takes the whole total"),
    Family::new("many-small", "state that is not reset, or is reset at full size, between tests"),
];

pub fn families(description: &Description) -> Vec<Family> {
    let nested = description.variables.iter().any(|variable| !variable.partners.is_empty());
    [GENERAL, if description.has_graph { OF_GRAPHS } else { &[] }, if nested { OF_NESTED } else { &[] }].concat()
}

pub fn tree_shape(family: &str, random: &mut Random) -> TreeShape {
    match family {
        "path" | "high" => TreeShape::Path,
        "star" => TreeShape::Star,
        "caterpillar" => TreeShape::Caterpillar,
        "binary" => TreeShape::Binary,
        "uniform" => TreeShape::Random,
        _ => TreeShape::any(random),
    }
}

/// How one variable's values are drawn throughout a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    Uniform,
    /// Within so much of the simplest value.
    Small(i128),
    /// `width` values next to each other, at so many 65536ths of the range.
    Cluster {
        at: i128,
        width: i128,
    },
    Ends,
    Powers,
    Magnitudes,
    High,
    Low,
    /// Anew for each value.
    Mixed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Any,
    Sorted,
    Reversed,
    Periodic,
}

impl Order {
    pub fn of(family: &str) -> Order {
        match family {
            "sorted" => Order::Sorted,
            "reversed" => Order::Reversed,
            "periodic" => Order::Periodic,
            _ => Order::Any,
        }
    }

    pub fn arrange(self, values: &mut [i128], random: &mut Random) {
        match self {
            Order::Any => {}
            Order::Sorted => values.sort_unstable(),
            Order::Reversed => values.sort_unstable_by(|a, b| b.cmp(a)),
            Order::Periodic => {
                let period = random.log_uniform(2, 2.max(values.len() as i128 / 2)) as usize;
                (period..values.len()).for_each(|at| values[at] = values[at - period]);
                if values.len() > period && random.one_in(3) {
                    values.swap(0, random.random_range(0..values.len()));
                }
            }
        }
    }
}

impl Spread {
    /// With `pure`, the variable does as its family says; otherwise it may stray, so that styles also meet.
    pub fn choose(family: &str, variable: &Variable, pure: bool, random: &mut Random) -> Spread {
        let small = Spread::Small(random.pick(&[1, 2, 3, 5, 10, 10, 30]));
        let cluster = Spread::Cluster { at: random.random_range(0..=65536), width: random.random_range(2..=4) };
        let any =
            random.pick(&[Spread::Uniform, Spread::Uniform, small, small, cluster, Spread::Mixed, Spread::Magnitudes]);
        if variable.is_position && variable.kind != Kind::Word {
            return match family {
                "high" | "path" if variable.opens_range => Spread::Low,
                "high" | "path" => Spread::High,
                "low" | "star" => Spread::Low,
                "ends" | "mixed" => Spread::Mixed,
                "ties" | "equal" if variable.kind == Kind::Array => cluster,
                _ => Spread::Uniform,
            };
        }
        match family {
            _ if !pure && random.one_in(4) => any,
            "uniform" | "one-huge" => Spread::Uniform,
            "small-values" => small,
            "ties" => random.pick(&[Spread::Small(1), cluster]),
            "high" => Spread::High,
            "low" => Spread::Low,
            "ends" => Spread::Ends,
            "powers" => Spread::Powers,
            "equal" => Spread::Cluster { at: random.pick(&[0, 65536, 40503]), width: 1 },
            "sorted" | "reversed" if pure => Spread::Uniform,
            _ => any,
        }
    }

    /// The part of a range where its values lie.
    pub fn window(self, low: i128, high: i128) -> (i128, i128) {
        match self {
            Spread::Small(reach) => {
                let centre = simplest(low, high);
                (centre.saturating_sub(reach).max(low), centre.saturating_add(reach).min(high))
            }
            Spread::Cluster { at, width } => {
                let room = high.saturating_sub(low).saturating_sub(width - 1).max(0);
                let start = low + (room >> 16) * at + (((room & 0xffff) * at) >> 16);
                (start, start.saturating_add(width - 1).min(high))
            }
            Spread::High => (high, high),
            Spread::Low => (low, low),
            _ => (low, high),
        }
    }

    #[inline]
    pub fn value(self, low: i128, high: i128, random: &mut Random) -> i128 {
        match self {
            Spread::Ends => random.near_end(low, high),
            Spread::Powers => random.near_power(low, high),
            Spread::High => high.saturating_sub(random.pick(&[0, 0, 0, 1])).max(low),
            Spread::Low => low.saturating_add(random.pick(&[0, 0, 0, 1])).min(high),
            Spread::Magnitudes if low < 0 && (high <= 0 || random.random()) => {
                -random.log_uniform(-high.clamp(-i128::MAX, 0), low.saturating_neg())
            }
            Spread::Magnitudes => random.log_uniform(low.max(0), high),
            Spread::Mixed => {
                let spreads = [Spread::Uniform, Spread::Uniform, Spread::Small(3), Spread::Ends, Spread::Powers];
                random.pick(&spreads).value(low, high, random)
            }
            Spread::Uniform | Spread::Small(_) | Spread::Cluster { .. } => {
                let (low, high) = self.window(low, high);
                random.uniform(low, high)
            }
        }
    }
}
