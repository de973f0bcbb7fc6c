//! The tests of the default set.

use crate::Size::{Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;

const EVERY_FAMILY: &str = "random forest cycles twisted-cycles chain same-register full-turns high-bits \
    one-bit last-report self-report long-cycle rotation-parity";

pub const PLAN: &[PlanLine] = &[
    (1, Min, "high-bits one-bit", 1),
    (1, Tiny, "twisted-cycles same-register full-turns rotation-parity", 2),
    (1, Small, EVERY_FAMILY, 1),
    (1, Max, EVERY_FAMILY, 1),
    (2, Min, "one-bit", 1),
    (2, Small, EVERY_FAMILY, 1),
    (2, Medium, "twisted-cycles full-turns one-bit rotation-parity", 2),
    (2, Max, EVERY_FAMILY, 1),
    (2, Max, "chain", 3),
];
