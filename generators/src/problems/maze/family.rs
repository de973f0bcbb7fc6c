//! The families of mazes, and the mistake that each catches.

use crate::family::FamilyEnum;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MazeFamily {
    Random,
    Path,
    Star,
    Caterpillar,
    Broom,
    Binary,
    Deep,
    Line,
    Settled,
    Slowest,
    SmallK,
    Boundaries,
    Spread,
    Repeated,
    #[strum(serialize = "past-32-bits")]
    Past32Bits,
    MaxK,
}

impl FamilyEnum for MazeFamily {
    fn catches(self) -> &'static str {
        match self {
            Self::Random => "mistakes in the order in which a room's corridors are tried",
            Self::Path => "assuming that room 1 is an end, or that labels follow the path",
            Self::Star => "work that is quadratic in a room's corridors",
            Self::Caterpillar => "leaves that join the walk in another tour than their spine",
            Self::Broom => "many rooms that join in one late tour",
            Self::Binary => "children on both sides of the way back",
            Self::Deep => "recursion depth, and one pass over the tree per tour",
            Self::Line => "subtask 1's path: N tours, and step counts past 32 bits",
            Self::Settled => "a first tour that already covers the tree",
            Self::Slowest => "stopping after too few tours",
            Self::SmallK => "off-by-one in the first steps",
            Self::Boundaries => "off-by-one at the end of a tour",
            Self::Spread => "a tour that is skipped or merged with the next",
            Self::Repeated => "equal or unsorted queries",
            Self::Past32Bits => "K or a step count kept in 32 bits",
            Self::MaxK => "the period's phase, and K at its bound",
        }
    }

    /// Subtask 1 is a path with its rooms in order, so no family that fixes another tree fits it.
    fn not_in(self) -> Option<usize> {
        match self {
            Self::Random | Self::Path | Self::Star | Self::Caterpillar | Self::Broom | Self::Binary | Self::Deep => {
                Some(1)
            }
            _ => None,
        }
    }
}
