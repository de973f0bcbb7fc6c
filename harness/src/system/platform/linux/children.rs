//! Finds a process's children.

use super::stat::Stat;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::DirEntryExt;
use std::sync::LazyLock;

/// A kernel may be built without these lists.
static HAS_LISTS: LazyLock<bool> =
    LazyLock::new(|| fs::read(format!("/proc/self/task/{}/children", std::process::id())).is_ok());
/// These processes started before this one, and so are none of its descendants. The inode tells one from a later
/// process with its number.
static ELDERS: LazyLock<Mutex<HashSet<(u32, u64)>>> = LazyLock::new(Mutex::default);

/// `parent` is this process, or one of its descendants.
pub fn children(parent: u32) -> Vec<u32> {
    if *HAS_LISTS { listed(parent) } else { searched(parent) }
}

fn listed(parent: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.flat_map(|list| list.split_whitespace().filter_map(|child| child.parse().ok()).collect::<Vec<_>>()).collect()
}

/// Asks every process for its parent.
fn searched(parent: u32) -> Vec<u32> {
    let Some(own) = Stat::of(std::process::id()) else { return Vec::new() };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut all: Vec<(u32, u64)> =
        entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.ino()))).collect();
    let known = ELDERS.lock();
    all.retain(|process| !known.contains(process));
    drop(known);
    let mut children = Vec::new();
    for (process, inode) in all {
        match Stat::of(process) {
            Some(stat) if stat.parent() == parent => children.push(process),
            Some(stat) if stat.start_time() < own.start_time() => _ = ELDERS.lock().insert((process, inode)),
            _ => {}
        }
    }
    children
}
