//! Finds the statement that lies in a folder or a package.

use crate::load::own_page;
use crate::system::files;
use std::path::{Path, PathBuf};

const ENDINGS: [&str; 6] = ["md", "html", "htm", "tex", "txt", "pdf"];
const USUAL_STEMS: [&str; 5] = ["statement", "problem.en", "problem", "task", "english"];
/// Kattis, Polygon and CMS keep theirs in these.
const FOLDERS: [&str; 5] = ["", "statement", "problem_statement", "statements/english", "statements/.html/english"];
/// A browser names a saved page for its title.
const SAVED_PAGES: [&str; 3] = ["html", "htm", "pdf"];

/// One that is named for the source comes first, then one with a usual name, and then the only saved page.
pub fn statement_in(folder: &Path, source: Option<&Path>) -> Option<PathBuf> {
    let named = |folder: &Path, stems: &[&str], endings: &[&str]| {
        let names = files::names_in(folder);
        let mut wanted = stems.iter().flat_map(|stem| endings.iter().map(move |ending| format!("{stem}.{ending}")));
        wanted.find_map(|it| names.iter().find(|name| name.eq_ignore_ascii_case(&it))).map(|name| folder.join(name))
    };
    // `a.txt` is more often an input.
    let endings = Vec::from_iter(ENDINGS.into_iter().filter(|&ending| ending != "txt"));
    let its_own =
        source.and_then(|source| named(&source.with_file_name(""), &[source.file_stem()?.to_str()?], &endings));
    let usual = || FOLDERS.iter().find_map(|inner| named(&folder.join(inner), &USUAL_STEMS, &ENDINGS));
    its_own.filter(|path| !is_a_report(path)).or_else(usual).or_else(|| only_saved_page(folder))
}

fn only_saved_page(folder: &Path) -> Option<PathBuf> {
    let paths = Vec::from_iter(files::names_in(folder).into_iter().map(|name| folder.join(name)));
    let is_saved =
        |path: &&PathBuf| path.extension().is_some_and(|own| SAVED_PAGES.iter().any(|ending| own == *ending));
    // `b.html` beside `b.cpp` is that source's.
    let is_anothers = |page: &PathBuf| {
        paths.iter().any(|other| other != page && other.is_file() && other.file_stem() == page.file_stem())
    };
    match Vec::from_iter(paths.iter().filter(is_saved).filter(|path| !is_a_report(path)))[..] {
        [only] if !is_anothers(only) => Some(only.clone()),
        _ => None,
    }
}

fn is_a_report(path: &Path) -> bool {
    files::read(path).is_ok_and(|bytes| own_page::is_a_report(&bytes))
}
