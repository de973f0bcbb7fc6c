//! Any POSIX system shows its processes through `ps`, and most show open files through `lsof`.
//!
//! That takes a process of its own, so only runs that last are looked at. Where `ps` does not work, the wall clock stops a
//! run that does not end.

use super::{Abilities, Platform, ResourceUsage};
use crate::system::{sys, tree};
use rustix::process::Signal;
use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// One table answers the questions of one look. It is long gone by the next run's first look, so no run is charged for
/// the one before it.
const TABLE_LASTS: Duration = Duration::from_millis(5);
/// An empty heading after each leaves the line of headings out.
const COLUMNS: [&str; 6] = ["pid=", "ppid=", "pgid=", "state=", "rss=", "time="];

pub struct Portable;

struct Row {
    process: u32,
    parent: u32,
    group: u32,
    is_runnable: bool,
    usage: ResourceUsage,
}

impl Platform for Portable {
    fn abilities(&self) -> &'static Abilities {
        &Abilities {
            look_every: LOOK_EVERY,
            shows_waits: false,
            has_elf: false,
            has_native_residents: false,
            has_jvm_residents: false,
        }
    }

    fn children(&self, parent: u32) -> Vec<u32> {
        table().iter().filter(|row| row.parent == parent).map(|row| row.process).collect()
    }

    fn usage(&self, process: u32) -> Option<ResourceUsage> {
        table().iter().find(|row| row.process == process).map(|row| row.usage)
    }

    fn wants_a_core(&self, process: u32) -> bool {
        table().iter().any(|row| row.process == process && row.is_runnable)
    }

    /// `lsof` is believed only if it finds the file in this process.
    fn is_open_in(&self, processes: &[u32], file: &Path) -> bool {
        let own = std::process::id();
        let asked = Vec::from_iter(processes.iter().chain([&own]).map(u32::to_string)).join(",");
        let said = Command::new("lsof").args(["-t", "-a", "-p", &asked, "--"]).arg(file).stdin(Stdio::null()).output();
        !said.is_ok_and(|said| said.stdout.trim_ascii() == own.to_string().as_bytes())
    }

    fn spawn_limited(&self, command: &mut Command, cpu_seconds: u32) -> io::Result<Child> {
        sys::limit_cpu(command, cpu_seconds);
        command.spawn()
    }

    /// An orphan has another parent now, but is still in this process's group unless it has left that on purpose.
    fn kill_descendants(&self) {
        let own = std::process::id();
        let group = Vec::from_iter(table().iter().filter(|row| row.group == own).map(|row| row.process));
        let doomed = tree::with_descendants(group).into_iter().filter(|&process| process != own);
        doomed.for_each(|process| tree::signal(process, Signal::KILL));
    }
}

fn table() -> Rc<[Row]> {
    thread_local!(static LAST: RefCell<Option<(Instant, Rc<[Row]>)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(read_at, _)| read_at.elapsed() > TABLE_LASTS);
        let read = || {
            let rows = read_table().unwrap_or_default();
            (Instant::now(), rows.into())
        };
        Rc::clone(&last.get_or_insert_with(read).1)
    })
}

fn read_table() -> io::Result<Vec<Row>> {
    let mut ps = Command::new("ps");
    ps.arg("-A").args(COLUMNS.iter().flat_map(|column| ["-o", column])).env("LC_ALL", "C");
    let ps = ps.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let itself = ps.id();
    let printed = ps.wait_with_output()?.stdout;
    Ok(String::from_utf8_lossy(&printed).lines().filter_map(row).filter(|row| row.process != itself).collect())
}

fn row(line: &str) -> Option<Row> {
    let [process, parent, group, state, kib, time] = Vec::from_iter(line.split_whitespace())[..] else { return None };
    Some(Row {
        process: process.parse().ok()?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        is_runnable: state.starts_with('R'),
        usage: ResourceUsage { cpu: cpu_time(time)?, memory: kib.parse::<u64>().ok()? << 10, page_faults: None },
    })
}

/// Reads POSIX's `[days-]hours:minutes:seconds`, and the `minutes:seconds.hundredths` of macOS and the BSDs.
fn cpu_time(text: &str) -> Option<Duration> {
    let parts = text.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86_400.0]);
    let seconds: Option<f64> = parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit)).sum();
    Duration::try_from_secs_f64(seconds?).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rows_of_each_systems_ps_are_read() {
        let read = |line| {
            super::row(line).map(|row| (row.parent, row.is_runnable, row.usage.memory, row.usage.cpu.as_millis()))
        };
        assert_eq!(read("  812   799   799 R+    2048   1:02.50"), Some((799, true, 2 << 20, 62_500)));
        assert_eq!(read("   17     1    17 S       12 1-00:01:03"), Some((1, false, 12 << 10, 86_463_000)));
        assert_eq!(read("   18     1    17 Z        -        -"), None);
    }
}
