//! Where an input came from.

use super::problem::Problem;
use generators::Case;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum Origin {
    Drawn {
        case: Case,
        family: &'static str,
    },
    Generated {
        case: Case,
        generator: String,
    },
    /// Replayed before a search, which may have shrunk it into another case since.
    Saved(PathBuf),
    /// Replayed, and shown as it is.
    Corpus,
    /// A file that the user gave.
    Test(PathBuf),
}

impl Origin {
    pub fn of(problem: &Problem, case: Case) -> Origin {
        match problem.generator_of(&case) {
            Some(generator) => Origin::Generated { case, generator: generator.name.clone() },
            None => {
                let family = problem.model().map_or("", |model| model.families()[model.family_of(&case)].name);
                Origin::Drawn { case, family }
            }
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (case, source) = match self {
            Origin::Drawn { case, family } => {
                let counts = case.cap.map(|cap| format!(", max-count {cap}")).unwrap_or_default();
                let values = case.magnitude.map(|magnitude| format!(", max-value {magnitude}")).unwrap_or_default();
                (case, format!("size {}{counts}{values}, family {family}", case.size))
            }
            Origin::Generated { case, generator } => (case, format!("from {generator}")),
            Origin::Saved(path) => return write!(f, "the saved case {}", path.display()),
            Origin::Corpus => return f.write_str("in the corpus"),
            Origin::Test(path) => return write!(f, "the test {}", path.display()),
        };
        write!(f, "seed {}, case {}, {source}", case.seed.0, case.number)?;
        case.subtask.map_or(Ok(()), |subtask| write!(f, ", subtask {subtask}"))
    }
}
