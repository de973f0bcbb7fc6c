//! A report with all that its views need beside it.

use super::doubts::INCONCLUSIVE;
use super::explanation::Explained;
use crate::assess::Submission;
use crate::load::corpus::SavedCase;
use crate::search::report::{Conclusion, Report};
use crate::task::{Limits, Verdict};
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Presented<'a> {
    pub report: &'a Report,
    pub submission: Submission<'a>,
    /// A pass then lists all that was tried.
    pub is_verbose: bool,
    /// These are `None` until the inputs are saved, and if saving failed.
    pub saved: Option<&'a Saved>,
    pub slowest_path: Option<&'a Path>,
    /// This command runs the saved case again.
    pub repeat: Option<&'a str>,
    /// This one starts a debugger on it.
    pub debug: Option<&'a str>,
    /// This comes last, since it takes a while.
    pub explained: Option<&'a Explained>,
}

impl<'a> Presented<'a> {
    pub fn unsaved(report: &'a Report, submission: Submission<'a>) -> Presented<'a> {
        Presented {
            report,
            submission,
            is_verbose: false,
            saved: None,
            slowest_path: None,
            repeat: None,
            debug: None,
            explained: None,
        }
    }

    pub(super) fn limits(self) -> Limits {
        self.submission.problem.limits
    }

    pub(super) fn verdict(self) -> &'static str {
        match self.report.conclusion() {
            Conclusion::Accepted => Verdict::Accepted.code(),
            Conclusion::WithinLimits => "WITHIN_LIMITS",
            Conclusion::Inconclusive => INCONCLUSIVE,
            Conclusion::Failed(verdict) => verdict.code(),
        }
    }
}

/// This says where a finding's inputs are in the corpus.
pub struct Saved {
    pub case: SavedCase,
    pub original: Option<SavedCase>,
    pub as_generated: Option<SavedCase>,
    pub certain: Option<SavedCase>,
    pub smaller: Option<SavedCase>,
}

impl Saved {
    pub fn only(case: SavedCase) -> Saved {
        Saved { case, original: None, as_generated: None, certain: None, smaller: None }
    }
}
