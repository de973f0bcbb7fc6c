//! What the judges' files are made from, and of.

use super::kattis::Placed;
use crate::build::{Toolchain, is_header, needed_beside};
use crate::exec::Events;
use crate::load::manifest::stays_inside;
use crate::system::files::{self, file_name};
use crate::system::platform::platform;
use crate::task::{Dialogue, Problem, Program, Protocol};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub problem: &'a Problem,
    pub toolchain: &'a Toolchain,
    pub events: &'a Events,
    /// Kattis gets these solutions, each with its folder under `submissions`.
    pub submissions: &'a [Placed],
    /// Kattis shows these in place of an interactive problem's samples. Each comes with its test's place in the set.
    pub dialogues: &'a [(usize, Dialogue)],
}

/// This is any file of a package but a test.
pub struct PackageFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub kind: FileKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Plain,
    /// It is one of the user's files, as it is.
    Copy,
    Executable,
    /// It is a binary of our own, whose bytes depend on the machine and the release.
    OurBinary,
    /// It records a run, which another need not repeat.
    Recording,
    /// It is a symbolic link, and its bytes are its target's path in the package.
    Link,
}

impl PackageFile {
    pub(super) fn new(kind: FileKind, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> PackageFile {
        PackageFile { path: path.into(), bytes: bytes.into(), kind }
    }

    pub(super) fn plain(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> PackageFile {
        PackageFile::new(FileKind::Plain, path, bytes)
    }

    /// Every string is quoted: judges read YAML 1.1, in which a bare `no` or `1:30` is no text.
    pub(super) fn yaml(path: impl Into<String>, settings: &serde_json::Value) -> Result<PackageFile> {
        let options = serde_saphyr::ser_options! { quote_all: true };
        Ok(PackageFile::plain(path, serde_saphyr::to_string_with_options(settings, options)?))
    }

    /// Puts one line of our own words at the top of a YAML file.
    pub(super) fn with_comment(self, comment: &str) -> PackageFile {
        PackageFile { bytes: [format!("# {comment}\n").into_bytes(), self.bytes].concat(), ..self }
    }

    pub fn link_target(&self) -> Option<&str> {
        (self.kind == FileKind::Link).then(|| str::from_utf8(&self.bytes).ok()).flatten()
    }

    /// A set that is only checked may have such a file from another machine.
    pub fn check_runs_on_a_judge(&self) -> Result<()> {
        if self.kind == FileKind::OurBinary { platform().abilities().check_runs_on_a_judge(&self.path) } else { Ok(()) }
    }

    pub fn is_executable(&self) -> bool {
        matches!(self.kind, FileKind::Executable | FileKind::OurBinary)
    }
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, toolchain: &'a Toolchain, events: &'a Events) -> Package<'a> {
        Package { problem, toolchain, events, submissions: &[], dialogues: &[] }
    }

    /// Gives a program's source file, or its folder.
    pub(super) fn source(self, program: &Program) -> Result<PathBuf> {
        let path = program.path().filter(|path| path.is_dir() || self.toolchain.is_source(path));
        path.with_context(|| format!("{program} must be a source file to go into a package"))
    }

    /// Gives the name of a program's file or folder in a package.
    pub(super) fn name_of(self, program: &Program) -> Result<String> {
        Ok(file_name(&std::path::absolute(self.source(program)?)?))
    }

    /// Gives a program's source, first, and the user's files that it needs, under a folder of the package.
    pub(super) fn sources(self, program: &Program, folder: &str) -> Result<Vec<PackageFile>> {
        let source = self.source(program)?;
        let name = self.name_of(program)?;
        let copy = |path: &Path, to: String| {
            let is_a_script = source.is_dir() && ["build", "run"].contains(&&*file_name(path));
            let kind = if is_a_script { FileKind::Executable } else { FileKind::Copy };
            Ok(PackageFile::new(kind, to, files::decoded(files::read(path)?)))
        };
        let (own, home) = if source.is_dir() {
            (files::under(&source), format!("{folder}{name}/"))
        } else {
            (vec![source.clone()], folder.into())
        };
        let inner = |path: &Path| match path.strip_prefix(&source) {
            Ok(inner) if source.is_dir() => inner.display().to_string(),
            _ => name.clone(),
        };
        let mut copies =
            own.iter().map(|path| copy(path, format!("{home}{}", inner(path)))).collect::<Result<Vec<_>>>()?;
        for path in &own {
            for (name, needed) in needed_beside(path, self.toolchain)? {
                let to = format!("{home}{name}");
                if copies.iter().all(|known| known.path != to) {
                    ensure!(
                        stays_inside(&name) && (source.is_dir() || !name.contains('/')),
                        "{program} includes `{name}`; a package can only carry headers that are named without a folder"
                    );
                    copies.push(copy(&needed, to)?);
                }
            }
        }
        Ok(copies)
    }

    /// Gives a program as the whole of a folder, whether it is a file or a folder itself.
    pub(super) fn program_folder(self, program: &Program, folder: &str) -> Result<Vec<PackageFile>> {
        let inner = if self.source(program)?.is_dir() { format!("{}/", self.name_of(program)?) } else { String::new() };
        let moved = |file: PackageFile| PackageFile { path: format!("{folder}{}", &file.path[inner.len()..]), ..file };
        Ok(self.sources(program, "")?.into_iter().map(moved).collect())
    }

    pub(super) fn is_the_reference(self, solution: &Program) -> bool {
        self.problem.reference().is_some_and(|reference| reference.path() == solution.path())
    }

    /// Gives the graders that a judge must have: none where it may take whole programs.
    pub(super) fn graders(self) -> Vec<PathBuf> {
        let additions = &self.problem.additions;
        let is_optional = additions.are_graders_optional && !additions.graders.is_empty();
        if is_optional {
            self.events.warn(
                "the package takes whole programs only; the files that solutions may be built with do not go along",
            );
        }
        let included = additions.included.iter().flat_map(|(_, folder)| files::under(folder));
        let is_a_grader =
            |path: &PathBuf| additions.graders.iter().any(|grader| grader.file_name() == path.file_name());
        for path in included.filter(|path| !is_optional && !is_a_grader(path)) {
            self.events.warn(&format!("solutions here get {}, which does not go along", file_name(&path)));
        }
        if is_optional { Vec::new() } else { additions.graders.clone() }
    }

    /// Says whether a source asks for the define that only CMS has, in a problem that is built with it.
    pub(super) fn needs_eval(self, source: &Path) -> bool {
        let has_it = |text: String| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == Protocol::CMS_DEFINE)
        };
        let headers = needed_beside(source, self.toolchain).unwrap_or_default().into_iter().map(|(_, header)| header);
        self.problem.additions.defines.iter().any(|define| define == Protocol::CMS_DEFINE)
            && headers.chain([source.into()]).any(|path| files::read_text(&path).is_ok_and(has_it))
    }

    /// Says whether a checker or an interactor may pay a part of a test's points, as far as its source shows.
    pub(super) fn may_give_a_part(self) -> bool {
        let signs: &[&str] = match self.problem.protocol {
            Protocol::Testlib => &["quitp", "_pc(", "_points", "\"points ", "'points ", "partially correct"],
            Protocol::Kattis => &["score.txt", "score_multiplier.txt"],
            Protocol::Cms => return self.problem.judges().next().is_some(),
        };
        // A header that many problems share has these words whatever the problem does.
        let own_files = self.problem.judges().flat_map(Program::files).filter(|path| !is_header(path));
        let signs = [signs, &["accept_with_score"]].concat();
        own_files
            .filter_map(|path| files::read_text(&path).ok())
            .any(|text| signs.iter().any(|sign| text.contains(sign)))
    }
}

pub(super) fn copy_of(path: &Path, to: String) -> Result<PackageFile> {
    Ok(PackageFile::new(FileKind::Copy, to, files::decoded(files::read(path)?)))
}
