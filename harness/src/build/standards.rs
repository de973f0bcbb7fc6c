//! Builds C and C++ in the newest standard that takes the source.
//!
//! Each standard takes more names, such as `next`, `size` and `print`, from programs that use the namespace std, and
//! drops things such as `gets` and `cin >> (s + 1)`.

use super::cache::{self, Key};
use super::compiler::{self, DoesNotCompile};
use super::native;
use super::native_compiler::Compiler;
use super::recipe::Recipe;
use super::toolchain::{Dialect, Language};
use crate::system::files;
use anyhow::{Error, Result};
use std::process::Command;

/// Those after the one in the default flags, the newest first. A draft's name stays valid once it has a year.
const NEWER_STANDARDS: [&str; 3] = ["-std=gnu++2d", "-std=gnu++2c", "-std=gnu++2b"];

/// A flag, and the standard's usual name.
type Standard = (&'static str, &'static str);
const CPP_11: Standard = ("-std=gnu++11", "C++11");
const OLDER_CPP: [Standard; 5] = [
    ("-std=gnu++2a", "C++20"),
    ("-std=gnu++17", "C++17"),
    ("-std=gnu++14", "C++14"),
    CPP_11,
    ("-std=gnu++98", "C++98"),
];
const OLDER_C: [Standard; 2] = [("-std=gnu17", "C17"), ("-std=gnu89", "C89")];

/// How GCC and Clang say that a name is unknown. An older standard helps only with one that has since been removed.
const UNKNOWN_NAME: [&str; 2] = ["was not declared in this scope", "use of undeclared identifier"];
const REMOVED_NAMES: [&str; 8] = ["gets", "random_shuffle", "_ptr", "_fun", "bind", "not1", "not2", "result_of"];

/// Gives a caveat too, if it took an older standard.
pub fn newest_that_fits<T>(
    recipe: Recipe,
    dialect: Dialect,
    build: impl Fn(Recipe) -> Result<T>,
) -> Result<(T, Option<String>)> {
    let Language { compiler, flags, has_own_flags, .. } = recipe.language;
    let is_chosen = *has_own_flags && flags.iter().any(|flag| flag.contains("-std=") || flag == "-ansi");
    if is_chosen || dialect == Dialect::Rust {
        return Ok((build(recipe)?, None));
    }
    let newest = if *has_own_flags || dialect == Dialect::C { None } else { newest_standard(compiler)? };
    let build_with = |flag: Option<&str>| build(Recipe { language: &with_flag(recipe.language, flag), ..recipe });
    let declared = recipe.language.variant.as_deref().filter(|flag| flag.starts_with("-std=") && !has_own_flags);
    if let Some(Ok(built)) = declared.map(|flag| build_with(Some(flag))) {
        return Ok((built, None));
    }
    let build_as = |(flag, name): Standard| {
        let caveat = format!("does not compile in a newer standard, so it is built as {name}");
        build_with(Some(flag)).map(|built| (built, Some(caveat)))
    };
    let older: &[Standard] = if dialect == Dialect::C { &OLDER_C } else { &OLDER_CPP };
    let key = key_of(recipe, dialect)?;
    // A compiler's refusals are not cached, and each costs a second or so.
    let last_time = cache::recall(key.clone()).and_then(|flag| older.iter().find(|(known, _)| *known == flag));
    if let Some(Ok(built)) = last_time.map(|&standard| build_as(standard)) {
        return Ok(built);
    }
    let refusal = match build_with(newest) {
        Err(error) if error.is::<DoesNotCompile>() => error,
        built => return Ok((built?, None)),
    };
    let standard = match first_that_takes(recipe, dialect, older, &errors_in(&refusal))? {
        Ok(standard) => standard,
        Err(shorter) => return Err(shorter.unwrap_or(refusal)),
    };
    let built = build_as(standard)?;
    cache::remember(key, standard.0);
    Ok(built)
}

fn with_flag(language: &Language, flag: Option<&str>) -> Language {
    Language { flags: language.flags.iter().cloned().chain(flag.map(String::from)).collect(), ..language.clone() }
}

fn key_of(Recipe { source, companions, language, additions, .. }: Recipe, dialect: Dialect) -> Result<Key> {
    let compiler = Compiler::new(language, dialect, additions);
    let mut read = [&[source.into()], companions].concat();
    if files::read_text(source)?.lines().any(|line| line.contains("include") && line.contains('"')) {
        read.extend(native::own_headers(source, language, dialect, additions)?.into_iter().map(|(_, path)| path));
    }
    read.iter().try_fold(compiler.key("standard")?.words(&compiler.additions), |key, path| key.source(path))
}

/// If none does, this may give a refusal that has only those of `errors` which are no matter of the standard.
fn first_that_takes(
    recipe: Recipe,
    dialect: Dialect,
    mut standards: &[Standard],
    errors: &[String],
) -> Result<Result<Standard, Option<Error>>> {
    let refusal_of = |(flag, _): Standard| {
        let language = with_flag(recipe.language, Some(flag));
        let compiler =
            Compiler { companions: recipe.companions, ..Compiler::new(&language, dialect, recipe.additions) };
        match compiler.check_syntax(recipe.source) {
            Err(error) if !error.is::<DoesNotCompile>() => Err(error),
            checked => Ok(checked.err()),
        }
    };
    // The linker's complaints are the same in every standard.
    let Some(first_error) = errors.first() else { return Ok(Err(None)) };
    let has_one_of = |signs: &[&str]| signs.iter().any(|sign| first_error.contains(sign));
    if has_one_of(&UNKNOWN_NAME) && !has_one_of(&REMOVED_NAMES) {
        return Ok(Err(None));
    }
    // Most other errors are slips too. The older standards are quick to try, and what C++11 refuses
    // alike, all later ones do.
    if dialect == Dialect::Cpp && refusal_of(CPP_11)?.is_some_and(|refusal| errors_in(&refusal).contains(first_error)) {
        standards = &standards[standards.len() - 1..];
    }
    let (mut shortest, mut fewest) = (None, errors.len());
    for &standard in standards {
        let Some(refusal) = refusal_of(standard)? else { return Ok(Ok(standard)) };
        let left = errors_in(&refusal);
        if (1..fewest).contains(&left.len()) && left.iter().all(|error| errors.contains(error)) {
            (shortest, fewest) = (Some(refusal), left.len());
        }
    }
    Ok(Err(shortest))
}

/// Each with its place, and without the guess at what was meant.
fn errors_in(refusal: &Error) -> Vec<String> {
    let is_of_a_source = |line: &&str| {
        let place = line.split_once(": error: ").or(line.split_once(": fatal error: "));
        place.is_some_and(|(place, _)| place.ends_with(|c: char| c.is_ascii_digit()) && place.contains(':'))
    };
    let without_guess = |line: &str| line.split("; did you mean").next().unwrap_or(line).to_string();
    refusal.to_string().lines().filter(is_of_a_source).map(without_guess).collect()
}

fn newest_standard(compiler: &str) -> Result<Option<&'static str>> {
    let folder =
        cache::entry(Key::new("standards").tool(compiler)?.bytes(NEWER_STANDARDS.concat().as_bytes()), |folder| {
            let probe = folder.join("probe.cpp");
            // An older library may not compile under a newer compiler's draft.
            std::fs::write(&probe, "#include <utility>\n")?;
            for standard in NEWER_STANDARDS {
                if compiler::succeeds(compiler::compile(
                    Command::new(compiler).args([standard, "-fsyntax-only"]).arg(&probe),
                ))? {
                    std::fs::write(folder.join(standard), "")?;
                }
            }
            Ok(Vec::new())
        })?;
    Ok(NEWER_STANDARDS.into_iter().find(|standard| folder.join(standard).exists()))
}
