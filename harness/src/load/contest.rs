//! A folder of problems.

use super::{folder, manifest, package};
use crate::system::files::{file_name, last_part};
use crate::system::order::SharedSort;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// This reaches `day-1/problems/a`.
const MOST_LEVELS: usize = 3;

pub struct Member {
    /// This is its path within the contest's folder.
    pub name: String,
    /// No other member has this name, and a file can have it.
    pub short_name: String,
    pub path: PathBuf,
}

fn is_a_problem(path: &Path) -> bool {
    path.join(folder::FILE_NAME).exists() || package::is_in(path)
}

/// Gives the problems under a folder in natural order, and none if it is one itself.
pub fn members(folder: &Path) -> Vec<Member> {
    if !folder.is_dir() || is_a_problem(folder) {
        return Vec::new();
    }
    let is_entered = |entry: &DirEntry| {
        let is_within_a_problem = || entry.path().parent().is_some_and(is_a_problem);
        entry.depth() == 0 || !file_name(entry.path()).starts_with('.') && !is_within_a_problem()
    };
    let walk = WalkDir::new(folder).follow_links(true).max_depth(MOST_LEVELS).into_iter().filter_entry(is_entered);
    let found = walk.flatten().map(DirEntry::into_path).filter(|path| is_a_problem(path) || package::is_archive(path));
    // What was exported from the problems may lie among them.
    let (exports, sources): (Vec<_>, Vec<_>) =
        found.partition(|path| path.is_file() || path.join(manifest::FILE_NAME).exists());
    let paths = if sources.is_empty() { exports } else { sources };
    let stem = |path: &Path| {
        let inner = path.strip_prefix(folder).unwrap_or(path);
        if path.is_file() { inner.with_extension("") } else { inner.into() }.display().to_string()
    };
    let stems = Vec::from_iter(paths.iter().map(|path| stem(path)));
    let member = |(path, stem): (&PathBuf, &String)| {
        let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
        let is_unique = stems.iter().filter(|other| last_part(other) == last_part(stem)).count() == 1;
        let short_name = if is_unique { last_part(stem).into() } else { name.replace('/', "-") };
        Member { name, short_name, path: path.clone() }
    };
    let mut members = Vec::from_iter(paths.iter().zip(&stems).map(member));
    members.order_by(|one, other| natord::compare(&one.name, &other.name));
    members
}
