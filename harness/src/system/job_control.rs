//! Ctrl-Z. Programs run in sessions of their own, so harness has to stop and resume them with itself.

use super::{sys, tree};
use rustix::process::Signal;
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use std::sync::Once;
use std::sync::RwLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// A run that was just asked for has this long to get its process, so that it is stopped with the rest.
const SETTLING: Duration = Duration::from_millis(20);

/// This is held while harness stops.
static GATE: RwLock<()> = RwLock::new(());
static STOPPED_MICROSECONDS: AtomicU64 = AtomicU64::new(0);

pub fn follow() {
    static FOLLOWED: Once = Once::new();
    FOLLOWED.call_once(listen);
}

fn listen() {
    if !sys::is_ignored(SIGTSTP)
        && let Ok(mut signals) = Signals::new([SIGTSTP])
    {
        std::thread::spawn(move || signals.forever().for_each(|_| stop()));
    }
}

/// This is called before a run starts.
pub fn wait_while_stopping() {
    drop(GATE.read());
}

/// Reads a clock that stands still while harness is stopped.
pub fn now() -> Instant {
    Instant::now() - Duration::from_micros(STOPPED_MICROSECONDS.load(Relaxed))
}

fn stop() {
    let _gate = GATE.write();
    let started = Instant::now();
    std::thread::sleep(SETTLING);
    // Launchers and guards stay awake, to clean up if harness is killed meanwhile.
    let mut waiting: Vec<u32> = tree::children(std::process::id()).into_iter().flat_map(tree::children).collect();
    let mut stopped = Vec::new();
    while let Some(process) = waiting.pop() {
        tree::signal(process, Signal::STOP);
        waiting.extend(tree::children(process));
        stopped.push(process);
    }
    let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
    STOPPED_MICROSECONDS.fetch_add(started.elapsed().as_micros() as u64, Relaxed);
    stopped.into_iter().for_each(|process| tree::signal(process, Signal::CONT));
}
