//! One of the two programs of a conversation, as the relay between them sees it.

use super::error_log::ErrorLog;
use super::fifos::FifoPair;
use super::session::Session;
use super::watch::{Watched, overrun};
use crate::exec::executor::Request;
use crate::exec::streams::Channel;
use crate::system::platform::{ResourceUsage, Wait, platform};
use crate::system::tree;
use crate::task::{Ending, Run};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::time::Duration;

/// This much is read at once. With its two FIFOs, it is how much a program can say to another that does not listen.
const CHUNK_BYTES: usize = 16 << 10;

pub struct Endpoint<'a> {
    pub session: &'a mut Session,
    pub request: Request<'a>,
    pub errors: ErrorLog,
    /// This is `None` once its input has ended.
    pub stdin: Option<File>,
    /// These bytes were sent to it, and are not yet in its FIFO.
    pub backlog: Vec<u8>,
    pub output_bytes: u64,
    delivered_bytes: u64,
    pub end: Option<Watched>,
    pub usage: ResourceUsage,
    waits: Vec<(OsString, Wait)>,
    /// This many looks in a row have found it in those waits.
    pub still_looks: u32,
}

impl<'a> Endpoint<'a> {
    pub fn start(session: &'a mut Session, request: Request<'a>) -> Result<Endpoint<'a>> {
        let fifos = session.fifos.as_ref().context("it has no FIFOs to talk through")?;
        fifos.clear();
        let stdin = Some(fifos.writer()?);
        let errors = session.prepare(request)?;
        session.send(request)?;
        Ok(Endpoint {
            session,
            request,
            errors,
            stdin,
            backlog: Vec::new(),
            output_bytes: 0,
            delivered_bytes: 0,
            end: None,
            usage: ResourceUsage::default(),
            waits: Vec::new(),
            still_looks: 0,
        })
    }

    pub fn fifos(&self) -> &FifoPair {
        self.session.fifos.as_ref().expect("checked at the start")
    }

    pub fn is_running(&self) -> bool {
        self.end.is_none()
    }

    /// Gives nothing if it has printed nothing more.
    pub fn read_output(&mut self) -> Vec<u8> {
        let mut chunk = [0; CHUNK_BYTES];
        let length = (&self.fifos().stdout).read(&mut chunk).unwrap_or(0);
        self.output_bytes += length as u64;
        chunk[..length].into()
    }

    /// Passes on as much of the backlog as fits.
    pub fn deliver(&mut self) {
        match &mut self.stdin {
            _ if self.backlog.is_empty() => {}
            Some(stdin) if self.end.is_none() => {
                let length = stdin.write(&self.backlog).unwrap_or(0);
                self.delivered_bytes += length as u64;
                self.backlog.drain(..length);
            }
            _ => self.backlog.clear(),
        }
    }

    pub fn has_read_everything(&self) -> bool {
        self.backlog.is_empty() && self.fifos().unread_bytes() == 0
    }

    /// Says whether its FIFO holds more than was sent to it.
    pub fn writes_where_it_should_read(&self) -> bool {
        self.fifos().unread_bytes() > self.delivered_bytes
    }

    pub fn measure(&mut self) {
        if self.is_running() {
            self.usage = self.session.watcher.usage(self.request.limits).unwrap_or(self.usage);
        }
    }

    pub fn overrun(&self, waited: Duration) -> Option<Ending> {
        if self.is_running() { overrun(self.usage, waited, self.request.limits) } else { None }
    }

    pub fn is_busy(&self) -> bool {
        self.is_running() && self.session.watcher.wants_a_core()
    }

    /// Notes what it waits for, when nothing has been said for a while.
    pub fn look(&mut self) {
        let waits = match platform().abilities().shows_waits {
            true => tree::waits(self.session.watcher.processes()).unwrap_or_default(),
            false => vec![(OsString::new(), Wait::Other)],
        };
        self.still_looks = if !waits.is_empty() && waits == self.waits { self.still_looks + 1 } else { 0 };
        self.waits = waits;
        if self.stdin.is_none() {
            // A program that opens its FIFO only now waits there for a writer.
            let _ = self.fifos().writer();
        }
    }

    pub fn waits_for(&self, wait: Wait) -> bool {
        self.waits.iter().any(|&(_, own)| own == wait)
    }

    pub fn is_sleeping(&self) -> bool {
        self.waits_for(Wait::ForTheClock) && !self.waits_for(Wait::ToRead)
    }

    /// Says whether it has closed its output, and all that it said has been heard. Its FIFO cannot tell, since its
    /// launcher and its server have that open too.
    pub fn has_hung_up(&self) -> bool {
        let FifoPair { stdout, paths: [_, path], .. } = self.fifos();
        let processes = self.session.watcher.processes();
        let is_standard = self.request.streams.channel == Some(Channel::Standard);
        // A process that is ending has closed everything too, but is not asleep.
        let is_as_it_was = || match platform().abilities().shows_waits {
            true => tree::waits(processes.clone()).is_some_and(|waits| waits == self.waits),
            false => !self.session.watcher.wants_a_core() && self.session.watcher.processes() == processes,
        };
        let may_open_it_later = !is_standard && self.output_bytes == 0;
        !may_open_it_later
            && !processes.is_empty()
            && !platform().is_open_in(&tree::with_descendants(processes.clone()), path)
            && is_as_it_was()
            && rustix::io::ioctl_fionread(stdout) == Ok(0)
    }

    /// Says whether nothing but the other program can wake it.
    pub fn is_blocked(&self) -> bool {
        !self.waits_for(Wait::Other) && !self.waits_for(Wait::ForTheClock)
    }

    pub fn stop(&mut self, ending: Ending) {
        if self.is_running() {
            self.end = Some(Watched::Stopped(ending, self.usage));
            self.session.close();
        }
    }

    pub fn has_exited_with(&self, code: i32) -> bool {
        let limits = self.request.limits;
        matches!(&self.end, Some(Watched::Ended(reply)) if reply.status == i64::from(code) << 8
            && reply.cpu_microseconds as u128 <= limits.time.as_micros()
            && reply.peak_bytes() <= limits.memory)
    }

    pub fn into_run(self) -> Result<Run> {
        let watched = self.end.context("it has not ended");
        let run = self.session.finish(self.request, watched, self.errors)?;
        Ok(if self.output_bytes > self.request.limits.output {
            Run { ending: Ending::OutOfOutput, ..run }
        } else {
            run
        })
    }
}
