//! What the judges' files are made from, and of.

use crate::build::{Toolchain, needed_beside};
use crate::exec::Events;
use crate::system::files;
use crate::task::{Problem, Program};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub problem: &'a Problem,
    pub toolchain: &'a Toolchain,
    pub events: &'a dyn Events,
}

/// A file of a package that is not a test.
pub struct PackageFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub kind: FileKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Plain,
    Executable,
    /// A binary of our own, whose bytes depend on the machine and the release.
    OurBinary,
}

impl PackageFile {
    pub(super) fn new(kind: FileKind, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> PackageFile {
        PackageFile { path: path.into(), bytes: bytes.into(), kind }
    }

    pub(super) fn plain(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> PackageFile {
        PackageFile::new(FileKind::Plain, path, bytes)
    }

    /// Every string is quoted: judges read YAML 1.1, in which a bare `no` or `1:30` is no text.
    pub(super) fn yaml(path: impl Into<String>, settings: &impl serde::Serialize) -> Result<PackageFile> {
        let options = serde_saphyr::ser_options! { quote_all: true };
        Ok(PackageFile::plain(path, serde_saphyr::to_string_with_options(settings, options)?))
    }

    /// Puts one line of our own words at the top of a YAML file.
    pub(super) fn with_comment(self, comment: &str) -> PackageFile {
        PackageFile { bytes: [format!("# {comment}\n").into_bytes(), self.bytes].concat(), ..self }
    }

    pub fn is_executable(&self) -> bool {
        self.kind != FileKind::Plain
    }
}

impl Package<'_> {
    pub(super) fn source(self, program: &Program) -> Result<PathBuf> {
        self.toolchain
            .source_of(program)
            .with_context(|| format!("{program} must be a source file to go into a package"))
    }

    /// A program's source, first, and the user's files that it needs, under a folder of the package.
    pub(super) fn sources(self, program: &Program, folder: &str) -> Result<Vec<PackageFile>> {
        let source = self.source(program)?;
        let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let needed = needed_beside(&source, self.toolchain)?;
        let copy = |(name, path): (String, PathBuf)| {
            ensure!(
                !name.contains('/'),
                "{program} includes `{name}`; a package can only carry headers that are named without a folder"
            );
            Ok(PackageFile::plain(format!("{folder}{name}"), files::decoded(files::read(&path)?)))
        };
        [(name, source)].into_iter().chain(needed).map(copy).collect()
    }
}
