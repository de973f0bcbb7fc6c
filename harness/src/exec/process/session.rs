//! The harness's side of one launcher: feeds a run, watches it, and collects what it did.

use super::error_log::ErrorLog;
use super::launcher;
use super::protocol::{self, Message, Reply};
use super::work_folder::{Found, WorkFolder};
use crate::exec::executor::Request;
use crate::system::{interrupt, job_control, sys, tree, ulimits};
use crate::task::{Ending, Limits, Run};
use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Resource;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(10);
/// With less than this waiting on standard error, a program is writing in small pieces, and the pipe has room.
const TRICKLE_BYTES: usize = 16 << 10;
/// So that a flood on standard error cannot keep the watcher from its clock.
const MOST_ERROR_BYTES_AT_ONCE: u64 = 1 << 20;
/// Of an output past the limit, only the start is ever shown.
const KEPT_OVERFLOW_BYTES: u64 = 64 << 10;
/// A program that got less than this part of the wall time is asleep, not starved.
const ASLEEP_BELOW_ONE_IN: u32 = 20;

/// The kernel's CPU limit is only for when the watcher cannot look. A fork server's own use must fit under it too.
const KERNEL_SLACK_SECONDS: u32 = 4;
/// A longer gap between two looks means that harness was stopped, and does not count as the program's time.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// How a session starts its program.
pub struct Launch<'a> {
    pub command: &'a [OsString],
    pub environment: &'a [(&'static str, &'static str)],
    /// For a fork server, how many runs it serves before a new one takes over.
    pub forks: Option<u32>,
    /// Files in the session's folder, whose paths follow the command.
    pub files: &'a [&'a str],
}

pub struct Session {
    launcher: Child,
    lifeline: Option<PipeWriter>,
    socket: UnixStream,
    input: File,
    output: File,
    errors: PipeReader,
    folder: tempfile::TempDir,
    work: WorkFolder,
    forks: Option<u32>,
    runs: u32,
    file_size_cap: Option<u64>,
}

impl Session {
    /// The stack and output limits hold for the whole session.
    pub fn start(launch: &Launch, limits: Limits) -> Result<Session> {
        let folder = tempfile::Builder::new().prefix("harness-").tempdir().context("cannot make a temporary folder")?;
        let work = folder.path().join("work");
        fs::create_dir(&work)?;
        let (input, output) = (sys::scratch_file()?, sys::scratch_file()?);
        let (socket, their_socket) = UnixStream::pair()?;
        let (their_lifeline, lifeline) = std::io::pipe()?;
        let (errors, their_errors) = std::io::pipe()?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        let inherited = [their_socket.as_raw_fd(), their_lifeline.as_raw_fd()];
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args([launcher::MARK, if launch.forks.is_some() { launcher::KEEP } else { launcher::FRESH }])
            .args(inherited.map(|descriptor| descriptor.to_string()))
            .args([limits.memory, limits.output + 1].map(|limit| limit.to_string()))
            .arg(folder.path())
            .args(launch.command)
            .args(launch.files.iter().map(|name| folder.path().join(name)))
            .envs(launch.environment.iter().copied())
            .current_dir(&work)
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(their_errors);
        sys::inherit(&mut command, inherited);
        let launcher = command.spawn().context("cannot start a launcher")?;
        Ok(Session {
            launcher,
            lifeline: Some(lifeline),
            socket,
            input,
            output,
            errors,
            folder,
            work: WorkFolder(work),
            forks: launch.forks,
            runs: 0,
            file_size_cap: ulimits::hard(Resource::Fsize),
        })
    }

    /// Fills one of the files that the command names.
    pub fn place(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        let path = self.folder.path().join(name);
        // A new file each time: truncating one makes some file systems write it to the disk.
        let _ = fs::remove_file(&path);
        fs::write(path, bytes)
    }

    /// A session ends when it has had to kill something.
    pub fn is_open(&self) -> bool {
        self.lifeline.is_some()
    }

    pub fn run(&mut self, Request { input, seed, streams, limits, .. }: Request) -> Result<Run> {
        job_control::wait_while_stopping();
        let input = self.work.place(input, streams.input)?;
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        self.output.set_len(0)?;
        self.output.rewind()?;
        self.runs += 1;
        if self.forks.is_some_and(|forks| self.runs.is_multiple_of(forks)) {
            self.socket.write_all(&protocol::RESTART)?;
        }
        let mut errors = ErrorLog::keeping(if streams.keeps_all_errors { limits.output as usize } else { 0 });
        let watched = self
            .socket
            .write_all(&protocol::request(seed, limits.time.as_secs() as u32 + KERNEL_SLACK_SECONDS))
            .map_err(Into::into)
            .and_then(|()| self.watch(limits, &mut errors));
        if !matches!(watched, Ok(Watched::Ended(Reply { strays: 0, .. }))) {
            self.close();
        }
        self.drain(&mut errors);
        let (ending, cpu, memory) = match watched? {
            Watched::Stopped(ending, usage) => (ending, usage.cpu, usage.memory),
            Watched::Ended(Reply { status: status @ ..0, .. }) => {
                bail!(std::io::Error::from_raw_os_error(-status as i32))
            }
            Watched::Ended(reply) => {
                let status = ExitStatus::from_raw(reply.status as i32);
                let ending = status.signal().map_or(Ending::Exit(status.code().unwrap_or(0)), Ending::Signal);
                (ending, Duration::from_micros(reply.cpu_microseconds as u64), reply.peak_bytes())
            }
        };
        let printed = self.output.metadata()?.len();
        let (output_bytes, file, missing_file) = match self.work.find_output(streams.output, printed > 0) {
            Found::Standard => (printed, None, None),
            Found::File(file) => (file.metadata()?.len(), Some(file), None),
            Found::Missing(name) => (0, None, Some(name)),
        };
        let written = printed.max(output_bytes);
        let was_cut_by_ulimit = self
            .file_size_cap
            .is_some_and(|cap| cap <= limits.output && (written >= cap || ending == Ending::Signal(libc::SIGXFSZ)));
        if was_cut_by_ulimit {
            bail!(std::io::Error::from_raw_os_error(libc::EFBIG));
        }
        // Limits come before signals: a program that overran one often dies of it.
        let ending = match ending {
            _ if written > limits.output => Ending::OutOfOutput,
            _ if memory > limits.memory => Ending::OutOfMemory,
            _ if cpu > limits.time => Ending::OutOfTime,
            ending => ending,
        };
        let kept_bytes = if written > limits.output { output_bytes.min(KEPT_OVERFLOW_BYTES) } else { output_bytes };
        let mut output = vec![0; kept_bytes as usize];
        file.as_ref().unwrap_or(&self.output).read_exact_at(&mut output, 0)?;
        let written_file = self.work.empty(streams.input);
        Ok(Run { ending, output, errors: errors.into_bytes(), written_file, missing_file, cpu, memory })
    }

    fn watch(&mut self, limits: Limits, errors: &mut ErrorLog) -> Result<Watched> {
        let (mut wall, mut last_look) = (Duration::ZERO, Instant::now());
        let mut next_look = TICK;
        let mut wait_for_errors = true;
        loop {
            let mut events = [PollFd::new(&self.socket, PollFlags::IN), PollFd::new(&self.errors, PollFlags::IN)];
            let (events, wait) = if wait_for_errors { (&mut events[..], TICK) } else { (&mut events[..1], TICK / 10) };
            match poll(events, Some(&Timespec::try_from(wait)?)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            if !events[0].revents().is_empty() {
                let mut reply: Message = [0; 32];
                self.socket.read_exact(&mut reply).context("its launcher or fork server ended")?;
                return Ok(Watched::Ended(Reply::decode(&reply)));
            }
            // Waking for each small write to standard error would slow the program down; let them gather.
            wait_for_errors = !(1..TRICKLE_BYTES).contains(&self.drain(errors));
            interrupt::check()?;
            let now = Instant::now();
            wall += (now - std::mem::replace(&mut last_look, now)).min(LONGEST_GAP);
            if wall >= next_look {
                next_look = wall + TICK;
                let usage = self.usage();
                if let Some(ending) = overrun(usage, wall, limits) {
                    return Ok(Watched::Stopped(ending, usage.unwrap_or_default()));
                }
            }
        }
    }

    fn usage(&self) -> Option<tree::Usage> {
        let children = tree::children(self.launcher.id());
        tree::usage(if self.forks.is_some() {
            children.into_iter().flat_map(tree::children).collect()
        } else {
            children
        })
    }

    /// Reads what is waiting on standard error, keeps its end, and says how much there was.
    fn drain(&mut self, errors: &mut ErrorLog) -> usize {
        let before = errors.end.len();
        let _ = (&self.errors).take(MOST_ERROR_BYTES_AT_ONCE).read_to_end(&mut errors.end);
        let read = errors.end.len() - before;
        errors.trim();
        read
    }

    fn close(&mut self) {
        self.lifeline = None;
        let _ = self.launcher.wait();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

enum Watched {
    Ended(Reply),
    Stopped(Ending, tree::Usage),
}

/// CPU time decides. The wall clock stops a program that sleeps, and much later one that a busy machine starves.
fn overrun(usage: Option<tree::Usage>, wall: Duration, limits: Limits) -> Option<Ending> {
    let tree::Usage { cpu, memory } = usage.unwrap_or_default();
    let asleep = wall > limits.sleep() && cpu * ASLEEP_BELOW_ONE_IN < wall;
    if memory > limits.memory {
        Some(Ending::OutOfMemory)
    } else if cpu > limits.time {
        Some(Ending::OutOfTime)
    } else if asleep || wall > limits.starvation() {
        Some(Ending::Stalled)
    } else {
        None
    }
}
