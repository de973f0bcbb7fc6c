//! Builds C and C++ in the newest standard that takes the source.
//!
//! Each standard takes more names, such as `next`, `size` and `print`, from programs that use the namespace std, and
//! drops things such as `gets` and `cin >> (s + 1)`.

use super::cache::{self, Key};
use super::compiler::{self, DoesNotCompile};
use super::gcc::{Dialect, Gcc};
use super::recipe::Recipe;
use crate::system::files;
use anyhow::{Error, Result};
use std::path::Path;
use std::process::Command;

/// A standard has a flag and a usual name.
pub type Standard = (&'static str, &'static str);

/// GCC and Clang say in these words that a name is unknown. An older standard helps only with one that has since been
/// removed.
const UNKNOWN_NAME: [&str; 2] = ["was not declared in this scope", "use of undeclared identifier"];
const REMOVED_NAMES: [&str; 8] = ["gets", "random_shuffle", "_ptr", "_fun", "bind", "not1", "not2", "result_of"];

/// Gives a caveat too, if it took an older standard.
pub fn newest_that_fits<T>(
    recipe: Recipe,
    dialect: &Dialect,
    build: impl Fn(Gcc) -> Result<T>,
) -> Result<(T, Option<String>)> {
    let gcc = Gcc::new(recipe, dialect)?;
    if recipe.is_rewritten {
        return Ok((build(gcc.with_flag(recipe.variant))?, None));
    }
    if let Some(flag) = &recipe.language.chosen {
        match build(gcc.with_flag(Some(flag))) {
            // No judge compiles a brute or a generator, so it may need another standard.
            Err(error) if error.is::<DoesNotCompile>() && !recipe.is_on_trial => {}
            built => return Ok((built?, None)),
        }
    }
    let is_configured = recipe.language.has_flags_from_config;
    if is_configured && gcc.flags.iter().any(|flag| flag.contains("-std=") || flag == "-ansi") {
        return Ok((build(gcc)?, None));
    }
    let newest = if is_configured { None } else { newest_standard(&gcc)? };
    let build_with = |flag: Option<&str>| build(gcc.with_flag(flag));
    let declared = recipe.variant.filter(|flag| flag.starts_with("-std=") && !is_configured);
    if let Some(Ok(built)) = declared.map(|flag| build_with(Some(flag))) {
        return Ok((built, None));
    }
    let build_as = |(flag, name): Standard| {
        let caveat = format!("does not compile in a newer standard, so it is built as {name}");
        build_with(Some(flag)).map(|built| (built, Some(caveat)))
    };
    let older = dialect.older_standards;
    let key = key_of(recipe, &gcc)?;
    // A compiler's refusals are not cached, and each costs a second or so.
    let last_time = cache::recall(key.clone()).and_then(|flag| older.iter().find(|(known, _)| *known == flag));
    if let Some(Ok(built)) = last_time.map(|&standard| build_as(standard)) {
        return Ok(built);
    }
    let refusal = match build_with(newest) {
        Err(error) if error.is::<DoesNotCompile>() => error,
        built => return Ok((built?, None)),
    };
    let standard = match first_that_takes(recipe.source, &gcc, &errors_in(&refusal))? {
        Ok(standard) => standard,
        Err(shorter) => return Err(shorter.unwrap_or(refusal)),
    };
    let built = build_as(standard)?;
    cache::remember(key, standard.0);
    Ok(built)
}

fn key_of(Recipe { source, companions, .. }: Recipe, gcc: &Gcc) -> Result<Key> {
    let mut read = [&[source.into()], companions].concat();
    if files::read_text(source)?.lines().any(|line| line.contains("include") && line.contains('"')) {
        read.extend(gcc.own_headers(source)?.into_iter().map(|(_, path)| path));
    }
    gcc.key("standard")?.words(&gcc.additions).sources(&read)
}

/// If none does, this may give a refusal that has only those of `errors` which are no matter of the standard.
fn first_that_takes(source: &Path, gcc: &Gcc, errors: &[String]) -> Result<Result<Standard, Option<Error>>> {
    let refusal_of = |flag| match gcc.with_flag(Some(flag)).check_syntax(source) {
        Err(error) if !error.is::<DoesNotCompile>() => Err(error),
        checked => Ok(checked.err()),
    };
    // The linker's complaints are the same in every standard.
    let Some(first_error) = errors.first() else { return Ok(Err(None)) };
    let has_one_of = |signs: &[&str]| signs.iter().any(|sign| first_error.contains(sign));
    if has_one_of(&UNKNOWN_NAME) && !has_one_of(&REMOVED_NAMES) {
        return Ok(Err(None));
    }
    // Most other errors are slips too, and an old standard is quick to try.
    let mut standards = gcc.dialect.older_standards;
    if let Some(telling) = gcc.dialect.telling_standard
        && refusal_of(telling)?.is_some_and(|refusal| errors_in(&refusal).contains(first_error))
    {
        standards = &standards[standards.len() - 1..];
    }
    let mut shortest = None;
    let mut fewest = errors.len();
    for &standard in standards {
        let Some(refusal) = refusal_of(standard.0)? else { return Ok(Ok(standard)) };
        let left = errors_in(&refusal);
        if (1..fewest).contains(&left.len()) && left.iter().all(|error| errors.contains(error)) {
            (shortest, fewest) = (Some(refusal), left.len());
        }
    }
    Ok(Err(shortest))
}

/// Gives each error with its place, and without the guess at what was meant.
fn errors_in(refusal: &Error) -> Vec<String> {
    let is_of_a_source = |line: &&str| {
        let place = line.split_once(": error: ").or(line.split_once(": fatal error: "));
        place.is_some_and(|(place, _)| place.ends_with(|c: char| c.is_ascii_digit()) && place.contains(':'))
    };
    let without_guess = |line: &str| line.split("; did you mean").next().unwrap_or(line).to_string();
    refusal.to_string().lines().filter(is_of_a_source).map(without_guess).collect()
}

fn newest_standard(gcc: &Gcc) -> Result<Option<&'static str>> {
    let newer = gcc.dialect.newer_standards;
    let folder = cache::entry(Key::new("standards").tool(gcc.name)?.bytes(newer.concat().as_bytes()), &|folder| {
        let probe = folder.join("probe.cpp");
        // An older library may not compile under a newer compiler's draft.
        std::fs::write(&probe, "#include <utility>\n")?;
        for standard in newer {
            let checked = compiler::compile(Command::new(gcc.name).args([standard, "-fsyntax-only"]).arg(&probe));
            if compiler::succeeds(checked)? {
                std::fs::write(folder.join(standard), "")?;
            }
        }
        Ok(Vec::new())
    })?;
    Ok(newer.iter().copied().find(|standard| folder.join(standard).exists()))
}
