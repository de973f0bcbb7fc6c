//! The answer that goes with a single input file.

use super::test_names;
use crate::system::files;
use anyhow::Result;
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub struct AnswerFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Says that another file could be the answer too, and differs.
    pub note: Option<String>,
}

pub fn answer_beside(input: &Path) -> Result<Option<AnswerFile>> {
    let mut paths = candidates(input).into_iter().filter(|path| path.is_file() && !files::is_a_program(path));
    let Some(path) = paths.next() else { return Ok(None) };
    let bytes = files::read_normalized(&path)?;
    let other = paths.find(|other| files::read_normalized(other).is_ok_and(|other| other != bytes));
    Ok(Some(AnswerFile { note: other.map(|other| two_answers(path.display(), other.display())), path, bytes }))
}

pub(super) fn two_answers(used: impl Display, other: impl Display) -> String {
    format!("{used} and {other} differ; {used} is taken as the answer")
}

fn candidates(input: &Path) -> Vec<PathBuf> {
    let folder = input.with_file_name("");
    let name = files::file_name(input);
    let folder_name = files::file_name(&folder);
    let has_a_role =
        |name: &str| test_names::words(name).into_iter().any(|word| test_names::is_input_or_answer_word(&name[word]));
    let (root, own_path, paths) = if has_a_role(&folder_name) {
        let root = folder.with_file_name("");
        let within =
            |other: String| files::names_in(&root.join(&other)).into_iter().map(move |name| format!("{other}/{name}"));
        let paths = files::names_in(&root).into_iter().filter(|other| has_a_role(other)).flat_map(within).collect();
        (root, format!("{folder_name}/{name}"), paths)
    } else {
        (folder.clone(), name, files::names_in(&folder))
    };
    let own = test_names::pair(paths.iter().map(String::as_str)).tests.into_iter().find(|test| test.input == own_path);
    let by_the_rule = own.into_iter().flat_map(|test| test.answers).map(|answer| root.join(answer));
    // The user has said that it is an input, so its name need not.
    let by_ending = ["ans", "ANS", "out", "OUT"]
        .map(|ending| input.with_extension(ending))
        .into_iter()
        .filter(|path| path != input);
    let by_the_rule: Vec<PathBuf> = by_the_rule.collect();
    if by_the_rule.is_empty() { by_ending.collect() } else { by_the_rule }
}
