//! The problem's folder that a source goes with.

use super::names::{Owner, Owners};
use super::tests_nearby::has_loose_tests;
use crate::build::Toolchain;
use crate::load::folder::{self, FILE_NAME};
use crate::system::files;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// Finds the folder that it lies in, or one beside it that is named for it, or else the only one that `listen` wrote.
pub fn problem_folder(source: &Path, toolchain: &Toolchain) -> Result<Option<PathBuf>> {
    let home = source.with_file_name("");
    let owners = Owners::new(source, toolchain);
    if is_a_problem(&home) {
        return Ok(Some(home));
    }
    let beside = problems_in(&home);
    let reads_its_file = |name: &str| {
        let input_file = folder::load(&home.join(name)).ok().and_then(|spec| spec.io.input_file);
        input_file.is_some_and(|file| owners.of(&file) == Owner::ThisSource)
    };
    let is_its = |name: &str| owners.of(name) == Owner::ThisSource || owners.has_telling_name() && reads_its_file(name);
    let named: Vec<&str> = beside.iter().map(String::as_str).filter(|name| is_its(name)).collect();
    let is_free = |name: &str| {
        let has_only_samples =
            folder::load(&home.join(name)).is_ok_and(|spec| spec.model.is_none() && spec.generators.is_empty());
        has_only_samples
            && !owners.has_telling_name()
            && owners.of(name) != Owner::AnotherSource
            && !has_loose_tests(source, toolchain)
    };
    Ok(match (&named[..], &beside[..]) {
        ([only], _) => Some(home.join(only)),
        ([_, _, ..], _) => bail!("{} may be for {}; name the folder before it", source.display(), named.join(" or ")),
        ([], _) if is_a_problem(Path::new("")) => Some(PathBuf::new()),
        ([], [only]) if is_free(only) => Some(home.join(only)),
        ([], _) => None,
    })
}

fn is_a_problem(folder: &Path) -> bool {
    folder.join(FILE_NAME).is_file()
}

pub(super) fn problems_in(place: &Path) -> Vec<String> {
    files::names_in(place)
        .into_iter()
        .filter(|name| !name.starts_with('.') && is_a_problem(&place.join(name)))
        .collect()
}
