//! What an aimed input asks of the counts, beyond its size. A model grants what its rules allow.

#[derive(Clone, Default)]
pub struct SizeHints {
    /// Words, or arrays where there are no words, take these lengths in turn, as they are defined.
    pub(crate) lengths: Vec<Length>,
    /// The other counts get this size.
    pub(crate) rows: Option<i128>,
    /// A graph, or rows of two indexes, get this density. With 1 there are just enough edges for a tree.
    pub(crate) edges_per_vertex: Option<i128>,
    /// The input has the fewest tests, so that one takes all of a total.
    pub(crate) has_one_test: bool,
    /// This variable counts the tests, and is to be 1.
    pub(crate) single: Option<usize>,
    pub(crate) branches: Option<Branches>,
}

#[derive(Clone, Copy)]
pub(crate) enum Length {
    Exactly(i128),
    /// The length is so many hundredths of what it would have been.
    Percent(i128),
}

/// The rows of an `either` take these branches. No list is empty.
#[derive(Clone)]
pub(crate) enum Branches {
    /// All rows of the first branch come first, then all of the second, and so on.
    InOrder,
    Reversed,
    /// The rows go through the list again and again.
    Repeated(Vec<usize>),
    /// The rows go through the list once, with an equal part for each entry.
    Spread(Vec<usize>),
}

impl SizeHints {
    pub(crate) fn one_test() -> SizeHints {
        SizeHints { has_one_test: true, ..SizeHints::default() }
    }
}

impl Branches {
    /// Says which of so many branches a row takes.
    pub fn at(&self, row: usize, rows: usize, count: usize) -> usize {
        let in_equal_parts = |parts: usize| row * parts / rows.max(row + 1);
        match self {
            Branches::InOrder => in_equal_parts(count),
            Branches::Reversed => count - 1 - in_equal_parts(count),
            Branches::Repeated(branches) => branches[row % branches.len()] % count,
            Branches::Spread(branches) => branches[in_equal_parts(branches.len())] % count,
        }
    }
}
