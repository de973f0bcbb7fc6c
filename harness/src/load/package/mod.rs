//! Packages that other tools made, read in place. What would change a verdict and is not understood is an error; whatever
//! else is left out goes into the problem's gaps.

mod cms;
pub mod dmoj;
mod documents;
mod kattis;
mod library_checker;
mod polygon;
mod root;
mod trusted;
mod unpack;
pub mod yaml;

use super::spec::ProblemSpec;
use anyhow::{Context, Result};
use root::Root;
use std::path::Path;
pub use unpack::unpack_into;

type Loader = fn(Root, ProblemSpec) -> Result<ProblemSpec>;

/// Each format comes with the file that it is known by.
const FORMATS: [(&str, Loader); 6] = [
    (polygon::FILE_NAME, polygon::load),
    (kattis::FILE_NAME, kattis::load),
    (library_checker::FILE_NAME, library_checker::load),
    (cms::FILE_NAME, cms::load),
    (cms::ORIGINAL, cms::load),
    (dmoj::FILE_NAME, dmoj::load),
];

pub fn signs() -> String {
    FORMATS.map(|(name, _)| name).join(", ")
}

pub fn is_in(folder: &Path) -> bool {
    FORMATS.iter().any(|(sign, _)| folder.join(sign).is_file())
}

pub fn is_archive(path: &Path) -> bool {
    path.is_file() && has_an_archives_ending(path)
}

pub fn has_an_archives_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip") || ending == "kpp")
}

/// Gives `None` if it is no package.
pub fn load(path: &Path) -> Result<Option<ProblemSpec>> {
    let read = || {
        let whole = path.canonicalize()?;
        let (folder, name) =
            if path.is_dir() { (path.into(), whole.file_name()) } else { (unpack::unpack(path)?, whole.file_stem()) };
        let Some((_, load)) = FORMATS.iter().find(|(sign, _)| folder.join(sign).is_file()) else { return Ok(None) };
        let key = name.map_or("problem".into(), |name| name.to_string_lossy().into_owned());
        let spec = ProblemSpec { title: key.clone(), key: Some(key), is_settled: true, ..ProblemSpec::default() };
        load(Root::new(folder)?, spec).map(Some)
    };
    read().with_context(|| format!("the package {}", path.display()))
}
