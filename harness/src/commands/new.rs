use super::exit::Status;
use super::print::print;
use crate::export::skeleton::{Purpose, skeleton};
use crate::load::ProblemArgs;
use crate::load::statement::Looking;
use crate::system::files;
use crate::view::text::{command, visible_bytes};
use anyhow::{Result, bail, ensure};
use generators::{Definition, Described};
use std::path::{Component, Path, PathBuf};

const FILES: [(&str, &str); 7] = [
    ("problem.toml", include_str!("../../template/problem.toml")),
    ("statement.tex", include_str!("../../template/statement.tex")),
    ("solution.cpp", include_str!("../../template/solution.cpp")),
    ("brute.py", include_str!("../../template/brute.py")),
    ("wrong.cpp", include_str!("../../template/wrong.cpp")),
    ("samples/1.in", include_str!("../../template/samples/1.in")),
    ("samples/1.out", include_str!("../../template/samples/1.out")),
];

/// Write a small working problem folder to edit into your own, or the skeleton of a brute, a checker or a validator
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("skeletons").multiple(true)),
    after_help = "Examples:\n  harness new sums && harness judge sums\n  harness new --brute brute.py --statement a.html"
)]
pub struct NewArgs {
    /// The folder to write; nothing in it is overwritten. With a skeleton, the problem that it is for
    #[arg(value_name = "DIR", required_unless_present = "skeletons")]
    folder: Option<PathBuf>,
    /// Write a brute that reads the input, in Python or C++
    #[arg(long, value_name = "FILE", group = "skeletons")]
    brute: Option<PathBuf>,
    /// Write a checker that reads the input
    #[arg(long, value_name = "FILE", group = "skeletons")]
    checker: Option<PathBuf>,
    /// Write a validator that reads the input, and checks its ranges
    #[arg(long, value_name = "FILE", group = "skeletons")]
    validator: Option<PathBuf>,
    /// The statement that describes a skeleton's input [default: the one in the folder]
    #[arg(long, value_name = "FILE", requires = "skeletons")]
    statement: Option<PathBuf>,
    /// The description of a skeleton's input, or a file that holds it
    #[arg(long, value_name = "DESCRIPTION", requires = "skeletons", allow_hyphen_values = true)]
    input: Option<String>,
}

pub fn run(arguments: &NewArgs) -> Result<Status> {
    let NewArgs { brute, checker, validator, .. } = arguments;
    let wanted = [(brute, Purpose::Brute), (checker, Purpose::Checker), (validator, Purpose::Validator)];
    let wanted = Vec::from_iter(wanted.into_iter().filter_map(|(path, purpose)| Some((path.as_deref()?, purpose))));
    match &arguments.folder {
        Some(folder) if wanted.is_empty() => write_a_problem(folder),
        _ => write_skeletons(arguments, &wanted),
    }
}

fn ensure_all_are_free(paths: &[PathBuf]) -> Result<()> {
    for (nth, path) in paths.iter().enumerate() {
        ensure!(path.symlink_metadata().is_err(), "{} exists already; nothing was written", path.display());
        ensure!(!paths[..nth].contains(path), "{} is named twice; nothing was written", path.display());
    }
    Ok(())
}

fn write_skeletons(arguments: &NewArgs, wanted: &[(&Path, Purpose)]) -> Result<Status> {
    ensure_all_are_free(&Vec::from_iter(
        wanted.iter().map(|(path, _)| path.components().filter(|it| *it != Component::CurDir).collect()),
    ))?;
    let mut flags = ProblemArgs {
        statement: arguments.statement.clone(),
        input: arguments.input.clone(),
        ..ProblemArgs::default()
    };
    flags.problem = arguments.folder.as_ref().map(|folder| folder.display().to_string());
    if !flags.draws_inputs() {
        flags.adopt_problem_of(wanted[0].0)?;
    }
    let spec = flags.spec_by(Looking::Yes)?;
    let Some(Definition::Description(text)) = spec.model.as_ref().map(|model| model.definition()) else {
        bail!("a skeleton reads a described input; give --statement or --input");
    };
    let model = Described::new(text, &[])?;
    let text_of = |&(path, purpose)| skeleton(path, purpose, model.tree(), &spec.stated.unread);
    let texts: Vec<String> = wanted.iter().map(text_of).collect::<Result<_>>()?;
    for ((path, _), text) in wanted.iter().zip(texts) {
        files::write_atomically(path, text.as_bytes())?;
        print(&format!("wrote {}, which reads the input\n", visible_bytes(path.as_os_str().as_encoded_bytes())))?;
    }
    Ok(Status::Fine)
}

fn write_a_problem(folder: &Path) -> Result<Status> {
    ensure_all_are_free(&FILES.map(|(name, _)| folder.join(name)))?;
    FILES.iter().try_for_each(|(name, text)| files::write_atomically(&folder.join(name), text.as_bytes()))?;
    let shown = folder.display().to_string();
    let name = if shown.starts_with('-') || crate::load::builtin::ALL.iter().any(|problem| problem.name == shown) {
        format!("./{shown}")
    } else {
        shown
    };
    let wrong = PathBuf::from(&name).join("wrong.cpp").display().to_string();
    let next =
        [vec!["stress", &name, "--solution", &wrong], vec!["judge", &name], vec!["testset", &name, "--out", "tests"]];
    let next: String = next.iter().map(|words| format!("  harness {}\n", command(words))).collect();
    print(&format!("wrote {}; try\n{next}", visible_bytes(folder.join(FILES[0].0).as_os_str().as_encoded_bytes())))?;
    Ok(Status::Fine)
}
