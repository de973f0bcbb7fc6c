//! The tests of the default set.

use crate::Size::{Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;

const EVERY_FAMILY: &str =
    "sparse dense chain cycle coprime-cycles cliques unreachable repeated-pairs extremes coincide bark-at-t";

pub const PLAN: &[PlanLine] = &[
    (1, Min, "sparse extremes", 2),
    (1, Tiny, "cycle extremes coincide bark-at-t", 2),
    (1, Small, EVERY_FAMILY, 1),
    (1, Medium, EVERY_FAMILY, 1),
    (1, Max, EVERY_FAMILY, 2),
];
