//! Builds a solution with the files that Kattis lays over it: a driver, libraries or data.

use super::artifact::Executable;
use super::cache::keep_files;
use super::command::NOT_TRACEABLE;
use super::folder::defines_main;
use super::grader::{self, is_header};
use super::languages::Joining;
use super::recipe::Recipe;
use crate::system::files;
use crate::system::order::SharedSort;
use crate::task::{Additions, Role};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// This folder serves the languages that have none of their own.
const DEFAULT: &str = "default";
const DRIVERS: [&str; 2] = ["__main__", "main"];

/// Maps each path in a program's folder to where that file is now.
type FileMap = BTreeMap<PathBuf, PathBuf>;

/// `home` is the solution's file or folder.
pub fn build(recipe: Recipe, home: &Path, role: Role) -> Result<Executable> {
    let folder_of = |name: &str| recipe.additions.included.iter().find(|(language, _)| language == name);
    let Some((_, folder)) = folder_of(&recipe.language.name).or(folder_of(DEFAULT)) else { return recipe.build() };
    let takes_companions = recipe.language.run.is_empty() && !matches!(recipe.language.joining, Joining::Modules(_));
    let mut executable = if takes_companions {
        with_companions(recipe, home, folder, role)
    } else {
        in_one_folder(recipe, home, folder)
    }?;
    let is_data = |path: &PathBuf| !is_header(path) && !recipe.language.is_that_of(path);
    let entries = files::names_in(folder).into_iter().map(|name| folder.join(name));
    executable.working_files.extend(entries.filter(|entry| files::under(entry).iter().any(is_data)));
    Ok(executable)
}

fn layout_of(folder: &Path) -> FileMap {
    files::under(folder).into_iter().filter_map(|path| Some((path.strip_prefix(folder).ok()?.into(), path))).collect()
}

/// Gives the solution's files, and the path among them of the one that starts it.
fn own_layout(recipe: Recipe, home: &Path) -> Result<(FileMap, PathBuf)> {
    if home.is_dir() {
        return Ok((layout_of(home), recipe.source.strip_prefix(home)?.into()));
    }
    let entry = PathBuf::from(home.file_name().unwrap_or_default());
    let mut layout = FileMap::from([(entry.clone(), home.into())]);
    if let Joining::Modules(_) = recipe.language.joining {
        layout.extend(recipe.language.imported_by(home).into_iter().map(|(name, path)| (name.into(), path)));
    }
    Ok((layout, entry))
}

fn keep(layout: &FileMap) -> Result<PathBuf> {
    let contents = layout.iter().map(|(name, path)| Ok((name.clone(), files::read(path)?)));
    keep_files(&contents.collect::<Result<Vec<_>>>()?)
}

/// Builds with a compiler that is told every source.
fn with_companions(recipe: Recipe, home: &Path, folder: &Path, role: Role) -> Result<Executable> {
    let included = layout_of(folder);
    let (mut own, entry) = own_layout(recipe, home)?;
    let is_source = |path: &&PathBuf| recipe.language.is_that_of(path);
    let mut graders: Vec<PathBuf> = included.values().filter(is_source).cloned().collect();
    // A submission may bring its own copies of the included files, which are replaced.
    own.retain(|name, _| !included.contains_key(name) || !home.is_dir());
    let mut sources = [&[recipe.source.into()], recipe.companions].concat();
    if home.is_dir() {
        let copy = keep(&own)?;
        let mut names: Vec<&PathBuf> = own.keys().filter(is_source).collect();
        names.order_by_key(|name| **name != entry);
        sources = names.into_iter().map(|name| copy.join(name)).collect();
    }
    if sources.is_empty() {
        sources.extend(graders.pop());
    }
    ensure!(!sources.is_empty(), "the included files leave it no source");
    let includes = [&[folder.into()], &recipe.additions.includes[..]].concat();
    let additions = &Additions { includes, graders, are_graders_optional: false, ..recipe.additions.clone() };
    let recipe = Recipe { source: &sources[0], companions: &sources[1..], additions, ..recipe };
    if additions.graders.is_empty() {
        recipe.build()
    } else if additions.graders.iter().any(|path| defines_main(path)) {
        grader::build(recipe, role)
    } else {
        Recipe { companions: &[recipe.companions, &additions.graders].concat(), ..recipe }.build()
    }
}

/// Builds a language whose entry finds the other files by their names.
fn in_one_folder(recipe: Recipe, home: &Path, folder: &Path) -> Result<Executable> {
    let included = layout_of(folder);
    let (mut layout, entry) = own_layout(recipe, home)?;
    let named = |stem: &str| {
        included.keys().find(|name| name.with_extension("") == Path::new(stem) && recipe.language.is_that_of(name))
    };
    let driver = DRIVERS.into_iter().find_map(named);
    if let Some(driver) = driver {
        ensure!(!recipe.counts_steps(), NOT_TRACEABLE);
        let mut missing = match recipe.language.joining {
            Joining::Modules(expected_by) => expected_by(&included[driver], recipe)?,
            _ => Vec::new(),
        };
        let has =
            |module: &str| included.keys().chain(layout.keys()).any(|name| name.with_extension("").starts_with(module));
        missing.retain(|module| !has(module));
        // A solution need not have the name that the driver imports.
        if let [module] = &missing[..] {
            layout
                .insert(Path::new(module).with_extension(driver.extension().unwrap_or_default()), recipe.source.into());
        }
    } else if !home.is_dir() && included.contains_key(&entry) {
        anyhow::bail!("an included file would take its place; give it another name than {}", entry.display());
    }
    layout.extend(included.clone());
    let source = &keep(&layout)?.join(driver.unwrap_or(&entry));
    Recipe { source, companions: &[], ..recipe }.build()
}
