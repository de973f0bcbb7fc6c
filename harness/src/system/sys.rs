//! The system calls that have no safe wrapper.

use std::ffi::CString;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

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

/// Has the kernel end the command's process after so much CPU time.
pub fn limit_cpu(command: &mut Command, seconds: u32) {
    let limit = move || {
        super::ulimits::set(rustix::process::Resource::Cpu, seconds.into());
        Ok(())
    };
    // SAFETY: between fork and exec the closure only gets and sets a limit, and neither allocates nor locks.
    unsafe { command.pre_exec(limit) };
}

/// Some sandboxes count none.
pub fn are_page_faults_counted() -> bool {
    // SAFETY: `rusage` holds only integers, for which all zeros are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live local of the type that `getrusage` writes.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0 && usage.ru_minflt > 0 }
}

/// Only its owner may use the FIFO.
pub fn make_fifo(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: the pointer is to a string that ends in a zero, and outlives the call.
    if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(target_os = "linux")]
pub fn cpu_clock_of(process: u32) -> Option<std::time::Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only to a live local of the type that it takes.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
