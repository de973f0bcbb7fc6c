//! The limits that harness itself was started under.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A write past the limit on file size becomes an error, where it would kill the process.
pub fn survive_large_writes() {
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

/// Sets as much of `wanted` as the system allows.
pub fn set(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let _ = setrlimit(resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(u64::MAX))), maximum });
}

/// Gives the limit that no program can get past, if there is one.
pub fn hard(resource: Resource) -> Option<u64> {
    getrlimit(resource).maximum
}

/// Names the limit on file size, if there is one and a message shows that it was met.
pub fn file_size_note(message: &str) -> Option<String> {
    let is_met = ["File too large", "File size limit exceeded", "SIGXFSZ"].iter().any(|sign| message.contains(sign));
    let bytes = getrlimit(Resource::Fsize).current?;
    is_met.then(|| format!("files are limited to {} KiB here; raise that with `ulimit -f unlimited`", bytes >> 10))
}
