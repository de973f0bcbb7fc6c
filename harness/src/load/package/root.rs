//! A package's folder. Every path that a loader uses comes from here, so that none leads outside unless it
//! is code that the problems of a contest share.

use crate::build::{is_header, keep_files};
use crate::load::manifest::stays_inside;
use crate::system::files;
use crate::task::{Content, Program, Role};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// Editors' backups end like this, and so do files that BAPCtools keeps as patterns or has switched off.
const UNUSED_ENDINGS: [&str; 5] = ["~", ".bak", ".orig", ".template", ".disabled"];
/// The top folder of a repository or a contest has one of these.
const SIGNS_OF_A_REPOSITORY: [&str; 3] = [".git", "contest.yaml", "problems.yaml"];

/// Says how far a link may lead. One to a header may lead anywhere, as an `#include` may.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LinkReach {
    Package,
    Repository,
}

pub struct Root {
    /// The folder is as the user named it.
    pub folder: PathBuf,
    real: PathBuf,
    /// Each constant has a name that stands in the package's programs, and a value.
    pub constants: Vec<(String, String)>,
}

impl Root {
    pub fn new(folder: PathBuf) -> Result<Root> {
        Ok(Root { real: folder.canonicalize()?, folder, constants: Vec::new() })
    }

    /// Gives `None` if there is no such file or folder.
    pub fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        self.find_within(LinkReach::Package, name)
    }

    fn find_within(&self, reach: LinkReach, name: &str) -> Result<Option<PathBuf>> {
        let name = name.trim_start_matches("./");
        ensure!(stays_inside(name), "the path `{name}` leads outside it");
        let path = self.folder.join(name);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        self.check(reach, &path)?;
        Ok(Some(path))
    }

    fn check(&self, reach: LinkReach, path: &Path) -> Result<()> {
        let name = path.strip_prefix(&self.folder).unwrap_or(path).display();
        let real = path.canonicalize().with_context(|| format!("the link `{name}` leads nowhere"))?;
        let is_shared_code =
            real.is_file() && is_header(&real) || reach == LinkReach::Repository && self.is_in_its_repository(&real);
        ensure!(
            real.starts_with(&self.real) || is_shared_code,
            "the link `{name}` leads outside it; put a copy in its place"
        );
        ensure!(real.is_file() || real.is_dir(), "`{name}` is neither a file nor a folder");
        Ok(())
    }

    /// Hidden files are the user's own, even there.
    fn is_in_its_repository(&self, real: &Path) -> bool {
        let is_the_top = |folder: &&Path| SIGNS_OF_A_REPOSITORY.iter().any(|sign| folder.join(sign).exists());
        let inside = self.real.ancestors().find(is_the_top).and_then(|top| real.strip_prefix(top).ok());
        inside.is_some_and(|path| path.iter().all(|part| !part.as_encoded_bytes().starts_with(b".")))
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        self.find(name)?.with_context(|| format!("it has no `{name}`"))
    }

    pub fn text(&self, name: &str) -> Result<String> {
        Ok(self.with_constants(self.plain_text(name)?))
    }

    /// Reads a file with no constant filled in.
    pub fn plain_text(&self, name: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&files::read_normalized(&self.path(name)?)?).into())
    }

    pub fn content(&self, name: &str) -> Result<Option<Content>> {
        Ok(self.find(name)?.map(Content::File))
    }

    /// Gives what a folder holds, by the paths in the package, without hidden files and backups. Gives nothing if it is
    /// not there.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let names = self.find(folder)?.map(|path| files::names_in(&path)).unwrap_or_default();
        Ok(names.into_iter().filter(|name| is_used(name)).map(|name| format!("{folder}/{name}")).collect())
    }

    /// Works like `list`, without folders that hold nothing which is used.
    pub fn list_programs(&self, folder: &str) -> Result<Vec<String>> {
        let has_a_used_file =
            |folder: &Path| files::under(folder).iter().filter_map(|path| path.file_name()?.to_str()).any(is_used);
        let mut names = self.list(folder)?;
        names.retain(|name| !self.folder.join(name).is_dir() || has_a_used_file(&self.folder.join(name)));
        Ok(names)
    }

    pub fn with_constants(&self, text: String) -> String {
        self.constants.iter().fold(text, |text, (mark, value)| text.replace(mark, value))
    }

    /// Gives the path of a source or a folder of them, or of a copy if constants have to be filled in.
    pub fn source(&self, name: &str) -> Result<PathBuf> {
        let path = self.find_within(LinkReach::Repository, name)?.with_context(|| format!("it has no `{name}`"))?;
        let parts = if path.is_dir() { files::under(&path) } else { vec![path.clone()] };
        parts.iter().try_for_each(|part| self.check(LinkReach::Repository, part))?;
        if self.constants.is_empty() {
            return Ok(path);
        }
        let home = path.with_file_name("");
        let filled = |part: &PathBuf| {
            let bytes = String::from_utf8(files::read(part)?)
                .map_or_else(|error| error.into_bytes(), |text| self.with_constants(text).into());
            Ok((part.strip_prefix(&home)?.to_owned(), bytes))
        };
        let contents = parts.iter().map(filled).collect::<Result<Vec<_>>>()?;
        let is_unchanged =
            parts.iter().zip(&contents).all(|(part, (_, bytes))| files::read(part).is_ok_and(|own| own == *bytes));
        Ok(if is_unchanged { path } else { keep_files(&contents)?.join(path.strip_prefix(&home)?) })
    }

    pub fn program(&self, role: Role, name: &str) -> Result<Program> {
        self.command(role, name, Vec::new())
    }

    pub fn command(&self, role: Role, name: &str, arguments: Vec<String>) -> Result<Program> {
        Ok(Program::file(role, name, self.source(name)?, arguments))
    }
}

/// Splits a command as a shell does, except that `#` starts no comment. Gives `None` if a quote is not closed.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so that stands in for it.
    Some(shlex::split(&command.replace('#', "\0"))?.iter().map(|word| word.replace('\0', "#")).collect())
}

fn is_used(name: &str) -> bool {
    !name.starts_with(['.', '#'])
        && name != "__pycache__"
        && !UNUSED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Gives the last part of a path in a package, without its ending.
pub fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

pub fn ending(name: &str) -> &str {
    Path::new(name).extension().and_then(|ending| ending.to_str()).unwrap_or_default()
}
