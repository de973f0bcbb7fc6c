//! What a style does to values. Uniform draws miss most bugs, so each case first picks how to be unusual.

use super::family::Style;
use crate::language::schema::{Kind, Variable};
use crate::random::{Draws, Random, simplest};
use crate::shapes::tree::TreeShape;
use rand::Rng;

/// A cluster's place is a fraction with so many bits, since the range that it falls in may differ from row to row.
const PLACE_BITS: u32 = 16;
const RANGE_END: i128 = 1 << PLACE_BITS;
/// The golden section of a range is a value that is neither round nor near an end.
const RANGE_INSIDE: i128 = 40503;
/// One variable in so many strays from the style, where that is allowed; more would drown the style.
const STRAY_ONE_IN: u32 = 4;
/// One periodic list in so many has a flaw, for programs that trust a period too soon.
const FLAW_ONE_IN: u32 = 3;

pub fn tree_shape(style: Style, random: &mut Random) -> TreeShape {
    match style {
        Style::Path | Style::High => TreeShape::Path,
        Style::Star => TreeShape::Star,
        Style::Caterpillar => TreeShape::Caterpillar,
        Style::Binary => TreeShape::Binary,
        Style::Uniform => TreeShape::Random,
        _ => TreeShape::any(random),
    }
}

/// A distribution says how one variable's values are drawn throughout a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distribution {
    Uniform,
    /// Values stay within so much of the simplest one.
    Small(i128),
    /// Values come from `width` neighbouring ones, at `at / RANGE_END` of the range.
    Cluster {
        at: i128,
        width: i128,
    },
    Ends,
    Powers,
    Magnitudes,
    High,
    Low,
    /// Each value picks a distribution anew.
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
    pub fn of(style: Style) -> Order {
        match style {
            Style::Sorted => Order::Sorted,
            Style::Reversed => Order::Reversed,
            Style::Periodic => Order::Periodic,
            _ => Order::Any,
        }
    }

    pub fn arrange(self, values: &mut [i128], random: &mut Random) {
        match self {
            Order::Any => {}
            Order::Sorted => values.sort_unstable(),
            Order::Reversed => {
                values.sort_unstable();
                values.reverse();
            }
            Order::Periodic => {
                let period = random.log_uniform(2, 2.max(values.len() as i128 / 2)) as usize;
                (period..values.len()).for_each(|at| values[at] = values[at - period]);
                if values.len() > period && random.one_in(FLAW_ONE_IN) {
                    values.swap(0, random.random_range(0..values.len()));
                }
            }
        }
    }
}

impl Distribution {
    /// Without `keeps_to_style` the variable may stray from the style, so that styles also meet.
    pub fn choose(style: Style, variable: &Variable, keeps_to_style: bool, random: &mut Random) -> Distribution {
        let small = Distribution::Small(random.pick(&[1, 2, 3, 5, 10, 10, 30]));
        let cluster =
            Distribution::Cluster { at: random.random_range(0..=RANGE_END), width: random.random_range(2..=4) };
        let any = random.pick(&[
            Distribution::Uniform,
            Distribution::Uniform,
            small,
            small,
            cluster,
            Distribution::Mixed,
            Distribution::Magnitudes,
        ]);
        if variable.is_position && variable.kind != Kind::Word {
            return match style {
                Style::High | Style::Path if variable.opens_range => Distribution::Low,
                Style::High | Style::Path => Distribution::High,
                Style::Low | Style::Star => Distribution::Low,
                Style::Ends | Style::Mixed => Distribution::Mixed,
                Style::Ties | Style::Equal if variable.kind == Kind::Array => cluster,
                _ => Distribution::Uniform,
            };
        }
        match style {
            _ if !keeps_to_style && random.one_in(STRAY_ONE_IN) => any,
            Style::Uniform | Style::OneHuge => Distribution::Uniform,
            Style::SmallValues => small,
            Style::Ties => random.pick(&[Distribution::Small(1), cluster]),
            Style::High => Distribution::High,
            Style::Low => Distribution::Low,
            Style::Ends => Distribution::Ends,
            Style::Powers => Distribution::Powers,
            Style::Equal => Distribution::Cluster { at: random.pick(&[0, RANGE_END, RANGE_INSIDE]), width: 1 },
            Style::Sorted | Style::Reversed if keeps_to_style => Distribution::Uniform,
            _ => any,
        }
    }

    /// Gives the part of a range where its values lie.
    pub fn window(self, low: i128, high: i128) -> (i128, i128) {
        match self {
            Distribution::Small(reach) => {
                let centre = simplest(low, high);
                (centre.saturating_sub(reach).max(low), centre.saturating_add(reach).min(high))
            }
            Distribution::Cluster { at, width } => {
                let room = high.saturating_sub(low).saturating_sub(width - 1).max(0);
                let start = low + (room >> PLACE_BITS) * at + (((room & (RANGE_END - 1)) * at) >> PLACE_BITS);
                (start, start.saturating_add(width - 1).min(high))
            }
            Distribution::High => (high, high),
            Distribution::Low => (low, low),
            _ => (low, high),
        }
    }

    #[inline]
    pub fn value(self, low: i128, high: i128, random: &mut Random) -> i128 {
        match self {
            Distribution::Ends => random.near_end(low, high),
            Distribution::Powers => random.near_power(low, high),
            Distribution::High => high.saturating_sub(random.pick(&[0, 0, 0, 1])).max(low),
            Distribution::Low => low.saturating_add(random.pick(&[0, 0, 0, 1])).min(high),
            Distribution::Magnitudes if low < 0 && (high <= 0 || random.random()) => {
                -random.log_uniform(-high.clamp(-i128::MAX, 0), low.saturating_neg())
            }
            Distribution::Magnitudes => random.log_uniform(low.max(0), high),
            Distribution::Mixed => {
                let distributions = [
                    Distribution::Uniform,
                    Distribution::Uniform,
                    Distribution::Small(3),
                    Distribution::Ends,
                    Distribution::Powers,
                ];
                random.pick(&distributions).value(low, high, random)
            }
            Distribution::Uniform | Distribution::Small(_) | Distribution::Cluster { .. } => {
                let (low, high) = self.window(low, high);
                random.uniform(low, high)
            }
        }
    }
}
