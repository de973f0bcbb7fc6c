//! Lays out a copy of a program whose source has another text, with the user's files that it needs around it.

use super::cache::keep_files;
use super::command::needed_beside;
use super::folder::ProgramSources;
use super::grammar::Grammar;
use super::toolchain::Toolchain;
use crate::system::files;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Gives the place of the copy. The program is a file or a folder.
pub fn copy_of(program: &Path, text: &str, toolchain: &Toolchain) -> Result<PathBuf> {
    let source = &ProgramSources::of(program, toolchain)?.entry;
    let mut needed: Vec<PathBuf> = needed_beside(source, toolchain)?.into_iter().map(|(_, path)| path).collect();
    needed.extend(if program.is_dir() { files::under(program) } else { named_siblings(source, text) });
    let mut contents =
        needed.iter().map(|path| Ok((rootless(path)?, files::read(path)?))).collect::<Result<Vec<_>>>()?;
    contents.push((rootless(source)?, text.into()));
    Ok(keep_files(&contents)?.join(rootless(program)?))
}

/// The copy keeps every file's whole path, so that it finds `../params.h` as the source does.
/// A file that is a link keeps its own name, which gives its language.
fn rootless(path: &Path) -> Result<PathBuf> {
    let real = |path: &Path| path.canonicalize().with_context(|| format!("cannot read {}", path.display()));
    let whole = match path.file_name().filter(|_| !path.is_dir()) {
        Some(name) => real(&Path::new(".").join(path).with_file_name(""))?.join(name),
        None => real(path)?,
    };
    Ok(whole.components().skip(1).collect())
}

/// Gives the modules and classes that Rust and Java may find beside a source.
pub(super) fn named_siblings(source: &Path, text: &str) -> Vec<PathBuf> {
    if !Grammar::of(source).is_some_and(|grammar| grammar.finds_siblings) {
        return Vec::new();
    }
    let names = files::names_in(&Path::new(".").join(source).with_file_name(""));
    let is_named = |path: &PathBuf| path.file_stem().is_some_and(|stem| text.contains(&*stem.to_string_lossy()));
    let siblings = names.into_iter().map(|name| source.with_file_name(name));
    siblings.filter(|path| path.extension() == source.extension() && path.is_file() && is_named(path)).collect()
}
