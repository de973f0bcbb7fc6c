//! How one variable's values go from row to row: a curve through a window, and the rows that leave it.

use super::share::{LogShare, Share, scaled};
use super::window::Window;
use crate::language::draw::style::Distribution;
use crate::random::{Draws, Random};
use rand::Rng;

/// A tiny hard case among idle rows has up to so many rows.
const MOST_LIVE_ROWS: usize = 10;
const RAREST_SPRINKLE: i128 = 1000;

/// This is a row of a list, both counted from 0.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub rows: usize,
}

#[derive(Clone, Copy)]
pub struct Pattern {
    pub window: Window,
    pub curve: Curve,
    pub outliers: Outliers,
    /// The outliers are uniform in this window, and a value that is in no list is in that.
    outlier_window: Window,
    lone_window: Window,
    is_backwards: bool,
    is_upside_down: bool,
    /// Each value may be this far from the curve.
    jitter: i128,
    /// Patterns with the same salt repeat each other's random values.
    pub salt: u64,
    /// It gave this value last.
    latest: Option<i128>,
}

#[derive(Clone, Copy)]
pub enum Curve {
    Drawn(Distribution),
    Constant(Share),
    Ramp,
    Parabola,
    Hill,
    Dome,
    /// The values come from the two ends in turn, closing in.
    ZigZag,
    /// The values rise by one, and start again at the window's end.
    Counting,
    Doubling,
    /// These three take a period.
    Saw(LogShare),
    Periodic(LogShare),
    Runs(LogShare),
    /// Each value is up to a step from the one in the row before.
    Walk(LogShare),
    /// Each value is so much more than the one that was drawn just before it, as the ends of a path's edges are.
    Follows(i128),
}

#[derive(Clone, Copy)]
pub enum Outliers {
    None,
    Few { count: usize, at: Share, are_spread: bool },
    Sprinkled { one_in: u32 },
}

/// A variable's role says which curves are likely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Index,
    /// It sweeps, stands still or follows another, as in the operations that build a shape.
    OrderlyIndex,
}

impl Curve {
    fn any(role: Role, random: &mut Random) -> Curve {
        let part = LogShare::any(random);
        // Each has a weight for each role.
        let curves = [
            (Curve::Drawn(Distribution::Uniform), [8, 12, 1]),
            (Curve::Drawn(Distribution::Ends), [1, 1, 0]),
            (Curve::Drawn(Distribution::Powers), [1, 0, 0]),
            (Curve::Drawn(Distribution::Magnitudes), [2, 1, 0]),
            (Curve::constant(random), [4, 2, 3]),
            (Curve::Ramp, [4, 1, 0]),
            (Curve::Parabola, [2, 0, 0]),
            (Curve::Hill, [1, 0, 0]),
            (Curve::Dome, [1, 0, 0]),
            (Curve::ZigZag, [1, 1, 1]),
            (Curve::Counting, [1, 1, 7]),
            (Curve::Doubling, [1, 0, 0]),
            (Curve::Saw(part), [1, 0, 0]),
            (Curve::Periodic(part), [2, 1, 0]),
            (Curve::Periodic(LogShare::ALL), [1, 0, 0]),
            (Curve::Runs(part), [2, 1, 0]),
            (Curve::Walk(part), [2, 1, 0]),
            (Curve::Follows(random.pick(&[1, 1, 1, -1, -1, 0])), [1, 1, 6]),
        ];
        curves[random.random_weighted(&curves.map(|(_, weights)| weights[role as usize]))].0
    }

    pub fn constant(random: &mut Random) -> Curve {
        let anywhere = Share::any(random);
        Curve::Constant(random.pick(&[Share::NONE, Share::ALL, anywhere]))
    }
}

impl Outliers {
    fn any(random: &mut Random) -> Outliers {
        match random.random_weighted(&[1, 1, 1]) {
            0 => Outliers::None,
            1 => Outliers::few(random),
            _ => Outliers::Sprinkled { one_in: random.log_uniform(2, RAREST_SPRINKLE) as u32 },
        }
    }

    pub fn few(random: &mut Random) -> Outliers {
        let (several, anywhere) = (random.random_range(3..=MOST_LIVE_ROWS), Share::any(random));
        Outliers::Few {
            count: random.pick(&[1, 2, several]),
            at: random.pick(&[Share::NONE, Share::ALL, anywhere]),
            are_spread: random.one_in(3),
        }
    }

    fn include(self, Place { row, rows }: Place, random: &mut Random) -> bool {
        match self {
            Outliers::None => false,
            Outliers::Few { count, at, are_spread } => {
                let stride = if are_spread { (rows / count).max(1) } else { 1 };
                let first = at.of(rows.saturating_sub(1 + (count - 1) * stride) as i128) as usize;
                row.checked_sub(first).is_some_and(|past| past % stride == 0 && past / stride < count)
            }
            Outliers::Sprinkled { one_in } => random.one_in(one_in),
        }
    }
}

impl Pattern {
    /// A clean pattern has no value off its curve.
    pub fn any(role: Role, is_clean: bool, random: &mut Random) -> Pattern {
        let curve = Curve::any(role, random);
        let window = match (role, curve) {
            (Role::OrderlyIndex, _) => Window::WHOLE,
            (Role::Index, _) if random.random() => Window::WHOLE,
            (_, Curve::Drawn(_) | Curve::Constant(_)) => Window::any(random),
            _ => Window::for_a_curve(random),
        };
        Pattern {
            window,
            curve,
            outliers: if is_clean { Outliers::None } else { Outliers::any(random) },
            outlier_window: Window::any(random),
            lone_window: Window::for_a_lone_value(random),
            is_backwards: random.one_in(4),
            is_upside_down: random.one_in(3),
            jitter: if is_clean || role != Role::Value { 0 } else { random.pick(&[0, 0, 1, 3]) },
            salt: random.random(),
            latest: None,
        }
    }

    /// `before` is the value that was drawn just before this one, of any variable.
    pub fn value(&mut self, (low, high): (i128, i128), place: Place, before: i128, random: &mut Random) -> i128 {
        let off_the_curve = match place.rows {
            0 | 1 => Some(self.lone_window),
            _ => self.outliers.include(place, random).then_some(self.outlier_window),
        };
        let (from, to) = off_the_curve.unwrap_or(self.window).within(low, high, place.rows);
        if off_the_curve.is_some() {
            return random.uniform(from, to);
        }
        let span = to - from;
        let value = match self.curve {
            Curve::Drawn(distribution) => distribution.value(from, to, random),
            Curve::Follows(gap) => before.saturating_add(gap),
            Curve::Walk(step) => match self.latest {
                Some(latest) => latest.saturating_add(random.uniform(-step.of(span), step.of(span))).clamp(from, to),
                None => random.uniform(from, to),
            },
            _ if self.is_upside_down => to - self.height(span, place),
            _ => from + self.height(span, place),
        };
        self.latest = Some(value);
        let jitter = if self.jitter > 0 { random.uniform(-self.jitter, self.jitter) } else { 0 };
        value.saturating_add(jitter).clamp(low, high)
    }

    /// Gives a number from 0 to `span`, for a curve that depends on the row alone.
    fn height(&self, span: i128, Place { row, rows }: Place) -> i128 {
        let (rows, last) = (rows as i128, rows as i128 - 1);
        let row = if self.is_backwards { last - row as i128 } else { row as i128 };
        let ramp = |at: i128| scaled(span, at, last);
        let parabola = |at: i128| scaled(ramp(at), at, last);
        let from_the_middle = (2 * row - last).abs();
        match self.curve {
            Curve::Constant(share) => share.of(span),
            Curve::Parabola => parabola(row),
            Curve::Hill => span - ramp(from_the_middle),
            Curve::Dome => span - parabola(from_the_middle),
            Curve::ZigZag => ramp(if row % 2 == 0 { row / 2 } else { last - row / 2 }),
            Curve::Counting => row % span.saturating_add(1),
            Curve::Doubling => span >> (row % i128::from(span.max(1).ilog2() + 1)),
            Curve::Saw(period) => scaled(span, row % (period.of(rows) + 1), period.of(rows)),
            Curve::Periodic(period) => self.noise(row % period.of(rows).max(2), span),
            Curve::Runs(length) => self.noise(row / length.of(rows / 2), span),
            Curve::Ramp | Curve::Drawn(_) | Curve::Walk(_) | Curve::Follows(_) => ramp(row),
        }
    }

    /// Gives the same random height for the same key. The mixing is that of SplitMix64.
    fn noise(&self, key: i128, span: i128) -> i128 {
        let mut bits = (key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(self.salt);
        for factor in [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
            bits = (bits ^ bits >> 30).wrapping_mul(factor);
        }
        i128::from(bits ^ bits >> 31) % span.saturating_add(1)
    }
}
