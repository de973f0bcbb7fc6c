//! The system calls that have no safe wrapper, and those that only Linux has.

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

/// Lets the command's process, and no other, inherit these descriptors.
pub fn inherit(command: &mut Command, descriptors: [RawFd; 2]) {
    let keep_open = move || {
        for descriptor in descriptors {
            // SAFETY: `fcntl` with `F_SETFD` touches no memory, and a bad descriptor is only an error.
            if unsafe { libc::fcntl(descriptor, libc::F_SETFD, 0) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: between fork and exec the closure neither allocates nor locks, and `fcntl` is async-signal-safe.
    unsafe { command.pre_exec(keep_open) };
}

/// Starts the command by `fork`, not by `vfork`. The kernel counts what a process had before `exec` towards its peak
/// memory: after `vfork` that is all of its parent, and after `fork` far less.
pub fn start_small(command: &mut Command) {
    // SAFETY: the closure does nothing.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Takes a descriptor that `inherit` passed down. Called once for each, before the launcher opens anything.
pub fn inherited(descriptor: RawFd) -> io::Result<OwnedFd> {
    // SAFETY: as above; this checks that the descriptor is open, and keeps it from the launcher's children.
    if descriptor < 3 || unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) } == -1 {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    // SAFETY: it is open, it is not a standard stream, and nothing else in this new process owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(descriptor) })
}

/// The figures are as `wait4` gives them.
pub struct Waited {
    pub status: i64,
    pub cpu_microseconds: i64,
    pub peak_memory: i64,
    pub page_faults: i64,
}

/// Waits for a child, and reports what it and the children that it waited for used.
pub fn wait_with_usage(child: u32) -> io::Result<Waited> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which all zeros are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    while unsafe { libc::wait4(child as libc::pid_t, &mut status, 0, &mut usage) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let microseconds = |time: libc::timeval| i128::from(time.tv_sec) * 1_000_000 + i128::from(time.tv_usec);
    Ok(Waited {
        status: status.into(),
        cpu_microseconds: (microseconds(usage.ru_utime) + microseconds(usage.ru_stime)) as i64,
        peak_memory: i128::from(usage.ru_maxrss) as i64,
        page_faults: i128::from(usage.ru_minflt + usage.ru_majflt) as i64,
    })
}

/// Says whether whoever started this process wants it to ignore the signal, as `nohup` does.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` holds only integers and a nullable function pointer, for which all zeros are valid.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action this only writes the present one to a live local.
    unsafe { libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN }
}

/// Has the kernel end a process after so much CPU time.
pub fn limit_cpu(_process: u32, _seconds: u32) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        let limit = Rlimit { current: Some(_seconds.into()), maximum: Some(u64::from(_seconds) + 1) };
        let _ = prlimit(Pid::from_raw(_process as i32), Resource::Cpu, limit);
    }
}

/// Gives all that another process's threads have used, to the nanosecond.
pub fn cpu_of_process(_process: u32) -> Option<Duration> {
    #[cfg(target_os = "linux")]
    {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: each call writes only to a live local of the type that it takes.
        let is_read = unsafe {
            libc::clock_getcpuclockid(_process as libc::pid_t, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// Makes orphaned descendants children of this process, so that none escapes. It lasts across `exec`.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Makes a page fault of this process, and of all that it starts, bring one page and never a huge one.
pub fn use_small_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// Gives a nameless file, in memory where the system can.
pub fn scratch_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("harness", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

/// Keeps this thread, and all that it starts, on one of the cores that it may use.
pub fn pin_to_core(_index: usize) {
    #[cfg(target_os = "linux")]
    if let Ok(allowed) = rustix::thread::sched_getaffinity(Some(rustix::process::getpid())) {
        let cores: Vec<usize> = (0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
        let mut only = rustix::thread::CpuSet::new();
        only.set(cores[_index % cores.len()]);
        let _ = rustix::thread::sched_setaffinity(None, &only);
    }
}

/// Undoes `pin_to_core` in a launcher's main thread: a program may use every core that the harness may.
pub fn unpin() {
    #[cfg(target_os = "linux")]
    if let Ok(allowed) = rustix::thread::sched_getaffinity(rustix::process::getppid()) {
        let _ = rustix::thread::sched_setaffinity(None, &allowed);
    }
}
