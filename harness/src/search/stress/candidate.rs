//! One case, as a strategy hands it to the campaign.

use super::grid::Cell;
use super::ration::Claim;
use crate::task::{Layer, Origin, Problem};
use generators::Case;
use generators::choices::Printed;
use generators::steer::{Pattern, Suggested};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Candidate {
    pub case: Case,
    /// Without an input that is made already, the case is drawn.
    made: Option<Arc<(Vec<u8>, Origin)>>,
    pub asking: Asking,
}

/// This says whether the brute is asked about a candidate, and on whose account.
#[derive(Clone, Copy)]
pub enum Asking {
    Paced { cell: Cell, brute_time: Duration },
    Rationed(Claim),
    Never,
}

impl Candidate {
    pub fn drawn(case: Case, asking: Asking) -> Candidate {
        Candidate { case, made: None, asking }
    }

    /// The case is drawn if nothing is suggested.
    pub fn aimed(case: Case, layer: Layer, suggested: Option<Suggested>, asking: Asking) -> Candidate {
        let made = |Suggested { input, how }| (input, Origin::Aimed { case, layer, how, pattern: None, choices: None });
        Candidate { case, made: suggested.map(made).map(Arc::new), asking }
    }

    /// A generator has printed this one from choices that it was fed.
    pub fn fed(case: Case, Printed { text, choices }: Printed, how: String, asking: Asking) -> Candidate {
        let origin = Origin::Aimed { case, layer: Layer::Feedback, how, pattern: None, choices: Some(choices.into()) };
        Candidate { case, made: Some(Arc::new((text, origin))), asking }
    }

    /// The pattern can make the like of this one at other sizes.
    pub fn patterned(pattern: &Pattern, number: u64, Suggested { input, how }: Suggested, asking: Asking) -> Candidate {
        let case = Case { number, ..pattern.case };
        let origin = Origin::Aimed { case, layer: Layer::Slowest, how, pattern: Some(pattern.clone()), choices: None };
        Candidate { case, made: Some(Arc::new((input, origin))), asking }
    }

    pub fn made_input(&self) -> Option<&[u8]> {
        self.made.as_deref().map(|(input, _)| &input[..])
    }

    pub fn is_fed(&self) -> bool {
        matches!(self.made.as_deref(), Some((_, Origin::Aimed { choices: Some(_), .. })))
    }

    pub fn origin(&self, problem: &Problem) -> Origin {
        self.made.as_deref().map_or_else(|| Origin::of(problem, self.case), |(_, origin)| origin.clone())
    }
}
