//! The languages that harness knows, and the config file that changes or adds to them.

use super::folder::ProgramSources;
use super::languages::{self, Language};
use super::snapshot::Snapshots;
use crate::system::folders;
use crate::system::versioned::{keys_of, read_toml};
use crate::task::{Additions, Program};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// No two machines differ by more.
const TIME_FACTORS: std::ops::RangeInclusive<f64> = 0.05..=20.0;

pub struct Toolchain {
    pub(super) languages: Vec<Language>,
    pub sanitize: bool,
    /// A solution takes so many times as long on this machine as on the judge.
    pub time_factor: f64,
    pub additions: Additions,
    pub(super) snapshots: Snapshots,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(rename = "version")]
    _version: Option<u32>,
    time_factor: Option<f64>,
    #[serde(default)]
    languages: BTreeMap<String, LanguageConfig>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguageConfig {
    extensions: Option<Vec<String>>,
    compiler: Option<String>,
    flags: Option<Vec<String>>,
    #[serde(default)]
    compile: Vec<String>,
    #[serde(default)]
    run: Vec<String>,
}

impl LanguageConfig {
    fn applied_to(self, known: Option<Language>, name: &str) -> Result<Language> {
        let adjusts_a_known_one = known.is_some() && self.compile.is_empty();
        let has_its_own_commands = !self.run.is_empty() && (known.is_some() || self.extensions.is_some());
        if !adjusts_a_known_one && !has_its_own_commands {
            let mut names: Vec<String> = languages::built_in().into_iter().map(|language| language.name).collect();
            let last = names.pop().unwrap_or_default();
            let others = names.join(", ");
            bail!("the language `{name}` needs `extensions` and `run`; the built-in ones are {others} and {last}");
        }
        let known = known.unwrap_or_else(|| Language::new(name, "", "", ""));
        let language = Language {
            extensions: self.extensions.unwrap_or(known.extensions),
            has_compiler_from_config: self.compiler.is_some(),
            compiler: self.compiler.unwrap_or(known.compiler),
            has_flags_from_config: self.flags.is_some(),
            flags: self.flags.unwrap_or(known.flags),
            ..known
        };
        Ok(if has_its_own_commands { language.with_commands(self.compile, self.run) } else { language })
    }
}

impl Toolchain {
    /// Without a path, the user's config file is read if there is one.
    pub fn load(path: Option<&Path>, sanitize: bool, additions: Additions) -> Result<Toolchain> {
        let mut languages = languages::built_in();
        let mut time_factor = 1.0;
        if let Some(path) = path.map(PathBuf::from).or_else(folders::config_file) {
            let config: Config = read_toml(&path, &[keys_of::<Config>(), keys_of::<LanguageConfig>()].concat())?;
            time_factor = config.time_factor.unwrap_or(time_factor);
            let [least, most] = [TIME_FACTORS.start(), TIME_FACTORS.end()];
            ensure!(
                TIME_FACTORS.contains(&time_factor),
                "{}: `time_factor` must be from {least} to {most}",
                path.display()
            );
            for (name, settings) in config.languages {
                let known = languages.extract_if(.., |language| language.name == name).next();
                languages.insert(0, settings.applied_to(known, &name).with_context(|| path.display().to_string())?);
            }
        }
        Ok(Toolchain { languages, sanitize, time_factor, additions, snapshots: Snapshots::default() })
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
