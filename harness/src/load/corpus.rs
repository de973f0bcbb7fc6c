//! The saved failures of one problem: `NAME.in`, `NAME.ans` and `NAME.json`. A bare `.in` file is a case too.

use crate::system::files;
use crate::task::{Inputs, Problem, Program};
use anyhow::{Context, Result};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

pub struct Corpus {
    pub folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct SavedCase {
    pub input: PathBuf,
    /// Missing when nothing could work the answer out.
    pub answer: Option<PathBuf>,
    /// Set where the generator has changed, and would not print the like of it now: says in what way.
    pub misfit: Option<String>,
}

impl SavedCase {
    pub fn at(input: PathBuf) -> SavedCase {
        SavedCase { answer: Some(input.with_extension("ans")).filter(|answer| answer.is_file()), input, misfit: None }
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A case without a record is the user's own.
    pub fn has_record(&self) -> bool {
        self.input.with_extension("json").exists()
    }

    fn record(&self) -> serde_json::Value {
        let text = files::read_text(&self.input.with_extension("json")).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn generators_hash(&self) -> Option<String> {
        self.record()["generators"].as_str().map(String::from)
    }

    /// Why it may be invalid, if that is known.
    pub fn doubt(&self) -> Option<String> {
        self.misfit.clone().or_else(|| self.record()["doubt"].as_str().map(String::from))
    }

    pub fn inferred_mark(&self) -> Option<bool> {
        self.record()["inferred"].as_bool()
    }

    /// For a problem without a description. A record that does not say is from when all minimizing was by inference.
    pub fn was_inferred(&self) -> bool {
        self.inferred_mark().unwrap_or_else(|| self.record()["minimized"] == true)
    }

    /// Whether it may be invalid, since neither a description nor a validator will look at it.
    pub fn is_only_inferred(&self, problem: &Problem) -> bool {
        problem.model().is_none() && !problem.has_validator() && (self.misfit.is_some() || self.was_inferred())
    }

    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        self.answer.as_ref().map(|path| files::read(path).map(files::normalized)).transpose()
    }
}

impl Corpus {
    pub fn new(root: &Path, problem_key: &str) -> Corpus {
        Corpus { folder: root.join(problem_key) }
    }

    /// Smallest first.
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
        sized.sort();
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
