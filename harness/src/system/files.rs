//! Reading users' files, and writing without ever leaving half a file.

use super::order::SharedSort;
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// At most this much is read from one file, or unpacked from one archive.
pub const MAX_BYTES: u64 = 1 << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let whole = || {
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        read_all(file, size)
    };
    whole().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_all(reader: impl Read, expected_size: u64) -> Result<Vec<u8>> {
    ensure!(expected_size <= MAX_BYTES, "it is over the limit of 1 GiB");
    let mut bytes = Vec::with_capacity(expected_size as usize);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of 1 GiB");
    Ok(bytes)
}

/// Gives UTF-8 without a byte order mark, from UTF-8 or UTF-16 with one. Other bytes are left as they are.
pub fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    }
}

/// Gives a test as a judge would feed it: LF line ends, and one after the last line.
pub fn normalized(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = decoded(bytes);
    if bytes.contains(&b'\r') {
        let lone_or_kept = |(at, &byte): (usize, &u8)| match byte {
            b'\r' => (bytes.get(at + 1) != Some(&b'\n')).then_some(b'\n'),
            _ => Some(byte),
        };
        bytes = bytes.iter().enumerate().filter_map(lone_or_kept).collect();
    }
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    bytes
}

/// Reads a file, or standard input for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        read_all(std::io::stdin(), 0).context("cannot read standard input")
    } else {
        read(path)
    }
}

pub fn read_normalized(path: &Path) -> Result<Vec<u8>> {
    read(path).map(normalized)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.into_owned())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map_err(|failure| failure.error)
    };
    write().map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Such a path stands for an open descriptor, even where that leads to a file.
pub fn is_a_stream(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"].iter().any(|place| path.starts_with(place))
}

/// Writes to a path that the user chose. A link leads to its file, and a pipe or a device is written to, never
/// replaced.
pub fn write_through(path: &Path, bytes: &[u8]) -> Result<()> {
    match path.canonicalize() {
        Ok(file) if file.is_file() && !is_a_stream(path) => write_atomically(&file, bytes),
        Err(_) if !path.is_symlink() => write_atomically(path, bytes),
        _ => {
            let written = std::fs::File::options()
                .append(true)
                .create(true)
                .open(path)
                .and_then(|mut file| file.write_all(bytes));
            written.with_context(|| format!("cannot write {}", path.display()))
        }
    }
}

/// Gives the name of a file or a folder, which is empty if the path ends in none.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Gives what follows the last slash.
pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Gives the names in order, and none if the folder cannot be read. An empty path is the working folder.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.order();
    names
}

/// Gives the files at any depth of a folder, in order, without hidden ones and Python's caches.
pub fn under(folder: &Path) -> Vec<PathBuf> {
    let is_litter = |name: &str| name.starts_with('.') || name == "__pycache__";
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// A compiler's `a.out` is no answer to `a.in`.
pub fn is_a_program(path: &Path) -> bool {
    const ELF_AND_MACH_O: [[u8; 4]; 2] = [*b"\x7fELF", *b"\xcf\xfa\xed\xfe"];
    let mut start = [0; 4];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && ELF_AND_MACH_O.contains(&start)
}

/// Gives each without its LF or CRLF.
pub fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    let body = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    body.split(|&byte| byte == b'\n')
        .filter(move |_| !bytes.is_empty())
        .map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

/// Unlike that of a map, this hash is the same in every run.
pub fn hash_of(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Gives `None` if the file cannot be read.
pub fn sha256_of(path: &Path) -> Option<String> {
    std::fs::read(path).ok().map(|bytes| sha256(&bytes))
}
