//! Sizes that are chosen before the range or the count that they are a part of is known. They use whole numbers only,
//! so that a case is the same on every platform.

use crate::random::{Draws, Random};

const WHOLE: i128 = 1 << 16;

/// Gives `whole * numerator / denominator` for a part of at most 1, without overflow.
pub fn scaled(whole: i128, numerator: i128, denominator: i128) -> i128 {
    let denominator = denominator.max(1);
    whole / denominator * numerator + whole % denominator * numerator / denominator
}

/// This is a part from 0 to 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(i128);

impl Share {
    pub const NONE: Share = Share(0);
    pub const HALF: Share = Share(WHOLE / 2);
    pub const ALL: Share = Share(WHOLE);

    pub fn new(numerator: usize, denominator: usize) -> Share {
        Share(scaled(WHOLE, numerator as i128, denominator as i128))
    }

    pub fn any(random: &mut Random) -> Share {
        Share(random.uniform(0, WHOLE))
    }

    pub fn of(self, whole: i128) -> i128 {
        scaled(whole, self.0, WHOLE)
    }
}

/// This is a part of which every order of magnitude is as likely as any other.
#[derive(Clone, Copy)]
pub struct LogShare {
    exponent: Share,
    mantissa: Share,
}

impl LogShare {
    pub const ALL: LogShare = LogShare { exponent: Share::ALL, mantissa: Share::ALL };

    pub fn any(random: &mut Random) -> LogShare {
        LogShare { exponent: Share::any(random), mantissa: Share::any(random) }
    }

    /// Gives a number from 1 to `whole`, or 1 where that is less.
    pub fn of(self, whole: i128) -> i128 {
        let most_bits = whole.max(1).ilog2().into();
        let power = 1_i128 << self.exponent.of(most_bits + 1).min(most_bits);
        power.saturating_add(self.mantissa.of(power)).min(whole).max(1)
    }
}
