//! Builds, kept by the content of their source, their compiler, their flags and the files that they included.

use super::compiler::find_tool;
use crate::system::{files, folders};
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);
/// In a key's folder: the included files of its latest build. In a build's folder: the mark that it is whole.
const INCLUDED: &str = "included.json";
/// In hex digits. Only folders with names of this length are ever removed.
const NAME_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Key(Sha256);

impl Key {
    pub fn new(kind: &str) -> Key {
        Key(Sha256::new()).bytes(kind.as_bytes())
    }

    pub fn bytes(self, bytes: &[u8]) -> Key {
        Key(self.0.chain_update(bytes.len().to_le_bytes()).chain_update(bytes))
    }

    pub fn words(self, words: &[String]) -> Key {
        words.iter().fold(self, |key, word| key.bytes(word.as_bytes()))
    }

    /// A source's place matters too: it decides which headers are found.
    pub fn source(self, path: &Path) -> Result<Key> {
        Ok(self.bytes(std::path::absolute(path)?.as_os_str().as_encoded_bytes()).bytes(&files::read(path)?))
    }

    /// The installed file that a command's name leads to, as it is now.
    pub fn tool(self, name: &str) -> Result<Key> {
        let path = find_tool(name)?.canonicalize()?;
        let file = path.metadata()?;
        Ok(self.bytes(format!("{path:?} {} {:?}", file.len(), file.modified().ok()).as_bytes()))
    }

    fn name(self) -> String {
        format!("{:x}", self.0.finalize())[..NAME_LENGTH].into()
    }
}

fn root() -> Result<PathBuf> {
    let root = std::path::absolute(
        folders::cache().context("no place for the cache; set HARNESS_CACHE_DIR")?.join("builds-1"),
    )?;
    fs::create_dir_all(&root)
        .with_context(|| format!("cannot make the cache {}; set HARNESS_CACHE_DIR", root.display()))?;
    Ok(root)
}

/// The folder of a finished build. `build` fills an empty one, and returns the files that the source included.
pub fn entry(key: Key, build: impl FnOnce(&Path) -> Result<Vec<PathBuf>>) -> Result<PathBuf> {
    let root = root()?;
    let home = root.join(key.name());
    fs::create_dir_all(&home)?;
    // Another harness may be making the same build; wait for it and share the result.
    let lock = File::open(&home)?;
    lock.lock()?;
    let _ = lock.set_modified(SystemTime::now());
    let version = |included: &[PathBuf]| {
        let contents = included.iter().map(|path| fs::read(path).unwrap_or_default());
        home.join(contents.fold(Key::new("included"), |key, content| key.bytes(&content)).name())
    };
    let known = fs::read(home.join(INCLUDED)).ok().and_then(|list| serde_json::from_slice::<Vec<PathBuf>>(&list).ok());
    if let Some(built) = known.map(|included| version(&included)).filter(|built| built.is_dir()) {
        return Ok(built);
    }
    forget_unused(&root);
    let staging = tempfile::tempdir_in(&home)?;
    let included = build(staging.path())?;
    let built = version(&included);
    if !built.is_dir() {
        fs::rename(staging.path(), &built)?;
    }
    files::write_atomically(&home.join(INCLUDED), &serde_json::to_vec(&included)?)?;
    Ok(built)
}

fn forget_unused(root: &Path) {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let unused = entry.metadata().ok().and_then(|folder| folder.modified().ok()?.elapsed().ok());
        if unused > Some(KEPT_UNUSED) && entry.file_name().len() == NAME_LENGTH {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Keeps bytes under a file name, for a command that the user may run later.
pub fn keep_file(name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let write = |folder: &Path| Ok(fs::write(folder.join(name), bytes).map(|()| Vec::new())?);
    Ok(entry(Key::new("file").bytes(name.as_bytes()).bytes(bytes), write)?.join(name))
}
