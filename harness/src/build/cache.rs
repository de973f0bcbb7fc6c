//! Builds, kept by the content of their source, their compiler, their flags and the files that they included.

use super::compiler::find_tool;
use crate::system::{files, folders, interrupt};
use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);
const LOCK_RETRY: Duration = Duration::from_millis(10);
/// A build is made again when a file was saved in the course of it, but not for ever.
const MOST_ATTEMPTS: usize = 4;
/// A key's folder lists the files that its latest build depends on, and holds the build that is being made.
const WATCHED: &str = "watched.json";
const STAGING: &str = "staging";
const NOTE: &str = "note";
/// This file lies in a build's folder.
const SEAL: &str = "harness-seal";
/// A name has this many hex digits. Only folders with names of this length are ever removed.
const NAME_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Key(Sha256);

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.clone().name() == other.clone().name()
    }
}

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

    pub fn sources(self, paths: &[PathBuf]) -> Result<Key> {
        paths.iter().try_fold(self, |key, path| key.source(path))
    }

    /// Adds files that harness brings, by their names and texts.
    pub fn shims(self, shims: &[(&str, &str)]) -> Key {
        shims.iter().fold(self, |key, (name, text)| key.bytes(name.as_bytes()).bytes(text.as_bytes()))
    }

    /// Adds the working folder too, which relative paths among them and among the flags start from.
    pub fn environment(self, variables: &[&str]) -> Result<Key> {
        let values = variables.iter().map(|name| format!("{:?}", std::env::var_os(name)));
        Ok(self.words(&values.collect::<Vec<_>>()).bytes(std::env::current_dir()?.as_os_str().as_encoded_bytes()))
    }

    /// Adds the installed file that a command's name leads to, as it is now.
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

/// The folder lasts, and no other harness uses it while this is kept.
pub struct Workshop {
    pub folder: PathBuf,
    _lock: File,
}

pub fn workshop(key: Key) -> Result<Workshop> {
    let folder = root()?.join(key.name());
    fs::create_dir_all(&folder)?;
    // Another harness may be making the same build; wait for it and share the result.
    let lock = File::open(&folder)?;
    while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        interrupt::check()?;
        std::thread::sleep(LOCK_RETRY);
    }
    let _ = lock.set_modified(SystemTime::now());
    Ok(Workshop { folder, _lock: lock })
}

/// Gives the folder of a finished build. `build` fills an empty one, and returns the files that the result depends on,
/// whether they exist or not.
pub fn entry(key: Key, build: &dyn Fn(&Path) -> Result<Vec<PathBuf>>) -> Result<PathBuf> {
    let root = root()?;
    let locked = workshop(key)?;
    let home = &locked.folder;
    let known = fs::read(home.join(WATCHED)).ok().and_then(|list| serde_json::from_slice::<Vec<PathBuf>>(&list).ok());
    let mut version_before = known.map(|watched| version(&watched));
    if let Some(built) = version_before.as_ref().map(|version| home.join(version)).filter(|built| is_whole(built)) {
        return Ok(built);
    }
    forget_unused(&root);
    let staging = home.join(STAGING);
    for _ in 0..MOST_ATTEMPTS {
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging)?;
        let started = changed_at(&staging);
        let watched = build(&staging)?;
        let version = version(&watched);
        // A file that was saved meanwhile may have been read before or after.
        if version_before.as_ref() != Some(&version) && watched.iter().any(|path| changed_at(path) >= started) {
            version_before = Some(version);
            continue;
        }
        let built = home.join(version);
        if !is_whole(&built) {
            fs::write(staging.join(SEAL), seal(&staging))?;
            let _ = fs::remove_dir_all(&built);
            fs::rename(&staging, &built)?;
        }
        files::write_atomically(&home.join(WATCHED), &serde_json::to_vec(&watched)?)?;
        return Ok(built);
    }
    bail!("its files keep changing while it is built")
}

/// Gives the folder that `entry` fills for a build that depends on no file, whether it has done so yet or not.
pub fn folder_of(key: Key) -> Result<PathBuf> {
    Ok(root()?.join(key.name()).join(version(&[])))
}

fn version(watched: &[PathBuf]) -> String {
    let with = |key: Key, path: &PathBuf| match fs::read(path) {
        Ok(content) => key.bytes(b"present").bytes(&content),
        Err(_) => key.bytes(b"absent"),
    };
    watched.iter().fold(Key::new("watched"), with).name()
}

/// Goes by the kernel's own clock, which no editor can set back.
fn changed_at(path: &Path) -> Option<(i64, i64)> {
    path.metadata().ok().map(|file| (file.ctime(), file.ctime_nsec()))
}

/// Gives the name, size and time of every file of a build.
fn seal(folder: &Path) -> String {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let line = |entry: walkdir::DirEntry| {
        let file = entry.metadata().ok().filter(|file| file.is_file() && entry.file_name() != SEAL)?;
        Some(format!("{:?} {} {} {}\n", entry.file_name(), file.len(), file.mtime(), file.mode()))
    };
    entries.filter_map(line).collect()
}

/// Says whether a build's folder is as it was made.
pub fn is_whole(folder: &Path) -> bool {
    fs::read_to_string(folder.join(SEAL)).is_ok_and(|sealed| sealed == seal(folder))
}

fn forget_unused(root: &Path) {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let unused = entry.metadata().ok().and_then(|folder| folder.modified().ok()?.elapsed().ok());
        if unused > Some(KEPT_UNUSED) && entry.file_name().len() == NAME_LENGTH {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Keeps a note that only saves time, and so may be lost.
pub fn remember(key: Key, note: &str) {
    let _ = workshop(key).and_then(|locked| files::write_atomically(&locked.folder.join(NOTE), note.as_bytes()));
}

pub fn recall(key: Key) -> Option<String> {
    fs::read_to_string(root().ok()?.join(key.name()).join(NOTE)).ok()
}

/// Keeps bytes under a file name, for a command that the user may run later.
pub fn keep_file(name: &str, bytes: &[u8]) -> Result<PathBuf> {
    Ok(keep_files(&[(name.into(), bytes.into())])?.join(name))
}

/// Gives a folder that `fill` has filled, now or for an earlier caller with the same identity.
pub fn keep_folder(identity: &str, fill: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
    entry(Key::new("folder").bytes(identity.as_bytes()), &|folder| fill(folder).map(|()| Vec::new()))
}

/// Gives a folder that holds these, by their paths in it.
pub fn keep_files(contents: &[(PathBuf, Vec<u8>)]) -> Result<PathBuf> {
    let with =
        |key: Key, (path, bytes): &(PathBuf, Vec<u8>)| key.bytes(path.as_os_str().as_encoded_bytes()).bytes(bytes);
    entry(contents.iter().fold(Key::new("file"), with), &|folder| write_all(folder, contents).map(|()| Vec::new()))
}

pub fn write_all(folder: &Path, contents: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    for (path, bytes) in contents {
        fs::create_dir_all(folder.join(path).with_file_name(""))?;
        fs::write(folder.join(path), bytes)?;
    }
    Ok(())
}
