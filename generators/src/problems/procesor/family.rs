//! The families of logs, and the mistake that each catches.

use crate::family::FamilyEnum;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ProcesorFamily {
    Random,
    Forest,
    Cycles,
    TwistedCycles,
    Chain,
    SameRegister,
    FullTurns,
    HighBits,
    OneBit,
    LastReport,
    SelfReport,
    LongCycle,
    RotationParity,
}

impl FamilyEnum for ProcesorFamily {
    fn catches(self) -> &'static str {
        match self {
            Self::Random => "the direction of a rotation, and which register is made smallest",
            Self::Forest => "groups whose first register is not their root",
            Self::Cycles => "taking a redundant report for a contradiction",
            Self::TwistedCycles => "missing the bits that a cycle with a net rotation forces to 1",
            Self::Chain => "a union-find with long paths; recursion depth",
            Self::SameRegister => "K = L",
            Self::FullTurns => "rotations by 0, shifts by 32, and totals past a full turn",
            Self::HighBits => "signed 32-bit values",
            Self::OneBit => "inconsistent: a contradiction in one bit only",
            Self::LastReport => "inconsistent: not checking the last report",
            Self::SelfReport => "inconsistent: skipping a report with K = L",
            Self::LongCycle => "inconsistent: a contradiction that only a long cycle shows",
            Self::RotationParity => "inconsistent: accepting every cycle with a net rotation",
        }
    }
}
