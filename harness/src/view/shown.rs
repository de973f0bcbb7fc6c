//! A finding with all that its views need beside it.

use crate::load::corpus::SavedCase;
use crate::search::bisect::Trail;
use crate::search::finding::Finding;
use crate::task::Limits;

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub finding: &'a Finding,
    /// For `bisect`.
    pub trail: Option<&'a Trail>,
    pub saved: &'a Saved,
    /// The command that runs the case again.
    pub repeat: &'a str,
    pub limits: Limits,
}

/// Where a finding's inputs are in the corpus.
pub struct Saved {
    pub case: SavedCase,
    pub as_generated: Option<SavedCase>,
    pub within_counts_seen: Option<SavedCase>,
}

impl Saved {
    pub fn only(case: SavedCase) -> Saved {
        Saved { case, as_generated: None, within_counts_seen: None }
    }
}
