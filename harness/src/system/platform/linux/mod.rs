//! Linux shows its processes in `/proc`.

mod children;
mod stat;

use super::{Abilities, Platform, ResourceUsage, Wait};
use crate::system::sys;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{self, CpuSet};
use stat::Stat;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

/// A thread sleeps in a function of the kernel whose name has one of these.
const SIGNS_OF_WAITS: [(&str, Wait); 4] = [
    ("pipe_read", Wait::ToRead),
    ("pipe_write", Wait::ToWrite),
    ("do_wait", Wait::ForAChild),
    ("nanosleep", Wait::ForTheClock),
];

pub struct Linux;

impl Platform for Linux {
    fn abilities(&self) -> &'static Abilities {
        &const {
            Abilities {
                look_every: Duration::from_millis(10),
                shows_waits: true,
                has_elf: true,
                has_native_residents: cfg!(target_arch = "x86_64"),
                has_jvm_residents: true,
            }
        }
    }

    fn children(&self, parent: u32) -> Vec<u32> {
        children::children(parent)
    }

    fn usage(&self, process: u32) -> Option<ResourceUsage> {
        Stat::of(process).map(|stat| stat.usage())
    }

    fn wants_a_core(&self, process: u32) -> bool {
        let mut threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
        threads.any(|thread| Stat::in_folder(&thread.path()).is_some_and(|stat| stat.is_runnable()))
    }

    /// The limit is set from outside, which lets the process start by the quicker `vfork`.
    fn spawn_limited(&self, command: &mut Command, cpu_seconds: u32) -> io::Result<Child> {
        let child = command.spawn()?;
        let limit = Rlimit { current: Some(cpu_seconds.into()), maximum: Some(u64::from(cpu_seconds) + 1) };
        let _ = process::prlimit(Some(Pid::from_child(&child)), Resource::Cpu, limit);
        Ok(child)
    }

    /// Killing a process hands its children to this one, so this goes on until there are none.
    fn kill_descendants(&self) {
        while let Some(child) = self.children(std::process::id()).first().and_then(|&child| Pid::from_raw(child as i32))
        {
            let _ = process::kill_process(child, Signal::KILL);
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }

    fn scratch_file(&self) -> io::Result<File> {
        Ok(rustix::fs::memfd_create("harness", rustix::fs::MemfdFlags::CLOEXEC)?.into())
    }

    fn waits(&self, process: u32) -> Option<Vec<(OsString, Wait)>> {
        let wait_of = |thread: fs::DirEntry| {
            Stat::in_folder(&thread.path()).filter(Stat::is_asleep)?;
            let function = fs::read_to_string(thread.path().join("wchan")).unwrap_or_default();
            let known = SIGNS_OF_WAITS.into_iter().find(|(sign, _)| function.contains(sign));
            Some((thread.file_name(), known.map_or(Wait::Other, |(_, wait)| wait)))
        };
        fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten().map(wait_of).collect()
    }

    fn is_open_in(&self, processes: &[u32], file: &Path) -> bool {
        let Ok(file) = file.metadata() else { return true };
        let is_it = |open: Metadata| (open.dev(), open.ino()) == (file.dev(), file.ino());
        processes.iter().any(|process| {
            let Ok(mut descriptors) = fs::read_dir(format!("/proc/{process}/fd")) else { return true };
            descriptors.any(|descriptor| descriptor.and_then(|it| it.path().metadata()).map_or(true, is_it))
        })
    }

    fn path_of_own(&self, descriptor: i32) -> Option<String> {
        Some(format!("/proc/{}/fd/{descriptor}", std::process::id()))
    }

    fn own_peak(&self) -> u64 {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        kib.unwrap_or(0_u64) << 10
    }

    fn exact_cpu(&self, process: u32) -> Option<Duration> {
        sys::cpu_clock_of(process)
    }

    fn adopt_orphans(&self) {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    fn use_small_pages(&self) {
        let _ = thread::disable_transparent_huge_pages(true);
    }

    fn pin_to_core(&self, index: usize) {
        if let Ok(allowed) = thread::sched_getaffinity(Some(process::getpid())) {
            let cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
            let mut only = CpuSet::new();
            only.set(cores[index % cores.len()]);
            let _ = thread::sched_setaffinity(None, &only);
        }
    }

    fn unpin(&self) {
        if let Ok(allowed) = thread::sched_getaffinity(process::getppid()) {
            let _ = thread::sched_setaffinity(None, &allowed);
        }
    }
}
