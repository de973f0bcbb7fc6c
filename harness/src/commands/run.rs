use super::exit::Status;
use super::explain::explain;
use super::options::{DEFAULT_SEED, first_word, one_worker};
use super::print::{print_bytes, print_bytes_to_errors, print_to_errors};
use crate::assess::{Submission, check_dialogue, perform};
use crate::build::{Debugger, SourceText, build};
use crate::exec::{Channel, DebugSession, NativeDebugger, Patience, Pool, Request, Streams};
use crate::load::beside::input_file_hint;
use crate::load::{FILE_NAME, ProblemArgs, ProblemSpec, word_by_place};
use crate::search::explain::Explain;
use crate::system::{files, interrupt};
use crate::task::{Failure, Problem, Program, Reason, Role, Run, Tracing};
use crate::view::{dialogue, explanation, report, text};
use anyhow::{Context, Result, ensure};
use generators::Seed;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Build a solution and run it once; show its output, standard error, time and memory
#[derive(clap::Args)]
#[command(
    mut_args(first_word("SOLUTION", "A source file, an executable or a quoted command line")),
    after_help = "Examples:\n  harness run a.cpp big.txt -D LOCAL\n  harness run a.cpp 1.in --debug\n  harness gen --gen gen.py | harness run a.cpp"
)]
pub struct RunArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The input [default: standard input; on a terminal, the program gets each line as you type it]
    #[arg(help_heading = None)]
    file: Option<PathBuf>,
    /// Start gdb, lldb, pdb or jdb on a debug build, with that input
    #[arg(long, value_name = "gdb|lldb", num_args = 0..=1, require_equals = true, hide_possible_values = true, requires = "file")]
    debug: Option<Option<NativeDebugger>>,
}

/// Gives the call that starts a debugger on an input, if the solution's language has one.
pub fn debug_command(
    flags: &ProblemArgs,
    submission: Submission,
    source: Option<&SourceText>,
    input: &Path,
) -> Option<String> {
    let Submission { problem, solution, .. } = submission;
    let has_a_debugger = source?.tracings.contains(&Tracing::Debug) && !problem.is_interactive();
    let path = solution.path().filter(|path| has_a_debugger && path.is_file())?;
    // `run` takes no problem, so what a debug build needs of it is spelt out.
    let additions = problem.additions.clone();
    let own = ProblemArgs {
        input_file: problem.io.input_file.clone(),
        config: flags.config.clone(),
        standard: flags.standard.clone(),
        python: flags.python.clone(),
        graders: additions.graders,
        defines: [additions.defines, flags.defines.clone()].concat(),
        includes: [flags.includes.clone(), additions.includes].concat(),
        ..ProblemArgs::named(&path.display().to_string())
    };
    let mut words = own.call("run", &[]);
    words.insert(3, word_by_place(&input.display().to_string()));
    Some(text::command(words.into_iter().chain(["--debug".into()])))
}

pub fn run(RunArgs { problem: mut flags, file, debug }: RunArgs) -> Result<Status> {
    let name = flags.problem.take().context("name the solution to run")?;
    ensure!(!Path::new(&name).join(FILE_NAME).exists(), "{name} is a problem's folder; name the solution to run");
    flags.adopt_problem_of(Path::new(&name))?;
    // Without an interactor, the user gives the judge's part.
    let (problem, toolchain) = flags.finish(ProblemSpec { needs_interactor: false, ..flags.spec()? })?;
    let solution = Program::here(Role::Solution, &name);
    if let (Some(native), Some(file)) = (debug, &file) {
        ensure!(
            !problem.is_interactive(),
            "--debug gives the solution a file to read, and cannot give it an interactor"
        );
        ensure!(file != Path::new("-"), "the debugger reads standard input, so --debug needs the input in a file");
        ensure!(toolchain.source_of(&solution).is_some(), "--debug needs a source file to build, and `{name}` is none");
        let input = &files::read_normalized(file)?;
        let artifact = &build(&solution.traced(Tracing::Debug), &toolchain)?;
        let is_native = matches!(artifact.executable.debugger, Some(Debugger::Native));
        ensure!(
            native.is_none() || is_native,
            "gdb and lldb are for C, C++ and Rust; a bare --debug starts pdb or jdb"
        );
        let session = DebugSession { artifact, input, io: &problem.io, limits: problem.limits, native };
        // Ctrl-C is meant for the debugger.
        interrupt::catch();
        return interrupt::skippable(|| session.run()).map(|()| Status::Fine);
    }
    let mut pool = one_worker(&toolchain);
    pool.build(problem.interactor().into_iter().chain([&solution]))?;
    pool.events().end();
    let submission = Submission::new(&problem, &solution);
    let is_typed = file.is_none() && std::io::stdin().is_terminal();
    let Performance { input, answer, run } = if is_typed && can_be_live(&problem) {
        print_to_errors("type the input; output shows once the program flushes it, and Ctrl-D ends the input\n");
        live(submission, &mut pool)?
    } else {
        if is_typed {
            print_to_errors("type the input, and end it with Ctrl-D\n");
        }
        on_a_file(submission, file.as_deref().unwrap_or(Path::new("-")), &mut pool)?
    };
    input_file_hint(Path::new(&name), &problem.io, &run).iter().for_each(|hint| pool.events().warn(hint));
    let objection = check_dialogue(&problem, &mut pool.fresh(), &run, &input, answer.as_deref())?;
    let has_failed = objection.is_some() || !run.finished() || run.lost_a_thread() || run.missing_file.is_some();
    print_to_errors(&report::lone_run(run.clone(), objection.clone(), problem.limits));
    if has_failed {
        let failure = &Failure { input, answer, run, reason: objection.unwrap_or(Reason::Ending) };
        let job = Explain {
            submission,
            failure,
            cause: None,
            known: &[],
            seed: Seed(DEFAULT_SEED),
            subtask: None,
            time_to_repair: Duration::ZERO,
        };
        interrupt::catch();
        explain(job, None, &mut pool).iter().for_each(|explained| print_to_errors(&explanation::sections(explained)));
    } else if let Some(source) = pool.source(&solution) {
        print_to_errors(&explanation::warnings(&name, source.warnings.iter().filter(|warning| warning.is_certain)));
    }
    Ok(Status::failed_if(has_failed))
}

/// Holds a run whose output and standard error have been shown.
struct Performance {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    run: Run,
}

/// An interactor, a named file or a further pass needs the whole input first.
fn can_be_live(problem: &Problem) -> bool {
    !problem.is_interactive() && problem.io.input_file.is_none() && problem.io.output_file.is_none()
}

fn live(Submission { problem, solution, .. }: Submission, pool: &mut Pool) -> Result<Performance> {
    let streams = Streams { channel: Some(Channel::Terminal), ..Streams::default() };
    let mut run = pool.fresh().run(solution, Request { streams, ..Request::new(b"", problem.limits) })?;
    let typed = run.dialogue.take().into_iter().flat_map(|dialogue| dialogue.turns).flat_map(|turn| turn.text);
    if is_mid_line(&run.output) {
        print_to_errors("\n");
    }
    Ok(Performance { input: typed.collect(), answer: None, run })
}

fn on_a_file(submission: Submission, file: &Path, pool: &mut Pool) -> Result<Performance> {
    let Submission { problem, solution, .. } = submission;
    let input = files::normalized(files::read_input(file)?);
    let streams = Streams { keeps_all_errors: true, ..Streams::default() };
    let request = Request { streams, ..Request::new(&input, problem.limits) };
    // An interactor, or the checker after it, may go by the trusted solution's result.
    let answer = problem
        .is_interactive()
        .then(|| submission.answer(&mut pool.fresh(), &input, Patience::Full))
        .transpose()?
        .flatten();
    let run = perform(problem, solution, &mut pool.fresh(), request, answer.as_deref())?;
    let shown = run.dialogue.as_deref().map(dialogue::whole);
    let shown = shown.as_ref().unwrap_or(&run.output);
    print_bytes(shown)?;
    if is_mid_line(shown) && std::io::stdout().is_terminal() {
        print_bytes(b"\n")?;
    }
    print_bytes_to_errors(&[&run.errors[..], if is_mid_line(&run.errors) { b"\n" } else { b"" }].concat());
    Ok(Performance { input, answer, run })
}

fn is_mid_line(bytes: &[u8]) -> bool {
    bytes.last().is_some_and(|&last| last != b'\n')
}
