//! The folder that a program runs in, which is empty again after each run.

use crate::exec::streams::{InputPlace, OutputPlace};
use crate::system::files;
use crate::system::order::SharedSort;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// This fills a block of most file systems. Less might fit into a file's own entry.
const PROBE: [u8; 4096] = [1; 4096];

pub struct WorkFolder {
    path: PathBuf,
    /// Each run finds a copy of these.
    given: Vec<PathBuf>,
    /// The spare is a nameless file on the same disk.
    spare: Option<File>,
}

/// Says where a run's output turned out to be.
pub enum Found {
    Standard,
    File(File),
    /// It had to write the file of this name, and did not.
    Missing(String),
}

impl WorkFolder {
    pub fn new(path: PathBuf, given: &[PathBuf]) -> WorkFolder {
        WorkFolder { path, given: given.into(), spare: None }
    }

    /// Few programs notice that a write has failed. So a run that uses files counts only if the disk still has room.
    pub fn check_room(&mut self, lacks_a_file: bool) -> Result<()> {
        // The disk may have room for bytes, but not for another file.
        let kept = if lacks_a_file { None } else { self.spare.take() };
        let spare = kept.map_or_else(|| tempfile::tempfile_in(self.path.with_file_name("")), Ok);
        let probed =
            spare.and_then(|spare| spare.write_all_at(&PROBE, 0).and_then(|()| spare.set_len(0)).map(|()| spare));
        self.spare = Some(probed.with_context(no_room)?);
        Ok(())
    }

    pub fn are_all_given(&self, left: &[fs::DirEntry]) -> bool {
        left.iter().all(|entry| self.is_given(entry))
    }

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

    pub fn find_output(&self, place: OutputPlace, has_printed: bool, seed: u32) -> Found {
        // Opening a pipe would wait for ever.
        let open = |path: PathBuf| path.is_file().then(|| File::open(path).ok()).flatten().map(Found::File);
        match place {
            OutputPlace::File(name) => open(self.path.join(name)).unwrap_or(Found::Missing(name.into())),
            OutputPlace::FileOrElseStandard(name) => open(self.path.join(name)).unwrap_or(Found::Standard),
            OutputPlace::StandardOrElseAnInput if !has_printed => {
                let inputs = self.written_inputs();
                let picked = (seed as usize).checked_rem(inputs.len()).map(|place| self.path.join(&inputs[place]));
                picked.and_then(open).unwrap_or(Found::Standard)
            }
            OutputPlace::Standard | OutputPlace::StandardOrElseAnInput | OutputPlace::StandardAndAllInputs => {
                Found::Standard
            }
        }
    }

    /// Gives their paths in natural order. Answers and logs may lie beside them, and testlib names its tests by numbers.
    fn written_inputs(&self) -> Vec<String> {
        let left = self.entries().filter(|entry| !self.is_given(entry)).flat_map(|entry| files::under(&entry.path()));
        let mut names =
            Vec::from_iter(left.filter_map(|path| Some(path.strip_prefix(&self.path).ok()?.to_str()?.to_string())));
        if names.len() > 1 {
            let is_an_input = |name: &String| name.ends_with(".in") || name.bytes().all(|byte| byte.is_ascii_digit());
            names.retain(is_an_input);
        }
        names.order_by(|one, other| natord::compare(one, other));
        names
    }

    pub fn read_written_inputs(&self) -> Vec<(String, Vec<u8>)> {
        let read = |name: String| fs::read(self.path.join(&name)).ok().map(|bytes| (name, bytes));
        self.written_inputs().into_iter().filter_map(read).collect()
    }

    /// Gives the name of something that the program itself left.
    pub fn remove(&self, left: Vec<fs::DirEntry>, placed: InputPlace) -> Option<String> {
        let mut written = None;
        for entry in left {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            let is_the_input =
                matches!(placed, InputPlace::File(name) | InputPlace::Both(name) if entry.file_name() == name);
            if !is_the_input && !self.is_given(&entry) {
                written = Some(entry.file_name().to_string_lossy().into_owned());
            }
        }
        written
    }

    pub fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.path).into_iter().flatten().flatten()
    }
}

pub fn no_room() -> String {
    format!("cannot write in {}; make room there, or set TMPDIR", std::env::temp_dir().display())
}
