//! One case, as a strategy hands it to the campaign.

use crate::exec::Cell;
use crate::task::{Layer, Origin, Problem};
use generators::choices::Printed;
use generators::steer::{Pattern, Suggested};
use generators::{Case, Size};
use std::sync::Arc;

#[derive(Clone)]
pub struct Candidate {
    pub case: Case,
    /// Without an input that is made already, the case is drawn.
    made: Option<Arc<(Vec<u8>, Origin)>>,
    pub asking: Asking,
}

/// This says what the brute's answer to a candidate is worth, against the risk that it runs out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// The case is planned for this cell of the grid, and is moved if the brute cannot afford that.
    At(Cell),
    /// The input is at a scale where the brute has kept up, so it is asked until it runs out on the like.
    Affordable,
    /// It may lie past that, so the brute is asked as often as the strategy can spare the time.
    Bold,
    /// It is there for the solution's time, or is much like others. Even an answer is a loss if it is slow.
    Optional,
    Never,
}

impl Asking {
    pub fn bold_unless(is_optional: bool) -> Asking {
        if is_optional { Asking::Optional } else { Asking::Bold }
    }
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

    pub fn is_large(&self) -> bool {
        self.case.size >= Size::Large
    }

    pub fn may_be_past_the_edge(&self) -> bool {
        self.is_large() || matches!(self.asking, Asking::Bold | Asking::Optional)
    }

    pub fn is_fed(&self) -> bool {
        matches!(self.made.as_deref(), Some((_, Origin::Aimed { choices: Some(_), .. })))
    }

    pub fn origin(&self, problem: &Problem) -> Origin {
        self.made.as_deref().map_or_else(|| Origin::of(problem, self.case), |(_, origin)| origin.clone())
    }
}
