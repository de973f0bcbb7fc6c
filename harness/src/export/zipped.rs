//! A set as a zip archive. It is written and checked as a folder that lasts only for the call.

use crate::load::manifest::{self, Manifest};
use crate::load::package::{has_an_archives_ending, unpack_into};
use crate::system::{files, interrupt};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};
use zip::write::{SimpleFileOptions, ZipWriter};

pub struct Zipped {
    archive: PathBuf,
    scratch: TempDir,
}

impl Zipped {
    pub fn is_meant_by(out: &Path) -> bool {
        has_an_archives_ending(out) && !out.is_dir()
    }

    pub fn to_check(archive: &Path) -> Result<Zipped> {
        let zipped = Zipped { archive: archive.into(), scratch: tempfile::tempdir()? };
        unpack_into(&zipped.folder(), archive).with_context(|| format!("cannot read {}", archive.display()))?;
        Ok(zipped)
    }

    pub fn to_write(archive: &Path) -> Result<Zipped> {
        let archive = archive.canonicalize().or_else(|_| std::path::absolute(archive))?;
        ensure_nothing_is_lost(&archive)?;
        // Beside the archive there is room for it, and a rename is atomic.
        let home = archive.with_file_name("");
        let scratch = fs::create_dir_all(&home).and_then(|()| TempDir::with_prefix_in(".harness-", &home));
        Ok(Zipped { archive, scratch: scratch.with_context(|| format!("cannot write to {}", home.display()))? })
    }

    pub fn folder(&self) -> PathBuf {
        self.scratch.path().join("set")
    }

    /// Judges want the files at the archive's root. No time is recorded, so the same set gives the same bytes.
    pub fn pack(self) -> Result<()> {
        let (folder, packed) = (self.folder(), self.scratch.path().join("set.zip"));
        let write = || -> Result<()> {
            let mut writer = ZipWriter::new(BufWriter::new(File::create(&packed)?));
            for entry in entries(&folder) {
                interrupt::check()?;
                let (name, entry) = entry?;
                if entry.path_is_symlink() {
                    let target = entry.path().read_link()?;
                    writer.add_symlink(name, target.to_string_lossy(), SimpleFileOptions::default())?;
                    continue;
                }
                let is_executable = entry.metadata()?.permissions().mode() & 0o100 != 0;
                let mode = if is_executable { 0o755 } else { 0o644 };
                writer.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
                std::io::copy(&mut File::open(entry.path())?, &mut writer)?;
            }
            Ok(writer.finish()?.flush()?)
        };
        write().with_context(|| format!("cannot write {}", self.archive.display()))?;
        fs::rename(&packed, &self.archive).with_context(|| format!("cannot write {}", self.archive.display()))
    }
}

/// Gives the files and links, each with its name in the set.
fn entries(folder: &Path) -> impl Iterator<Item = Result<(String, DirEntry)>> {
    let all = WalkDir::new(folder).sort_by_file_name().into_iter();
    all.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir())).map(move |entry| {
        let entry = entry?;
        Ok((entry.path().strip_prefix(folder)?.to_string_lossy().into_owned(), entry))
    })
}

/// An archive is replaced as a whole, so its own manifest must vouch for all that is in it.
fn ensure_nothing_is_lost(archive: &Path) -> Result<()> {
    if archive.symlink_metadata().is_err() {
        return Ok(());
    }
    let in_the_way =
        |why: &str| format!("{} is in the way: {why}; move it, or choose another --out", archive.display());
    let earlier = Zipped::to_check(archive).ok();
    let manifest = earlier.as_ref().and_then(|earlier| Manifest::of_folder(&earlier.folder()).ok()?);
    let (earlier, manifest) = earlier.zip(manifest).with_context(|| in_the_way("harness did not write it"))?;
    for entry in entries(&earlier.folder()) {
        let (name, entry) = entry?;
        let hash = manifest.files.get(&name);
        let is_ours = hash.is_some() && (entry.path_is_symlink() || files::sha256_of(entry.path()).as_ref() == hash);
        ensure!(is_ours || name == manifest::FILE_NAME, in_the_way(&format!("its {name} was added or edited")));
    }
    Ok(())
}
