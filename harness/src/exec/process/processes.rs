//! The executor of real processes: one worker's sessions, started as they are needed.

use super::conversation::{FifosReversed, converse};
use super::endpoint::Endpoint;
use super::live;
use super::session::Session;
use crate::build::Artifact;
use crate::exec::executor::{Declined, Executor, Partner, Request, Start};
use crate::exec::streams::Channel;
use crate::task::{Ending, ProgramId, Run};
use anyhow::{Context, Result};

/// This is enough for every program of a problem; a plan may have hundreds of generators, each used once.
const MOST_SESSIONS: usize = 24;

pub struct Processes {
    start: Start,
    /// The latest comes last.
    sessions: Vec<(SessionKey, Session)>,
    /// CMS once passed its FIFOs the other way round. A manager and a stub of that time still work there together.
    has_reversed_fifos: bool,
}

/// Holds a program, and what a session cannot change.
#[derive(PartialEq, Eq)]
struct SessionKey {
    program: ProgramId,
    is_mirrored: bool,
    memory: u64,
    output: u64,
    flags: Vec<String>,
    environment: Vec<(String, String)>,
    channel: Option<Channel>,
}

struct InUse<'a> {
    key: SessionKey,
    session: Session,
    /// The request has the limits of the whole process.
    request: Request<'a>,
}

impl Processes {
    pub fn new(start: Start) -> Processes {
        Processes { start, sessions: Vec::new(), has_reversed_fifos: false }
    }

    fn take<'a>(&mut self, artifact: &'a Artifact, mut request: Request<'a>) -> Result<InUse<'a>> {
        let Artifact { program, executable } = artifact;
        if self.has_reversed_fifos && request.streams.channel == Some(Channel::Fifos) {
            request.streams.channel = Some(Channel::ReversedFifos);
        }
        let key = SessionKey {
            program: program.id,
            is_mirrored: artifact.is_mirrored(),
            memory: request.limits.memory,
            output: request.limits.output,
            flags: request.flags.into(),
            environment: request.environment.into(),
            channel: request.streams.channel,
        };
        let session = match self.sessions.iter().position(|(known, _)| *known == key) {
            Some(index) => self.sessions.remove(index).1,
            None => Session::start(artifact, self.start, request)?,
        };
        Ok(InUse { key, session, request: Request { limits: executable.process_limits(request.limits), ..request } })
    }

    fn put_back(&mut self, InUse { key, session, .. }: InUse, run: &Result<Run>) {
        if session.is_open() && run.as_ref().err().is_none_or(|error| error.is::<Declined>()) {
            self.sessions.push((key, session));
            self.sessions.drain(..self.sessions.len().saturating_sub(MOST_SESSIONS));
        }
    }

    fn converse(&mut self, own: &mut InUse, partner: &Partner) -> Result<Run> {
        let mut theirs = self.take(partner.artifact, partner.request)?;
        let interactor = Endpoint::start(&mut theirs.session, theirs.request)?;
        let run = converse(Endpoint::start(&mut own.session, own.request)?, interactor, partner.accepting_code);
        self.put_back(theirs, &run);
        run
    }
}

impl Executor for Processes {
    fn run(&mut self, artifact: &Artifact, request: Request) -> Result<Run> {
        let mut own = self.take(artifact, request)?;
        let run = match request.partner {
            Some(partner) => self.converse(&mut own, partner),
            None if request.streams.is_live() => live::play(Endpoint::start(&mut own.session, own.request)?),
            None => own.session.run(own.request),
        };
        self.put_back(own, &run);
        let both_use_fifos = request.streams.channel == Some(Channel::Fifos);
        if both_use_fifos && !self.has_reversed_fifos && run.as_ref().is_err_and(|error| error.is::<FifosReversed>()) {
            self.has_reversed_fifos = true;
            return self.run(artifact, request);
        }
        let mut run = run.with_context(|| format!("cannot run {}", artifact.program))?;
        if let Some(machine) = artifact.executable.virtual_machine
            && run.crash().is_some_and(|crash| crash.exception == machine.out_of_memory)
        {
            run.ending = Ending::OutOfMemory;
        }
        Ok(run)
    }
}
