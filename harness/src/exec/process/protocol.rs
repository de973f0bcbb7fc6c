//! What the harness says to a launcher or a fork server, and hears back. `fork_server.c` and `fork_server.py`
//! speak it too.
//!
//! This is version 1. A request is 32 bytes: `R` and then the program's last argument, padded with zeros (none if it
//! is empty), or `Q` to make a fork server exit with `SERVER_RESTARTS`, so that the launcher starts a new one. A reply
//! is four native 64-bit integers, in the order of `Reply`.

/// Names the descriptor of the socket, for fork servers. It ends in the protocol's version, so a server that speaks
/// another never answers.
pub const SOCKET_VARIABLE: &str = "HARNESS_FORK_SOCKET_1";
pub const SERVER_RESTARTS: u8 = 75;

pub type Message = [u8; 32];

pub const RESTART: Message = {
    let mut message = [0; 32];
    message[0] = b'Q';
    message
};

pub fn request(seed: Option<u32>) -> Message {
    let mut message = [0; 32];
    message[0] = b'R';
    if let Some(digits) = seed.map(|seed| seed.to_string()) {
        message[1..=digits.len()].copy_from_slice(digits.as_bytes());
    }
    message
}

pub fn argument(request: &Message) -> Option<&str> {
    std::ffi::CStr::from_bytes_until_nul(&request[1..]).ok()?.to_str().ok().filter(|argument| !argument.is_empty())
}

#[derive(Clone, Copy, Default)]
pub struct Reply {
    /// As `wait4` gives it, or minus `errno` if the program could not start.
    pub status: i64,
    pub cpu_microseconds: i64,
    /// As `ru_maxrss` gives it.
    pub peak_memory: i64,
    /// Not 0 if the program left processes behind.
    pub strays: i64,
}

impl Reply {
    pub fn encode(self) -> Message {
        let mut message = [0; 32];
        for (bytes, field) in
            message.chunks_mut(8).zip([self.status, self.cpu_microseconds, self.peak_memory, self.strays])
        {
            bytes.copy_from_slice(&field.to_ne_bytes());
        }
        message
    }

    pub fn decode(message: &Message) -> Reply {
        let field = |index: usize| i64::from_ne_bytes(message.as_chunks().0[index]);
        Reply { status: field(0), cpu_microseconds: field(1), peak_memory: field(2), strays: field(3) }
    }

    pub fn peak_bytes(&self) -> u64 {
        self.peak_memory as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
    }
}
