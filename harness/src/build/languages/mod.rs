//! The built-in languages, a file each. The rest of harness asks a `Language` what it can do, not which one it is.

mod c;
mod checktestdata;
mod cpp;
mod go;
mod java;
mod kotlin;
mod python;
mod rust;

pub use checktestdata::CONVERTER as CHECKTESTDATA;
pub use python::{is_cpython, judges_pypy};

use super::artifact::Executable;
use super::grammar::Grammar;
use super::native::Linking;
use super::recipe::Recipe;
use super::{headers, templates};
use crate::system::order::SharedSort;
use crate::task::Tracing;
use anyhow::Result;
use generators::Runtime;
use std::path::{Path, PathBuf};

pub fn built_in() -> Vec<Language> {
    [
        cpp::language,
        c::language,
        rust::language,
        python::language,
        java::language,
        kotlin::language,
        go::language,
        checktestdata::language,
    ]
    .map(|language| language())
    .into()
}

/// Each file comes with the name under which a source imports or includes it.
pub type Imported = Vec<(String, PathBuf)>;
type StaticBuild = fn(Recipe, &Linking) -> Result<PathBuf>;

/// The config file may change the fields down to `run`.
#[derive(Clone)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// This is the interpreter, where the language has no compiler.
    pub compiler: String,
    pub flags: Vec<String>,
    /// Only the config file gives these commands.
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub has_compiler_from_config: bool,
    pub has_flags_from_config: bool,
    /// The command line has chosen this standard's flag, or this interpreter. A solution gets no other.
    pub chosen: Option<String>,

    pub build: fn(Recipe) -> Result<Executable>,
    /// `build` can make these instrumented copies.
    pub tracings: &'static [Tracing],
    /// Builds a binary that needs no library. Only a language that compiles to linkable code has this.
    pub static_build: Option<StaticBuild>,
    /// Says why a source cannot run on this machine although `compiler` is installed.
    pub obstacle_to: fn(&Path, &Language) -> Option<String>,
    /// A user may type these commands before a source's name. A compiled language has none.
    pub interpreters: &'static [&'static str],

    pub joining: Joining,
    pub takes_headers: bool,
    /// Lists the files that a source names, by a scan of its text.
    pub named_files: fn(&Path) -> Vec<String>,
    /// Finds the user's files that must lie beside a source on a judge.
    pub needed_beside: fn(Recipe) -> Result<Imported>,

    /// The runtime decides which killers can hurt a program.
    pub runtime: Runtime,
    /// Only a language with a grammar can be mutated.
    pub grammar: Option<&'static Grammar>,
}

/// Says how several sources become one program.
#[derive(Clone, Copy)]
pub enum Joining {
    /// The compiler is told every source, and any of them may have the `main`.
    Linked,
    /// The compiler is told every source, and the first has the `main`.
    MainFirst,
    /// The entry imports the others by name. The function lists the modules that a driver expects beside it.
    Modules(fn(&Path, Recipe) -> Result<Vec<String>>),
}

impl Language {
    /// Makes a language that can do no more than run its `compile` and `run`. The lists are words between spaces.
    pub fn new(name: &str, extensions: &str, compiler: &str, flags: &str) -> Language {
        let words = |text: &str| text.split_whitespace().map(String::from).collect();
        Language {
            name: name.into(),
            extensions: words(extensions),
            compiler: compiler.into(),
            flags: words(flags),
            compile: Vec::new(),
            run: Vec::new(),
            has_compiler_from_config: false,
            has_flags_from_config: false,
            chosen: None,
            build: templates::build,
            tracings: &[],
            static_build: None,
            obstacle_to: |_, _| None,
            interpreters: &[],
            joining: Joining::Linked,
            takes_headers: false,
            named_files: |_| Vec::new(),
            needed_beside: |_| Ok(Vec::new()),
            runtime: Runtime::Other,
            grammar: None,
        }
    }

    /// Puts the config file's commands in place of the built-in way to build.
    pub fn with_commands(self, compile: Vec<String>, run: Vec<String>) -> Language {
        Language { compile, run, build: templates::build, tracings: &[], obstacle_to: |_, _| None, ..self }
    }

    pub fn is_that_of(&self, source: &Path) -> bool {
        let extension = source.extension().and_then(|extension| extension.to_str());
        self.extensions.iter().any(|known| Some(known.trim_start_matches('.')) == extension)
    }

    /// Finds the files beside a source that it names, and those that they do.
    pub fn imported_by(&self, source: &Path) -> Imported {
        headers::reached_from(source, self.named_files, |file, name| {
            Some(file.with_file_name(name)).filter(|path| path.is_file() && path != source)
        })
    }

    /// Lists all that a source may import, for a compiler that does not say what it read.
    pub fn sources_beside(&self, source: &Path) -> Result<Vec<PathBuf>> {
        let entries = std::fs::read_dir(std::path::absolute(source)?.with_file_name(""))?;
        let mut sources: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(|path| self.is_that_of(path)).collect();
        sources.order();
        Ok(sources)
    }
}
