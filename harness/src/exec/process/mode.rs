//! What a launcher keeps running, and which process then makes the runs.

use crate::system::tree;
use std::ffi::OsStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The launcher starts the program for each run.
    Fresh,
    /// A server forks for each run.
    Forks,
    /// A server has one child that makes run after run.
    Resident,
    /// The server makes the runs itself.
    Jvm,
}

impl Mode {
    pub fn word(self) -> &'static str {
        match self {
            Mode::Fresh => "fresh",
            Mode::Forks => "forks",
            Mode::Resident => "resident",
            Mode::Jvm => "jvm",
        }
    }

    pub fn named(word: &OsStr) -> Option<Mode> {
        [Mode::Fresh, Mode::Forks, Mode::Resident, Mode::Jvm].into_iter().find(|mode| word == mode.word())
    }

    pub fn is_resident(self) -> bool {
        matches!(self, Mode::Resident | Mode::Jvm)
    }

    pub fn running_processes(self, launcher: u32) -> Vec<u32> {
        let children = tree::children(launcher);
        match self {
            Mode::Fresh | Mode::Jvm => children,
            Mode::Forks | Mode::Resident => children.into_iter().flat_map(tree::children).collect(),
        }
    }
}
