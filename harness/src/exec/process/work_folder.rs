//! The folder that a program runs in, which is empty again after each run.

use crate::exec::streams::{InputPlace, OutputPlace};
use crate::system::files;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub struct WorkFolder {
    pub path: PathBuf,
    /// Each run finds a copy of these.
    pub given: Vec<PathBuf>,
}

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
        self.given.iter().try_for_each(|given| self.copy_in(given))?;
        match place {
            InputPlace::Standard => Ok(input),
            InputPlace::File(name) => fs::write(self.path.join(name), input).map(|()| &input[..0]),
            InputPlace::Both(name) => fs::write(self.path.join(name), input).map(|()| input),
        }
    }

    fn copy_in(&self, given: &Path) -> io::Result<()> {
        for file in files::under(given) {
            let copy = self.path.join(file.strip_prefix(given.with_file_name("")).unwrap_or(Path::new("")));
            fs::create_dir_all(copy.with_file_name(""))?;
            // The last run's copy may be read-only.
            let _ = fs::remove_file(&copy);
            fs::copy(file, copy)?;
        }
        Ok(())
    }

    fn is_given(&self, entry: &fs::DirEntry) -> bool {
        self.given.iter().any(|given| given.file_name() == Some(&entry.file_name()))
    }

    pub fn find_output(&self, place: OutputPlace, has_printed: bool) -> Found {
        // Opening a pipe would wait for ever.
        let open = |path: PathBuf| path.is_file().then(|| File::open(path).ok()).flatten().map(Found::File);
        match place {
            OutputPlace::File(name) => open(self.path.join(name)).unwrap_or(Found::Missing(name.into())),
            OutputPlace::FileOrElseStandard(name) => open(self.path.join(name)).unwrap_or(Found::Standard),
            OutputPlace::StandardOrElseOnlyFile if !has_printed => {
                let mut left: Vec<PathBuf> =
                    self.entries().filter(|entry| !self.is_given(entry)).map(|entry| entry.path()).collect();
                if left.len() > 1 {
                    // A generator may write the answer beside its input.
                    left.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
                }
                <[_; 1]>::try_from(left).ok().and_then(|[only]| open(only)).unwrap_or(Found::Standard)
            }
            OutputPlace::Standard | OutputPlace::StandardOrElseOnlyFile => Found::Standard,
        }
    }

    /// Gives the name of something that the program itself left.
    pub fn empty(&self, placed: InputPlace) -> Option<String> {
        let mut written = None;
        for entry in self.entries() {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            let is_the_input =
                matches!(placed, InputPlace::File(name) | InputPlace::Both(name) if entry.file_name() == name);
            if !is_the_input && !self.is_given(&entry) {
                written = Some(entry.file_name().to_string_lossy().into_owned());
            }
        }
        written
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.path).into_iter().flatten().flatten()
    }
}
