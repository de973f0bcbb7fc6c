//! The flags that several commands share.

use super::console::to_the_console;
use crate::build::Toolchain;
use crate::exec::{Events, Pool, Start, ThisMachine};
use crate::load::own_page;
use crate::search::campaign::Shard;
use crate::system::{files, interrupt, job_control, ulimits};
use crate::task::Problem;
use crate::view::text::visible;
use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use generators::Size;
use rustix::process::Resource;
use std::path::PathBuf;
use std::sync::Arc;

/// This is the seed of `gen`, `infer`, `testset` and `judge` when none is given.
pub const DEFAULT_SEED: u64 = 1;
/// Each worker keeps five files open for each program, which the usual soft limit of 1024 soon runs out of.
const MOST_OPEN_FILES: u64 = 1 << 16;

#[derive(clap::Args, Clone, Debug)]
pub struct Workers {
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Running programs")]
    jobs: Option<u16>,
    /// Start every run as a new process, not in a resident one or a fork
    #[arg(long, help_heading = "Running programs")]
    fresh: bool,
}

impl Workers {
    pub fn start(&self, toolchain: &Arc<Toolchain>) -> (Pool, Arc<Events>) {
        self.start_with(toolchain, to_the_console())
    }

    /// From here on there are processes and files to clean up after Ctrl-C.
    pub fn start_with(&self, toolchain: &Arc<Toolchain>, events: Events) -> (Pool, Arc<Events>) {
        interrupt::catch();
        job_control::follow();
        ulimits::set(Resource::Nofile, MOST_OPEN_FILES);
        let cores = || std::thread::available_parallelism().map_or(1, Into::into);
        let fastest = if self.fresh { Start::Fresh } else { Start::Resident };
        if toolchain.time_factor != 1.0 {
            events.note(&format!("times are divided by {}, the config file's `time_factor`", toolchain.time_factor));
        }
        let (machine, events) = (Arc::new(ThisMachine(Arc::clone(toolchain))), Arc::new(events));
        (Pool::new(machine, events.clone(), self.jobs.map_or_else(cores, Into::into), fastest), events)
    }
}

/// This is for a command that runs a program or two, and that Ctrl-C may simply end.
pub fn one_worker(toolchain: &Arc<Toolchain>) -> Pool {
    job_control::follow();
    Pool::new(Arc::new(ThisMachine(Arc::clone(toolchain))), Arc::new(to_the_console()), 1, Start::Fresh)
}

/// Narrows what is drawn.
#[derive(clap::Args)]
pub struct Selection {
    /// Draw from this family only; `harness list PROBLEM` names them
    #[arg(long, value_name = "F")]
    pub family: Option<String>,
    /// Draw within this subtask: its number from 1, or its name
    #[arg(long, value_name = "K")]
    subtask: Option<String>,
    /// tiny is about ten elements, large goes up to the bounds, and min and max are at them
    #[arg(long, value_parser = PossibleValuesParser::new(Size::ALL.map(Size::name)).try_map(|name| name.parse::<Size>()))]
    pub size: Option<Size>,
}

impl Selection {
    pub fn subtask(&self, problem: &Problem) -> Result<Option<usize>> {
        problem.subtask_named(self.subtask.as_deref())
    }

    pub fn family(&self, problem: &Problem) -> Result<Option<usize>> {
        let subtask = self.subtask(problem)?;
        if problem.families().is_empty() {
            let mix_up = problem.brute().map(|brute| format!(" (`{}` is taken for the brute)", brute.name));
            bail!(
                "nothing can draw inputs{}; give a generator, or describe them with --input",
                mix_up.unwrap_or_default()
            );
        }
        self.family.as_ref().map(|name| problem.family(name, subtask)).transpose()
    }
}

/// This is for `mut_args`, in a command whose first word need not be a problem. `mut_arg` would move it behind the others.
pub fn first_word(name: &'static str, help: &'static str) -> impl Fn(clap::Arg) -> clap::Arg {
    move |argument| if argument.get_id() == "problem" { argument.value_name(name).help(help) } else { argument }
}

/// Parses `--report`. Where the page's name is forgotten, the flag takes the next word, which is often a source.
pub fn page_path(typed: &str) -> Result<PathBuf> {
    let path = PathBuf::from(typed);
    let Some(file) = path.canonicalize().ok().filter(|file| file.is_file() && !files::is_a_stream(&path)) else {
        return Ok(path);
    };
    let is_named_as_a_page = file
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm"));
    let holds_nothing_else = || files::read(&file).is_ok_and(|bytes| bytes.is_empty() || own_page::is_a_report(&bytes));
    ensure!(
        is_named_as_a_page || holds_nothing_else(),
        "it would replace {}, which is no page; name the page, as in `--report report.html`",
        visible(typed)
    );
    Ok(path)
}

/// Parses `--shard`.
pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse::<u32>().ok()?, count.parse::<u32>().ok()?)));
    let (index, count) = numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("expected I/N with I from 1 to N, such as 2/4")?;
    Ok(Shard { index: u64::from(index) - 1, count: count.into() })
}
