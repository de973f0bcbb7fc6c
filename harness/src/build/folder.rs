//! A program that is a folder: several sources of one language, or Kattis's `build` and `run` scripts.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::compiler;
use super::templates::COMMAND_COST;
use super::toolchain::Toolchain;
use crate::system::files;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const BUILD: &str = "build";
const RUN: &str = "run";

pub struct ProgramSources {
    pub entry: PathBuf,
    pub companions: Vec<PathBuf>,
}

impl ProgramSources {
    /// The path is a file or a folder.
    pub fn of(path: &Path, toolchain: &Toolchain) -> Result<ProgramSources> {
        if path.is_dir() {
            sources_in(path, toolchain)
        } else {
            Ok(ProgramSources { entry: path.into(), companions: Vec::new() })
        }
    }
}

pub fn has_scripts(folder: &Path) -> bool {
    [BUILD, RUN].iter().any(|script| folder.join(script).is_file())
}

/// The scripts work in a copy, so the folder stays as it is.
pub fn build_by_scripts(folder: &Path) -> Result<Executable> {
    let all = files::under(&std::path::absolute(folder)?);
    let key = Key::new("scripts").sources(&all)?;
    // It is built where it runs, since a script may keep its own path, and `run` may write there.
    let workshop = cache::workshop(key)?;
    let copy = workshop.folder.join("program");
    let done = workshop.folder.join("done");
    if !done.exists() || !copy.join(RUN).exists() {
        let _ = fs::remove_dir_all(&copy);
        for path in &all {
            let to = copy.join(path.strip_prefix(std::path::absolute(folder)?)?);
            fs::create_dir_all(to.with_file_name(""))?;
            fs::copy(path, &to)?;
            // An archive may have lost the modes.
            fs::set_permissions(to, PermissionsExt::from_mode(0o755))?;
        }
        if copy.join(BUILD).exists() {
            compiler::compile(Command::new(copy.join(BUILD)).current_dir(&copy))?;
        }
        ensure!(copy.join(RUN).exists(), "its `{BUILD}` script leaves no file `{RUN}`");
        fs::write(done, "")?;
    }
    Ok(Executable { command: vec![copy.join(RUN).into()], run_cost: COMMAND_COST, ..Executable::default() })
}

fn sources_in(folder: &Path, toolchain: &Toolchain) -> Result<ProgramSources> {
    let mut sources = files::under(folder);
    sources.retain(|path| toolchain.is_source(path));
    let language = sources.first().and_then(|first| toolchain.language_of(first));
    let language = language.context("the folder has no source in a known language")?;
    if let Some(other) = sources.iter().find(|path| !language.is_that_of(path)) {
        bail!("the folder has sources in two languages: {} and {}", sources[0].display(), other.display());
    }
    let folder_name = files::file_name(folder);
    let named =
        |stem: &str| sources.iter().position(|path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)));
    let by_name = ["__main__", "main", &folder_name].into_iter().find_map(named);
    let with_main: Vec<usize> = (0..sources.len()).filter(|&index| defines_main(&sources[index])).collect();
    let entry = match (by_name, &with_main[..]) {
        (None, [only]) => *only,
        (Some(index), _) => index,
        _ if sources.len() == 1 => 0,
        _ => bail!("it is not clear which of the folder's sources starts the program; name that one `main`"),
    };
    Ok(ProgramSources { entry: sources.remove(entry), companions: sources })
}

pub fn defines_main(source: &Path) -> bool {
    files::read_text(source)
        .is_ok_and(|text| [" main(", " main (", "\nmain(", "__main__"].iter().any(|sign| text.contains(sign)))
}
