//! The last call made in each folder, which a bare `stress` or `replay` makes again. It is kept among the user's own
//! files, never in the working folder, so that a cloned repository cannot supply a command.

use crate::load::{ProblemArgs, flag_words, word_by_place};
use crate::system::versioned::{FORMAT_VERSION, check_version};
use crate::system::{files, folders};
use anyhow::{Context, Result};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// They are about one run and its report, or pick one case.
const NEVER_KEPT: [&str; 6] = ["json", "verbose", "report", "case", "test", "git-bisect"];

/// The words that are given by their place stand for these flags.
const BY_PLACE: [&str; 3] = ["solution", "brute", "gen"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LastCall {
    version: u32,
    by_place: Vec<String>,
    flags: Vec<Flag>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Flag {
    name: String,
    value: Option<String>,
}

impl LastCall {
    /// Says what was typed, without the defaults.
    pub fn of(command: &Command, matches: &ArgMatches) -> LastCall {
        let mut call = LastCall { version: FORMAT_VERSION, ..LastCall::default() };
        let is_typed =
            |argument: &&Arg| matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine);
        for argument in command.get_arguments().filter(is_typed) {
            for value in matches.get_raw(argument.get_id().as_str()).into_iter().flatten() {
                let value = value.to_string_lossy().into_owned();
                match argument.get_long() {
                    Some(name) => call
                        .flags
                        .push(Flag { name: name.into(), value: argument.get_action().takes_values().then_some(value) }),
                    None => call.by_place.push(value),
                }
            }
        }
        call
    }

    pub fn is_bare(&self) -> bool {
        self.by_place.is_empty() && self.flags.iter().all(|flag| flag.name != "solution")
    }

    pub fn last() -> Result<Option<LastCall>> {
        let Some(path) = place().filter(|path| path.exists()) else { return Ok(None) };
        let call: LastCall = serde_json::from_str(&files::read_text(&path)?)
            .with_context(|| format!("{} is damaged; give the whole call", path.display()))?;
        check_version(call.version.into(), &path)?;
        Ok(Some(call))
    }

    pub fn keep(&self) -> Result<()> {
        let kept = self.without(&NEVER_KEPT);
        files::write_atomically(&place().context("there is no home folder")?, &serde_json::to_vec(&kept)?)
    }

    pub fn with_word(&self, word: String) -> LastCall {
        LastCall { by_place: [&self.by_place[..], &[word]].concat(), ..self.clone() }
    }

    pub fn without(&self, names: &[&str]) -> LastCall {
        let flags = self.flags.iter().filter(|flag| !names.contains(&&*flag.name)).cloned().collect();
        LastCall { flags, ..self.clone() }
    }

    /// Gives each value with its flag's name, which is empty for one that is given by its place.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        let of_flags = self.flags.iter().filter_map(|flag| Some((flag.name.as_str(), flag.value.as_deref()?)));
        self.by_place.iter().map(|word| ("", word.as_str())).chain(of_flags)
    }

    /// A later flag takes the place of an earlier one, unless it is one that may be repeated.
    pub fn changed_by(mut self, later: LastCall, command: &Command) -> LastCall {
        let is_repeatable = |name: &str| {
            argument(command, name).is_some_and(|argument| matches!(argument.get_action(), ArgAction::Append))
        };
        let first_program = usize::from(self.by_place.first().is_some_and(|word| ProblemArgs::names_a_problem(word)));
        for flag in later.flags {
            let place = BY_PLACE
                .iter()
                .position(|name| *name == flag.name)
                .and_then(|at| self.by_place.get_mut(first_program + at));
            if let (Some(word), Some(value)) = (place, &flag.value) {
                word.clone_from(value);
                continue;
            }
            self.flags.retain(|earlier| {
                earlier.name != flag.name || is_repeatable(&flag.name) && earlier.value != flag.value
            });
            self.flags.push(flag);
        }
        self
    }

    /// Gives the whole command line, with those of the flags that the command has.
    pub fn words(&self, command: &Command) -> Vec<String> {
        let spelled = |Flag { name, value }: &Flag| match value {
            Some(_) => flag_words(&[(&format!("--{name}"), value.clone())]),
            None => vec![format!("--{name}")],
        };
        let flags = self.flags.iter().filter(|flag| argument(command, &flag.name).is_some()).flat_map(spelled);
        let by_place = self.by_place.iter().map(|word| word_by_place(word));
        ["harness".into(), command.get_name().into()].into_iter().chain(by_place).chain(flags).collect()
    }
}

fn argument<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|argument| argument.get_long() == Some(name))
}

fn place() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    Some(
        folders::state()?.join("calls").join(files::sha256(here.as_os_str().as_encoded_bytes())).with_extension("json"),
    )
}
