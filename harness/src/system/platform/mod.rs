//! All that differs between systems. The rest of harness asks `platform()`, and never which system it is on.
//!
//! `linux/` uses `/proc` and Linux's own calls. `portable.rs` needs only POSIX, and serves macOS and the BSDs. A verdict rests
//! on what `wait4` reports when a run ends, which both have. They differ in speed, and in what they see of a run under way.

#[cfg(target_os = "linux")]
mod linux;
mod portable;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::time::Duration;

/// With this variable set, Linux takes the portable path too. That is how the path is tested.
pub const SWITCH: &str = "HARNESS_PORTABLE";
/// `ru_maxrss` counts in this many bytes.
pub const PEAK_MEMORY_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
/// macOS lets no process raise its stack past 64 MiB, but a binary may ask for 512 MiB.
pub const LINKER_FLAGS: &[&str] = if cfg!(target_vendor = "apple") { &["-Wl,-stack_size,0x20000000"] } else { &[] };

pub fn platform() -> &'static dyn Platform {
    static CHOSEN: LazyLock<&dyn Platform> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        if std::env::var_os(SWITCH).is_none_or(|value| value.is_empty() || value == "0") {
            return &linux::Linux;
        }
        &portable::Portable
    });
    *CHOSEN
}

pub struct Abilities {
    /// A running program can be measured this often.
    pub look_every: Duration,
    /// It can be seen what a thread waits for.
    pub shows_waits: bool,
    /// Programs are in ELF, and run on Linux judges. They can be linked statically and with `--wrap`.
    pub has_elf: bool,
    /// A process can make run after run, and put its memory back in between.
    pub has_native_residents: bool,
    pub has_jvm_residents: bool,
}

impl Abilities {
    /// The shims in C are compiled with this.
    pub fn define_for_shims(&self) -> &'static str {
        if self.has_elf { "-UHARNESS_PORTABLE" } else { "-DHARNESS_PORTABLE" }
    }

    /// `what` names a binary that is about to go into a package.
    pub fn check_runs_on_a_judge(&self, what: &str) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.has_elf,
            "this package needs {what} built for the judge's Linux; write it on a Linux machine"
        );
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    pub cpu: Duration,
    /// The largest process has this many resident bytes.
    pub memory: u64,
    pub page_faults: Option<u64>,
}

/// Says what a thread that is not running waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Wait {
    ToRead,
    ToWrite,
    ForAChild,
    ForTheClock,
    /// This also stands where the kernel does not say.
    Other,
}

/// No question about a process includes its descendants. A method with a body is one that a system can do without.
pub trait Platform: Sync {
    fn abilities(&self) -> &'static Abilities;

    /// `parent` is this process, or one of its descendants.
    fn children(&self, parent: u32) -> Vec<u32>;

    /// Gives `None` if the process cannot be seen.
    fn usage(&self, process: u32) -> Option<ResourceUsage>;

    /// Says whether one of its threads is running, or would be if a core were free.
    fn wants_a_core(&self, process: u32) -> bool;

    /// Says whether any of them has a file open that this process has open too. Where that cannot be seen, one is taken to.
    fn is_open_in(&self, processes: &[u32], file: &Path) -> bool;

    /// Starts a process that the kernel ends after so much CPU time.
    fn spawn_limited(&self, command: &mut Command, cpu_seconds: u32) -> io::Result<Child>;

    /// Kills all that this process has started. It must lead its session, and have adopted orphans from its start.
    fn kill_descendants(&self);

    /// Gives a nameless file, in memory where the system can.
    fn scratch_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    /// Gives each thread's name and wait, or `None` if one is running or the process cannot be seen.
    fn waits(&self, _process: u32) -> Option<Vec<(OsString, Wait)>> {
        None
    }

    /// Gives a path by which another process can open a descriptor of this one.
    fn path_of_own(&self, _descriptor: i32) -> Option<String> {
        None
    }

    /// Gives the most resident bytes that this process has had since its `exec`; 0 if that cannot be seen.
    fn own_peak(&self) -> u64 {
        0
    }

    /// Gives all that another process's threads have used, to the nanosecond.
    fn exact_cpu(&self, _process: u32) -> Option<Duration> {
        None
    }

    /// Makes orphaned descendants children of this process, so that none escapes. It lasts across `exec`.
    fn adopt_orphans(&self) {}

    /// Makes a page fault of this process, and of all that it starts, bring one page and never a huge one.
    fn use_small_pages(&self) {}

    /// Keeps this thread, and all that it starts, on one of the cores that it may use.
    fn pin_to_core(&self, _index: usize) {}

    /// Undoes `pin_to_core` in a launcher's main thread: a program may use every core that the harness may.
    fn unpin(&self) {}
}
