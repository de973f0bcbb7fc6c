//! The launcher process. It sets the limits that its children inherit, then either starts the program afresh for
//! each request or keeps its server running. When the harness lets go of it, however that happens, it kills
//! every descendant and removes the session's folder.

use super::memory;
use super::mode::LauncherMode;
use super::protocol::{self, Message, ServerReply};
use crate::build::with_seed;
use crate::system::platform::platform;
use crate::system::{sys, tree, ulimits};
use parking_lot::Mutex;
use rustix::process::{self, Resource, WaitOptions};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

/// This is the first argument of a launcher. Then come the mode, the socket, the lifeline, the memory and file size
/// limits, the session's folder, and the command.
pub const MARK: &str = "--internal-launcher";
/// Runs between the launcher and a server, to make the server adopt orphans.
const ADOPT: &str = "adopt";

/// This is held while a child starts, and for good once cleaning up has begun.
static STARTING: Mutex<()> = Mutex::new(());

pub fn main(arguments: &[OsString]) -> io::Result<()> {
    if let [mode, program, rest @ ..] = arguments
        && mode == ADOPT
    {
        platform().adopt_orphans();
        return Err(Command::new(program).args(rest).exec());
    }
    let [mode, socket, lifeline, memory_limit, file_size, folder, program, rest @ ..] = arguments else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let mode = mode.to_str().and_then(|word| word.parse().ok()).ok_or(io::ErrorKind::InvalidInput)?;
    let number =
        |text: &OsString| text.to_str().and_then(|text| text.parse::<u64>().ok()).ok_or(io::ErrorKind::InvalidInput);
    let socket = UnixStream::from(sys::inherited(number(socket)? as i32)?);
    let mut lifeline = std::fs::File::from(sys::inherited(number(lifeline)? as i32)?);
    // A session of its own keeps the terminal's Ctrl-C from the program, where it would look like a crash.
    process::setsid()?;
    platform().adopt_orphans();
    let memory_limit = number(memory_limit)?;
    if memory::is_tight(memory_limit) {
        platform().use_small_pages();
    }
    ulimits::set(Resource::Stack, memory_limit);
    ulimits::set(Resource::Fsize, number(file_size)?);
    ulimits::set(Resource::Core, 0);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let _ = lifeline.read(&mut [0]);
            let _starting = STARTING.lock();
            tree::end_everything(Some(Path::new(folder)))
        });
        match mode {
            LauncherMode::Fresh => {
                platform().unpin();
                let _ = serve(socket, program, rest, memory_limit);
            }
            LauncherMode::Jvm => {
                platform().unpin();
                let _ = keep_server(mode, socket, program, rest);
            }
            LauncherMode::Forks | LauncherMode::Resident => {
                // The server stays on its worker's core, and gives its runs the cores of this thread.
                let (unpinned, wait) = std::sync::mpsc::channel();
                scope.spawn(move || wait.recv().map(|()| keep_server(mode, socket, program, rest)));
                platform().unpin();
                let _ = unpinned.send(());
            }
        }
    });
    Ok(())
}

fn start(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<u32> {
    let _starting = STARTING.lock();
    Ok(spawn()?.id())
}

fn serve(mut socket: UnixStream, program: &OsString, arguments: &[OsString], memory_limit: u64) -> io::Result<()> {
    let mut request: Message = [0; 32];
    let mut floor = memory::Floor::default();
    loop {
        socket.read_exact(&mut request)?;
        let arguments =
            arguments.iter().map(|word| protocol::seed(&request).map_or(word.clone(), |seed| with_seed(word, seed)));
        let mut command = Command::new(program);
        if memory::is_tight(memory_limit) {
            sys::start_small(&mut command);
        }
        let reply = match start(|| platform().spawn_limited(command.args(arguments), protocol::cpu_seconds(&request))) {
            Ok(child) => {
                let sys::Waited { status, cpu_microseconds, peak_memory, page_faults } = sys::wait_with_usage(child)?;
                let reply = ServerReply { status, cpu_microseconds, peak_memory, notes: 0 };
                let peak = reply.peak_bytes();
                let is_small = memory::is_tight(memory_limit) || floor.may_be(peak);
                if is_small { reply.with_peak_bytes(memory::touched(peak, page_faults as u64)) } else { reply }
            }
            Err(error) => ServerReply {
                status: -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL)),
                ..ServerReply::default()
            },
        };
        let has_strays = process::wait(WaitOptions::NOHANG).is_ok();
        socket.write_all(&ServerReply { notes: if has_strays { protocol::SPENT } else { 0 }, ..reply }.encode())?;
    }
}

fn keep_server(mode: LauncherMode, socket: UnixStream, program: &OsString, arguments: &[OsString]) -> io::Result<()> {
    rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::empty())?;
    let variable = if mode.is_resident() { protocol::RESIDENT_SOCKET_VARIABLE } else { protocol::FORK_SOCKET_VARIABLE };
    let mut command = Command::new(std::env::current_exe()?);
    command.args([MARK, ADOPT]).arg(program).args(arguments).env(variable, socket.as_raw_fd().to_string());
    while sys::wait_with_usage(start(|| command.spawn())?)?.status == i64::from(protocol::SERVER_RESTARTS) << 8 {}
    Ok(())
}
