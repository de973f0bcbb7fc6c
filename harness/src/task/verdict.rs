//! What a judge says of one run.

use super::run::Ending;
use serde::Serialize;
use strum::IntoStaticStr;

/// It is written as its code, such as `WA`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(into = "&'static str")]
pub enum Verdict {
    #[strum(serialize = "AC")]
    Accepted,
    #[strum(serialize = "WA")]
    WrongAnswer,
    #[strum(serialize = "RE")]
    RuntimeError,
    #[strum(serialize = "TLE")]
    TimeLimit,
    #[strum(serialize = "MLE")]
    MemoryLimit,
    #[strum(serialize = "OLE")]
    OutputLimit,
    /// Only the self-checks give these two, and no judge does.
    #[strum(serialize = "UB")]
    UndefinedBehaviour,
    #[strum(serialize = "DIFF")]
    Difference,
}

impl Verdict {
    pub const FAILURES: [Verdict; 5] =
        [Verdict::WrongAnswer, Verdict::RuntimeError, Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit];

    /// Gives those that a judge can give.
    pub fn of_judges() -> impl Iterator<Item = Verdict> {
        [Verdict::Accepted].into_iter().chain(Verdict::FAILURES)
    }

    pub fn named(code: &str) -> Option<Verdict> {
        Verdict::of_judges().find(|verdict| verdict.code() == code)
    }

    /// The verdict of a run, before its output is looked at.
    pub fn of(ending: Ending) -> Verdict {
        match ending {
            Ending::Exit(0) => Verdict::Accepted,
            Ending::Exit(_) | Ending::Signal(_) => Verdict::RuntimeError,
            Ending::OutOfTime | Ending::Stalled => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::OutOfOutput => Verdict::OutputLimit,
        }
    }

    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong answer",
            Verdict::RuntimeError => "runtime error",
            Verdict::TimeLimit => "time limit exceeded",
            Verdict::MemoryLimit => "memory limit exceeded",
            Verdict::OutputLimit => "output limit exceeded",
            Verdict::UndefinedBehaviour => "undefined behaviour",
            Verdict::Difference => "the solutions differ",
        }
    }
}
