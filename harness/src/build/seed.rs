//! Where a generator's seed goes among its arguments.

use memchr::memmem;
use std::ffi::OsString;
use std::path::Path;

/// The user writes this.
const PLACE: &str = "{seed}";
/// Launchers and fork servers replace this. It is as long as the longest seed, so C can do that in place.
const SEED_MARK: &str = "{the-seed}";
/// One of these stands in a source that uses testlib, and in a binary built with it.
const TESTLIB_SIGNS: [&str; 3] = ["testlib", "registerGen", "Opts: "];

/// Gives the arguments with the mark in them. `program` is the generator's source or binary.
pub fn marked(arguments: &[String], program: &Path) -> Vec<String> {
    if arguments.iter().any(|word| word.contains(PLACE)) {
        return arguments.iter().map(|word| word.replace(PLACE, SEED_MARK)).collect();
    }
    // testlib takes whatever follows an option for its value, so the seed goes before those that have none.
    let switches = arguments.iter().rev().take_while(|word| is_switch(word)).count();
    let at = arguments.len() - if switches > 0 && uses_testlib(program) { switches } else { 0 };
    [&arguments[..at], &[SEED_MARK.into()], &arguments[at..]].concat()
}

/// A last `--seed` is waiting for its value.
fn is_switch(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    word.starts_with('-')
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.contains('=')
        && !name.to_ascii_lowercase().contains("seed")
}

fn uses_testlib(program: &Path) -> bool {
    let code = crate::system::files::read(program).unwrap_or_default();
    TESTLIB_SIGNS.iter().any(|sign| memmem::find(&code, sign.as_bytes()).is_some())
}

pub fn with_seed(word: &OsString, seed: &str) -> OsString {
    word.to_str().map_or_else(|| word.clone(), |word| word.replace(SEED_MARK, seed).into())
}
