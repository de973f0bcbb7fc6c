//! The part of a range that a variable keeps to: its magnitude, apart from its pattern.

use super::share::{LogShare, Share};
use crate::random::{Draws, Random, simplest};

/// Extremes that are not round, such as 10^9 - 1, lie so far inside an end.
const INSETS: [i128; 6] = [0, 0, 0, 1, 1, 2];
/// A window that goes by the rows is up to so many times as wide as there are rows.
const MOST_PER_ROW: i128 = 3;

#[derive(Clone, Copy)]
pub struct Window {
    anchor: Anchor,
    width: Width,
}

#[derive(Clone, Copy)]
enum Anchor {
    Simplest,
    Low { inset: i128 },
    High { inset: i128 },
    Inside(Share),
}

#[derive(Clone, Copy)]
enum Width {
    Exactly(i128),
    Part(LogShare),
    /// A ramp through such a window has a small slope that is no whole number.
    ByRows(Share),
}

impl Window {
    pub const WHOLE: Window = Window { anchor: Anchor::Simplest, width: Width::Exactly(i128::MAX) };

    pub fn any(random: &mut Random) -> Window {
        Window::weighted(&[6, 3, 4, 5, 2], random)
    }

    /// A curve needs room to show.
    pub fn for_a_curve(random: &mut Random) -> Window {
        Window::weighted(&[6, 0, 1, 4, 5], random)
    }

    /// A lone value is mostly low, middle or high.
    pub fn for_a_lone_value(random: &mut Random) -> Window {
        Window::weighted(&[3, 11, 2, 4, 0], random)
    }

    /// The weights are those of the whole range, one value, a few, any part, and a width by the rows.
    fn weighted(weights: &[u32; 5], random: &mut Random) -> Window {
        let width = match random.random_weighted(weights) {
            0 => return Window::WHOLE,
            1 => Width::Exactly(0),
            2 => Width::Exactly(random.pick(&[1, 1, 2, 3, 5, 9])),
            3 => Width::Part(LogShare::any(random)),
            _ => Width::ByRows(Share::any(random)),
        };
        let inset = random.pick(&INSETS);
        let anchor = match random.random_weighted(&[4, 3, 7, 3, 2]) {
            0 => Anchor::Simplest,
            1 => Anchor::Low { inset },
            2 => Anchor::High { inset },
            3 => Anchor::Inside(Share::HALF),
            _ => Anchor::Inside(Share::any(random)),
        };
        Window { anchor, width }
    }

    /// Gives the window in a range, for a list of so many rows.
    pub fn within(self, low: i128, high: i128, rows: usize) -> (i128, i128) {
        let span = high.saturating_sub(low);
        let width = match self.width {
            Width::Exactly(width) => width,
            Width::Part(part) => part.of(span),
            Width::ByRows(share) => share.of(MOST_PER_ROW * rows as i128),
        };
        let width = width.min(span);
        let room = span - width;
        let offset = match self.anchor {
            Anchor::Simplest => simplest(low, high).saturating_sub(low) - width / 2,
            Anchor::Low { inset } => inset,
            Anchor::High { inset } => room - inset,
            Anchor::Inside(share) => share.of(room),
        };
        let start = low + offset.clamp(0, room);
        (start, start + width)
    }
}
