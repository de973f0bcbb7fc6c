//! A Kattis package in the legacy version, the only one with subtasks that a tool can verify. Its validators
//! are this binary, with a script that turns its exit codes into Kattis's.

use super::groups::grouped;
use super::package::{FileKind, Package, PackageFile, copy_of};
use super::statement;
use super::wrapper::wrapper;
use crate::build::is_header;
use crate::load::manifest::{TestEntry, number};
use crate::system::files::file_name;
use crate::task::compare::{Comparison, Layout, Margins};
use crate::task::{Checker, Judging, MIB, Problem, Program, SampleCost, Scoring};
use anyhow::{Result, bail, ensure};
use serde_json::json;

const KATTIS_CODES: &str = "case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac\n";
const SCRIPT_HEAD: &str = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\nexport HARNESS_CACHE_DIR=\"$here/cache\" HARNESS_CONFIG=\"$here/config.toml\" CPATH=\"$here\"\n";

pub fn group_folder(problem: &Problem, subtask: usize) -> String {
    let digits = problem.suite.subtasks.len().to_string().len();
    if subtask == 0 { "data/sample".into() } else { format!("data/secret/subtask{subtask:0digits$}") }
}

/// Kattis has no way to share a test, so each group gets its own copy.
pub fn copies(problem: &Problem, tests: &[TestEntry]) -> Result<Vec<(String, String)>> {
    let mut copies = Vec::new();
    for group in grouped(problem, tests, false)? {
        let folder = group_folder(problem, group.number);
        for test in group.tests.iter().map(|&place| &tests[place]).filter(|test| test.subtask != group.number) {
            copies.push((format!("{folder}/{}.in", test.name), test.input.clone()));
            copies.push((format!("{folder}/{}.ans", test.name), test.answer.clone()));
        }
    }
    Ok(copies)
}

pub fn files(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    ensure!(
        problem.model().is_some() || problem.has_validator(),
        "a Kattis package needs a validator; give a description or a validator program"
    );
    let mut files = vec![problem_yaml(package)?];
    files.extend(statement::for_kattis(package, "problem_statement", false)?);
    // The legacy version has no key for it; DOMjudge and BAPCtools read these.
    let seconds = problem.limits.time.as_secs_f64();
    files.push(PackageFile::plain(".timelimit", format!("{seconds}\n")));
    files.push(PackageFile::plain("domjudge-problem.ini", format!("timelimit = {seconds}\n")));
    files.extend(test_data(package, tests)?);
    for part in [submissions, graders, input_validator, output_validator] {
        files.extend(part(package)?);
    }
    Ok(files)
}

fn problem_yaml(package: Package) -> Result<PackageFile> {
    let problem = package.problem;
    let limits = package.problem.limits;
    let words = [("custom", true), ("interactive", problem.is_interactive()), ("score", package.may_give_a_part())];
    let custom = words.iter().filter(|(_, holds)| *holds).map(|(word, _)| *word).collect::<Vec<_>>().join(" ");
    let mut settings = json!({
        "name": problem.title,
        "type": "scoring",
        "limits": {"memory": limits.memory / MIB, "output": limits.output / MIB},
    });
    let (key, value) = match problem.judging {
        Judging::Batch(Checker::Compare(comparison)) => match validator_flags(comparison)? {
            flags if flags.is_empty() => ("validation", "default".into()),
            flags => ("validator_flags", flags),
        },
        _ => ("validation", custom),
    };
    settings[key] = value.into();
    let comment = format!(
        "This version has no key for the time limit, which is {} s, as in .timelimit.",
        limits.time.as_secs_f64()
    );
    Ok(PackageFile::yaml("problem.yaml", &settings)?.with_comment(&comment))
}

fn validator_flags(comparison: Comparison) -> Result<String> {
    ensure!(!comparison.ignores_bom, "Kattis's comparison cannot ignore a byte order mark; leave out `ignore-bom`");
    let flags = [
        (!comparison.ignores_case).then(|| "case_sensitive".into()),
        (comparison.layout == Layout::Exact).then(|| "space_change_sensitive".into()),
        comparison.tolerance.map(|tolerance| format!("float_tolerance {tolerance:e}")),
        comparison.margins.map(|Margins { absolute, relative }| {
            format!("float_absolute_tolerance {absolute:e} float_relative_tolerance {relative:e}")
        }),
    ];
    Ok(flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// Gives a `testdata.yaml` for the whole, the samples, the secret tests and each subtask.
fn test_data(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let gives_parts = package.may_give_a_part();
    let total: f64 = problem.suite.subtasks.iter().map(|subtask| subtask.points).sum();
    let group = |on_reject: &str, most: f64, grader_flags: &str| json!({"on_reject": on_reject, "range": format!("0 {most}"), "grader_flags": grader_flags});
    let mut samples = group("continue", 0.0, "first_error");
    samples["accept_score"] = 0.into();
    if gives_parts {
        samples["output_validator_flags"] = "--out-of 0".into();
    }
    let whole = match problem.marking.samples {
        SampleCost::Everything => group("break", total, "first_error"),
        SampleCost::TheVerdict | SampleCost::Nothing => group("continue", total, "ignore_sample"),
    };
    let mut folders = vec![
        ("data".into(), whole),
        (group_folder(problem, 0), samples),
        ("data/secret".into(), group("continue", total, "first_error accept_if_any_accepted")),
    ];
    for each in grouped(problem, tests, false)? {
        let subtask = each.subtask;
        let stakes = each.stakes(tests);
        let label = subtask.label(each.number);
        ensure!(
            stakes.iter().all(|(points, _)| *points == stakes[0].0),
            "Kattis gives all tests of a group the same points, and those of {label} differ"
        );
        let mut settings = match subtask.scoring {
            Scoring::Worst => group("break", subtask.points, "min"),
            Scoring::Each => group("continue", subtask.points, "avg accept_if_any_accepted"),
        };
        settings["accept_score"] = number(subtask.points).into();
        if problem.judges().next().is_some() {
            let out_of = if gives_parts { format!(" --out-of {}", subtask.points) } else { String::new() };
            settings["output_validator_flags"] =
                format!("--subtask {} --worth {}{out_of}", each.number, stakes[0].0).into();
        }
        // The tests of what it only depends on need not keep to its limits.
        if subtask.depends_on.is_empty() {
            settings["input_validator_flags"] = format!("--subtask {}", each.number).into();
        }
        folders.push((group_folder(problem, each.number), settings));
    }
    folders.iter().map(|(folder, settings)| PackageFile::yaml(format!("{folder}/testdata.yaml"), settings)).collect()
}

fn submissions(package: Package) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let mut files = Vec::from_iter(
        problem.suite.shipped_solution.map(|text| PackageFile::plain("submissions/accepted/solution.cpp", text)),
    );
    for (solution, folder) in package.submissions {
        if package.is_the_reference(solution) {
            files.extend(submission(package, solution, folder, "solution")?);
            continue;
        }
        let own =
            package.name_of(solution).and_then(|name| submission(package, solution, folder, &name.replace('.', "-")));
        match own {
            Ok(own) if own.iter().all(|file| files.iter().all(|other| other.path != file.path)) => files.extend(own),
            Ok(_) => package.events.warn(&format!("{solution} is left out of the package: another has its name")),
            Err(error) => package.events.warn(&format!("{solution} is left out of the package: {error}")),
        }
    }
    Ok(files)
}

/// A source that needs other files gets a folder of this name.
fn submission(package: Package, solution: &Program, folder: &str, name: &str) -> Result<Vec<PackageFile>> {
    let mut alone = package.sources(solution, &format!("submissions/{folder}/"))?;
    let given: Vec<String> =
        package.graders().iter().map(|path| format!("submissions/{folder}/{}", file_name(path))).collect();
    alone.retain(|file| !given.contains(&file.path));
    if alone.len() == 1 || package.source(solution)?.is_dir() {
        return Ok(alone);
    }
    package.sources(solution, &format!("submissions/{folder}/{name}/"))
}

/// Kattis builds what lies in `include/LANGUAGE` together with each submission.
fn graders(package: Package) -> Result<Vec<PackageFile>> {
    let mut files = Vec::new();
    for path in package.graders() {
        let languages: &[&str] = match path.extension().and_then(|ending| ending.to_str()) {
            _ if is_header(&path) => &["c", "cpp"],
            Some("c") => &["c"],
            Some("cpp" | "cc" | "cxx") => &["cpp"],
            _ => bail!("the kattis format cannot carry the grader {}, only those in C and C++", file_name(&path)),
        };
        for language in languages {
            files.push(copy_of(&path, format!("include/{language}/{}", file_name(&path)))?);
        }
    }
    Ok(files)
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

fn input_validator(package: Package) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let folder = "input_validators/harness/";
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
    let mut files = wrapper(package, folder, &Vec::from_iter(&problem.validators))?;
    files.extend(scripts(folder, &validate("/dev/null"), &(validate("-") + " >&2")));
    Ok(files)
}

fn output_validator(package: Package) -> Result<Vec<PackageFile>> {
    let judges = Vec::from_iter(package.problem.judges());
    let folder = "output_validators/checker/";
    if judges.is_empty() {
        return Ok(Vec::new());
    }
    let warm_up = r#""$here/harness" check "$here" /dev/null /dev/null /dev/null"#;
    let run = r#"input=$1 answer=$2 feedback=$3
shift 3
"$here/harness" check "$here" "$input" - "$answer" --feedback "$feedback" "$@""#;
    let mut files = wrapper(package, folder, &judges)?;
    files.extend(scripts(folder, warm_up, run));
    Ok(files)
}
