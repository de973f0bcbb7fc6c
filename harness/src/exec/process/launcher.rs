//! The launcher process. It sets the limits that its children inherit, then either starts the program afresh for
//! each request or keeps a fork server running. When the harness lets go of it, however that happens, it kills
//! every descendant and removes the session's folder.

use super::protocol::{self, Message, Reply};
use super::{sys, tree};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// The first argument of a launcher. Then come the mode, the socket, the lifeline, the stack and file size
/// limits, the session's folder, and the command.
pub const MARK: &str = "--internal-launcher";
pub(super) const FRESH: &str = "fresh";
pub(super) const KEEP: &str = "keep";
/// Runs between the launcher and a fork server, to make the server adopt orphans.
const ADOPT: &str = "adopt";

/// Held while a child starts, and for good once cleaning up has begun.
static STARTING: Mutex<()> = Mutex::new(());

pub fn main(arguments: &[OsString]) -> io::Result<()> {
    if let [mode, program, rest @ ..] = arguments
        && mode == ADOPT
    {
        sys::adopt_orphans();
        return Err(Command::new(program).args(rest).exec());
    }
    let [mode, socket, lifeline, stack, file_size, folder, program, rest @ ..] = arguments else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let number =
        |text: &OsString| text.to_str().and_then(|text| text.parse::<u64>().ok()).ok_or(io::ErrorKind::InvalidInput);
    let socket = UnixStream::from(sys::inherited(number(socket)? as i32)?);
    let mut lifeline = std::fs::File::from(sys::inherited(number(lifeline)? as i32)?);
    // A session of its own keeps the terminal's Ctrl-C from the program, where it would look like a crash.
    process::setsid()?;
    sys::adopt_orphans();
    limit(Resource::Stack, number(stack)?);
    limit(Resource::Fsize, number(file_size)?);
    limit(Resource::Core, 0);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let _ = lifeline.read(&mut [0]);
            clean_up(Path::new(folder))
        });
        let _ = if mode == FRESH { serve(socket, program, rest) } else { keep_server(socket, program, rest) };
    });
    Ok(())
}

/// As much of `wanted` as the system allows.
fn limit(resource: Resource, wanted: u64) {
    let maximum = process::getrlimit(resource).maximum;
    let _ = process::setrlimit(resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(u64::MAX))), maximum });
}

fn start(command: &mut Command) -> io::Result<u32> {
    let _starting = STARTING.lock();
    Ok(command.spawn()?.id())
}

fn serve(mut socket: UnixStream, program: &OsString, arguments: &[OsString]) -> io::Result<()> {
    sys::unpin();
    let mut request: Message = [0; 32];
    loop {
        socket.read_exact(&mut request)?;
        let reply = match start(Command::new(program).args(arguments).args(protocol::argument(&request))) {
            Ok(child) => sys::wait_with_usage(child)?,
            Err(error) => {
                Reply { status: -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL)), ..Reply::default() }
            }
        };
        let strays = process::wait(WaitOptions::NOHANG).is_ok();
        socket.write_all(&Reply { strays: strays.into(), ..reply }.encode())?;
    }
}

fn keep_server(socket: UnixStream, program: &OsString, arguments: &[OsString]) -> io::Result<()> {
    rustix::io::fcntl_setfd(&socket, rustix::io::FdFlags::empty())?;
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args([MARK, ADOPT])
        .arg(program)
        .args(arguments)
        .env(protocol::SOCKET_VARIABLE, socket.as_raw_fd().to_string());
    while sys::wait_with_usage(start(&mut command)?)?.status == i64::from(protocol::SERVER_RESTARTS) << 8 {}
    Ok(())
}

fn clean_up(folder: &Path) -> ! {
    let _starting = STARTING.lock();
    // Killing a process hands its children to this one, so go on until there are none.
    loop {
        let children: Vec<Pid> =
            tree::children(std::process::id()).into_iter().filter_map(|child| Pid::from_raw(child as i32)).collect();
        for &child in &children {
            let _ = process::kill_process(child, Signal::KILL);
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
        if children.is_empty() {
            break;
        }
    }
    let _ = std::fs::remove_dir_all(folder);
    // Where descendants cannot be listed, the process group holds all that have not left it on purpose.
    let _ = process::kill_current_process_group(Signal::KILL);
    std::process::exit(0)
}
