//! The right solution whose source is mutated, and changed copies of it.

use crate::build::{Toolchain, keep_files, needed_beside};
use crate::search::mutants::{Grammar, Mutant, Syntax, mutants_of};
use crate::system::files;
use crate::task::{Program, Role};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Of more, an even sample is taken.
const MOST_MUTANTS: usize = 600;

pub struct Subject {
    pub program: Program,
    /// This names the file that is mutated, for people.
    pub name: String,
    pub syntax: Syntax,
    pub mutants: Vec<Mutant>,
    /// So many mutants are not in the sample.
    pub left_out: usize,
    /// These are absolute, less the root. A copy keeps them, so that it finds `../params.h` as the source does.
    source: PathBuf,
    start: PathBuf,
    others: Vec<(PathBuf, Vec<u8>)>,
}

impl Subject {
    /// Gives `None` if the program is in no language that can be mutated.
    pub fn of(program: &Program, toolchain: &Toolchain) -> Result<Option<Subject>> {
        let Some((source, grammar)) =
            toolchain.entry_of(program).and_then(|path| Some((path.clone(), Grammar::of(&path)?)))
        else {
            return Ok(None);
        };
        let syntax = Syntax::parse(&files::read_text(&source)?, grammar).with_context(|| program.to_string())?;
        let folder = program.path().filter(|path| path.is_dir());
        let mut needed: Vec<PathBuf> = needed_beside(&source, toolchain)?.into_iter().map(|(_, path)| path).collect();
        needed.extend(folder.as_deref().map_or_else(|| named_siblings(&source, &syntax), files::under));
        let copy = |path: &PathBuf| Ok((rootless(path)?, files::read(path)?));
        let all = mutants_of(&syntax);
        let kept = all.len().min(MOST_MUTANTS);
        Ok(Some(Subject {
            program: program.clone(),
            name: match &folder {
                Some(folder) => Path::new(&program.name).join(source.strip_prefix(folder)?).display().to_string(),
                None => program.name.clone(),
            },
            mutants: (0..kept).map(|place| all[place * all.len() / kept].clone()).collect(),
            left_out: all.len() - kept,
            syntax,
            start: rootless(folder.as_ref().unwrap_or(&source))?,
            source: rootless(&source)?,
            others: needed.iter().map(copy).collect::<Result<_>>()?,
        }))
    }

    /// Gives the program with another text in place of its source.
    pub(super) fn copy(&self, text: String, arguments: Vec<String>) -> Result<Program> {
        let contents = [&self.others[..], &[(self.source.clone(), text.into())]].concat();
        let copy = Program::file(Role::Trusted, "", keep_files(&contents)?.join(&self.start), arguments);
        Ok(Program { name: format!("{}, changed", self.name), ..copy })
    }

    pub(super) fn extension(&self) -> String {
        self.source.extension().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn rootless(path: &Path) -> Result<PathBuf> {
    let whole = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(whole.components().skip(1).collect())
}

/// Gives the modules and classes that Rust and Java may find beside a source.
fn named_siblings(source: &Path, syntax: &Syntax) -> Vec<PathBuf> {
    if !syntax.grammar.finds_siblings {
        return Vec::new();
    }
    let names = files::names_in(&Path::new(".").join(source).with_file_name(""));
    let is_named = |path: &PathBuf| path.file_stem().is_some_and(|stem| syntax.text.contains(&*stem.to_string_lossy()));
    let siblings = names.into_iter().map(|name| source.with_file_name(name));
    siblings.filter(|path| path.extension() == source.extension() && path.is_file() && is_named(path)).collect()
}
