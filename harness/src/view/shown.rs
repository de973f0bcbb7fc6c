//! A report with all that its views need beside it.

use super::doubts::INCONCLUSIVE;
use crate::assess::Submission;
use crate::load::corpus::SavedCase;
use crate::search::bisect::Trail;
use crate::search::finding::Finding;
use crate::search::report::{Conclusion, Report};
use crate::task::{Limits, Verdict};
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Presented<'a> {
    pub report: &'a Report,
    pub submission: Submission<'a>,
    /// These are `None` until the inputs are saved, and if saving failed.
    pub saved: Option<&'a Saved>,
    pub slowest_path: Option<&'a Path>,
    /// This command runs the saved case again.
    pub repeat: Option<&'a str>,
}

/// This is the part of a report that is about its finding.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub finding: &'a Finding,
    pub trail: Option<&'a Trail>,
    pub saved: Option<&'a Saved>,
    pub repeat: Option<&'a str>,
    pub limits: Limits,
    pub is_interrupted: bool,
}

impl<'a> Presented<'a> {
    pub fn unsaved(report: &'a Report, submission: Submission<'a>) -> Presented<'a> {
        Presented { report, submission, saved: None, slowest_path: None, repeat: None }
    }

    pub(super) fn limits(self) -> Limits {
        self.submission.problem.limits
    }

    pub(super) fn finding(self) -> Option<Shown<'a>> {
        let Presented { report, saved, repeat, .. } = self;
        let finding = report.finding.as_ref()?;
        Some(Shown {
            finding,
            trail: report.trail(),
            saved,
            repeat,
            limits: self.limits(),
            is_interrupted: report.is_interrupted,
        })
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
