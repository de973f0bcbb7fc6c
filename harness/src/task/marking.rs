//! How a package's own judge comes from the tests' results to a verdict and a score.

use super::grading::Grading;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Marking {
    pub scale: Scale,
    pub samples: SampleCost,
    /// This is set where the subtasks only come near to the way that the points add up.
    pub grading: Option<Arc<Grading>>,
}

/// This says what the points of a checker or an interactor mean.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Scale {
    /// They are out of those that the answer gets, or else of what the test is worth. Only all of them accept.
    #[default]
    ByAnswer,
    /// They are out of 100. Only all of them accept.
    Percent,
    /// The exit code alone accepts, and they are the test's score.
    Stated,
    /// The exit code alone accepts, and they mean nothing.
    Unused,
}

/// This says what it costs to fail a sample.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SampleCost {
    /// It costs the verdict, and the points of the subtasks that depend on the samples.
    #[default]
    TheVerdict,
    /// The problem is passed or failed as a whole.
    Everything,
    Nothing,
}

/// This says what an accepted output gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Earned {
    Share(f64),
    Points(f64),
}

impl Earned {
    pub const ALL: Earned = Earned::Share(1.0);

    pub fn points(self, worth: f64) -> f64 {
        match self {
            Earned::Share(share) => share * worth,
            Earned::Points(points) => points,
        }
    }

    pub fn share(self, worth: f64) -> f64 {
        match self {
            Earned::Share(share) => share,
            Earned::Points(points) if points < worth => points / worth,
            Earned::Points(_) => 1.0,
        }
    }
}
