//! The right solution whose source is mutated, and changed copies of it.

use crate::build::Toolchain;
use crate::exec::Pool;
use crate::search::copies::Copies;
use crate::search::mutants::{Grammar, Mutant, Syntax, mutants_of};
use crate::system::files;
use crate::task::{Program, Role};
use anyhow::{Context, Result};
use std::path::Path;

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
    /// This is its file or its folder, whatever command it is run by.
    template: Program,
    extension: String,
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
        let all = mutants_of(&syntax);
        let kept = all.len().min(MOST_MUTANTS);
        let name = match &folder {
            Some(folder) => Path::new(&program.name).join(source.strip_prefix(folder)?).display().to_string(),
            None => program.name.clone(),
        };
        let extension = source.extension().unwrap_or_default().to_string_lossy().into_owned();
        let template = Program::file(Role::Trusted, &format!("{name}, changed"), folder.unwrap_or(source), Vec::new());
        Ok(Some(Subject {
            program: program.clone(),
            name,
            mutants: (0..kept).map(|place| all[place * all.len() / kept].clone()).collect(),
            left_out: all.len() - kept,
            syntax,
            template: Program { working_files: program.working_files.clone(), ..template },
            extension,
        }))
    }

    /// The program must be built.
    pub(super) fn copies(&self, pool: &Pool) -> Copies<'_> {
        let template =
            pool.source(&self.program).map_or(self.template.clone(), |source| source.template(&self.template));
        Copies { template, syntax: &self.syntax, extension: &self.extension, ends_loops: false }
    }
}
