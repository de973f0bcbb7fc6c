//! One way to run an artifact.

use super::streams::Streams;
use crate::build::Artifact;
use crate::task::{Limits, Run};
use anyhow::Result;
use std::fmt;

/// Says how a program's process comes to be, the fastest way first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Start {
    /// One process makes run after run, and is put back to its start in between.
    Resident,
    Forked,
    Fresh,
}

/// A fast start gives this error when it cannot vouch for a run. It says nothing of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declined {
    ThisRun,
    AllRuns,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a [u8],
    /// The seed goes into a generator's arguments.
    pub seed: Option<u32>,
    /// Each file has a name and contents. Their paths follow the command, and a program always gets the same names. A
    /// name that ends in a slash is a folder, and one within that is put there without being named.
    pub files: &'a [(&'a str, &'a [u8])],
    /// These files, among those or in such a folder, are read after the run.
    pub collected: &'a [&'a str],
    /// So is all that is in this folder.
    pub kept_folder: Option<&'a str>,
    /// These come last, as they are.
    pub flags: &'a [String],
    /// The program gets these further variables.
    pub environment: &'a [(String, String)],
    pub streams: Streams<'a>,
    pub limits: Limits,
    /// Only `Runner::converse` sets it.
    pub partner: Option<&'a Partner<'a>>,
}

/// A partner is the interactor of a run.
pub struct Partner<'a> {
    pub artifact: &'a Artifact,
    pub request: Request<'a>,
    /// If it ends first with any other exit code, the run is over.
    pub accepting_code: i32,
}

pub trait Executor: Send {
    /// An error means that the program could not be run, and never that it failed.
    fn run(&mut self, artifact: &Artifact, request: Request) -> Result<Run>;
}

impl Request<'_> {
    pub fn new(input: &[u8], limits: Limits) -> Request<'_> {
        Request {
            input,
            seed: None,
            files: &[],
            collected: &[],
            kept_folder: None,
            flags: &[],
            environment: &[],
            streams: Streams::default(),
            limits,
            partner: None,
        }
    }
}

impl Start {
    pub const ALL: [Start; 3] = [Start::Resident, Start::Forked, Start::Fresh];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it cannot stay resident")
    }
}

impl std::error::Error for Declined {}
