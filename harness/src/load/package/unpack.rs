//! A package's archive, unpacked into the cache.

use crate::build::keep_folder;
use crate::load::archive::{open_zip, unpacked};
use crate::load::manifest::stays_inside;
use crate::system::files;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Gives the package's folder, which may be the only one in the archive.
pub fn unpack(archive: &Path) -> Result<PathBuf> {
    let folder = unpacked_whole(archive)?;
    let mut names = files::names_in(&folder);
    names.retain(|name| !name.starts_with('.') && name != "__MACOSX");
    Ok(match &names[..] {
        [only] if folder.join(only).is_dir() && !folder.join(only).is_symlink() => folder.join(only),
        _ => folder,
    })
}

pub fn unpacked_whole(archive: &Path) -> Result<PathBuf> {
    let hash = files::sha256(&files::read(archive)?);
    Ok(keep_folder(&hash, |folder| unpack_into(&folder.join("package"), archive))?.join("package"))
}

pub fn unpack_into(folder: &Path, archive: &Path) -> Result<()> {
    let mut archive = open_zip(archive)?;
    let mut links = Vec::new();
    fs::create_dir(folder)?;
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = file.name().replace('\\', "/");
        if name.ends_with('/') {
            continue;
        }
        ensure!(stays_inside(name.trim_start_matches("./")), "its file `{name}` leads outside it");
        let path = folder.join(&name);
        let is_link = file.is_symlink();
        let size = file.size();
        let bytes = unpacked(file, &name, size)?;
        fs::create_dir_all(path.with_file_name("")).with_context(|| format!("cannot unpack {name}"))?;
        if is_link {
            links.push((path, bytes));
        } else {
            fs::write(&path, bytes).with_context(|| format!("cannot unpack {name}"))?;
            fs::set_permissions(path, PermissionsExt::from_mode(0o755))?;
        }
    }
    // Links come after all folders, so that nothing is written through one. `Root` sees where they lead.
    for (path, target) in links {
        std::os::unix::fs::symlink(OsStr::from_bytes(&target), &path).context("cannot unpack a link")?;
    }
    Ok(())
}
