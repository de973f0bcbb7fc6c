//! One case, as it is to be run.

use crate::search::stress::grid::Cell;
use crate::search::stress::ration::Claim;
use crate::task::{Layer, Origin, Problem};
use generators::Case;
use generators::choices::{self, Printed};
use generators::steer::{Pattern, Suggested};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Scheduled {
    pub case: Case,
    /// Without one, the case is drawn.
    pub aimed: Option<Arc<(Layer, Suggested)>>,
    pub pattern: Option<Pattern>,
    /// What a generator was fed to print the aimed input.
    pub choices: Option<Arc<[choices::Choice]>>,
    pub(super) asking: Asking,
}

#[derive(Clone, Copy)]
pub enum Asking {
    Paced { cell: Cell, brute_time: Duration },
    Rationed(Claim),
    Never,
}

impl Scheduled {
    pub fn fed(case: Case, Printed { text, choices }: Printed, how: String, asking: Asking) -> Scheduled {
        let suggested = Some(Suggested { input: text, how });
        Scheduled { choices: Some(choices.into()), ..Scheduled::aimed(case, Layer::Feedback, suggested, asking) }
    }

    pub fn drawn(case: Case, asking: Asking) -> Scheduled {
        Scheduled { case, aimed: None, pattern: None, choices: None, asking }
    }

    pub fn aimed(case: Case, layer: Layer, suggested: Option<Suggested>, asking: Asking) -> Scheduled {
        Scheduled {
            case,
            aimed: suggested.map(|suggested| Arc::new((layer, suggested))),
            pattern: None,
            choices: None,
            asking,
        }
    }

    pub fn origin(&self, problem: &Problem) -> Origin {
        match self.aimed.as_deref() {
            Some((layer, suggested)) => Origin::Aimed {
                case: self.case,
                layer: *layer,
                how: suggested.how.clone(),
                pattern: self.pattern.clone(),
                choices: self.choices.clone(),
            },
            None => Origin::of(problem, self.case),
        }
    }
}
