//! The saved failures of one problem: `NAME.in`, `NAME.ans` and `NAME.json`. A bare `.in` file is a case too.

use crate::system::files;
use crate::system::order::SharedSort;
use crate::task::{Inputs, Problem, Program};
use anyhow::{Context, Result};
use serde_json::Value;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Corpus {
    pub folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct SavedCase {
    pub input: PathBuf,
    /// This is missing when nothing could work the answer out.
    pub answer: Option<PathBuf>,
    /// A case without a record is the user's own.
    pub record: Option<CaseRecord>,
    /// This says in what way the case is unlike all that a changed generator prints.
    pub misfit: Option<String>,
}

/// This is what later runs need of `NAME.json`.
#[derive(Clone, Debug, Default)]
pub struct CaseRecord {
    /// It is the hash of the generators that the case was found with.
    pub generators: Option<String>,
    pub validity: Validity,
    /// A self-check has found it.
    pub is_of_a_check: bool,
}

/// This matters only where no description says what is valid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Validity {
    #[default]
    Certain,
    Inferred {
        doubt: Option<String>,
    },
    /// The first release minimized only by inference, and led its reports with such a case.
    InferredAndLeading,
}

impl CaseRecord {
    /// Reads the record of any release. A damaged one says nothing.
    fn read(path: &Path) -> CaseRecord {
        let json: Value = serde_json::from_str(&files::read_text(path).unwrap_or_default()).unwrap_or_default();
        let text = |key: &str| json[key].as_str().map(String::from);
        let validity = match json["inferred"].as_bool() {
            Some(true) => Validity::Inferred { doubt: text("doubt") },
            None if json["minimized"] == true => Validity::InferredAndLeading,
            _ => Validity::Certain,
        };
        CaseRecord { generators: text("generators"), validity, is_of_a_check: text("check").is_some() }
    }
}

impl SavedCase {
    pub fn at(input: PathBuf) -> SavedCase {
        let beside = |ending| Some(input.with_extension(ending)).filter(|path| path.is_file());
        SavedCase {
            answer: beside("ans"),
            record: beside("json").as_deref().map(CaseRecord::read),
            input,
            misfit: None,
        }
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn validity(&self) -> Validity {
        match &self.misfit {
            Some(misfit) => Validity::Inferred { doubt: Some(misfit.clone()) },
            None => self.record.as_ref().map(|record| record.validity.clone()).unwrap_or_default(),
        }
    }

    /// Says whether it may be invalid, since neither a description nor a validator will look at it.
    pub fn is_only_inferred(&self, problem: &Problem) -> bool {
        problem.model().is_none() && !problem.has_validator() && self.validity() != Validity::Certain
    }

    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        self.answer.as_deref().map(files::read_normalized).transpose()
    }
}

impl Corpus {
    pub fn new(root: &Path, problem_key: &str) -> Corpus {
        Corpus { folder: root.join(problem_key) }
    }

    /// Gives the smallest first.
    pub fn cases(&self) -> Result<Vec<SavedCase>> {
        let entries = match std::fs::read_dir(&self.folder) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read the corpus {}", self.folder.display()))?,
        };
        let paths = entries.flatten().map(|entry| entry.path());
        let is_case =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in")) && path.is_file();
        let mut sized: Vec<(u64, PathBuf)> =
            paths.filter(is_case).map(|path| (path.metadata().map_or(0, |file| file.len()), path)).collect();
        sized.order();
        Ok(sized.into_iter().map(|(_, path)| SavedCase::at(path)).collect())
    }
}

/// Stands for the generators as they are now, where nothing else says which inputs are valid.
pub fn generators_hash(problem: &Problem) -> Option<String> {
    let Inputs::Generated { generators, model: None } = &problem.inputs else { return None };
    // A package is one problem for good, and a search uses only some of its generators.
    if generators.iter().any(Program::is_from_a_package) {
        return None;
    }
    let mut contents = Vec::new();
    for generator in generators {
        contents.push(generator.name.clone());
        contents.extend(generator.files().iter().filter_map(|path| files::sha256_of(path)));
    }
    Some(files::sha256(contents.join("\n").as_bytes()))
}
