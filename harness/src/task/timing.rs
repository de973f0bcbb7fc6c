//! How a time limit is to lie between the right solutions and the slow ones.

use std::time::Duration;

/// A limit that nothing asks more of is a multiple of so many seconds.
const USUAL_RESOLUTION: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Margins {
    /// The limit is at least so many times the slowest run that must be in time.
    pub below: Margin,
    /// A solution that must time out takes at least so many times the limit.
    pub above: Margin,
    /// A limit that is suggested or derived is a multiple of so many seconds.
    pub resolution: f64,
}

#[derive(Clone, Copy)]
pub struct Margin {
    pub factor: f64,
    /// Otherwise it is only advice.
    pub is_demanded: bool,
}

/// This says from which side some runs of a solution bound the time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeBound {
    /// All of them must be in time.
    Lower,
    /// One of them must time out.
    Upper,
}

impl Margin {
    pub fn demanded(factor: f64) -> Margin {
        Margin { factor, is_demanded: true }
    }
}

impl Margins {
    /// These are the defaults of Kattis's 2025-09 format.
    pub const USUAL: Margins = Margins {
        below: Margin { factor: 2.0, is_demanded: false },
        above: Margin { factor: 1.5, is_demanded: false },
        resolution: USUAL_RESOLUTION,
    };

    /// Gives the least limit that leaves a run its margin.
    pub fn limit_for(self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.below.factor / self.resolution).ceil().max(1.0);
        Duration::from_millis((steps * self.resolution * 1000.0).round().max(1.0) as u64)
    }
}
