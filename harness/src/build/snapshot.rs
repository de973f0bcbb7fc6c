//! A program's files as they were when it was first built, for when the user saves one in the middle of a run.
//!
//! While they stay as they are, the program is built and run from its own place. Once one has changed, a mirror of the
//! file system takes over. It has the old files and links to all else, so what lies beside and above them is still found.

use super::toolchain::Toolchain;
use crate::task::{Code, Program};
use anyhow::{Context, Result};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;

/// Another file that a command names may be one that the program writes to.
const SCRIPT_ENDINGS: [&str; 12] = ["sh", "bash", "js", "mjs", "ts", "rb", "pl", "lua", "php", "jl", "awk", "jar"];
/// A larger file is not worth holding in memory.
const MOST_BYTES: u64 = 64 << 20;

/// Snapshots go by a program's name, which its copies and its other roles share.
#[derive(Default)]
pub struct Snapshots(Mutex<HashMap<Vec<PathBuf>, Arc<Snapshot>>>);

pub struct Snapshot {
    /// The files go by their real paths.
    files: BTreeMap<PathBuf, (Metadata, Vec<u8>)>,
    mirror: OnceLock<TempDir>,
}

impl Snapshots {
    /// Gives `None` until the program has been built.
    pub fn of(&self, program: &Program) -> Option<Arc<Snapshot>> {
        self.0.lock().get(&key_of(program)).cloned()
    }

    /// The first one stays.
    pub fn take(&self, program: &Program, toolchain: &Toolchain) -> Arc<Snapshot> {
        let saved = |path: PathBuf| {
            let file = path.metadata().ok().filter(|file| file.len() <= MOST_BYTES)?;
            Some((real(&path)?, (file, fs::read(path).ok()?)))
        };
        let files = code_of(program, toolchain).into_iter().filter_map(saved).collect();
        let snapshot = Arc::new(Snapshot { files, mirror: OnceLock::new() });
        Arc::clone(self.0.lock().entry(key_of(program)).or_insert(snapshot))
    }
}

impl Snapshot {
    pub fn is_mirrored(&self) -> bool {
        self.mirror.get().is_some()
    }

    /// Says whether a file has changed, now or earlier.
    pub fn mirror_if_changed(&self) -> Result<bool> {
        let stamp = |file: &Metadata| (file.ino(), file.len(), file.ctime(), file.ctime_nsec());
        let has_changed =
            |(path, (old, _)): (&PathBuf, &(Metadata, _))| !path.metadata().is_ok_and(|new| stamp(&new) == stamp(old));
        if !self.is_mirrored() && self.files.iter().any(has_changed) {
            let _ = self.mirror.set(self.new_mirror().context("cannot keep a copy of a source that has changed")?);
        }
        Ok(self.is_mirrored())
    }

    pub fn covers(&self, path: &Path) -> bool {
        real(path).is_some_and(|path| self.files.contains_key(&path))
    }

    /// Says where a file, or a folder with some, is to be found as it was.
    pub fn place_of(&self, path: &Path) -> PathBuf {
        let mirrored = |mirror: &TempDir| {
            let path = real(path).filter(|path| self.files.keys().any(|file| file.starts_with(path)))?;
            Some(within(mirror, &path))
        };
        self.mirror.get().and_then(mirrored).unwrap_or(path.into())
    }

    fn new_mirror(&self) -> Result<TempDir> {
        let mirror = tempfile::Builder::new().prefix("harness-").tempdir()?;
        for (path, (file, bytes)) in &self.files {
            let copy = within(&mirror, path);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::write(&copy, bytes)?;
            fs::set_permissions(copy, file.permissions())?;
        }
        let folders: BTreeSet<&Path> = self.files.keys().flat_map(|path| path.ancestors().skip(1)).collect();
        for entry in folders.into_iter().flat_map(fs::read_dir).flatten().flatten() {
            let link = within(&mirror, &entry.path());
            if !link.exists() {
                std::os::unix::fs::symlink(entry.path(), link)?;
            }
        }
        Ok(mirror)
    }
}

fn within(mirror: &TempDir, path: &Path) -> PathBuf {
    mirror.path().join(path.strip_prefix("/").unwrap_or(path))
}

/// The file itself may be a link, or be gone.
fn real(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    match path.file_name() {
        Some(name) if !path.is_dir() => Some(path.parent()?.canonicalize().ok()?.join(name)),
        _ => path.canonicalize().ok(),
    }
}

fn key_of(program: &Program) -> Vec<PathBuf> {
    match &program.code {
        Code::Function(_) => Vec::new(),
        Code::Named { base } => vec![base.clone(), program.name.clone().into()],
        Code::File { path, .. } => vec![path.clone()],
    }
}

/// Gives the sources, scripts and executables that a program names, and the modules and headers that those find beside
/// them.
fn code_of(program: &Program, toolchain: &Toolchain) -> BTreeSet<PathBuf> {
    let is_code = |path: &PathBuf| {
        let is_a_script = path.extension().is_some_and(|ending| SCRIPT_ENDINGS.iter().any(|known| ending == *known));
        is_a_script || toolchain.is_source(path) || path.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
    };
    let mut found = BTreeSet::new();
    for start in program.files().into_iter().filter(is_code) {
        let language = toolchain.language_of(&start);
        let mut unread = vec![start];
        while let Some(path) = unread.pop() {
            if real(&path).is_some_and(|path| found.insert(path)) {
                let names = language.map_or(Vec::new(), |language| (language.named_files)(&path));
                unread.extend(names.iter().map(|name| path.with_file_name(name)).filter(|path| path.is_file()));
            }
        }
    }
    found
}
