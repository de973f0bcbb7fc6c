//! What a launcher keeps running, and which process then makes the runs.

use crate::system::tree;

#[derive(Clone, Copy, PartialEq, Eq, strum::AsRefStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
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
