//! Runs a command on one problem, or on each in a folder of problems.

mod table;
mod unchanged;

use super::exit::{Status, complaint};
use super::options::shard;
use super::print::{Output, print, print_json, print_to_errors};
use crate::export::Zipped;
use crate::load::ProblemArgs;
use crate::load::contest::{Member, members};
use crate::search::campaign::Shard;
use crate::system::interrupt;
use crate::task::Problem;
use crate::view::FAINT;
use crate::view::text::visible;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use unchanged::Fingerprint;

/// In a path, this stands for each problem's name.
const NAME: &str = "{problem}";

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct ContestArgs {
    /// Take every Nth problem, from the Ith on
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "A folder of problems")]
    shard: Option<Shard>,
    /// Also run the problems that have not changed since they passed
    #[arg(long, help_heading = "A folder of problems")]
    force: bool,
}

/// This is a call of a command. Two that print alike with `{:?}` do the same.
pub trait PerProblem: std::fmt::Debug + Sized {
    /// These name the cells of its `Summary`.
    const COLUMNS: &[&str];

    fn problem(&self) -> &ProblemArgs;

    /// Says whether it names a program or a test, which can only be one problem's.
    fn is_about_one_problem(&self) -> bool;

    /// Gives the same call for one problem of the folder, without `ContestArgs`.
    fn for_member(&self, member: &Member) -> Result<Self>;

    /// Gives the files and folders that it writes or checks.
    fn outputs(&self) -> Vec<PathBuf>;

    /// Gives what it reads beside the problem.
    fn further_inputs(&self, _: &Problem) -> Option<PathBuf> {
        None
    }

    fn run(&self, output: &mut Output) -> Result<Summary>;
}

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub status: Status,
    pub cells: Vec<String>,
    /// These lines of the report need a look.
    pub findings: String,
}

impl From<Status> for Summary {
    fn from(status: Status) -> Summary {
        Summary { status, cells: Vec::new(), findings: String::new() }
    }
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    summary: Summary,
    /// The command would have printed this for the problem alone.
    report: String,
    error: Option<String>,
}

struct Row {
    name: String,
    outcome: Outcome,
    is_unchanged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Findings,
    Full,
    Json,
}

impl Shown {
    pub fn by(is_json: bool, is_full: bool) -> Shown {
        match (is_json, is_full) {
            (true, _) => Shown::Json,
            (_, true) => Shown::Full,
            _ => Shown::Findings,
        }
    }
}

pub fn run<Call: PerProblem>(call: &Call, contest: ContestArgs, shown: Shown) -> Result<Status> {
    let folder = call.problem().folder().filter(|_| !call.is_about_one_problem() && !call.problem().names_a_part());
    let members = folder.map(|folder| members(&Path::new(".").join(folder))).unwrap_or_default();
    if members.is_empty() {
        ensure!(contest.shard.is_none(), "--shard splits a folder of problems, and this is none");
        return Ok(call.run(&mut Output::Console)?.status);
    }
    let shard = contest.shard.unwrap_or(Shard::WHOLE);
    let members = Vec::from_iter(members.iter().zip(0..).filter(|&(_, nth)| shard.takes(nth)).map(|(it, _)| it));
    let calls = members.iter().map(|member| call.for_member(member)).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (member, call) in members.iter().zip(&calls).take_while(|_| !interrupt::happened()) {
        let heading = format!("{FAINT}[{}/{}] {}{FAINT:#}\n", rows.len() + 1, calls.len(), visible(&member.name));
        let fingerprint = Fingerprint::of(call).ok();
        let earlier = fingerprint.as_ref().filter(|_| !contest.force).and_then(|it| it.recall(call));
        let is_unchanged = earlier.is_some();
        let outcome = earlier.unwrap_or_else(|| {
            print_to_errors(&heading);
            outcome_of(call)
        });
        if let Some(fingerprint) = fingerprint.filter(|_| !is_unchanged && !interrupt::happened()) {
            fingerprint.remember(call, &outcome)?;
        }
        rows.push(Row { name: member.name.clone(), outcome, is_unchanged });
    }
    match shown {
        Shown::Json => print_json(&table::json(&rows))?,
        _ => print(&table::text(Call::COLUMNS, &rows, shown == Shown::Full))?,
    }
    let gravest = rows.iter().map(|row| row.outcome.summary.status).max().unwrap_or(Status::Fine);
    Ok(if rows.len() < calls.len() { Status::Interrupted } else { gravest })
}

/// An error is told at once, and does not keep the other problems from running.
fn outcome_of(call: &impl PerProblem) -> Outcome {
    let mut report = String::new();
    match call.run(&mut Output::Kept(&mut report)) {
        Ok(summary) => Outcome { summary, report, error: None },
        Err(error) => {
            let (message, findings) = (format!("{error:#}"), complaint(&error));
            let summary = Summary { findings, ..Status::of(Err(error)).into() };
            Outcome { summary, report: String::new(), error: Some(message) }
        }
    }
}

impl Member {
    pub(super) fn flags(&self, shared: &ProblemArgs) -> ProblemArgs {
        let hardened = shared.hardened.as_deref().map(|folder| self.place_in(folder)).filter(|own| own.exists());
        ProblemArgs { problem: Some(self.path.display().to_string()), hardened, ..shared.clone() }
    }

    pub(super) fn place_in(&self, folder: &Path) -> PathBuf {
        self.filled_in(folder).unwrap_or_else(|| folder.join(&self.short_name))
    }

    /// The flag names a folder or an archive.
    pub(super) fn set_at(&self, out: &Path) -> Result<PathBuf> {
        if Zipped::is_meant_by(out) { self.own_file("--out", out) } else { Ok(self.place_in(out)) }
    }

    pub(super) fn own_file(&self, flag: &str, pattern: &Path) -> Result<PathBuf> {
        let example = Path::new(NAME).with_extension(pattern.extension().unwrap_or_default());
        let needs_a_name =
            || anyhow::anyhow!("each problem needs a file of its own, as in `{flag} '{}'`", example.display());
        self.filled_in(pattern).ok_or_else(needs_a_name)
    }

    fn filled_in(&self, pattern: &Path) -> Option<PathBuf> {
        Some(pattern.to_str().filter(|text| text.contains(NAME))?.replace(NAME, &self.short_name).into())
    }
}
