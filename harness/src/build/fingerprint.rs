//! Tells whether anything that a problem's verdicts rest on has changed.

use super::cache::Key;
use super::command::needed_beside;
use super::rewritten::named_siblings;
use super::toolchain::Toolchain;
use crate::system::files;
use crate::task::Program;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// No language names these as its compiler, but they may run a program.
const FURTHER_TOOLS: [&str; 3] = ["pypy3", "python2", "java"];

impl Key {
    /// Adds the files at or under these paths, by name and content, but none under `left_out`.
    pub fn trees(self, paths: impl IntoIterator<Item = PathBuf>, left_out: &[PathBuf]) -> Key {
        let left_out = Vec::from_iter(left_out.iter().filter_map(|path| path.canonicalize().ok()));
        let is_left_out = |path: &Path| path.canonicalize().is_ok_and(|real| left_out.contains(&real));
        let counts = |entry: &DirEntry| {
            entry.file_name() != ".git" && entry.file_name() != "__pycache__" && !is_left_out(entry.path())
        };
        let entries =
            paths.into_iter().flat_map(|path| WalkDir::new(path).follow_links(true).into_iter().filter_entry(counts));
        let files =
            BTreeSet::from_iter(entries.flatten().filter(|it| it.file_type().is_file()).map(DirEntry::into_path));
        files.iter().fold(self, |key, path| key.bytes(format!("{path:?} {:?}", files::sha256_of(path)).as_bytes()))
    }
}

impl Toolchain {
    /// Gives a program's files with the headers and modules that they need, wherever those lie.
    pub fn files_behind(&self, program: &Program) -> Vec<PathBuf> {
        let own = program.files();
        let needed = own.iter().flat_map(|path| needed_beside(path, self).unwrap_or_default()).map(|(_, path)| path);
        let sources = own.iter().filter(|path| self.is_source(path));
        let siblings = sources.flat_map(|path| named_siblings(path, &files::read_text(path).unwrap_or_default()));
        needed.chain(siblings).chain(own.iter().cloned()).chain(program.working_files.iter().cloned()).collect()
    }

    /// Adds the settings, and each compiler as it is installed now.
    pub fn added_to(&self, key: Key, programs: &[&Program]) -> Key {
        let languages = self.languages.iter();
        let settings = languages.clone().flat_map(|it| [&it.extensions, &it.flags, &it.compile, &it.run]);
        let key = settings.fold(key, |key, words| key.words(words).bytes(b"")).bytes(&self.time_factor.to_le_bytes());
        let key = key.words(&Vec::from_iter(languages.clone().filter_map(|it| it.chosen.clone())));
        let of_languages = languages.flat_map(|it| [Some(&it.compiler), it.compile.first(), it.run.first()]).flatten();
        let of_commands = programs.iter().filter_map(|program| program.name.split(' ').next());
        let tools = BTreeSet::from_iter(of_languages.map(String::as_str).chain(FURTHER_TOOLS).chain(of_commands));
        tools.into_iter().fold(key, |key, tool| key.clone().tool(tool).unwrap_or(key))
    }
}
