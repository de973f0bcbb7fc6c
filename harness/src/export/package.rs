//! What the judges' files are made from, and of.

use crate::build::Toolchain;
use crate::system::files;
use crate::task::{Problem, Program};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub problem: &'a Problem,
    pub toolchain: &'a Toolchain,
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
    /// A copy of harness, which differs with every build of it.
    ThisBinary,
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

    /// A program's source, first, and the headers beside it that it includes, under a folder of the package.
    pub(super) fn sources(self, program: &Program, folder: &str) -> Result<Vec<PackageFile>> {
        let source = self.source(program)?;
        let mut names = vec![source.file_name().unwrap_or_default().to_string_lossy().into_owned()];
        let mut copies = Vec::new();
        while let Some(name) = names.get(copies.len()) {
            let text = files::read_text(&source.with_file_name(name))?;
            let path = format!("{folder}{name}");
            let includes = text.lines().filter(|line| line.trim_start().starts_with('#') && line.contains("include"));
            let quoted = includes.filter_map(|line| line.split('"').nth(1));
            for header in quoted.filter(|header| source.with_file_name(header).is_file()) {
                ensure!(
                    !header.contains('/'),
                    "{program} includes `{header}`; a package can only carry headers that lie beside it"
                );
                if !names.iter().any(|known| known == header) {
                    names.push(header.into());
                }
            }
            copies.push(PackageFile::plain(path, text));
        }
        Ok(copies)
    }
}
