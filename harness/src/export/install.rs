//! Puts a set into a folder.
//!
//! Everything is written to a staging folder first, and only renamed afterwards, so an interrupted run or a full
//! disk leaves the earlier set whole. A file is replaced or removed only if the earlier manifest vouches for it.

use crate::exec::Events;
use crate::load::manifest::{self, Manifest};
use crate::system::files;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

const STAGING: &str = ".harness-staging";

pub struct Staging {
    out: PathBuf,
    /// Whether the folder was made for this run, and so goes again if nothing comes of it.
    is_new: bool,
    earlier: Option<Manifest>,
    next: AtomicUsize,
    _lock: File,
}

impl Staging {
    pub fn open(out: &Path) -> Result<Staging> {
        let is_new = !out.exists();
        fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
        let lock = File::open(out)?;
        ensure!(
            !matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)),
            "another harness is writing to {}",
            out.display()
        );
        let earlier = Manifest::of_folder(out)?;
        // With the lock held, a staging folder can only be left from a run that was killed.
        let _ = fs::remove_dir_all(out.join(STAGING));
        fs::create_dir(out.join(STAGING)).with_context(|| format!("cannot write to {}", out.display()))?;
        Ok(Staging { out: out.into(), is_new, earlier, next: AtomicUsize::new(0), _lock: lock })
    }

    pub fn add(&self, bytes: &[u8], executable: bool) -> Result<PathBuf> {
        let path = self.out.join(STAGING).join(self.next.fetch_add(1, Ordering::Relaxed).to_string());
        fs::write(&path, bytes).with_context(|| format!("cannot write to {}", self.out.display()))?;
        if executable {
            fs::set_permissions(&path, PermissionsExt::from_mode(0o755))?;
        }
        Ok(path)
    }

    /// `staged` holds each file's path in the set, and where it waits.
    pub fn commit(self, manifest: &Manifest, mut staged: Vec<(String, PathBuf)>, events: &dyn Events) -> Result<()> {
        let earlier = self.earlier.as_ref().map(|earlier| earlier.files.clone()).unwrap_or_default();
        let mut edited = Vec::new();
        for (name, hash) in &manifest.files {
            let path = self.out.join(name);
            let blocking = path.ancestors().skip(1).find(|folder| folder.exists()).filter(|folder| !folder.is_dir());
            match (blocking, files::sha256_of(&path)) {
                (None, _) if path.symlink_metadata().is_err() => {}
                (None, Some(present)) if present == *hash || Some(&present) == earlier.get(name) => {}
                (None, Some(_)) if earlier.contains_key(name) => edited.push(path),
                _ => bail!(
                    "{} is in the way, and harness did not write it; move it, or choose another --out",
                    blocking.unwrap_or(&path).display()
                ),
            }
        }
        staged.push((manifest::FILE_NAME.into(), self.add(&manifest.to_bytes()?, false)?));
        for (name, _) in &staged {
            fs::create_dir_all(self.out.join(name).with_file_name(""))?;
        }
        let gone = earlier.iter().filter(|(name, _)| !manifest.files.contains_key(*name));
        let stale: Vec<PathBuf> = gone
            .filter(|(name, hash)| files::sha256_of(&self.out.join(name)).as_ref() == Some(hash))
            .map(|(name, _)| self.out.join(name))
            .collect();
        crate::system::interrupt::check()?;

        for path in edited {
            let aside = (1..)
                .map(|number| PathBuf::from(format!("{}.edited-{number}~", path.display())))
                .find(|aside| !aside.exists())
                .unwrap_or_default();
            fs::rename(&path, &aside)?;
            events.warn(&format!("{} had been edited; it is kept as {}", path.display(), aside.display()));
        }
        for path in stale {
            fs::remove_file(&path)?;
            let is_inside = |folder: &&Path| {
                *folder != self.out && !staged.iter().any(|(name, _)| self.out.join(name).starts_with(folder))
            };
            let _ = path.ancestors().skip(1).take_while(is_inside).try_for_each(fs::remove_dir);
        }
        staged.iter().try_for_each(|(name, waiting)| {
            fs::rename(waiting, self.out.join(name)).with_context(|| format!("cannot write {name}"))
        })
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.out.join(STAGING));
        if self.is_new {
            let _ = fs::remove_dir(&self.out);
        }
    }
}
