//! Waits for a run's end, and holds it to its limits meanwhile.

use super::error_log::ErrorLog;
use super::memory;
use super::mode::LauncherMode;
use super::protocol::{Message, ServerReply};
use crate::system::platform::{ResourceUsage, platform};
use crate::system::{interrupt, tree};
use crate::task::{Ending, Limits};
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{PipeReader, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// The clock and Ctrl-C are looked at this often.
pub const TICK: Duration = Duration::from_millis(10);
/// With less than this waiting on standard error, a program is writing in small pieces, and the pipe has room.
const TRICKLE_BYTES: usize = 16 << 10;
/// A program that has worked for less than this part of the time that it has waited is asleep.
const ASLEEP_BELOW_ONE_IN: u32 = 20;
/// Time in which a program wants a core counts only so little as waiting. A busy machine then stops no program, and a
/// server that spins before its first run is still stopped in the end.
const BUSY_COUNTS_ONE_IN: u32 = 32;
/// A longer gap between two looks means that harness was stopped, and does not count as the program's time.
pub const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Holds all that is seen of a session's program.
pub struct Watcher {
    pub mode: LauncherMode,
    pub launcher: u32,
    pub socket: UnixStream,
    /// It does not block.
    pub errors: PipeReader,
}

pub enum Watched {
    Ended(ServerReply),
    Stopped(Ending, ResourceUsage),
}

/// Counts how long a program has sat waiting, as opposed to running or queueing for a core.
#[derive(Default)]
pub struct Waiting {
    pub time: Duration,
    last_wall: Duration,
    last_cpu: Duration,
}

impl Waiting {
    /// `wall` and `cpu` count from the start of the run.
    pub fn note(&mut self, wall: Duration, cpu: Duration, is_busy: impl FnOnce() -> bool) {
        let passed = wall - std::mem::replace(&mut self.last_wall, wall);
        let has_run = cpu > std::mem::replace(&mut self.last_cpu, cpu);
        self.time += if has_run || is_busy() { passed / BUSY_COUNTS_ONE_IN } else { passed };
    }
}

impl Watcher {
    /// Its launcher and its server count too, since the run may be waiting for them.
    pub fn wants_a_core(&self) -> bool {
        tree::wants_a_core(self.launcher)
    }

    pub fn processes(&self) -> Vec<u32> {
        self.mode.running_processes(self.launcher)
    }

    pub fn usage(&self, limits: Limits) -> Option<ResourceUsage> {
        let seen = tree::usage(self.processes())?;
        Some(ResourceUsage { memory: memory::so_far(seen, limits.memory), ..seen })
    }

    pub fn reply(&self) -> Result<ServerReply> {
        let mut reply: Message = [0; 32];
        (&self.socket).read_exact(&mut reply).context("its launcher or fork server ended")?;
        Ok(ServerReply::decode(&reply))
    }

    pub fn watch(&self, limits: Limits, errors: &mut ErrorLog) -> Result<Watched> {
        let mut wall = Duration::ZERO;
        let mut last_look = Instant::now();
        let look_every = platform().abilities().look_every;
        let mut next_look = look_every;
        let mut waiting = Waiting::default();
        let mut wait_for_errors = true;
        // What a resident has used for earlier runs is the least that it is seen to have used.
        let mut earlier_cpu = if self.mode.is_resident() { Duration::MAX } else { Duration::ZERO };
        loop {
            let mut events = [PollFd::new(&self.socket, PollFlags::IN), PollFd::new(&self.errors, PollFlags::IN)];
            let (polled, wait) = if wait_for_errors { (2, TICK) } else { (1, TICK / 10) };
            match poll(&mut events[..polled], Some(&Timespec::try_from(wait)?)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            // The socket is looked at first, so whatever came before a reply is seen with it.
            let may_have_errors = !wait_for_errors || !events[1].revents().is_empty();
            let error_bytes = if may_have_errors { errors.read_from(&self.errors) } else { 0 };
            if !events[0].revents().is_empty() {
                return Ok(Watched::Ended(self.reply()?));
            }
            // Waking for each small write to standard error would slow the program down; let them gather.
            wait_for_errors = !(1..TRICKLE_BYTES).contains(&error_bytes);
            interrupt::check()?;
            let now = Instant::now();
            wall += (now - std::mem::replace(&mut last_look, now)).min(LONGEST_GAP);
            if wall >= next_look {
                next_look = wall + look_every;
                let usage = self.usage(limits).map(|seen| {
                    earlier_cpu = earlier_cpu.min(seen.cpu);
                    ResourceUsage { cpu: seen.cpu - earlier_cpu, ..seen }
                });
                let usage = usage.unwrap_or_default();
                waiting.note(wall, usage.cpu, || self.wants_a_core());
                if let Some(ending) = overrun(usage, waiting.time, limits) {
                    return Ok(Watched::Stopped(ending, usage));
                }
            }
        }
    }
}

/// CPU time decides. The time that it has waited stops a program that sleeps, and much later one that also works.
pub fn overrun(ResourceUsage { cpu, memory, .. }: ResourceUsage, waited: Duration, limits: Limits) -> Option<Ending> {
    let asleep = waited > limits.sleep() && cpu * ASLEEP_BELOW_ONE_IN < waited;
    if memory > limits.memory {
        Some(Ending::OutOfMemory)
    } else if cpu > limits.time {
        Some(Ending::OutOfTime)
    } else if asleep || waited > limits.longest_wait() {
        Some(Ending::Stalled)
    } else {
        None
    }
}
