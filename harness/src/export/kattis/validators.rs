//! A package's validators. Programs that speak Kattis's protocol go in as they are. For the others, and for a description,
//! this binary does the job, behind a script that turns its exit codes into Kattis's.

use super::Version;
use crate::export::package::{FileKind, Package, PackageFile};
use crate::export::wrapper::{BINARY, wrapper};
use crate::task::{Program, Protocol};
use anyhow::Result;

const KATTIS_CODES: &str = "case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac\n";
const SCRIPT_HEAD: &str = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\nexport HARNESS_CACHE_DIR=\"$here/cache\" HARNESS_CONFIG=\"$here/config.toml\" CPATH=\"$here\"\n";
const INPUT_WRAPPER: &str = "input_validators/harness/";

pub fn files(package: Package, version: Version) -> Result<Vec<PackageFile>> {
    let folder = if version == Version::Legacy { "output_validators/checker/" } else { "output_validator/" };
    let (mut of_inputs, of_outputs) = (input_validators(package)?, output_validator(package, folder)?);
    // The binary is large. DOMjudge takes only the output validator, so that has the one copy.
    if is_output_wrapped(package) {
        for binary in of_inputs.iter_mut().filter(|file| file.kind == FileKind::OurBinary) {
            *binary = PackageFile::new(FileKind::Link, &binary.path, format!("{folder}{BINARY}"));
        }
    }
    Ok(of_inputs.into_iter().chain(of_outputs).collect())
}

/// Every Kattis tool can build such a program by itself.
fn stands_alone(package: Package, program: &Program) -> bool {
    let Ok(source) = package.source(program) else { return false };
    let has_no_other_file = || package.sources(program, "").is_ok_and(|files| files.len() == 1);
    package.problem.protocol == Protocol::Kattis
        && match source.extension().and_then(|ending| ending.to_str()) {
            _ if source.is_dir() => true,
            Some("c" | "cc" | "cpp") => true,
            Some("py" | "ctd") => has_no_other_file(),
            _ => false,
        }
}

pub fn is_input_wrapped(package: Package) -> bool {
    package.problem.model().is_some() || !package.problem.validators.iter().all(|it| stands_alone(package, it))
}

/// Points may have another scale in the new package, so a program that gives them is always wrapped.
pub fn is_output_wrapped(package: Package) -> bool {
    package.problem.judges().any(|it| !stands_alone(package, it) || package.may_give_a_part())
}

/// `warm_up` compiles the user's programs, so that this does not count against the first test.
fn scripts(folder: &str, warm_up: &str, run: &str) -> [PackageFile; 2] {
    let script = |name: &str, body: String| {
        PackageFile::new(FileKind::Executable, format!("{folder}{name}"), format!("{SCRIPT_HEAD}{body}"))
    };
    [
        script("build", format!("{warm_up} </dev/null >/dev/null 2>&1\nexit 0\n")),
        script("run", format!("{run}\n{KATTIS_CODES}")),
    ]
}

fn input_validators(package: Package) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    if !is_input_wrapped(package) {
        let as_it_is = |(validator, number): (&Program, usize)| match package.sources(validator, "input_validators/")? {
            alone if alone.len() == 1 && (problem.validators.len() == 1 || alone[0].path.ends_with(".ctd")) => {
                Ok(alone)
            }
            _ => package.program_folder(validator, &format!("input_validators/validator{number}/")),
        };
        return Ok(problem
            .validators
            .iter()
            .zip(1..)
            .map(as_it_is)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect());
    }
    let target = match (problem.built_in_name(), problem.validators.first()) {
        (Some(name), None) => name.into(),
        (Some(name), Some(validator)) => {
            format!(
                "{name} --protocol {} --validator \"$here\"/{}",
                problem.protocol,
                shlex::try_quote(&package.name_of(validator)?)?
            )
        }
        (None, _) => "\"$here\"".into(),
    };
    let validate = |file: &str| format!("cd \"$here\" && ./harness validate {target} {file} --strict \"$@\"");
    let mut files = wrapper(package, INPUT_WRAPPER, &Vec::from_iter(&problem.validators))?;
    files.extend(scripts(INPUT_WRAPPER, &validate("/dev/null"), &(validate("-") + " >&2")));
    Ok(files)
}

fn output_validator(package: Package, folder: &str) -> Result<Vec<PackageFile>> {
    let judges = Vec::from_iter(package.problem.judges());
    if !is_output_wrapped(package) {
        return judges.first().map_or(Ok(Vec::new()), |only| package.program_folder(only, folder));
    }
    let warm_up = r#""$here/harness" check "$here" /dev/null /dev/null /dev/null"#;
    let run = r#"input=$1 answer=$2 feedback=$3
shift 3
"$here/harness" check "$here" "$input" - "$answer" --feedback "$feedback" "$@""#;
    let mut files = wrapper(package, folder, &judges)?;
    files.extend(scripts(folder, warm_up, run));
    Ok(files)
}
