//! Builds a solution together with the problem's grader, which has the `main`.

use super::artifact::Executable;
use super::cache::keep_files;
use super::command::NOT_TRACEABLE;
use super::compiler::DoesNotCompile;
use super::folder::defines_main;
use super::languages::Joining;
use super::recipe::Recipe;
use crate::system::files;
use crate::task::{Additions, Role};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A trusted program may also be a whole program, in any language. A solution must be what the judge takes.
pub fn build(recipe: Recipe, role: Role) -> Result<Executable> {
    let Recipe { language, additions, .. } = recipe;
    let may_stand_alone = role != Role::Solution || additions.are_graders_optional;
    let graders: Vec<PathBuf> = additions.graders.iter().filter(|path| language.is_that_of(path)).cloned().collect();
    let includes =
        additions.includes.iter().cloned().chain(additions.graders.iter().map(|path| path.with_file_name("")));
    let recipe = Recipe { additions: &Additions { includes: includes.collect(), ..additions.clone() }, ..recipe };
    if graders.is_empty() {
        // Headers alone, as in tasks with a library, leave `main` to the solution.
        let has_only_headers = additions.graders.iter().all(|path| is_header(path));
        let complaint = format!("the problem has a grader, but none in the language {}", language.name);
        ensure!(may_stand_alone || language.takes_headers && has_only_headers, DoesNotCompile(complaint));
        return recipe.build();
    }
    let (alone, graded) = (|| recipe.build(), || together(recipe, &graders));
    let is_compiled = language.interpreters.is_empty();
    // Only the compiler can tell for sure whether a source has a `main`; this saves it a try.
    let looks_whole = may_stand_alone && is_compiled && defines_main(recipe.source);
    match if looks_whole { alone() } else { graded() } {
        Err(error) if may_stand_alone && error.is::<DoesNotCompile>() => {
            if looks_whole { graded() } else { alone() }.map_err(|_| error)
        }
        built => built,
    }
}

pub fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["h", "hh", "hpp", "hxx"].iter().any(|known| ending == *known))
}

fn together(recipe: Recipe, graders: &[PathBuf]) -> Result<Executable> {
    let (drivers, helpers): (Vec<PathBuf>, Vec<PathBuf>) = graders.iter().cloned().partition(|path| defines_main(path));
    let driver = drivers.first().unwrap_or(&graders[0]);
    match recipe.language.joining {
        _ if !recipe.language.run.is_empty() => bail!("a language from the config file cannot take a grader"),
        Joining::Modules(expected_by) => as_a_module(recipe, driver, graders, expected_by(driver, recipe)?),
        Joining::MainFirst if !drivers.is_empty() => {
            let companions = [&[recipe.source.into()], recipe.companions, &drivers[1..], &helpers].concat();
            Recipe { source: driver, companions: &companions, ..recipe }.build()
        }
        _ => Recipe { companions: &[recipe.companions, graders].concat(), ..recipe }.build(),
    }
}

/// The solution takes the name that the grader imports, in a folder where no other file can have that name.
fn as_a_module(recipe: Recipe, driver: &Path, graders: &[PathBuf], mut modules: Vec<String>) -> Result<Executable> {
    ensure!(!recipe.counts_steps(), NOT_TRACEABLE);
    modules.retain(|module| graders.iter().all(|path| path.file_stem().is_none_or(|stem| stem != module.as_str())));
    let [module] = &modules[..] else {
        bail!("the grader {} must import one module for the solution to be, not {}", driver.display(), modules.len())
    };
    let copy = |path: &PathBuf| Ok((path.file_name().unwrap_or_default().into(), files::read(path)?));
    let mut contents = graders.iter().chain(recipe.companions).map(copy).collect::<Result<Vec<_>>>()?;
    contents
        .push((Path::new(module).with_extension(driver.extension().unwrap_or_default()), files::read(recipe.source)?));
    let source = &keep_files(&contents)?.join(driver.file_name().unwrap_or_default());
    Recipe { source, companions: &[], ..recipe }.build()
}
