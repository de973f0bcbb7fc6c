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

/// A field is one place for a value in a layout. Fields are numbered in the order in which they are read.
pub type Field = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListLength {
    Linear {
        field: Field,
        times: i128,
        plus: i128,
    },
    Product(Field, Field),
    Fixed(usize),
    /// The list runs to the end of the line, or of the input.
    Open,
}

#[derive(Clone)]
pub struct LineLayout {
    pub tag: Option<Vec<u8>>,
    pub scalars: Range<Field>,
    /// Its field comes right after the scalars.
    pub array: Option<ListLength>,
}

#[derive(Clone)]
pub enum Node {
    Line(LineLayout),
    /// Each branch is one or two lines, and the first has a tag.
    Either(Vec<Vec<LineLayout>>),
    Repeat(ListLength, Vec<Node>),
}

impl ListLength {
    /// `values` has the last integer of each field.
    fn of(self, values: &[Option<i128>]) -> Option<usize> {
        let value = |field: Field| values.get(field).copied().flatten();
        let count = match self {
            ListLength::Linear { field, times, plus } => value(field)?.checked_mul(times)?.checked_add(plus)?,
            ListLength::Product(a, b) => value(a)?.checked_mul(value(b)?)?,
            ListLength::Fixed(count) => count as i128,
            ListLength::Open => return None,
        };
        u32::try_from(count).ok().map(|count| count as usize)
    }

    pub fn uses(self, field: Field) -> bool {
        self.follows(field) || matches!(self, ListLength::Product(a, b) if a == field || b == field)
    }

    /// Says whether it depends on this field alone, and linearly.
    fn follows(self, field: Field) -> bool {
        matches!(self, ListLength::Linear { field: own, .. } if own == field)
    }
}

impl LineLayout {
    pub fn array_field(&self) -> Field {
        self.scalars.end
    }

    fn next_field(&self) -> Field {
        self.scalars.end + usize::from(self.array.is_some())
    }
}

/// A part of a layout comes with its cost, and with the first field that it leaves free.
struct Priced<T> {
    what: T,
    cost: u32,
    next_field: Field,
}
