//! The tests of the default set.

use super::family::MazeFamily::{self, *};
use crate::Size::{Large, Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;

pub const PLAN: &[PlanLine<MazeFamily>] = &[
    (1, Min, &[MaxK], 1),
    (1, Tiny, &[Line, Boundaries], 1),
    (1, Small, &[Line, Settled, SmallK, Repeated, MaxK], 1),
    (1, Medium, &[Line, Slowest, Boundaries, Past32Bits], 1),
    (1, Max, &[Line, Spread], 1),
    (2, Min, &[SmallK], 1),
    (2, Tiny, &[Random, Star, Boundaries], 1),
    (2, Small, &[Random, Binary, Caterpillar, Repeated, SmallK], 1),
    (2, Max, &[Random, Line, Path, Star, Broom, Binary, Deep, Settled, Slowest, Boundaries, Past32Bits, MaxK], 1),
    (3, Min, &[Past32Bits], 1),
    (3, Small, &[Random, Binary, Deep, SmallK, Past32Bits, MaxK], 2),
    (3, Small, &[Boundaries], 12),
    (3, Medium, &[Random, Line, Star, Caterpillar, Slowest, Spread, MaxK], 1),
    (3, Max, &[Line, Random, Deep, Star, Broom, MaxK], 1),
    (4, Tiny, &[Random], 1),
    (4, Small, &[Random, Repeated], 1),
    (4, Medium, &[Caterpillar, Binary, Settled, Boundaries, Repeated, Past32Bits, MaxK], 1),
    (4, Large, &[Path], 1),
    (4, Max, &[Line, Random, Deep, Star, Broom], 1),
];
