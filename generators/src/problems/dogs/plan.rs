//! The tests of the default set.

use super::family::DogsFamily::{self, *};
use crate::Size::{Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;
use strum::VariantArray;

pub const PLAN: &[PlanLine<DogsFamily>] = &[
    (1, Min, &[Sparse, Extremes], 2),
    (1, Tiny, &[Cycle, Extremes, Coincide, BarkAtT], 2),
    (1, Small, DogsFamily::VARIANTS, 1),
    (1, Medium, DogsFamily::VARIANTS, 1),
    (1, Max, DogsFamily::VARIANTS, 2),
];
