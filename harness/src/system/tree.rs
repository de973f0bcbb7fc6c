//! Looks at running processes through `/proc`. Without it every answer is empty, and limits are judged when the
//! program ends or by the wall clock.

pub use super::children::children;
use rustix::process::{self, Pid, Signal, WaitOptions};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    pub cpu: Duration,
    /// The largest process has this many resident bytes.
    pub memory: u64,
    pub page_faults: u64,
}

/// Holds the fields of a process's or a thread's `stat` file, from its state on.
pub(super) struct Stat(String);

impl Stat {
    pub fn of(process: u32) -> Option<Stat> {
        Stat::in_folder(Path::new(&format!("/proc/{process}")))
    }

    fn in_folder(folder: &Path) -> Option<Stat> {
        let text = fs::read(folder.join("stat")).ok()?;
        // The name, in parentheses, may hold anything.
        Some(Stat(String::from_utf8_lossy(text.rsplit(|&byte| byte == b')').next()?).trim_start().into()))
    }

    /// Gives a field by its number in proc(5).
    fn field(&self, number: usize) -> u64 {
        self.0.split(' ').nth(number - 3).and_then(|field| field.parse().ok()).unwrap_or(0)
    }

    pub fn parent(&self) -> u32 {
        self.field(4) as u32
    }

    pub fn start_time(&self) -> u64 {
        self.field(22)
    }

    fn usage(&self) -> ResourceUsage {
        let ticks: u64 = (14..=17).map(|number| self.field(number)).sum();
        ResourceUsage {
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            memory: self.field(24) * rustix::param::page_size() as u64,
            page_faults: self.field(10) + self.field(12),
        }
    }

    fn is_asleep(&self) -> bool {
        self.0.starts_with('S')
    }

    fn is_runnable(&self) -> bool {
        self.0.starts_with('R')
    }
}

/// Gives what some processes and all their descendants have used so far; `None` if none can be seen.
pub fn usage(mut processes: Vec<u32>) -> Option<ResourceUsage> {
    let mut total = None;
    while let Some(process) = processes.pop() {
        let Some(own) = Stat::of(process).map(|stat| stat.usage()) else { continue };
        let total: &mut ResourceUsage = total.get_or_insert_default();
        total.cpu += own.cpu;
        total.page_faults += own.page_faults;
        total.memory = total.memory.max(own.memory);
        processes.extend(children(process));
    }
    total
}

/// Some sandboxes count none.
pub fn are_page_faults_counted() -> bool {
    Stat::of(std::process::id()).is_some_and(|own| own.usage().page_faults > 0)
}

/// Gives the most resident bytes that this process has had since its `exec`; 0 if that cannot be seen.
pub fn own_peak() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(0_u64) << 10
}

/// Says whether a thread of a process or of a descendant is running, or would be if a core were free.
pub fn wants_a_core(process: u32) -> bool {
    let mut threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.any(|thread| Stat::in_folder(&thread.path()).is_some_and(|stat| stat.is_runnable()))
        || children(process).into_iter().any(wants_a_core)
}

/// Says whether a process or a descendant has a file open. Where that cannot be seen, it is taken to.
pub fn has_open(process: u32, file: &fs::Metadata) -> bool {
    let Ok(mut descriptors) = fs::read_dir(format!("/proc/{process}/fd")) else { return true };
    let is_it = |open: fs::Metadata| (open.dev(), open.ino()) == (file.dev(), file.ino());
    descriptors.any(|descriptor| descriptor.and_then(|descriptor| descriptor.path().metadata()).map_or(true, is_it))
        || children(process).into_iter().any(|child| has_open(child, file))
}

pub fn signal(process: u32, signal: Signal) {
    if let Some(process) = Pid::from_raw(process as i32) {
        let _ = process::kill_process(process, signal);
    }
}

/// Kills all that this process started, removes a folder, and exits. It must lead its session and adopt orphans.
pub fn end_everything(folder: Option<&Path>) -> ! {
    // Killing a process hands its children to this one, so go on until there are none.
    while let Some(&child) = children(std::process::id()).first() {
        signal(child, Signal::KILL);
        let _ = process::waitpid(Pid::from_raw(child as i32), WaitOptions::empty());
    }
    if let Some(folder) = folder {
        let _ = fs::remove_dir_all(folder);
    }
    // Where descendants cannot be listed, the process group holds all that have not left it on purpose.
    let _ = process::kill_current_process_group(Signal::KILL);
    std::process::exit(0)
}

/// Says what a thread that is not running waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    ToRead,
    ToWrite,
    ForAChild,
    ForTheClock,
    /// This also stands where the kernel does not say.
    Other,
}

/// Gives the wait of every thread of some processes and their descendants, or `None` if one is running, or none can be
/// seen.
pub fn waits(mut processes: Vec<u32>) -> Option<Vec<(OsString, Wait)>> {
    let mut waits = Vec::new();
    while let Some(process) = processes.pop() {
        for thread in fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten() {
            if !Stat::in_folder(&thread.path())?.is_asleep() {
                return None;
            }
            let function = fs::read_to_string(thread.path().join("wchan")).unwrap_or_default();
            let signs = [
                ("pipe_read", Wait::ToRead),
                ("pipe_write", Wait::ToWrite),
                ("do_wait", Wait::ForAChild),
                ("nanosleep", Wait::ForTheClock),
            ];
            let wait =
                signs.into_iter().find(|(sign, _)| function.contains(sign)).map_or(Wait::Other, |(_, wait)| wait);
            waits.push((thread.file_name(), wait));
        }
        processes.extend(children(process));
    }
    (!waits.is_empty()).then_some(waits)
}
