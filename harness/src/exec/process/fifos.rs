//! A session's two FIFOs, for a program that talks to another.
//!
//! They outlast each run, as a fork server's streams must. A FIFO's reader sees its end whenever it has no writer, so
//! harness opens one for each run. It holds every other end for good, so no write can raise SIGPIPE.

use crate::system::sys;
use rustix::fs::{Mode, OFlags};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub struct FifoPair {
    /// The program reads the first, and writes the second.
    pub paths: [PathBuf; 2],
    unread: File,
    /// The program's output is read here, without blocking.
    pub stdout: File,
    _kept_open: File,
}

fn open(path: &Path, way: OFlags) -> io::Result<File> {
    Ok(rustix::fs::open(path, way | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

impl FifoPair {
    pub fn new(folder: &Path) -> io::Result<FifoPair> {
        let paths = ["heard", "said"].map(|name| folder.join(name));
        paths.iter().try_for_each(|path| sys::make_fifo(path))?;
        let (unread, stdout) = (open(&paths[0], OFlags::RDONLY)?, open(&paths[1], OFlags::RDONLY)?);
        Ok(FifoPair { _kept_open: open(&paths[1], OFlags::WRONLY)?, paths, unread, stdout })
    }

    /// Gives the program's standard input and output.
    pub fn streams(&self) -> io::Result<(File, File)> {
        let (input, output) = (open(&self.paths[0], OFlags::RDONLY)?, open(&self.paths[1], OFlags::WRONLY)?);
        [&input, &output].into_iter().try_for_each(|stream| rustix::io::ioctl_fionbio(stream, false))?;
        Ok((input, output))
    }

    /// The program's input ends when this is dropped. It does not block.
    pub fn writer(&self) -> io::Result<File> {
        open(&self.paths[0], OFlags::WRONLY)
    }

    pub fn unread_bytes(&self) -> u64 {
        rustix::io::ioctl_fionread(&self.unread).unwrap_or(0)
    }

    /// Drops what the last run left.
    pub fn clear(&self) {
        for left in [&self.unread, &self.stdout] {
            let _ = { left }.read_to_end(&mut Vec::new());
        }
    }
}
