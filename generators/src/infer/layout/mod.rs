//! The layout of an input: its lines, lists and counts, with no rules on its values.

mod counters;
mod cursor;
mod lines;
mod samples;
mod search;

pub use lines::is_triangle;
pub use samples::Samples;
pub use search::likeliest;

use std::ops::Range;

/// One place for a value in a layout. Slots are numbered in the order in which they are read.
pub type Slot = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Linear {
        slot: Slot,
        times: i128,
        plus: i128,
    },
    Product(Slot, Slot),
    Fixed(usize),
    /// The list runs to the end of the line, or of the input.
    Open,
}

#[derive(Clone)]
pub struct Line {
    pub tag: Option<Vec<u8>>,
    pub scalars: Range<Slot>,
    /// Its slot comes right after the scalars.
    pub array: Option<Count>,
}

#[derive(Clone)]
pub enum Node {
    Line(Line),
    /// Each branch is one or two lines, and the first has a tag.
    Either(Vec<Vec<Line>>),
    Repeat(Count, Vec<Node>),
}

impl Count {
    /// `values` has the last integer of each slot.
    fn of(self, values: &[Option<i128>]) -> Option<usize> {
        let value = |slot: Slot| values.get(slot).copied().flatten();
        let count = match self {
            Count::Linear { slot, times, plus } => value(slot)?.checked_mul(times)?.checked_add(plus)?,
            Count::Product(a, b) => value(a)?.checked_mul(value(b)?)?,
            Count::Fixed(count) => count as i128,
            Count::Open => return None,
        };
        u32::try_from(count).ok().map(|count| count as usize)
    }

    pub fn uses(self, slot: Slot) -> bool {
        self.follows(slot) || matches!(self, Count::Product(a, b) if a == slot || b == slot)
    }

    /// Whether it depends on this slot alone, and in proportion.
    fn follows(self, slot: Slot) -> bool {
        matches!(self, Count::Linear { slot: own, .. } if own == slot)
    }
}

impl Line {
    pub fn array_slot(&self) -> Slot {
        self.scalars.end
    }

    fn next_slot(&self) -> Slot {
        self.scalars.end + usize::from(self.array.is_some())
    }
}

/// A part of a layout, what it costs, and the first slot that it leaves free.
struct Priced<T> {
    what: T,
    cost: u32,
    next_slot: Slot,
}
