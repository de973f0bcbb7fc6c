//! What the harness says to a launcher, a fork server or a resident, and hears back. The programs in `build/servers`
//! speak it too.
//!
//! This is version 4. A request is 32 bytes. `R` asks for a run. Then come the digits of a generator's seed, padded with
//! zeros, which take the place of each `{the-seed}` in the arguments. The last eight bytes hold the memory limit in KiB,
//! and the CPU seconds after which the kernel is to end the run. `Q` makes a fork server exit with `SERVER_RESTARTS`, so
//! that the launcher starts a new one. A reply is the four 64-bit integers of a `ServerReply`. A resident sends one
//! unasked when it is ready. Numbers are in the machine's own byte order.

use crate::system::platform::PEAK_MEMORY_UNIT;
use crate::task::Limits;

/// These name the descriptor of the socket. They end in the protocol's version, so a server that speaks another never
/// answers.
pub const FORK_SOCKET_VARIABLE: &str = "HARNESS_FORK_SOCKET_4";
pub const RESIDENT_SOCKET_VARIABLE: &str = "HARNESS_RESIDENT_SOCKET_4";
pub const SERVER_RESTARTS: u8 = 75;

pub type Message = [u8; 32];

pub const RESTART: Message = {
    let mut message = [0; 32];
    message[0] = b'Q';
    message
};

/// This note in a reply ends the session: the program has left processes behind, or its resident is of no more use.
pub const SPENT: i64 = 1;
/// The resident gave the run up, and the rest of the reply means nothing.
pub const DECLINED: i64 = 2;
/// The program has only appended to its standard streams, and has opened no file to write to it.
pub const NO_FILES: i64 = 4;

const MEMORY_KIB_AT: usize = 24;
const CPU_SECONDS_AT: usize = 28;
/// The kernel's CPU limit is only for when the watcher cannot look. A fork server's own use must fit under it too.
const KERNEL_SLACK_SECONDS: u32 = 4;

pub fn request(seed: Option<u32>, limits: Limits) -> Message {
    let memory_kib = u32::try_from(limits.memory / 1024).unwrap_or(u32::MAX);
    let cpu_seconds = limits.time.as_secs() as u32 + KERNEL_SLACK_SECONDS;
    let mut message = [0; 32];
    message[0] = b'R';
    message[MEMORY_KIB_AT..CPU_SECONDS_AT].copy_from_slice(&memory_kib.to_ne_bytes());
    message[CPU_SECONDS_AT..].copy_from_slice(&cpu_seconds.to_ne_bytes());
    if let Some(digits) = seed.map(|seed| seed.to_string()) {
        message[1..=digits.len()].copy_from_slice(digits.as_bytes());
    }
    message
}

pub fn cpu_seconds(request: &Message) -> u32 {
    u32::from_ne_bytes(request.as_chunks().0[CPU_SECONDS_AT / 4])
}

pub fn seed(request: &Message) -> Option<&str> {
    std::ffi::CStr::from_bytes_until_nul(&request[1..]).ok()?.to_str().ok().filter(|digits| !digits.is_empty())
}

#[derive(Clone, Copy, Default)]
pub struct ServerReply {
    /// The status is as `wait4` gives it, or minus `errno` if the program could not start.
    pub status: i64,
    pub cpu_microseconds: i64,
    /// The figure is as `ru_maxrss` gives it.
    pub peak_memory: i64,
    pub notes: i64,
}

impl ServerReply {
    pub fn encode(self) -> Message {
        let mut message = [0; 32];
        for (bytes, field) in
            message.chunks_mut(8).zip([self.status, self.cpu_microseconds, self.peak_memory, self.notes])
        {
            bytes.copy_from_slice(&field.to_ne_bytes());
        }
        message
    }

    pub fn decode(message: &Message) -> ServerReply {
        let field = |index: usize| i64::from_ne_bytes(message.as_chunks().0[index]);
        ServerReply { status: field(0), cpu_microseconds: field(1), peak_memory: field(2), notes: field(3) }
    }

    pub fn has(&self, note: i64) -> bool {
        self.notes & note != 0
    }

    pub fn peak_bytes(&self) -> u64 {
        self.peak_memory as u64 * PEAK_MEMORY_UNIT
    }

    pub fn with_peak_bytes(self, bytes: u64) -> ServerReply {
        ServerReply { peak_memory: (bytes / PEAK_MEMORY_UNIT) as i64, ..self }
    }
}
