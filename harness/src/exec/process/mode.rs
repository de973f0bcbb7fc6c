//! What a launcher keeps running, and which process then makes the runs.

use crate::system::tree;
use std::ffi::OsStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LauncherMode {
    /// The launcher starts the program for each run.
    Fresh,
    /// A server forks for each run.
    Forks,
    /// A server has one child that makes run after run.
    Resident,
    /// The server makes the runs itself.
    Jvm,
}

impl LauncherMode {
    pub fn word(self) -> &'static str {
        match self {
            LauncherMode::Fresh => "fresh",
            LauncherMode::Forks => "forks",
            LauncherMode::Resident => "resident",
            LauncherMode::Jvm => "jvm",
        }
    }

    pub fn named(word: &OsStr) -> Option<LauncherMode> {
        [LauncherMode::Fresh, LauncherMode::Forks, LauncherMode::Resident, LauncherMode::Jvm]
            .into_iter()
            .find(|mode| word == mode.word())
    }

    pub fn is_resident(self) -> bool {
        matches!(self, LauncherMode::Resident | LauncherMode::Jvm)
    }

    pub fn running_processes(self, launcher: u32) -> Vec<u32> {
        let children = tree::children(launcher);
        match self {
            LauncherMode::Fresh | LauncherMode::Jvm => children,
            LauncherMode::Forks | LauncherMode::Resident => children.into_iter().flat_map(tree::children).collect(),
        }
    }
}
