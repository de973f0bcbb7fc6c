//! The files of a folder or a zip archive, by name.

use crate::system::files;
use crate::task::Content;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

/// Linux, too, takes more links than this for a loop.
const MOST_LINKS: usize = 40;
pub(super) const MOST_FILES: usize = 100_000;

#[derive(Default)]
pub struct Listing {
    pub files: BTreeMap<String, Content>,
    /// These are links that lead nowhere, pipes and the like.
    pub unreadable: Vec<String>,
}

pub fn open(path: &Path) -> Result<Listing> {
    if path.is_dir() { in_folder(path) } else { in_archive(path) }
}

pub fn is_zip(path: &Path) -> bool {
    let has_the_ending = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    has_the_ending || path.is_file() && std::fs::File::open(path).is_ok_and(|file| zip::ZipArchive::new(file).is_ok())
}

/// Archivers and editors leave such files behind.
fn is_litter(name: &str) -> bool {
    name.split('/').any(|part| part == "__MACOSX" || part.starts_with('.') && part != ".")
}

fn in_folder(folder: &Path) -> Result<Listing> {
    let mut listing = Listing::default();
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
        if entry.file_type().is_file() && name.ends_with(".out") && files::is_a_program(entry.path()) {
            continue;
        }
        if entry.file_type().is_file() && !listing.files.contains_key(&name) {
            listing.files.insert(name, Content::File(entry.into_path()));
        } else if !entry.file_type().is_dir() {
            listing.unreadable.push(name);
        }
        ensure!(listing.files.len() <= MOST_FILES, "it holds over {MOST_FILES} files");
    }
    Ok(listing)
}

/// Refuses one that says it is past the limits.
pub(super) fn open_zip(path: &Path) -> Result<zip::ZipArchive<std::fs::File>> {
    const TOO_LARGE: &str = "it unpacks to over the limit of 1 GiB; unpack it, and give the folder";
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(path)?).context("it is neither a folder nor a zip archive")?;
    ensure!(archive.len() <= MOST_FILES, "it holds over {MOST_FILES} files");
    let declared: Result<Vec<u64>, _> =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map(|file| file.size())).collect();
    ensure!(declared?.into_iter().fold(0, u64::saturating_add) <= files::MAX_BYTES, TOO_LARGE);
    Ok(archive)
}

pub(super) fn unpacked(file: impl Read, name: &str, size: u64) -> Result<Vec<u8>> {
    let bytes = files::read_all(file.take(size + 1), size).with_context(|| format!("cannot unpack {name}"))?;
    ensure!(
        bytes.len() as u64 <= size,
        "{name} unpacks to more than the archive says, which may be past the limit of 1 GiB"
    );
    Ok(bytes)
}

/// Unpacks into memory, so no name in the archive can reach the disk.
fn in_archive(path: &Path) -> Result<Listing> {
    let mut archive = open_zip(path)?;
    let mut listing = Listing::default();
    let mut links = BTreeMap::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = file.name().replace('\\', "/");
        let size = file.size();
        let is_link = file.is_symlink();
        if !file.is_dir() && !is_litter(&name) {
            let bytes = unpacked(file, &name, size)?;
            if is_link {
                links.insert(name.clone(), link_target(&name, &String::from_utf8_lossy(&bytes)));
            } else if listing.files.insert(name.clone(), Content::from(files::normalized(bytes))).is_some() {
                listing.unreadable.push(name);
            }
        }
    }
    for (name, target) in &links {
        let mut chain = std::iter::successors(Some(target), |target| links.get(*target)).take(MOST_LINKS);
        match chain.find_map(|target| listing.files.get(target)).cloned() {
            Some(content) => _ = listing.files.insert(name.clone(), content),
            None => listing.unreadable.push(name.clone()),
        }
    }
    Ok(listing)
}

/// Gives the name in the archive that a link leads to. One that leads outside gets a name that no file has.
fn link_target(link: &str, target: &str) -> String {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "." => {}
            ".." if !parts.is_empty() => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
