//! Puts a set into a folder.
//!
//! Everything is written to a staging folder first, and only renamed afterwards, so an interrupted run or a full
//! disk leaves the earlier set whole. A file is replaced or removed only if the earlier manifest vouches for it.
//! Once the journal is written the new set counts, and if harness is killed the next call finishes the renames.

use crate::exec::Events;
use crate::load::manifest::{self, Manifest};
use crate::system::{files, interrupt};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

const STAGING: &str = ".harness-staging";
const JOURNAL: &str = "journal";

/// Maps each file of the new set to the name under which it waits. The manifest waits under its own.
type Journal = BTreeMap<String, String>;

pub struct Staging {
    out: PathBuf,
    /// This says whether the folder was made for this run, and so goes again if nothing comes of it.
    is_new: bool,
    earlier: Option<Manifest>,
    next: AtomicUsize,
    _lock: File,
}

impl Staging {
    pub fn open(out: &Path, events: &Events) -> Result<Staging> {
        let is_new = !out.exists();
        fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
        let lock = lock(out)?;
        complete(out, events)?;
        let earlier = Manifest::of_folder(out)?;
        // With the lock held, a staging folder can only be left from a run that was killed.
        let _ = fs::remove_dir_all(out.join(STAGING));
        fs::create_dir(out.join(STAGING)).with_context(|| format!("cannot write to {}", out.display()))?;
        Ok(Staging { out: out.into(), is_new, earlier, next: AtomicUsize::new(0), _lock: lock })
    }

    /// Gives the name under which the bytes wait.
    pub fn add(&self, bytes: &[u8], executable: bool) -> Result<String> {
        let name = self.next.fetch_add(1, Ordering::Relaxed).to_string();
        let path = self.path_of(&name);
        fs::write(&path, bytes).with_context(|| format!("cannot write to {}", self.out.display()))?;
        if executable {
            fs::set_permissions(&path, PermissionsExt::from_mode(0o755))?;
        }
        Ok(name)
    }

    pub fn path_of(&self, waiting: &str) -> PathBuf {
        self.out.join(STAGING).join(waiting)
    }

    /// Both paths are in the set.
    pub fn add_link(&self, path: &str, target: &str) -> Result<String> {
        let name = self.next.fetch_add(1, Ordering::Relaxed).to_string();
        let shared = path.split('/').zip(target.split('/')).take_while(|(one, other)| one == other).count();
        let ups = "../".repeat(path.matches('/').count() - shared);
        let relative = ups + &Vec::from_iter(target.split('/').skip(shared)).join("/");
        let linked = std::os::unix::fs::symlink(relative, self.path_of(&name));
        linked.with_context(|| format!("cannot make a link in {}; write a .zip instead", self.out.display()))?;
        Ok(name)
    }

    pub fn commit(self, manifest: &Manifest, journal: &Journal, events: &Events) -> Result<()> {
        for (name, hash) in &manifest.files {
            let path = self.out.join(name);
            let blocking = path.ancestors().skip(1).find(|folder| folder.exists()).filter(|folder| !folder.is_dir());
            let was_ours =
                self.earlier.as_ref().is_some_and(|earlier| earlier.files.contains_key(name)) && !path.is_dir();
            let is_free =
                path.symlink_metadata().is_err() || was_ours || files::sha256_of(&path).as_ref() == Some(hash);
            ensure!(
                is_free && blocking.is_none(),
                "{} is in the way, and harness did not write it; move it, or choose another --out",
                blocking.unwrap_or(&path).display()
            );
        }
        let staging = self.out.join(STAGING);
        files::write_atomically(&staging.join(manifest::FILE_NAME), &manifest.to_bytes()?)?;
        interrupt::check()?;
        files::write_atomically(&staging.join(JOURNAL), &serde_json::to_vec(journal)?)?;
        complete(&self.out, events)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if !self.out.join(STAGING).join(JOURNAL).exists() {
            let _ = fs::remove_dir_all(self.out.join(STAGING));
        }
        if self.is_new {
            let _ = fs::remove_dir(&self.out);
        }
    }
}

fn lock(out: &Path) -> Result<File> {
    let lock = File::open(out)?;
    let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
    ensure!(!is_taken, "another harness is writing to {}", out.display());
    Ok(lock)
}

/// Whoever reads a set calls this, since it may be half way from an old one to a new one.
pub fn finish_if_cut_off(out: &Path, events: &Events) -> Result<()> {
    if !out.join(STAGING).join(JOURNAL).exists() {
        return Ok(());
    }
    let _lock = lock(out)?;
    events.warn(&format!("the writing of {} was cut off; finishing it", out.display()));
    complete(out, events)
}

/// Carries out the journal, if there is one. Every step may have been done before.
fn complete(out: &Path, events: &Events) -> Result<()> {
    let staging = out.join(STAGING);
    if !staging.join(JOURNAL).exists() {
        return Ok(());
    }
    // The manifest moves last, so without it all is done.
    if let Some(new) = Manifest::of_folder(&staging)? {
        let journal: Journal = serde_json::from_slice(&files::read(&staging.join(JOURNAL))?)?;
        let earlier = Manifest::of_folder(out)?.map(|earlier| earlier.files).unwrap_or_default();
        for (name, hash) in earlier.iter().filter(|(name, _)| !new.files.contains_key(*name)) {
            remove_if_unedited(out, name, hash)?;
        }
        for (name, hash) in &new.files {
            let waiting = journal.get(name).filter(|waiting| manifest::stays_inside(waiting));
            let waiting = staging.join(waiting.with_context(|| format!("{name} is not in the journal"))?);
            if waiting.symlink_metadata().is_ok() {
                forget_our_link(out, name)?;
                replace(&out.join(name), &waiting, [Some(hash), earlier.get(name)], events)
                    .with_context(|| format!("cannot write {name}"))?;
            }
        }
        fs::rename(staging.join(manifest::FILE_NAME), out.join(manifest::FILE_NAME))?;
    }
    Ok(fs::remove_dir_all(staging)?)
}

/// Removes a link to another file of the set, and says whether there was one. Its hash tells nothing once its target is
/// replaced or gone, and nothing is lost with it.
fn forget_our_link(out: &Path, name: &str) -> Result<bool> {
    let Ok(target) = out.join(name).read_link() else { return Ok(false) };
    let ups = target.components().take_while(|part| *part == Component::ParentDir).count();
    let stays_inside = target.is_relative() && ups <= name.matches('/').count();
    if stays_inside {
        fs::remove_file(out.join(name))?;
    }
    Ok(stays_inside)
}

fn remove_if_unedited(out: &Path, name: &str, hash: &str) -> Result<()> {
    let path = out.join(name);
    let was_a_link = forget_our_link(out, name)?;
    let is_unedited = files::sha256_of(&path).as_deref() == Some(hash);
    if is_unedited {
        fs::remove_file(&path)?;
    }
    if was_a_link || is_unedited {
        let _ = path.ancestors().skip(1).take_while(|folder| *folder != out).try_for_each(fs::remove_dir);
    }
    Ok(())
}

/// A file that has neither of our hashes is the user's, and is moved aside.
fn replace(path: &Path, waiting: &Path, ours: [Option<&String>; 2], events: &Events) -> Result<()> {
    if files::sha256_of(path).is_some_and(|present| !ours.contains(&Some(&present))) {
        let mut asides = (1..).map(|number| PathBuf::from(format!("{}.edited-{number}~", path.display())));
        let aside = asides.find(|aside| !aside.exists()).unwrap_or_default();
        fs::rename(path, &aside)?;
        events.warn(&format!("{} had been edited; it is kept as {}", path.display(), aside.display()));
    }
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::rename(waiting, path)?)
}
