//! The languages that harness knows, as the config file and the flags have them.

use super::config::Config;
use super::folder::ProgramSources;
use super::languages::Language;
use super::snapshot::Snapshots;
use crate::task::{Additions, Program};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub struct Toolchain {
    pub(super) languages: Vec<Language>,
    pub sanitize: bool,
    /// A solution takes so many times as long on this machine as on the judge.
    pub time_factor: f64,
    pub additions: Additions,
    pub(super) snapshots: Snapshots,
}

impl Toolchain {
    /// Without a path, the user's config file is read if there is one.
    pub fn load(path: Option<&Path>, sanitize: bool, additions: Additions) -> Result<Toolchain> {
        let config = Config::load(path)?;
        let time_factor = config.time_factor();
        let languages = config.into_languages()?;
        Ok(Toolchain { languages, sanitize, time_factor, additions, snapshots: Snapshots::default() })
    }

    /// Takes a standard such as `c++17` or `gnu11`, for the one of C and C++ that it belongs to.
    pub fn choose_standard(&mut self, standard: &str) -> Result<()> {
        let name = if standard.contains("++") { "cpp" } else { "c" };
        self.choose(name, "--std", |language| language.chosen = Some(format!("-std={standard}")))
    }

    pub fn choose_python(&mut self, interpreter: &str) -> Result<()> {
        self.choose("python", "--python", |language| {
            language.compiler = interpreter.into();
            language.has_compiler_from_config = true;
            language.chosen = Some(interpreter.into());
        })
    }

    fn choose(&mut self, name: &str, flag: &str, change: impl Fn(&mut Language)) -> Result<()> {
        for language in self.languages.iter_mut().filter(|language| language.name == name) {
            ensure!(
                language.run.is_empty(),
                "{flag} cannot change the commands that the config file gives for `{name}`"
            );
            change(language);
        }
        Ok(())
    }

    /// Gives the source file, if the program is just that.
    pub fn source_of(&self, program: &Program) -> Option<PathBuf> {
        program.path().filter(|path| path.is_file() && self.is_source(path))
    }

    /// Gives the source that starts a program, which may also be a folder or a command that names one.
    pub fn entry_of(&self, program: &Program) -> Option<PathBuf> {
        match program.path() {
            Some(path) => ProgramSources::of(&path, self).ok().map(|sources| sources.entry),
            None => program.files().into_iter().find(|path| self.is_source(path)),
        }
    }

    /// Says why a file or a folder cannot be built on this machine, whatever it says.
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
        (language.obstacle_to)(&self.entry_of(program)?, language)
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
