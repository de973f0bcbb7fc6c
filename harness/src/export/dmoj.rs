//! DMOJ: `init.yml`, with a batch for each subtask.

use super::comparison::comparison_source;
use super::groups::groups;
use super::package::{Package, PackageFile, copy_of};
use super::wrapper::wrapper;
use crate::build::is_header;
use crate::load::manifest::{TestEntry, number};
use crate::load::package::dmoj::OWN_JUDGE;
use crate::system::files::file_name;
use crate::system::order::SharedSort;
use crate::task::compare::Comparison;
use crate::task::{Checker, Judging, MIB, Problem, Program, Protocol, SAMPLES, Scoring};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

pub fn files(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let limits = package.problem.limits;
    let needs_own_judge = needs_own_judge(package);
    let mut settings =
        json!({"output_limit_length": limits.output, "test_cases": cases(problem, tests, needs_own_judge)?});
    let mut files = Vec::new();
    match &problem.judging {
        _ if needs_own_judge => {
            files = wrapper(package, &format!("{OWN_JUDGE}/"), &Vec::from_iter(problem.judges()))?;
            files.push(PackageFile::plain(format!("{OWN_JUDGE}.py"), include_str!("dmoj_judge.py")));
            settings["custom_judge"] = format!("{OWN_JUDGE}.py").into();
            settings["is_interactive"] = problem.is_interactive().into();
        }
        Judging::Interactive { interactor, .. } => {
            files = package.sources(interactor, "interactor/")?;
            settings["interactive"] = bridge(&files)?;
        }
        Judging::Batch(Checker::Compare(Comparison::LINES)) => {}
        Judging::Batch(checker) => {
            files = match checker {
                Checker::Compare(comparison) => {
                    vec![PackageFile::plain("checker/compare.cpp", comparison_source(*comparison))]
                }
                Checker::Program(checker) => package.sources(checker, "checker/")?,
            };
            settings["checker"] = json!({"name": "bridged", "args": bridge(&files)?});
        }
    }
    if let Some((grader, own_files)) = signature_grader(package)? {
        ensure!(
            !needs_own_judge && !problem.is_interactive(),
            "the dmoj format cannot carry a grader together with an interactor, or with this checker"
        );
        settings["signature_grader"] = grader;
        files.extend(own_files);
    }
    let seconds = limits.time.as_secs_f64();
    let mib = limits.memory / MIB;
    let comment =
        format!("DMOJ takes the limits from the site, not from this file: set {seconds} s and {mib} MiB there.");
    files.push(PackageFile::yaml("init.yml", &settings)?.with_comment(&comment));
    Ok(files)
}

/// DMOJ itself runs one program in testlib's manner, without flags, and takes only whole points from it.
fn needs_own_judge(package: Package) -> bool {
    let problem = package.problem;
    let has_flags = problem.suite.subtasks.iter().any(|subtask| !subtask.test_flags.checker_flags.is_empty());
    let is_a_folder = |program: &Program| program.path().is_some_and(|path| path.is_dir());
    match problem.judges().collect::<Vec<_>>()[..] {
        [] => false,
        [only] => problem.protocol != Protocol::Testlib || has_flags || is_a_folder(only) || package.may_give_a_part(),
        _ => true,
    }
}

/// Says how DMOJ is to build and call a checker or an interactor.
fn bridge(files: &[PackageFile]) -> Result<Value> {
    let paths: Vec<&String> = files.iter().map(|file| &file.path).collect();
    // With no language named, DMOJ picks one by the file's ending, which for Python may be version 2.
    let language = paths[0].ends_with(".py").then_some("PY3");
    ensure!(
        language.is_none() || paths.len() == 1,
        "DMOJ takes a Python checker or interactor as one file, but it imports {}",
        paths[1]
    );
    let mut arguments = json!({"files": paths, "lang": language, "type": "testlib"});
    if paths.len() > 1 {
        // For a header that is included in angle brackets.
        arguments["flags"] = json!(["-I."]);
    }
    Ok(arguments)
}

fn signature_grader(package: Package) -> Result<Option<(Value, Vec<PackageFile>)>> {
    let (headers, sources): (Vec<_>, Vec<_>) = package.graders().into_iter().partition(|path| is_header(path));
    let is_native = |name: &str| [".c", ".cc", ".cpp", ".cxx"].iter().any(|ending| name.ends_with(ending));
    let (entry, header) = match (&sources[..], &headers[..]) {
        ([], []) => return Ok(None),
        ([entry], [header]) if is_native(&file_name(entry)) => (entry, copy_of(header, file_name(header))?),
        ([entry], []) if is_native(&file_name(entry)) => {
            (entry, PackageFile::plain("grader.h", "// DMOJ needs a header.\n"))
        }
        _ => bail!(
            "the dmoj format cannot carry these graders, only one in C or C++ with one header; choose them with --grader"
        ),
    };
    let entry = copy_of(entry, file_name(entry))?;
    Ok(Some((json!({"entry": entry.path, "header": header.path}), vec![entry, header])))
}

/// Failing a case worth 0 ends the whole judging, so the samples and the subtasks worth 0 come last.
fn cases(problem: &Problem, tests: &[TestEntry], names_subtasks: bool) -> Result<Vec<Value>> {
    let case = |test: &TestEntry| json!({"in": test.input, "out": test.answer});
    let alone = |test: &TestEntry, points| json!({"in": test.input, "out": test.answer, "points": number(points)});
    let mut cases = Vec::new();
    for group in groups(problem, tests)? {
        let first = cases.len();
        cases.extend(group.stakes(tests).into_iter().map(|(points, places)| match group.subtask.scoring {
            Scoring::Worst => {
                let batched: Vec<Value> = places.iter().map(|&place| case(&tests[place])).collect();
                json!({"points": number(points), "batched": batched})
            }
            Scoring::Each => alone(&tests[places[0]], points),
        }));
        if names_subtasks {
            cases[first..].iter_mut().for_each(|case: &mut Value| case["subtask"] = group.number.into());
        }
    }
    cases.extend(tests.iter().filter(|test| test.subtask == SAMPLES).map(|test| alone(test, 0.0)));
    cases.order_by_key(|case| case["points"] == 0);
    Ok(cases)
}
