//! Where a problem's solutions go in a Kattis package. A folder there vouches for a verdict, so each is judged first.

use super::{Version, is_pass_fail};
use crate::assess::Submission;
use crate::build::is_header;
use crate::exec::Pool;
use crate::export::package::{Package, PackageFile, copy_of};
use crate::load::declared;
use crate::search::score::{Scored, score};
use crate::system::files::file_name;
use crate::task::{Declared, Program, Protocol, Role, TestSet, Verdict};
use anyhow::{Result, bail};

const ACCEPTED: &str = "accepted";

/// A solution comes with its folder under `submissions`.
pub type Placed = (Program, &'static str);

/// The one that gave the answers comes first. It had more time for that, so it is judged like the others.
pub fn place_solutions(package: Package, version: Version, pool: &mut Pool, set: &TestSet) -> Result<Vec<Placed>> {
    let problem = package.problem;
    let mut candidates = Vec::new();
    if problem.suite.shipped_solution.is_none()
        && let Some(reference) = problem.reference()
    {
        package.source(reference)?;
        candidates.push((reference.in_role(Role::Solution), Declared::right()));
    }
    for (solution, _) in problem.suite.solutions.iter().filter(|(solution, _)| !package.is_the_reference(solution)) {
        candidates.push((solution.clone(), declared(problem, solution, package.toolchain)?));
    }
    let mut placed = Vec::new();
    for (solution, declared) in candidates {
        let folder = if declared.is_empty() {
            Err("it declares no verdict".into())
        } else if solution.files().iter().any(|source| package.needs_eval(source)) {
            Err(format!("it is built with -D{}, which Kattis does not define", Protocol::CMS_DEFINE))
        } else if !pool.can_build(&solution) {
            Err("it cannot be built".into())
        } else {
            let scored = score(Submission::new(problem, &solution), pool, set, &declared)?;
            folder_of(&scored, &declared, version, is_pass_fail(package))
        };
        match folder {
            Ok(folder) => placed.push((solution, folder)),
            Err(why) => pool.events().warn(&format!("{solution} is left out of the package: {why}")),
        }
    }
    if problem.suite.shipped_solution.is_none() && placed.iter().all(|(_, folder)| *folder != ACCEPTED) {
        pool.events().warn("Kattis wants an accepted solution, and the package has none; give one with --solution");
    }
    Ok(placed)
}

fn folder_of(
    scored: &Scored,
    declared: &Declared,
    version: Version,
    is_pass_fail: bool,
) -> Result<&'static str, String> {
    if declared.is_right() {
        return match &scored.first_failure {
            None => Ok(ACCEPTED),
            Some((place, _)) => {
                Err(format!("it must pass, and gets {} on {}", scored.verdict.code(), scored.tests[*place].name))
            }
        };
    }
    let passes_a_subtask = scored.subtasks.iter().any(|subtask| subtask.verdict == Verdict::Accepted);
    let total: f64 = scored.subtasks.iter().map(|subtask| subtask.points).sum();
    let folder_for = |verdict| match verdict {
        Verdict::TimeLimit => "time_limit_exceeded",
        Verdict::RuntimeError | Verdict::MemoryLimit => "run_time_error",
        _ => "wrong_answer",
    };
    let failed = scored.tests.iter().filter(|test| test.has_failed());
    let folders = Vec::from_iter(failed.filter_map(|test| test.verdict).map(folder_for));
    match version {
        _ if scored.as_expected == Some(false) => Err("it does not get what it declares".into()),
        _ if scored.score >= total && (!is_pass_fail || folders.is_empty()) => {
            Err("it may fail, and gets every point".into())
        }
        Version::Legacy if is_pass_fail => Ok(folders[0]),
        Version::Legacy if passes_a_subtask || scored.score > 0.0 => Ok("partially_accepted"),
        Version::Legacy => Ok(folder_for(scored.subtasks[0].verdict)),
        // There an output that earns a part is accepted, so no folder's verdict need come up.
        Version::Later if scored.tests.iter().all(|test| !test.has_failed() || test.share > 0.0) => {
            Err("it only loses a part of the points, which no folder stands for".into())
        }
        Version::Later if folders.iter().all(|folder| *folder == folders[0]) => Ok(folders[0]),
        Version::Later => Ok("rejected"),
    }
}

pub fn files(package: Package) -> Result<Vec<PackageFile>> {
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
    files.extend(graders(package)?);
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
