//! The tests of the default set.

use super::family::ProcesorFamily::{self, *};
use crate::Size::{Max, Medium, Min, Small, Tiny};
use crate::problems::PlanLine;
use strum::VariantArray;

pub const PLAN: &[PlanLine<ProcesorFamily>] = &[
    (1, Min, &[HighBits, OneBit], 1),
    (1, Tiny, &[TwistedCycles, SameRegister, FullTurns, RotationParity], 2),
    (1, Small, ProcesorFamily::VARIANTS, 1),
    (1, Max, ProcesorFamily::VARIANTS, 1),
    (2, Min, &[OneBit], 1),
    (2, Small, ProcesorFamily::VARIANTS, 1),
    (2, Medium, &[TwistedCycles, FullTurns, OneBit, RotationParity], 2),
    (2, Max, ProcesorFamily::VARIANTS, 1),
    (2, Max, &[Chain], 3),
];
