//! What `stress`, `replay` and `bisect` share: one solution on one problem, and one way to present a finding.

use super::console::Console;
use super::exit::Status;
use super::options::{Workers, page_path};
use super::packages::warn_of_gaps;
use super::print::{print, print_bytes};
use super::save::{save_finding, save_slowest};
use crate::assess::Submission;
use crate::exec::{Events, Pool};
use crate::load::corpus::Corpus;
use crate::load::same_program::{Sameness, set_apart};
use crate::load::{ProblemArgs, flag_words, seconds};
use crate::search::bisect::Trail;
use crate::search::evidence::Evidence;
use crate::search::finding::{Doubt, Finding, Obstacle};
use crate::search::profile::Profile;
use crate::search::samples::doubt_a_reference_that_fails_a_sample;
use crate::system::{files, interrupt};
use crate::task::{Problem, Program, Role, Verdict};
use crate::view::conclusion::Conclusion;
use crate::view::doubts::Doubts;
use crate::view::shown::{Saved, Shown};
use crate::view::{html, json, profile, report, text, validity};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const DEFAULT_CORPUS: &str = "corpus";

#[derive(clap::Args, Clone)]
pub struct AttemptArgs {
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
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub workers: Workers,
    /// The brute and then the generator; after a problem, the solution first
    #[arg(value_name = "PROG", help_heading = None)]
    programs: Vec<String>,
}

pub const SOLUTION_OR_PROBLEM: &str =
    "A solution's file; or maze, dogs, procesor, a folder with problem.toml, or a package";

impl AttemptArgs {
    /// With the programs that are given by their place moved to their flags, and the problem that lies with the solution.
    fn settled(mut self) -> Result<AttemptArgs> {
        let first = self.problem.take_program();
        let source = first.clone();
        let mut by_place = first.into_iter().chain(std::mem::take(&mut self.programs));
        let slots = [
            ("solution", &mut self.solution),
            ("brute", &mut self.problem.brute),
            ("generator", &mut self.problem.generator),
        ];
        for ((role, slot), name) in slots.into_iter().zip(by_place.by_ref()) {
            if let Some(by_flag) = slot.replace(name.clone()) {
                bail!("both `{name}` and `{by_flag}` are given as the {role}; the order is SOLUTION BRUTE GENERATOR");
            }
        }
        if let Some(extra) = by_place.next() {
            bail!("`{extra}` comes after SOLUTION BRUTE GENERATOR; quote a command that has arguments");
        }
        source.map(|source| self.problem.adopt_problem_of(Path::new(&source))).transpose()?;
        Ok(self)
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// The work allowed for minimizing, in about seconds; 0 turns it off
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = budget)]
    pub budget: Duration,
}

fn budget(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}

pub struct Attempt {
    arguments: AttemptArgs,
    pub problem: Problem,
    solution: Program,
    pub corpus: Corpus,
    pub console: Arc<Console>,
    /// Why no wrong answer is a proof.
    doubt_about_answers: OnceCell<String>,
}

/// What a command found, ready for any view.
#[derive(Default)]
pub struct Outcome {
    pub finding: Option<Finding>,
    /// Where the finding is, if it came from the corpus and stays as it is.
    pub saved: Option<Saved>,
    pub trail: Option<Trail>,
    pub slowest: Option<Profile>,
    /// Shown when nothing was found, or else after the finding.
    pub summary: String,
    pub evidence: Evidence,
    /// They count only when nothing was found.
    pub doubts: Doubts,
    pub seed: Option<u64>,
    pub cases: u64,
    pub seconds: f64,
    pub more_json: Vec<(&'static str, Value)>,
}

impl Attempt {
    pub fn open(arguments: &AttemptArgs, sameness: Sameness) -> Result<(Attempt, Pool)> {
        let arguments = arguments.clone().settled()?;
        let mut spec = arguments.problem.spec()?.named()?;
        let solution = match &arguments.solution {
            Some(name) => Program::here(Role::Solution, name),
            None => spec.trusted.take().context("there is no solution to test; give --solution")?,
        };
        let doubt = set_apart(&solution, &mut spec, sameness);
        let (problem, toolchain) = arguments.problem.finish(spec)?;
        let corpus = Corpus::new(&arguments.corpus, &problem.key);
        let (pool, console) = arguments.workers.start(&toolchain);
        warn_of_gaps(&problem, &*console);
        doubt.iter().for_each(|doubt| console.doubt(doubt));
        if problem.time_rule.is_some() {
            let seconds = problem.limits.time.as_secs_f64();
            console.warn(&format!("the package has no time limit, so {seconds} s is used; `harness judge` finds it, and --time-limit sets it"));
        }
        Ok((Attempt { arguments, problem, solution, corpus, console, doubt_about_answers: OnceCell::new() }, pool))
    }

    /// Builds the programs and some more, and holds the brute to the samples.
    pub fn prepare<'a>(&'a self, pool: &mut Pool, more: &'a [Program]) -> Result<()> {
        pool.build(self.submission().programs().chain(more))?;
        if let Some(doubt) = doubt_a_reference_that_fails_a_sample(&self.problem, pool)? {
            self.doubt_about_answers.get_or_init(|| doubt);
        }
        Ok(())
    }

    fn with_its_doubt(&self, finding: Finding) -> Finding {
        let rests_on_an_answer = finding.smallest.failure.verdict() == Verdict::WrongAnswer && finding.doubt.is_none();
        match self.doubt_about_answers.get().filter(|_| rests_on_an_answer) {
            Some(doubt) => finding.with_doubt(Some(Doubt::Answer(doubt.clone()))),
            None => finding,
        }
    }

    pub fn has_named_solution(&self) -> bool {
        self.arguments.solution.is_some()
    }

    pub fn submission(&self) -> Submission<'_> {
        Submission { problem: &self.problem, solution: &self.solution }
    }

    fn repeat(&self, saved: &Saved) -> String {
        let AttemptArgs { solution, corpus, problem, .. } = &self.arguments;
        let corpus = Some(corpus.display().to_string()).filter(|corpus| corpus != DEFAULT_CORPUS);
        let flags = [("--solution", solution.clone()), ("--corpus", corpus), ("--case", Some(saved.case.name()))];
        text::command(
            ["harness".to_string(), "replay".into()].into_iter().chain(problem.words()).chain(flag_words(flags)),
        )
    }

    /// Shows a finding before it saves it, and does all of its steps even if one fails.
    pub fn present(&self, outcome: Outcome) -> Result<Status> {
        let Outcome { finding, saved, trail, slowest, summary, evidence, doubts, seed, cases, seconds, more_json } =
            outcome;
        let finding = finding.map(|finding| self.with_its_doubt(finding));
        let doubts = match &finding {
            Some(found) => Doubts { decisive: found.doubt.iter().map(validity::reason).collect(), minor: Vec::new() },
            None => Doubts { decisive: [self.console.doubts(), doubts.decisive].concat(), ..doubts },
        };
        let is_about_time_alone = slowest.is_some() && evidence.compared == 0;
        let conclusion = Conclusion::of(finding.as_ref(), &doubts, is_about_time_alone);
        let opening = conclusion.opening(&doubts);
        let has_a_summary = finding.is_none() && !summary.is_empty();
        let summary = if has_a_summary { opening.clone() + &summary + &doubts.minor_lines() } else { summary };
        let (trail, limits) = (trail.as_ref(), self.problem.limits);
        let unsaved = finding.as_ref().map(|finding| Shown { finding, trail, saved: None, repeat: None, limits });
        self.console.clear();
        let printed_first = match unsaved {
            Some(shown) if !self.arguments.json => print(&(opening + &report::finding(shown))),
            _ => Ok(()),
        };
        let saving = match (saved, &finding) {
            (None, Some(finding)) => save_finding(&self.corpus, self.submission(), finding).map(Some),
            (saved, _) => Ok(saved),
        };
        let saved = saving.as_ref().ok().and_then(Option::as_ref);
        // A timeout is in the corpus already, as it was found.
        let saving_slowest = match (&slowest, saved) {
            (Some(slowest), Some(saved)) if slowest.slow.run.timed_out() => {
                Ok(Some(saved.original.as_ref().unwrap_or(&saved.case).input.clone()))
            }
            (slowest, _) => slowest.as_ref().map(|slowest| save_slowest(&self.corpus, &slowest.slow.input)).transpose(),
        };
        interrupt::release();
        let slowest_path = saving_slowest.as_ref().ok().and_then(Option::as_deref);
        let repeat = saved.map(|saved| self.repeat(saved));
        let shown = unsaved.map(|shown| Shown { saved, repeat: repeat.as_deref(), ..shown });
        let printed_rest = if self.arguments.json {
            let mut json = json::outcome(conclusion, shown, seed, cases, seconds, &evidence, &doubts.all());
            more_json.into_iter().for_each(|(key, value)| json[key] = value);
            slowest.iter().for_each(|slowest| json["slowest"] = json::slowest(slowest, slowest_path));
            print_bytes(format!("{json}\n").as_bytes())
        } else {
            let slowest = slowest.as_ref().map(|slowest| profile::report(slowest, limits, slowest_path));
            print(&(shown.map(report::footer).unwrap_or_default() + &summary + &slowest.unwrap_or_default()))
        };
        let paged = self.write_page(conclusion, shown, &summary, slowest.as_ref().zip(Some(slowest_path)));
        saving.and(saving_slowest).and(printed_first).and(printed_rest).and(paged)?;
        match finding {
            Some(Finding { obstacle: Some(Obstacle::Error(error)), .. }) => Err(error),
            _ if conclusion == Conclusion::Inconclusive => Ok(Status::Inconclusive),
            finding => Ok(Status::failed_if(finding.is_some())),
        }
    }

    fn write_page(
        &self,
        conclusion: Conclusion,
        shown: Option<Shown>,
        summary: &str,
        slowest: Option<(&Profile, Option<&Path>)>,
    ) -> Result<()> {
        let Some(path) = &self.arguments.report else { return Ok(()) };
        let more =
            slowest.map(|(slowest, saved)| html::slowest(slowest, self.problem.limits, saved)).unwrap_or_default();
        let page = match shown {
            Some(shown) => html::finding(&self.problem, shown, more),
            None => html::passed(&self.problem, conclusion, summary, more),
        };
        files::write_through(path, page.as_bytes())
    }
}
