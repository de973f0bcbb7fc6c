//! The languages that harness knows, and the config file that changes or adds to them.

use crate::system::folders;
use crate::system::versioned::{keys_of, read_toml};
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// The compiler, or for Python the interpreter.
    pub compiler: String,
    pub flags: Vec<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
}

pub struct Toolchain {
    languages: Vec<Language>,
    pub sanitize: bool,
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

/// Name, extensions, compiler and flags.
const BUILT_IN: [[&str; 4]; 5] = [
    ["cpp", "cpp cc cxx c++ C", "g++", "-O2 -std=gnu++2a -DONLINE_JUDGE"],
    ["c", "c", "gcc", "-O2 -DONLINE_JUDGE"],
    ["rust", "rs", "rustc", "-O --edition=2021"],
    ["python", "py", "python3", ""],
    ["java", "java", "javac", "-encoding UTF-8"],
];

impl Toolchain {
    /// Without a path, the user's config file is read if there is one.
    pub fn load(path: Option<&Path>, sanitize: bool) -> Result<Toolchain> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect();
        let built_in = |[name, extensions, compiler, flags]: [&str; 4]| Language {
            name: name.into(),
            extensions: words(extensions),
            compiler: compiler.into(),
            flags: words(flags),
            ..Language::default()
        };
        let mut languages = Vec::from(BUILT_IN.map(built_in));
        let usual = || folders::config().map(|folder| folder.join("config.toml"));
        let Some(path) = path.map(PathBuf::from).or_else(|| usual().filter(|path| path.exists())) else {
            return Ok(Toolchain { languages, sanitize });
        };
        for (name, settings) in
            read_toml::<Config>(&path, &[keys_of::<Config>(), keys_of::<Settings>()].concat())?.languages
        {
            let known =
                languages.iter().position(|language| language.name == name).map(|index| languages.remove(index));
            let complete = known.is_some() && settings.compile.is_empty()
                || !settings.run.is_empty() && (known.is_some() || settings.extensions.is_some());
            ensure!(
                complete,
                "{}: the language `{name}` needs `extensions` and `run`; the built-in ones are cpp, c, rust, python and java",
                path.display()
            );
            let known = known.unwrap_or_default();
            let language = Language {
                name,
                extensions: settings.extensions.unwrap_or(known.extensions),
                compiler: settings.compiler.unwrap_or(known.compiler),
                flags: settings.flags.unwrap_or(known.flags),
                compile: settings.compile,
                run: settings.run,
            };
            languages.insert(0, language);
        }
        Ok(Toolchain { languages, sanitize })
    }

    pub fn language_of(&self, source: &Path) -> Option<&Language> {
        let extension = source.extension()?.to_str()?;
        self.languages
            .iter()
            .find(|language| language.extensions.iter().any(|known| known.trim_start_matches('.') == extension))
    }
}
