//! Where an input came from.

use super::problem::{Inputs, Problem};
use generators::choices::Choice;
use generators::steer::Pattern;
use generators::{Case, Family};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// The part of a stress run that makes an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    #[value(skip)]
    Random,
    Killers,
    Constants,
    Feedback,
    Slowest,
    /// These cases also go through the self-checks.
    #[value(skip)]
    Checks,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Drawn {
        case: Case,
        family: Family,
    },
    Generated {
        case: Case,
        generator: String,
    },
    /// It was made for this solution, so only the same run makes it again.
    Aimed {
        case: Case,
        layer: Layer,
        how: String,
        /// Makes the like of it at other sizes.
        pattern: Option<Pattern>,
        /// The case's generator was fed these.
        choices: Option<Arc<[Choice]>>,
    },
    /// It was replayed before a search, which may have shrunk it into another case since.
    Saved(PathBuf),
    /// It was replayed, and is shown as it is.
    Corpus,
    /// The user gave this file.
    Test(PathBuf),
}

impl Origin {
    pub fn of(problem: &Problem, case: Case) -> Origin {
        match &problem.inputs {
            Inputs::Described(model) => Origin::Drawn { case, family: model.families()[model.family_of(&case)] },
            _ => {
                let generator = problem.generator_of(&case).map(|generator| generator.name.clone());
                Origin::Generated { case, generator: generator.unwrap_or_default() }
            }
        }
    }

    pub fn case(&self) -> Option<Case> {
        match self {
            Origin::Drawn { case, .. } | Origin::Generated { case, .. } | Origin::Aimed { case, .. } => Some(*case),
            Origin::Saved(_) | Origin::Corpus | Origin::Test(_) => None,
        }
    }

    pub fn pattern(&self) -> Option<Pattern> {
        match self {
            Origin::Drawn { case, .. } => Some(Pattern::of(*case)),
            Origin::Aimed { pattern, .. } => pattern.clone(),
            _ => None,
        }
    }

    /// Gives `None` for an input that was there before.
    pub fn layer(&self) -> Option<Layer> {
        match self {
            Origin::Drawn { family, .. } if family.killer.is_some() => Some(Layer::Killers),
            Origin::Drawn { .. } | Origin::Generated { .. } => Some(Layer::Random),
            Origin::Aimed { layer, .. } => Some(*layer),
            Origin::Saved(_) | Origin::Corpus | Origin::Test(_) => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (case, source) = match self {
            Origin::Drawn { case, family } => {
                let counts = case.cap.map(|cap| format!(", max-count {cap}")).unwrap_or_default();
                let values = case.magnitude.map(|magnitude| format!(", max-value {magnitude}")).unwrap_or_default();
                (case, format!("size {}{counts}{values}, family {}", case.size, family.name))
            }
            Origin::Generated { case, generator } => (case, format!("from {generator}")),
            Origin::Aimed { case, how, .. } => (case, how.clone()),
            Origin::Saved(path) => return write!(f, "the saved case {}", path.display()),
            Origin::Corpus => return f.write_str("in the corpus"),
            Origin::Test(path) => return write!(f, "the test {}", path.display()),
        };
        write!(f, "seed {}, case {}, {source}", case.seed.0, case.number)?;
        case.subtask.map_or(Ok(()), |subtask| write!(f, ", subtask {subtask}"))
    }
}
