//! The tests of the default set.

use crate::Size::{Large, Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;

pub const PLAN: &[PlanLine] = &[
    (1, Min, "max-k", 1),
    (1, Tiny, "line boundaries", 1),
    (1, Small, "line settled small-k repeated max-k", 1),
    (1, Medium, "line slowest boundaries past-32-bits", 1),
    (1, Max, "line spread", 1),
    (2, Min, "small-k", 1),
    (2, Tiny, "random star boundaries", 1),
    (2, Small, "random binary caterpillar repeated small-k", 1),
    (2, Max, "random line path star broom binary deep settled slowest boundaries past-32-bits max-k", 1),
    (3, Min, "past-32-bits", 1),
    (3, Small, "random binary deep small-k past-32-bits max-k", 2),
    (3, Small, "boundaries", 12),
    (3, Medium, "random line star caterpillar slowest spread max-k", 1),
    (3, Max, "line random deep star broom max-k", 1),
    (4, Tiny, "random", 1),
    (4, Small, "random repeated", 1),
    (4, Medium, "caterpillar binary settled boundaries repeated past-32-bits max-k", 1),
    (4, Large, "path", 1),
    (4, Max, "line random deep star broom", 1),
];
