//! The harness's side of one launcher: feeds a run, and collects what it did.

use super::error_log::ErrorLog;
use super::fifos::FifoPair;
use super::mode::LauncherMode;
use super::protocol::{self, ServerReply};
use super::watch::{Watched, Watcher};
use super::work_folder::{Found, WorkFolder, no_room};
use super::{environment, launcher};
use crate::build::Artifact;
use crate::exec::executor::{Declined, Request, Start};
use crate::exec::streams::OutputPlace;
use crate::exec::streams::{Channel, InputPlace};
use crate::system::platform::platform;
use crate::system::{job_control, sys, ulimits};
use crate::task::{Ending, Limits, Run};
use anyhow::{Context, Result, bail, ensure};
use rustix::process::Resource;
use std::fs::{self, File};
use std::io::{PipeWriter, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// Of an output past the limit, only the start is ever shown.
const KEPT_OVERFLOW_BYTES: u64 = 64 << 10;
const LONGEST_OVERWRITTEN: u64 = 4 << 10;
/// A server's runs share its addresses and its hash seed, so it is replaced this often. That costs about twenty forks.
const RUNS_PER_SERVER: u64 = 256;
/// A resident also stays for so many times as long as it took to start.
const RESIDENT_LIFE_IN_STARTS: u32 = 40;
/// Large libraries may take this long to load on a busy machine.
const TIME_TO_GET_READY: Duration = Duration::from_secs(10);
const MEMORY_TO_GET_READY: u64 = 256 << 20;

pub struct Session {
    launcher: Child,
    lifeline: Option<PipeWriter>,
    pub watcher: Watcher,
    pub fifos: Option<FifoPair>,
    input: File,
    output: File,
    folder: tempfile::TempDir,
    work: WorkFolder,
    runs: u64,
    /// From this time on a resident may be replaced.
    old_at: Option<Instant>,
    /// A JVM cannot tell its own CPU time finely, so that is read from outside.
    jvm: Option<u32>,
    file_size_cap: Option<u64>,
    errors_count_as_output: bool,
    /// Emptying the output's file frees its page, which costs a quarter of a tiny run. So a resident writes over a short
    /// output, and its own ends where the file's offset does. A program that seeks or opens files may bypass that.
    may_overwrite: bool,
    overwrites: bool,
}

impl Session {
    /// The stack and output limits hold for the whole session.
    pub fn start(Artifact { program, executable }: &Artifact, start: Start, request: Request) -> Result<Session> {
        let (mode, words) = match (start, &executable.resident, &executable.fork_server) {
            (Start::Resident, Some(resident), _) if executable.virtual_machine.is_some() => {
                (LauncherMode::Jvm, resident)
            }
            (Start::Resident, Some(resident), _) => (LauncherMode::Resident, resident),
            (Start::Forked, _, Some(server)) => (LauncherMode::Forks, server),
            _ => (LauncherMode::Fresh, &executable.command),
        };
        if let Some(shared) = executable.shared_resident.as_ref().filter(|_| mode.is_resident()) {
            ensure!(shared.build()?, Declined::AllRuns);
        }
        let mut words = executable.as_it_was(words);
        if let Some(machine) = executable.virtual_machine {
            words.splice(1..1, (machine.options)(request.limits, executable.java_stack_mib));
        }
        let limits = executable.process_limits(request.limits);
        let channel = request.streams.channel;
        let started = Instant::now();
        let folder = tempfile::Builder::new().prefix("harness-").tempdir().context("cannot make a temporary folder")?;
        let work = folder.path().join("work");
        fs::create_dir(&work)?;
        let (input, output) = (platform().scratch_file()?, platform().scratch_file()?);
        let is_relayed = channel.is_some_and(|channel| channel != Channel::Inherited);
        let fifos = is_relayed.then(|| FifoPair::new(folder.path())).transpose()?;
        let own = |stream: BorrowedFd| stream.try_clone_to_owned().map(File::from);
        let (their_input, their_output) = match (channel, &fifos) {
            (Some(Channel::Standard | Channel::Terminal), Some(fifos)) => fifos.streams()?,
            (Some(Channel::Inherited), _) => (own(std::io::stdin().as_fd())?, own(std::io::stdout().as_fd())?),
            _ => (input.try_clone()?, output.try_clone()?),
        };
        let fifo_paths = match (channel, fifos.as_ref().map(|fifos| &fifos.paths)) {
            (Some(Channel::Fifos), Some([stdin, stdout])) => vec![stdin, stdout],
            (Some(Channel::ReversedFifos), Some([stdin, stdout])) => vec![stdout, stdin],
            _ => Vec::new(),
        };
        let (socket, their_socket) = UnixStream::pair()?;
        let (their_lifeline, lifeline) = std::io::pipe()?;
        let (errors, their_errors) = std::io::pipe()?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        let inherited = [their_socket.as_raw_fd(), their_lifeline.as_raw_fd()];
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args([launcher::MARK, mode.as_ref()])
            .args(inherited.map(|descriptor| descriptor.to_string()))
            .args([limits.memory, limits.output + 1].map(|limit| limit.to_string()))
            .arg(folder.path())
            .args(words)
            .args(fifo_paths)
            .args(
                request
                    .files
                    .iter()
                    .filter(|(name, _)| !is_in_a_folder(name))
                    .map(|(name, _)| folder.path().join(name)),
            )
            .args(request.flags)
            .env_clear()
            .envs(environment::of(program.role))
            .envs(executable.environment.iter().copied())
            .envs(request.environment.iter().cloned())
            .current_dir(&work)
            .stdin(their_input)
            .stdout(their_output)
            .stderr(their_errors);
        sys::inherit(&mut command, inherited);
        let launcher = command.spawn().context("cannot start a launcher")?;
        let mut session = Session {
            watcher: Watcher { mode, launcher: launcher.id(), socket, errors },
            fifos,
            launcher,
            lifeline: Some(lifeline),
            input,
            output,
            folder,
            work: WorkFolder::new(work, &executable.working_files),
            runs: 0,
            old_at: None,
            jvm: None,
            file_size_cap: ulimits::hard(Resource::Fsize),
            errors_count_as_output: executable.errors_count_as_output,
            may_overwrite: mode == LauncherMode::Resident,
            overwrites: false,
        };
        if mode.is_resident() {
            // With this copy open, a resident's exit would not be seen.
            drop(their_socket);
            session.wait_for_resident(started, limits)?;
        }
        Ok(session)
    }

    fn wait_for_resident(&mut self, started: Instant, limits: Limits) -> Result<()> {
        // Until then the server itself is at work, perhaps on the program's tables, which it saves a copy of.
        let limits = Limits { time: TIME_TO_GET_READY, memory: 2 * limits.memory + MEMORY_TO_GET_READY, ..limits };
        let mode = std::mem::replace(&mut self.watcher.mode, LauncherMode::Fresh);
        let ready = self.watcher.watch(limits, &mut ErrorLog::default());
        self.watcher.mode = mode;
        let Ok(Watched::Ended(_)) = ready else { bail!(Declined::AllRuns) };
        if self.watcher.mode == LauncherMode::Jvm {
            self.jvm = Some(LauncherMode::Jvm.running_processes(self.launcher.id()).pop().ok_or(Declined::AllRuns)?);
        } else {
            self.old_at = Some(started + RESIDENT_LIFE_IN_STARTS * started.elapsed());
        }
        Ok(())
    }

    /// Fills one of the files that the command names.
    fn place(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        let path = self.folder.path().join(name);
        if name.ends_with('/') {
            let _ = fs::remove_dir_all(&path);
            return fs::create_dir(path);
        }
        if is_in_a_folder(name) {
            fs::create_dir_all(path.with_file_name(""))?;
        }
        // A new file each time: truncating one makes some file systems write it to the disk.
        let _ = fs::remove_file(&path);
        fs::write(path, bytes)
    }

    /// A session ends when it has had to kill something, or has grown old.
    pub fn is_open(&self) -> bool {
        let is_old = self.runs >= RUNS_PER_SERVER && self.old_at.is_some_and(|old_at| Instant::now() > old_at);
        self.lifeline.is_some() && !is_old
    }

    fn prepare_streams(&mut self, input: &[u8]) -> std::io::Result<()> {
        self.input.write_all_at(input, 0)?;
        // Asking for the length costs far less than setting it.
        if self.input.seek(SeekFrom::End(0))? > input.len() as u64 {
            self.input.set_len(input.len() as u64)?;
        }
        self.input.rewind()?;
        if !self.overwrites {
            self.output.set_len(0)?;
        }
        self.output.rewind()
    }

    /// Gives the log for the run's standard error.
    pub fn prepare(&mut self, Request { input, files, streams, limits, .. }: Request) -> Result<ErrorLog> {
        job_control::wait_while_stopping();
        for (name, bytes) in files {
            self.place(name, bytes).context("cannot write a checker's file")?;
        }
        let input = self.work.place(input, streams.input).with_context(no_room)?;
        self.prepare_streams(input)?;
        Ok(ErrorLog::keeping(if streams.keeps_all_errors { limits.output as usize } else { 0 }))
    }

    pub fn send(&mut self, Request { seed, limits, .. }: Request) -> std::io::Result<()> {
        self.runs += 1;
        if self.watcher.mode == LauncherMode::Forks && self.runs.is_multiple_of(RUNS_PER_SERVER) {
            self.watcher.socket.write_all(&protocol::RESTART)?;
        }
        self.watcher.socket.write_all(&protocol::request(seed, limits))
    }

    fn ask(&mut self, request: Request, errors: &mut ErrorLog) -> Result<Watched> {
        let jvm = self.jvm;
        let cpu_of_jvm = || platform().exact_cpu(jvm?);
        let cpu_before = cpu_of_jvm();
        self.send(request)?;
        let mut watched = self.watcher.watch(request.limits, errors)?;
        if let (Watched::Ended(reply), Some(before), Some(after)) = (&mut watched, cpu_before, cpu_of_jvm()) {
            reply.cpu_microseconds = after.saturating_sub(before).as_micros() as i64;
        }
        Ok(watched)
    }

    pub fn run(&mut self, request: Request) -> Result<Run> {
        let mut errors = self.prepare(request)?;
        let watched = self.ask(request, &mut errors);
        self.finish(request, watched, errors)
    }

    pub fn finish(&mut self, request: Request, watched: Result<Watched>, mut errors: ErrorLog) -> Result<Run> {
        let Request { collected, streams, limits, .. } = request;
        let has_note = |note| matches!(&watched, Ok(Watched::Ended(reply)) if reply.has(note));
        if has_note(protocol::SPENT) || !matches!(watched, Ok(Watched::Ended(_))) {
            self.close();
            errors.read_from(&self.watcher.errors);
        }
        let has_exited =
            matches!(&watched, Ok(Watched::Ended(reply)) if ExitStatus::from_raw(reply.status as i32).code().is_some());
        self.may_overwrite &= has_note(protocol::NO_FILES) || has_note(protocol::DECLINED) || !has_exited;
        let has_overwritten = std::mem::take(&mut self.overwrites);
        if has_note(protocol::DECLINED) || has_overwritten && !self.may_overwrite {
            self.work.remove(self.work.entries().collect(), streams.input);
            bail!(Declined::ThisRun);
        }
        let is_folder_empty = has_note(protocol::NO_FILES) && matches!(streams.input, InputPlace::Standard);
        let (ending, cpu, memory) = match watched? {
            Watched::Stopped(ending, usage) => (ending, usage.cpu, usage.memory),
            Watched::Ended(ServerReply { status: status @ ..0, .. }) => {
                bail!(std::io::Error::from_raw_os_error(-status as i32))
            }
            Watched::Ended(reply) => {
                let status = ExitStatus::from_raw(reply.status as i32);
                let ending = status.signal().map_or(Ending::Exit(status.code().unwrap_or(0)), Ending::Signal);
                (ending, Duration::from_micros(reply.cpu_microseconds as u64), reply.peak_bytes())
            }
        };
        let printed = if has_overwritten { self.output.stream_position()? } else { self.output.metadata()?.len() };
        self.overwrites = self.may_overwrite && printed <= LONGEST_OVERWRITTEN;
        let (output_bytes, file, missing_file) =
            match self.work.find_output(streams.output, printed > 0, request.seed.unwrap_or(0)) {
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
        let left = if is_folder_empty { Vec::new() } else { self.work.entries().collect() };
        let uses_files = file.is_some() || !collected.is_empty() || !self.work.are_all_given(&left);
        // A launcher that has ended has taken its folder along.
        if self.lifeline.is_some() && written <= limits.output && (uses_files || missing_file.is_some()) {
            self.work.check_room(missing_file.is_some())?;
        }
        let written = written + if self.errors_count_as_output { errors.total_bytes } else { 0 };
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
        let kept = match (streams.output, request.kept_folder) {
            (OutputPlace::StandardAndAllInputs, _) => self.work.read_written_inputs(),
            (_, folder) => folder.map(|name| self.collect_all_in(name)).unwrap_or_default(),
        };
        let written_file = self.work.remove(left, streams.input);
        let collected = collected.iter().map(|name| self.collect(name)).collect();
        Ok(Run {
            ending,
            output,
            errors: errors.into_bytes(),
            written_file,
            missing_file,
            collected,
            kept,
            dialogue: None,
            cpu,
            memory,
        })
    }

    fn collect(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.folder.path().join(name)).filter(|path| path.is_file()).and_then(|path| fs::read(path).ok())
    }

    fn collect_all_in(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.folder.path().join(folder)).into_iter().flatten();
        let names =
            entries.filter_map(|entry| Some(entry.path().strip_prefix(self.folder.path()).ok()?.to_str()?.to_string()));
        names.filter_map(|name| self.collect(&name).map(|bytes| (name, bytes))).collect()
    }

    pub fn close(&mut self) {
        self.lifeline = None;
        let _ = self.launcher.wait();
    }
}

fn is_in_a_folder(name: &str) -> bool {
    name.trim_end_matches('/').contains('/')
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
