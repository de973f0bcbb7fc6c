//! All that inference weighs: what each explanation of the lines costs, and what each rule needs and is worth.

use crate::language::syntax::{Clause, ClauseKind, Flag, Modifier, ModifierKind};

/// A few samples may obey each of these rules by chance.
#[derive(Clone, Copy)]
pub enum Rule {
    /// A bound rises or falls with the place in a list.
    ByIndex,
    /// The first or the last of a list is always the same.
    FixedEnd,
    FixedTotal,
    Remainder,
    NeverZero,
    /// A word always starts or ends with one character.
    FixedLetter,
    /// A character stands once or twice, as a maze's start does.
    RareCharacter,
    FixedDiagonal,
    Symmetric,
}

impl Rule {
    /// Says whether the rule has held often enough, in the unit that its row names.
    pub fn is_shown_by(self, times: usize) -> bool {
        let needed = match self {
            // Places in the longest list.
            Rule::ByIndex => 3,
            // Rows of the largest matrix.
            Rule::FixedDiagonal | Rule::Symmetric => 3,
            // Lists, words or grids.
            Rule::FixedEnd | Rule::FixedTotal | Rule::FixedLetter | Rule::RareCharacter => 3,
            // Values.
            Rule::Remainder => 20,
            // Values for each one in the range.
            Rule::NeverZero => 5,
        };
        times >= needed
    }
}

/// Says what the rules in a clause add to the claim of a layout.
pub fn worth(clause: &Clause) -> u32 {
    let of_modifier = |modifier: &Modifier| match modifier.node {
        ModifierKind::Sorted(_) => 2,
        ModifierKind::Distinct(_)
        | ModifierKind::Flag(Flag::Symmetric | Flag::Connected | Flag::Acyclic | Flag::Ascending) => 1,
        _ => 0,
    };
    let of_all = |modifiers: &[Modifier]| modifiers.iter().map(of_modifier).sum::<u32>();
    match &clause.node {
        ClauseKind::Require(_) => 1,
        ClauseKind::Values { modifiers, .. } => of_all(modifiers),
        ClauseKind::Repeat { body, modifiers, .. } => of_all(modifiers) + body.iter().flatten().map(worth).sum::<u32>(),
        ClauseKind::Either(branches) => branches.iter().flatten().flatten().map(worth).sum(),
        ClauseKind::Graph { size, modifiers, rest } => {
            let is_tree = size.node.1.is_none();
            of_all(modifiers) + rest.iter().map(worth).sum::<u32>() + if is_tree { 6 } else { 3 }
        }
        _ => 0,
    }
}

/// Costs rank layouts that all fit: the one that a contestant most likely meant is the cheapest.
pub mod cost {
    pub const VALUE: u32 = 100;
    /// Values from the third on cost less, since rows of several values, such as queries, are ordinary.
    pub const FURTHER_VALUE_IN_ROW: u32 = 25;

    pub const COUNTED_ARRAY: u32 = 150;
    /// Each row is one longer than the last.
    pub const TRIANGLE: u32 = 80;
    pub const ARRAY_OF_FIXED_LENGTH: u32 = 1100;
    pub const ARRAY_OF_FREE_LENGTH: u32 = 1200;

    pub const ROWS: u32 = 100;
    pub const ROWS_OF_SEVERAL_LINES: u32 = 300;
    pub const FIXED_NUMBER_OF_ROWS: u32 = 800;
    pub const ROWS_TO_THE_END: u32 = 1500;

    /// `1 x` and `2 l r` also read as a count and its values. As tags they stay valid either way.
    pub const LIKELY_TAGS: u32 = 90;
    pub const TAGS_THAT_MAY_BE_COUNTS: u32 = 400;
    pub const TAG_WITH_SECOND_LINE: u32 = 300;

    /// This is charged for each value that was read before the one that counts.
    pub const LATER_COUNTER: u32 = 1;
    pub const ONE_FEWER: u32 = 30;
    /// An odd count is one such as 2N, N - 2 or N * M. N + 1 costs half as much.
    pub const ODD_COUNT: u32 = 60;
    pub const TRIPLE_COUNT: u32 = 99;

    // A value that is the same in every sample can fit by coincidence.
    pub const ODD_COUNT_OF_CONSTANT: u32 = 600;
    pub const CONSTANT_USED_AGAIN: u32 = 20;
    /// Equal constants count their lists in the order in which they are given.
    pub const CONSTANT_OUT_OF_TURN: u32 = 16;
    /// It may have lost its rows to another that fits by chance.
    pub const IDLE_CONSTANT: u32 = 300;
    /// A few values on a line happen to be as many as a constant.
    pub const ARRAY_BY_CHANCE: u32 = 600;
    /// With `n k` and k always 2, two arrays that follow are more likely `a` and `b` than a matrix.
    pub const MATRIX_BY_CHANCE: u32 = 600;
    /// The number of tests stands alone on its line.
    pub const TESTS_COUNTED_IN_COMPANY: u32 = 300;

    /// Costs this close say nothing: N - 1 edges and Q queries are as many lines as N and Q - 1.
    pub const TIE: u32 = 15;
}
