//! A Kattis package in the legacy version, the only one with subtasks that a tool can verify. Its validators
//! are this binary, with a script that turns its exit codes into Kattis's.

use super::{Extra, executable, plain, sources, yaml_text};
use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{Checker, MIB, Problem, Program};
use anyhow::Result;

const SCRIPT_HEAD: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\nexport HARNESS_CACHE_DIR=\"$here/cache\" HARNESS_CONFIG=\"$here/config.toml\"\n";

pub fn group_folder(problem: &Problem, subtask: usize) -> String {
    let digits = problem.subtasks.len().to_string().len();
    if subtask == 0 { "data/sample".into() } else { format!("data/secret/subtask{subtask:0digits$}") }
}

pub fn extras(problem: &Problem, toolchain: &crate::build::Toolchain) -> Result<Vec<Extra>> {
    anyhow::ensure!(
        problem.model().is_some() || problem.validator.is_some(),
        "a Kattis package needs a validator; give a description or a validator program"
    );
    let total: u32 = problem.subtasks.iter().map(|subtask| subtask.points).sum();
    let mut extras = vec![
        plain("problem.yaml", problem_yaml(problem)),
        plain("problem_statement/problem.en.tex", statement(problem)),
        plain("data/testdata.yaml", format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: ignore_sample\n")),
        plain(
            "data/sample/testdata.yaml",
            "on_reject: continue\naccept_score: 0\nrange: 0 0\ngrader_flags: first_error\n",
        ),
        plain(
            "data/secret/testdata.yaml",
            format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: first_error accept_if_any_accepted\n"),
        ),
    ];
    for (subtask, number) in problem.subtasks.iter().zip(1..) {
        let points = subtask.points;
        let settings = format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: --subtask {number}\n"
        );
        extras.push(plain(format!("{}/testdata.yaml", group_folder(problem, number)), settings));
    }
    extras.extend(accepted(problem, toolchain)?);
    let target = if problem.built_in_name().is_some() { problem.key.as_str() } else { "\"$here\"" };
    let validate = format!("\"$here/harness\" validate {target} - --strict \"$@\"");
    let run = format!("{validate} >&2\ncase $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac\n");
    extras.extend(wrapper(
        problem,
        toolchain,
        "input_validators/harness/",
        problem.validator.as_ref().map(|program| ("validator", program)),
        &validate.replace(" - ", " /dev/null "),
        &run,
    )?);
    if let Some(checker) = problem.checker_program() {
        let run = "\"$here/harness\" check \"$here\" \"$1\" - \"$2\" >\"$3/judgemessage.txt\"\ncase $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac\n";
        let warm_up = "\"$here/harness\" check \"$here\" /dev/null /dev/null /dev/null";
        extras.extend(wrapper(
            problem,
            toolchain,
            "output_validators/checker/",
            Some(("checker", checker)),
            warm_up,
            run,
        )?);
    }
    Ok(extras)
}

fn problem_yaml(problem: &Problem) -> String {
    let validation = match problem.checker {
        Checker::Program(_) => "validation: custom".into(),
        Checker::Compare(Comparison::Lines | Comparison::Tokens) => "validator_flags: case_sensitive".into(),
        Checker::Compare(Comparison::Exact) => "validator_flags: case_sensitive space_change_sensitive".into(),
        Checker::Compare(Comparison::IgnoreCase) => "validation: default".into(),
        Checker::Compare(Comparison::Floats(tolerance)) => {
            format!("validator_flags: case_sensitive float_tolerance {tolerance:e}")
        }
    };
    let limits = problem.limits;
    format!(
        "name: {}\ntype: scoring\n{validation}\n# This version has no key for the time limit, which is meant to be {} s.\nlimits:\n  memory: {}\n  output: {}\n",
        yaml_text(&problem.title),
        limits.time.as_secs_f64(),
        limits.memory / MIB,
        limits.output / MIB
    )
}

fn accepted(problem: &Problem, toolchain: &crate::build::Toolchain) -> Result<Vec<Extra>> {
    match (problem.shipped_solution, problem.reference()) {
        (Some(text), _) => Ok(vec![plain("submissions/accepted/solution.cpp", text)]),
        (None, Some(solution)) => {
            let alone = sources(toolchain, solution, "submissions/accepted/")?;
            if alone.len() == 1 { Ok(alone) } else { sources(toolchain, solution, "submissions/accepted/solution/") }
        }
        (None, None) => Ok(Vec::new()),
    }
}

/// A folder with this binary, as much of the problem as it needs, and the two scripts that Kattis calls.
/// `warm_up` compiles the user's program, so that this does not count against the first test.
fn wrapper(
    problem: &Problem,
    toolchain: &crate::build::Toolchain,
    folder: &str,
    program: Option<(&str, &Program)>,
    warm_up: &str,
    run: &str,
) -> Result<Vec<Extra>> {
    let mut extras = program.map_or(Ok(Vec::new()), |(_, program)| sources(toolchain, program, folder))?;
    if problem.built_in_name().is_none() {
        let mut settings =
            toml::Table::from_iter([("version".to_string(), crate::system::versioned::FORMAT_VERSION.into())]);
        settings.extend(problem.model().map(|model| ("input".to_string(), model.summary().into())));
        settings.extend(
            program
                .zip(extras.first())
                .map(|((key, _), source)| (key.to_string(), format!("./{}", &source.path[folder.len()..]).into())),
        );
        let subtask = |subtask: &crate::task::Subtask| {
            toml::Table::from_iter([
                ("points".to_string(), subtask.points.into()),
                ("require".to_string(), subtask.condition.as_str().into()),
            ])
        };
        settings.insert("subtasks".into(), problem.subtasks.iter().map(subtask).collect::<Vec<_>>().into());
        extras.push(plain(format!("{folder}{}", crate::load::FILE_NAME), settings.to_string()));
    }
    extras.extend([
        plain(format!("{folder}config.toml"), format!("version = {}\n", crate::system::versioned::FORMAT_VERSION)),
        executable(format!("{folder}harness"), files::read(&std::env::current_exe()?)?),
        executable(format!("{folder}build"), format!("{SCRIPT_HEAD}{warm_up} >/dev/null 2>&1\nexit 0\n")),
        executable(format!("{folder}run"), format!("{SCRIPT_HEAD}{run}")),
    ]);
    Ok(extras)
}

fn statement(problem: &Problem) -> String {
    let mut tex = format!("\\problemname{{{}}}\n\n{}\n", latex(&problem.title), latex(&problem.statement));
    if let Some(model) = problem.model() {
        let lines: Vec<String> =
            model.summary().lines().map(|line| format!("\\noindent\\texttt{{{}}}\n", latex(line))).collect();
        tex += &format!("\n\\section*{{Input}}\n\n{}", lines.join("\n"));
    }
    tex += "\n\\section*{Scoring}\n\n\\begin{enumerate}\n";
    for subtask in &problem.subtasks {
        let condition = if subtask.condition.is_empty() { "no further limits" } else { &subtask.condition };
        tex += &format!("\\item {} points: {}\n", subtask.points, latex(condition));
    }
    tex + "\\end{enumerate}\n"
}

fn latex(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
