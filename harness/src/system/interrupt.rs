//! Ctrl-C and SIGTERM set a flag; whoever is working notices it and unwinds, so that clean-up runs.

use super::sys;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1};
use signal_hook::iterator::Signals;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub const EXIT_CODE: u8 = 130;
const LOOK_EVERY: Duration = Duration::from_millis(20);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_RELEASED: AtomicBool = AtomicBool::new(false);
/// A signal other than Ctrl-C has come.
static IS_TERMINATED: AtomicBool = AtomicBool::new(false);
/// `--watch` sends SIGUSR1 when a save has made the command's result stale.
static IS_SUPERSEDED: AtomicBool = AtomicBool::new(false);
static HAS_SKIPPED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Commands that only read and print leave the signals alone, so that Ctrl-C ends a blocked read.
pub fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(listen);
}

fn listen() {
    let hangup = (!sys::is_ignored(SIGHUP)).then_some(SIGHUP);
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGUSR1].into_iter().chain(hangup)) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if IS_RELEASED.load(Ordering::Relaxed) {
                std::process::exit(EXIT_CODE.into());
            }
            IS_SUPERSEDED.fetch_or(signal == SIGUSR1, Ordering::Relaxed);
            IS_TERMINATED.fetch_or(signal != SIGINT, Ordering::Relaxed);
            INTERRUPTED.store(true, Ordering::Relaxed);
        }
    });
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Such a command ends as an interrupted one does, but prints nothing more.
pub fn is_superseded() -> bool {
    IS_SUPERSEDED.load(Ordering::Relaxed)
}

/// Says whether the command is to end as an interrupted one.
pub fn has_cut_the_command_short() -> bool {
    happened() && (!HAS_SKIPPED.load(Ordering::Relaxed) || IS_TERMINATED.load(Ordering::Relaxed))
}

/// Does work that a command's result does not depend on. Ctrl-C ends it, and leaves the exit code alone.
pub fn skippable<T>(work: impl FnOnce() -> T) -> T {
    let (had_happened, was_released) = (happened(), IS_RELEASED.swap(false, Ordering::Relaxed));
    let result = work();
    IS_RELEASED.store(was_released, Ordering::Relaxed);
    HAS_SKIPPED.fetch_or(!had_happened && happened(), Ordering::Relaxed);
    result
}

pub fn check() -> Result<(), Interrupted> {
    if happened() { Err(Interrupted) } else { Ok(()) }
}

/// From here on there is nothing to clean up, and a signal ends harness at once, even in a blocked write.
pub fn release() {
    IS_RELEASED.store(true, Ordering::Relaxed);
}

/// Does work that cannot look at the flag on a thread of its own, which is left behind at Ctrl-C.
pub fn abandonable<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Interrupted> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::spawn(move || drop(sender.send(work())));
    loop {
        match receiver.recv_timeout(LOOK_EVERY) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Timeout) => check()?,
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().expect_err("it sent nothing"))
            }
        }
    }
}
