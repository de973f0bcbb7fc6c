//! The saved failures of one problem: `NAME.in`, `NAME.ans` and `NAME.json`, named by the input's content, so
//! that corpora merge by copying. A bare `.in` file is a case too.

use crate::system::files;
use crate::task::Verdict;
use anyhow::{Context, Result};
use serde::Serialize;
use std::path::{Path, PathBuf};

pub struct Corpus {
    pub folder: PathBuf,
}

#[derive(Clone, Debug, Serialize)]
pub struct Saved {
    pub input: PathBuf,
    /// Missing when nothing could work the answer out.
    pub answer: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Record<'a> {
    pub verdict: Verdict,
    pub solution: &'a str,
    pub origin: &'a str,
    pub minimized: bool,
    pub flaky: bool,
}

impl Saved {
    pub fn at(input: PathBuf) -> Saved {
        Saved { answer: Some(input.with_extension("ans")).filter(|answer| answer.is_file()), input }
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Corpus {
    pub fn new(root: &Path, problem_key: &str) -> Corpus {
        Corpus { folder: root.join(problem_key) }
    }

    /// Smallest first.
    pub fn cases(&self) -> Result<Vec<Saved>> {
        let entries = match std::fs::read_dir(&self.folder) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read the corpus {}", self.folder.display()))?,
        };
        let paths = entries.flatten().map(|entry| entry.path());
        let is_case = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "in") && path.is_file();
        let mut sized: Vec<(u64, PathBuf)> =
            paths.filter(is_case).map(|path| (path.metadata().map_or(0, |file| file.len()), path)).collect();
        sized.sort();
        Ok(sized.into_iter().map(|(_, path)| Saved::at(path)).collect())
    }

    /// An input that is there already, under any name, is not saved again.
    pub fn save(&self, input: &[u8], answer: Option<&[u8]>, record: &Record) -> Result<Saved> {
        let has_room_for_it =
            |case: &Saved| case.input.metadata().is_ok_and(|file| file.len() <= 4 * input.len() as u64 + 64);
        let is_same = |case: &Saved| {
            files::read(&case.input).is_ok_and(|bytes| bytes == input || files::normalized(bytes) == input)
        };
        let known = self.cases()?.into_iter().filter(has_room_for_it).find(is_same).map(|case| case.input);
        let hash = files::sha256(input);
        let names = (8..=hash.len()).map(|length| self.folder.join(&hash[..length]).with_extension("in"));
        let path = known
            .clone()
            .or_else(|| names.into_iter().find(|path| !path.exists()))
            .context("no free name in the corpus")?;
        let (answer_path, record_path) = (path.with_extension("ans"), path.with_extension("json"));
        // An answer without a record is the user's own, and stays.
        if let Some(answer) = answer.filter(|_| record_path.exists() || !answer_path.exists()) {
            files::write_atomically(&answer_path, answer)?;
        }
        if known.is_none() {
            let mut json = serde_json::to_value(record)?;
            json["version"] = crate::system::versioned::FORMAT_VERSION.into();
            files::write_atomically(&record_path, format!("{json:#}\n").as_bytes())?;
            // The input comes last, since it is what makes the case count.
            files::write_atomically(&path, input)?;
        }
        Ok(Saved::at(path))
    }
}
