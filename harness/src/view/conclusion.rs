//! What a run of `stress`, `replay` or `bisect` comes to.

use super::doubts::{Doubts, INCONCLUSIVE, headlines};
use super::style::GOOD;
use crate::search::finding::Finding;
use crate::task::Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conclusion {
    Accepted,
    /// Only time and memory were in question, and the solution kept their limits.
    WithinLimits,
    /// Nothing was found where nothing could be, or what was found is no proof.
    Inconclusive,
    Failed(Verdict),
}

impl Conclusion {
    pub fn of(finding: Option<&Finding>, doubts: &Doubts, is_about_time_alone: bool) -> Conclusion {
        match finding {
            _ if !doubts.decisive.is_empty() => Conclusion::Inconclusive,
            Some(finding) => Conclusion::Failed(finding.smallest.failure.verdict()),
            None if is_about_time_alone => Conclusion::WithinLimits,
            None => Conclusion::Accepted,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Conclusion::Accepted => Verdict::Accepted.code(),
            Conclusion::WithinLimits => "WITHIN_LIMITS",
            Conclusion::Inconclusive => INCONCLUSIVE,
            Conclusion::Failed(verdict) => verdict.code(),
        }
    }

    /// What comes before the summary or the finding.
    pub fn opening(self, doubts: &Doubts) -> String {
        match self {
            Conclusion::Accepted => format!("{GOOD}AC{GOOD:#} "),
            Conclusion::WithinLimits => format!("{GOOD}within the limits{GOOD:#}, with no answer checked: "),
            Conclusion::Inconclusive => headlines(&doubts.decisive) + "\n",
            Conclusion::Failed(_) => String::new(),
        }
    }
}
