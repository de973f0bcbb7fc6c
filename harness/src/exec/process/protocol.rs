//! What the harness says to a launcher or a fork server, and hears back. `fork_server.c` and `fork_server.py`
//! speak it too.
//!
//! This is version 3. A request is 32 bytes. `R` asks for a run. Then come the digits of a generator's seed, padded with
//! zeros, which take the place of each `{the-seed}` in the arguments; and in the last four bytes the CPU seconds after
//! which the kernel is to end the run. `Q` makes a fork server exit with `SERVER_RESTARTS`, so that the launcher starts a
//! new one. A reply is four 64-bit integers, in the order of `Reply`. Numbers are in the machine's own byte order.

/// Names the descriptor of the socket, for fork servers. It ends in the protocol's version, so a server that speaks
/// another never answers.
pub const SOCKET_VARIABLE: &str = "HARNESS_FORK_SOCKET_3";
pub const SERVER_RESTARTS: u8 = 75;

pub type Message = [u8; 32];

pub const RESTART: Message = {
    let mut message = [0; 32];
    message[0] = b'Q';
    message
};

const CPU_SECONDS_AT: usize = 28;

pub fn request(seed: Option<u32>, cpu_seconds: u32) -> Message {
    let mut message = [0; 32];
    message[0] = b'R';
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
