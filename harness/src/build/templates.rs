//! A language from the config file, with its own `compile` and `run` commands.

use super::artifact::Executable;
use super::cache;
use super::compiler::{self, find_tool};
use super::recipe::Recipe;
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::time::Duration;

/// Nothing is known about a command; this is what an interpreter takes to start.
pub const COMMAND_COST: Duration = Duration::from_millis(20);

pub fn build(Recipe { source, language, .. }: Recipe) -> Result<Executable> {
    let source = absolute(source)?;
    let filled = |template: &[String], folder: &Path| -> Result<Vec<OsString>> {
        let program = folder.join("program");
        let places =
            [("source}", source.as_os_str()), ("output}", program.as_os_str()), ("folder}", folder.as_os_str())];
        let mut words: Vec<OsString> = template.iter().map(|word| fill(word, &places)).collect();
        words[0] = if template[0].contains('{') { words[0].clone() } else { find_tool(&template[0])?.into() };
        Ok(words)
    };
    let folder = match language.compile.first() {
        None => PathBuf::new(),
        Some(compiler) => {
            let key = cache::Key::new("custom").tool(compiler)?.words(&language.compile).source(&source)?;
            cache::entry(key, &|folder| {
                let words = filled(&language.compile, folder)?;
                compiler::compile(Command::new(&words[0]).args(&words[1..]))?;
                language.sources_beside(&source)
            })?
        }
    };
    let command = filled(&language.run, &folder)?;
    let folder = (!language.compile.is_empty()).then_some(folder);
    Ok(Executable { command, folder, run_cost: COMMAND_COST, ..Executable::default() })
}

/// Fills the places in one pass, so that a brace in a path stays text.
fn fill(word: &str, places: &[(&str, &OsStr)]) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = places.iter().find_map(|(place, value)| Some((*value, piece.strip_prefix(place)?)));
        let (value, rest) = known.unwrap_or((OsStr::new("{"), piece));
        filled.extend([value, OsStr::new(rest)]);
    }
    filled
}
