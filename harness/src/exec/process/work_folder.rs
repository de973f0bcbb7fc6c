//! The folder that a program runs in, which is empty again after each run.

use crate::exec::streams::{InputPlace, OutputPlace};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

pub struct WorkFolder(pub PathBuf);

/// Where a run's output turned out to be.
pub enum Found {
    Standard,
    File(File),
    /// It had to write the file of this name, and did not.
    Missing(String),
}

impl WorkFolder {
    /// Gives what is left for standard input.
    pub fn place<'a>(&self, input: &'a [u8], place: InputPlace) -> io::Result<&'a [u8]> {
        match place {
            InputPlace::Standard => Ok(input),
            InputPlace::File(name) => fs::write(self.0.join(name), input).map(|()| &input[..0]),
            InputPlace::Both(name) => fs::write(self.0.join(name), input).map(|()| input),
        }
    }

    pub fn find_output(&self, place: OutputPlace, has_printed: bool) -> Found {
        // Opening a pipe would wait for ever.
        let open = |path: PathBuf| path.is_file().then(|| File::open(path).ok()).flatten().map(Found::File);
        match place {
            OutputPlace::File(name) => open(self.0.join(name)).unwrap_or(Found::Missing(name.into())),
            OutputPlace::FileOrElseStandard(name) => open(self.0.join(name)).unwrap_or(Found::Standard),
            OutputPlace::StandardOrElseOnlyFile if !has_printed => {
                let only = <[_; 1]>::try_from(self.entries().collect::<Vec<_>>()).ok();
                only.and_then(|[only]| open(only.path())).unwrap_or(Found::Standard)
            }
            OutputPlace::Standard | OutputPlace::StandardOrElseOnlyFile => Found::Standard,
        }
    }

    /// Gives the name of something that the program itself left.
    pub fn empty(&self, placed: InputPlace) -> Option<String> {
        let mut written = None;
        for entry in self.entries() {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            if !matches!(placed, InputPlace::File(name) | InputPlace::Both(name) if entry.file_name() == name) {
                written = Some(entry.file_name().to_string_lossy().into_owned());
            }
        }
        written
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.0).into_iter().flatten().flatten()
    }
}
