//! The user's config file.

use super::languages::{self, Language};
use crate::system::folders;
use crate::system::versioned::{keys_of, read_toml};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// No two machines differ by more.
const TIME_FACTORS: std::ops::RangeInclusive<f64> = 0.05..=20.0;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(rename = "version")]
    _version: Option<u32>,
    time_factor: Option<f64>,
    #[serde(default)]
    languages: BTreeMap<String, LanguageConfig>,
    #[serde(default)]
    pub listen: ListenConfig,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListenConfig {
    pub template: Option<PathBuf>,
    /// These two are patterns of names.
    pub folder: Option<String>,
    pub source: Option<String>,
}

impl Config {
    /// Without a path, the usual file is read if there is one.
    pub fn load(path: Option<&Path>) -> Result<Config> {
        let Some(path) = path.map(PathBuf::from).or_else(folders::config_file) else { return Ok(Config::default()) };
        let config: Config =
            read_toml(&path, &[keys_of::<Config>(), keys_of::<LanguageConfig>(), keys_of::<ListenConfig>()].concat())?;
        let [least, most] = [TIME_FACTORS.start(), TIME_FACTORS.end()];
        ensure!(
            TIME_FACTORS.contains(&config.time_factor()),
            "{}: `time_factor` must be from {least} to {most}",
            path.display()
        );
        Ok(Config { path, ..config })
    }

    pub(super) fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    /// Gives the built-in languages with its changes, after those that it adds.
    pub(super) fn into_languages(self) -> Result<Vec<Language>> {
        let mut languages = languages::built_in();
        for (name, settings) in self.languages {
            let known = languages.extract_if(.., |language| language.name == name).next();
            languages.insert(0, settings.applied_to(known, &name).with_context(|| self.path.display().to_string())?);
        }
        Ok(languages)
    }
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
