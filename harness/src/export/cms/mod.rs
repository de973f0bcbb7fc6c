//! CMS's italy_yaml: `task.yaml`, and `gen/GEN`, which says where the subtasks begin.

mod points;

use super::comparison::comparison_source;
use super::package::{FileKind, Package, PackageFile, copy_of};
use super::statement;
use crate::build::{is_header, keep_file, needed_beside, static_build};
use crate::load::manifest::TestEntry;
use crate::system::files::{self, file_name};
use crate::system::interrupt;
use crate::task::compare::Comparison;
use crate::task::{Checker, Document, DocumentKind, Judging, MIB, Program, Protocol};
use anyhow::{Context, Result, ensure};
use points::{GroupMin, beyond_gen, decimals_for, gen_file, group_min};
use serde_json::json;

const ONE_BINARY: &str = "CMS runs a checker or a manager as one static binary";

pub fn files(package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    let mut settings = json!({
        "name": problem.key,
        "title": problem.title,
        "time_limit": problem.limits.time.as_secs_f64(),
        "memory_limit": problem.limits.memory / MIB,
        "n_input": tests.len(),
        "infile": problem.io.input_file.as_deref().unwrap_or_default(),
        "outfile": problem.io.output_file.as_deref().unwrap_or_default(),
        "score_mode": "max_subtask",
        "token_mode": "disabled",
        "public_testcases": "all",
        "primary_language": statement::languages(problem)[0],
    });
    let mut decimals = 0;
    let mut subtasks = problem.suite.subtasks.len();
    if let Some(reason) = beyond_gen(problem, tests) {
        let GroupMin { parameters, decimals: of_the_points } = group_min(problem, tests)?;
        (decimals, subtasks) = (of_the_points, parameters.len());
        settings["score_type"] = "GroupMin".into();
        settings["score_type_parameters"] = parameters.into();
        package
            .events
            .warn(&format!("with {reason} the subtasks are right only in a CMS that reads score_type from task.yaml"));
    }
    if package.may_give_a_part() {
        decimals = decimals.max(decimals_for(subtasks));
    }
    if decimals > 0 {
        settings["score_precision"] = decimals.into();
    }
    if !is_java_class_name(&problem.key) {
        let name = &problem.key;
        package.events.warn(&format!(
            "CMS starts a Java solution by the task's name, and no class can be called `{name}`; rename it in task.yaml"
        ));
    }
    let is_the_pdf = |it: &Document| it.kind == DocumentKind::Pdf && it.language == statement::languages(problem)[0];
    if !problem.suite.publication.documents.is_empty() && !problem.suite.publication.documents.iter().any(is_the_pdf) {
        package
            .events
            .warn("CMS imports a statement only as statement/statement.pdf; list a PDF under `statement` too");
    }
    let mut files = graders(package)?;
    match &problem.judging {
        Judging::Interactive { interactor, .. } => {
            settings["user_io"] = if problem.io.has_fifos { "fifo_io" } else { "std_io" }.into();
            files.push(manager(package, interactor)?);
            // CMS's loader lists this folder, whether there is a stub or not.
            files.push(PackageFile::plain("sol/README", "Stubs and solutions go here.\n"));
        }
        Judging::Batch(kind) => match (checker(package, kind), kind) {
            (Err(error), Checker::Compare(Comparison::LINES)) if !interrupt::happened() => {
                package.events.warn(&format!(
                    "{error:#}; CMS's own comparison is used, which refuses the blank lines that harness forgives"
                ))
            }
            // That is CMS's own comparison.
            (Err(_), Checker::Compare(Comparison::STRICT_LINES)) if !interrupt::happened() => {}
            (checker, _) => files.push(checker?),
        },
    }
    files.extend([PackageFile::yaml("task.yaml", &settings)?, PackageFile::plain("gen/GEN", gen_file(problem, tests))]);
    Ok(files)
}

fn graders(package: Package) -> Result<Vec<PackageFile>> {
    let name = if package.problem.is_interactive() { "stub" } else { "grader" };
    let mut files: Vec<PackageFile> = Vec::new();
    for path in package.graders() {
        let ending = match path.extension().and_then(|ending| ending.to_str()).unwrap_or_default() {
            "cc" | "cxx" => "cpp",
            ending => ending,
        };
        let to = if is_header(&path) { format!("sol/{}", file_name(&path)) } else { format!("sol/{name}.{ending}") };
        let is_misnamed = ending == "java" && file_name(&path) != format!("{name}.java");
        ensure!(!is_misnamed, "CMS starts a Java {name} by the class `{name}`, so rename {}", file_name(&path));
        ensure!(files.iter().all(|file| file.path != to), "the cms format cannot carry two graders in one language");
        files.push(copy_of(&path, to)?);
    }
    Ok(files)
}

fn checker(package: Package, kind: &Checker) -> Result<PackageFile> {
    let adapter = &linked(include_str!("checker.c"));
    match kind {
        Checker::Compare(comparison) => {
            let source = keep_file("compare.c", comparison_source(*comparison).as_bytes())?;
            let binary = static_build(&source, adapter, package.toolchain).context(ONE_BINARY)?;
            Ok(PackageFile::new(FileKind::OurBinary, "check/checker", binary))
        }
        Checker::Program(checker) => {
            let for_kattis = if package.problem.protocol == Protocol::Kattis { "#define KATTIS\n" } else { "" };
            as_one_binary(package, checker, &format!("{for_kattis}{adapter}"), "check/checker")
        }
    }
}

fn manager(package: Package, interactor: &Program) -> Result<PackageFile> {
    let problem = package.problem;
    ensure!(problem.checker_program().is_none(), "the cms format cannot carry a checker after the interactor");
    ensure!(
        problem.protocol != Protocol::Kattis,
        "the cms format cannot carry a Kattis interactor, which needs a folder to write to"
    );
    as_one_binary(package, interactor, &linked(include_str!("manager.c")), "check/manager")
}

/// The adapter is for a program of another protocol.
fn as_one_binary(package: Package, program: &Program, adapter: &str, path: &str) -> Result<PackageFile> {
    let is_native = package.problem.protocol == Protocol::Cms;
    ensure!(
        is_native || !package.may_give_a_part(),
        "the cms format cannot carry the partial scores of {program}; write it for --protocol cms"
    );
    if let Some(binary) = program.path().filter(|path| is_native && files::is_a_program(path)) {
        return Ok(PackageFile::new(FileKind::Executable, path, files::read(&binary)?));
    }
    let binary = static_build(&package.source(program)?, if is_native { "" } else { adapter }, package.toolchain);
    Ok(PackageFile::new(FileKind::OurBinary, path, binary.context(ONE_BINARY)?))
}

/// Gives an adapter as one source.
fn linked(adapter: &str) -> String {
    adapter.replace("#include \"linked.h\"\n", include_str!("linked.h"))
}

/// Stands for the checker or the manager, whose own bytes differ from one compiler or release to the next.
pub fn built_from(package: Package) -> Result<String> {
    let problem = package.problem;
    let mut parts = match problem.judging {
        Judging::Batch(Checker::Compare(comparison)) => {
            vec![format!("{comparison} {:?}", comparison.margins.map(|it| [it.absolute, it.relative]))]
        }
        _ => Vec::new(),
    };
    for source in problem.judges().flat_map(Program::files).filter(|path| !files::is_a_program(path)) {
        let headers = needed_beside(&source, package.toolchain)?.into_iter().map(|(_, header)| header);
        parts.extend(headers.chain([source]).filter_map(|path| files::sha256_of(&path)));
    }
    Ok(files::sha256(format!("{} {}", problem.protocol, parts.join(" ")).as_bytes()))
}

fn is_java_class_name(name: &str) -> bool {
    const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
        enum extends false final finally float for goto if implements import instanceof int interface long native new null \
        package private protected public record return short static strictfp super switch synchronized this throw throws \
        transient true try var void volatile while yield";
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && KEYWORDS.split(' ').all(|keyword| keyword != name)
}
