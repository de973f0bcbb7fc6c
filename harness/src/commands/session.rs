//! What `stress`, `replay` and `bisect` share: one solution on one problem, and one way to present a finding.

use super::options::Workers;
use crate::engine::Bench;
use crate::engine::bisect::Culprit;
use crate::engine::finding::Finding;
use crate::exec::Pool;
use crate::exit::Status;
use crate::load::ProblemArgs;
use crate::load::corpus::Corpus;
use crate::system::files;
use crate::task::{Problem, Program, Role};
use crate::view::progress::Console;
use crate::view::{self, html, report, text};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;

pub const DEFAULT_CORPUS: &str = "corpus";

#[derive(clap::Args)]
pub struct Trial {
    /// The solution to test [default: the problem's own, held against its brute]
    #[arg(long, value_name = "PROG")]
    pub solution: Option<String>,
    /// Where failing cases are kept, a folder for each problem
    #[arg(long, value_name = "DIR", default_value = DEFAULT_CORPUS)]
    pub corpus: PathBuf,
    /// Print one JSON object instead of the report
    #[arg(long)]
    pub json: bool,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(clap::Args)]
pub struct Budget {
    /// The work allowed for minimizing, in about seconds; 0 turns it off
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = budget)]
    pub budget: Duration,
}

fn budget(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { crate::load::seconds(text) }
}

pub struct Session<'a> {
    arguments: &'a Trial,
    pub problem: Problem,
    solution: Program,
    pub corpus: Corpus,
    pub console: std::sync::Arc<Console>,
}

/// What a command found, ready for any view.
#[derive(Default)]
pub struct Outcome<'a> {
    pub finding: Option<&'a Finding>,
    pub culprit: Option<&'a Culprit>,
    /// Shown when nothing was found, or else after the finding.
    pub summary: String,
    pub seed: Option<u64>,
    pub cases: u64,
    pub seconds: f64,
    pub more_json: Vec<(&'static str, Value)>,
}

impl<'a> Session<'a> {
    pub fn open(arguments: &'a Trial) -> Result<(Session<'a>, Pool)> {
        let (mut spec, toolchain) = (arguments.problem.spec()?.named()?, arguments.problem.toolchain()?);
        let solution = match &arguments.solution {
            Some(name) => Program::here(Role::Solution, name),
            None => spec.trusted.take().context("there is no solution to test; give --solution")?,
        };
        let problem = spec.into_problem()?;
        let (pool, console) = arguments.workers.start(&toolchain);
        Ok((
            Session { arguments, corpus: Corpus::new(&arguments.corpus, &problem.key), problem, solution, console },
            pool,
        ))
    }

    /// Compiles what is needed, with the generators if `draws`.
    pub fn bench(&self, pool: &Pool, draws: bool) -> Result<Bench<'_>> {
        let problem = &self.problem;
        let (solution, reference) = (&self.solution, problem.reference());
        let bench = Bench { problem, solution, reference, events: &*self.console };
        pool.build(bench.programs().chain(problem.generators().iter().filter(|_| draws)))?;
        Ok(bench)
    }

    fn repeat(&self, finding: &Finding) -> String {
        let Trial { solution, corpus, problem, .. } = self.arguments;
        let corpus = Some(corpus.display().to_string()).filter(|corpus| corpus != DEFAULT_CORPUS);
        let flags = [("--solution", solution.clone()), ("--corpus", corpus), ("--case", Some(finding.saved.name()))];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?])).flatten();
        text::command(["harness".to_string(), "replay".into()].into_iter().chain(problem.words()).chain(flags))
    }

    pub fn present(&self, outcome: Outcome) -> Result<Status> {
        let Outcome { finding, culprit, summary, seed, cases, seconds, more_json } = outcome;
        let (limits, repeat) = (self.problem.limits, finding.map(|finding| self.repeat(finding)).unwrap_or_default());
        self.console.clear();
        if self.arguments.json {
            let mut json = view::json::outcome(finding, seed, cases, seconds, limits, &repeat);
            more_json.into_iter().for_each(|(key, value)| json[key] = value);
            view::print_bytes(format!("{json}\n").as_bytes())?;
        } else {
            let way = culprit.map(|culprit| report::turning_point(culprit, limits)).unwrap_or_default();
            view::print(
                &(way
                    + &finding.map(|finding| report::finding(finding, limits, &repeat)).unwrap_or_default()
                    + &summary),
            )?;
        }
        if let Some(path) = &self.arguments.report {
            let page = finding.map_or_else(
                || html::passed(&self.problem, &summary),
                |finding| html::finding(&self.problem, finding, culprit, &repeat),
            );
            files::write_atomically(path, page.as_bytes())?;
        }
        Ok(Status::failed_if(finding.is_some()))
    }
}
