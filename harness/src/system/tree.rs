//! Looks at running processes together with their descendants, and ends them.

use super::platform::{ResourceUsage, Wait, platform};
use rustix::process::{self, Pid, Signal};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

pub fn children(parent: u32) -> Vec<u32> {
    platform().children(parent)
}

pub fn with_descendants(mut processes: Vec<u32>) -> Vec<u32> {
    let mut next = 0;
    while let Some(&parent) = processes.get(next) {
        processes.extend(children(parent));
        next += 1;
    }
    processes
}

/// Gives what they have used so far; `None` if none can be seen.
pub fn usage(processes: Vec<u32>) -> Option<ResourceUsage> {
    let together = |one: ResourceUsage, other: ResourceUsage| ResourceUsage {
        cpu: one.cpu + other.cpu,
        memory: one.memory.max(other.memory),
        page_faults: one.page_faults.zip(other.page_faults).map(|(one, other)| one + other),
    };
    with_descendants(processes).into_iter().filter_map(|process| platform().usage(process)).reduce(together)
}

pub fn wants_a_core(process: u32) -> bool {
    platform().wants_a_core(process) || children(process).into_iter().any(wants_a_core)
}

/// Gives the wait of every thread, or `None` if one is running, or none can be seen.
pub fn waits(processes: Vec<u32>) -> Option<Vec<(OsString, Wait)>> {
    let waits: Option<Vec<_>> =
        with_descendants(processes).into_iter().map(|process| platform().waits(process)).collect();
    Some(waits?.concat()).filter(|waits| !waits.is_empty())
}

pub fn signal(process: u32, signal: Signal) {
    if let Some(process) = Pid::from_raw(process as i32) {
        let _ = process::kill_process(process, signal);
    }
}

/// Kills all that this process started, removes a folder, and exits. It must lead its session and adopt orphans.
pub fn end_everything(folder: Option<&Path>) -> ! {
    platform().kill_descendants();
    if let Some(folder) = folder {
        let _ = fs::remove_dir_all(folder);
    }
    // Where descendants cannot be listed, the process group holds all that have not left it on purpose.
    let _ = process::kill_current_process_group(Signal::KILL);
    std::process::exit(0)
}
