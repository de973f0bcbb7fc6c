//! The languages that harness knows, and the config file that changes or adds to them.

use super::folder::Sources;
use super::pypy;
use super::snapshot::Snapshots;
use crate::system::folders;
use crate::system::versioned::{keys_of, read_toml};
use crate::task::{Additions, Program};
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Which file of this folder builds a language.
#[derive(Clone, Copy)]
pub enum Kind {
    Native(Dialect),
    Python,
    Java,
    Kotlin,
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    C,
    Cpp,
    Rust,
}

#[derive(Clone, Default)]
pub struct Language {
    pub name: String,
    /// `None` for a language that only the config file knows.
    pub kind: Option<Kind>,
    pub extensions: Vec<String>,
    /// The compiler, or for Python the interpreter.
    pub compiler: String,
    pub flags: Vec<String>,
    /// Whether the config file gave those.
    pub has_own_flags: bool,
    /// That of the program which is being built.
    pub variant: Option<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
}

pub struct Toolchain {
    languages: Vec<Language>,
    pub sanitize: bool,
    pub additions: Additions,
    pub(super) snapshots: Snapshots,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    languages: BTreeMap<String, Settings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    extensions: Option<Vec<String>>,
    compiler: Option<String>,
    flags: Option<Vec<String>>,
    #[serde(default)]
    compile: Vec<String>,
    #[serde(default)]
    run: Vec<String>,
}

/// The name, the kind, and then the extensions, the compiler and the flags.
const BUILT_IN: [(&str, Kind, [&str; 3]); 7] = [
    ("cpp", Kind::Native(Dialect::Cpp), ["cpp cc cxx c++ C", "g++", "-O2 -std=gnu++2a"]),
    ("c", Kind::Native(Dialect::C), ["c", "gcc", "-O2"]),
    ("rust", Kind::Native(Dialect::Rust), ["rs", "rustc", "-O --edition=2021"]),
    ("python", Kind::Python, ["py", "python3", ""]),
    ("java", Kind::Java, ["java", "javac", "-encoding UTF-8"]),
    ("kotlin", Kind::Kotlin, ["kt", "kotlinc", "-nowarn"]),
    ("go", Kind::Go, ["go", "go", ""]),
];

impl Language {
    pub fn is_that_of(&self, source: &Path) -> bool {
        let extension = source.extension().and_then(|extension| extension.to_str());
        self.extensions.iter().any(|known| Some(known.trim_start_matches('.')) == extension)
    }

    /// All that a source may import, for a compiler that does not say what it read.
    pub fn sources_beside(&self, source: &Path) -> Result<Vec<PathBuf>> {
        let entries = std::fs::read_dir(std::path::absolute(source)?.with_file_name(""))?;
        let mut sources: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(|path| self.is_that_of(path)).collect();
        sources.sort();
        Ok(sources)
    }
}

impl Toolchain {
    /// Without a path, the user's config file is read if there is one.
    pub fn load(path: Option<&Path>, sanitize: bool, additions: Additions) -> Result<Toolchain> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect();
        let built_in = |(name, kind, [extensions, compiler, flags]): (&str, Kind, [&str; 3])| Language {
            name: name.into(),
            kind: Some(kind),
            extensions: words(extensions),
            compiler: compiler.into(),
            flags: words(flags),
            ..Language::default()
        };
        let mut languages = Vec::from(BUILT_IN.map(built_in));
        let Some(path) = path.map(PathBuf::from).or_else(folders::config_file) else {
            return Ok(Toolchain { languages, sanitize, additions, snapshots: Snapshots::default() });
        };
        for (name, settings) in
            read_toml::<Config>(&path, &[keys_of::<Config>(), keys_of::<Settings>()].concat())?.languages
        {
            let known =
                languages.iter().position(|language| language.name == name).map(|index| languages.remove(index));
            let adjusts_a_known_one = known.is_some() && settings.compile.is_empty();
            let has_its_own_commands = !settings.run.is_empty() && (known.is_some() || settings.extensions.is_some());
            ensure!(
                adjusts_a_known_one || has_its_own_commands,
                "{}: the language `{name}` needs `extensions` and `run`; the built-in ones are cpp, c, rust, python, java, kotlin and go",
                path.display()
            );
            let known = known.unwrap_or_default();
            let language = Language {
                name,
                kind: known.kind,
                extensions: settings.extensions.unwrap_or(known.extensions),
                compiler: settings.compiler.unwrap_or(known.compiler),
                has_own_flags: settings.flags.is_some(),
                flags: settings.flags.unwrap_or(known.flags),
                variant: None,
                compile: settings.compile,
                run: settings.run,
            };
            languages.insert(0, language);
        }
        Ok(Toolchain { languages, sanitize, additions, snapshots: Snapshots::default() })
    }

    /// The source file, if the program is just that.
    pub fn source_of(&self, program: &Program) -> Option<PathBuf> {
        program.path().filter(|path| path.is_file() && self.is_source(path))
    }

    /// The same, also of a folder, where it is the one that starts the program, and of a command that names one.
    pub fn entry_of(&self, program: &Program) -> Option<PathBuf> {
        match program.path() {
            Some(path) => Sources::of(&path, self).ok().map(|sources| sources.entry),
            None => program.files().into_iter().find(|path| self.is_source(path)),
        }
    }

    /// Why a file or a folder cannot be built on this machine, whatever it says.
    pub fn obstacle_to(&self, program: &Program) -> Option<String> {
        let files = program.files();
        let Some(language) = files.iter().find_map(|path| self.language_of(path)) else {
            let is_a_script =
                |path: &PathBuf| is_a_shell_script(path) || path.ends_with("run") || path.ends_with("build");
            return (!files.iter().any(is_a_script))
                .then(|| "its language is not known; a config file can add it".into());
        };
        let tool = language.compile.first().or(language.run.first()).unwrap_or(&language.compiler);
        if which::which(tool).is_err() {
            return Some(format!("`{tool}` is not installed"));
        }
        let is_python = matches!(language.kind, Some(Kind::Python)) && language.run.is_empty();
        pypy::obstacle_to(&self.entry_of(program).filter(|_| is_python)?, language)
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.language_of(path).is_some()
    }

    pub(super) fn language_of(&self, source: &Path) -> Option<&Language> {
        self.languages.iter().find(|language| language.is_that_of(source))
    }
}

pub(super) fn is_a_shell_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "sh")
}
