//! The example submissions, and what their folders and `submissions.yaml` demand of them.

use super::PackageKind;
use super::expected_results::{self, BY_HAND, DECISIVE_FOLDERS, TAG};
use crate::load::package::root::Root;
use crate::load::package::trusted::best;
use crate::load::package::yaml::{self, Settings, one_or_more};
use crate::load::spec::ProblemSpec;
use crate::system::files;
use crate::task::Verdict::{self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::task::{Declared, Demand, Program, Role, SampleCost, ScoreDemand, TimeBound, matches_or_lies_in};
use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;
use serde_json::Value;

const FILE_NAME: &str = "submissions/submissions.yaml";
/// Judges differ in what they call too much output.
const WRONG: &[Verdict] = &[WrongAnswer, OutputLimit];
const CRASHED: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];
const NO_DEMANDS: [&str; 5] = ["authors", "language", "entrypoint", "model_solution", TIMING];
const TIMING: &str = "use_for_time_limit";
const MOST_ALTERNATIVES: usize = 1000;

pub fn add_to(spec: &mut ProblemSpec, root: &Root, kind: PackageKind) -> Result<()> {
    let rules = yaml::read(root, FILE_NAME)?;
    for folder in root.list("submissions")?.iter().filter(|name| *name != FILE_NAME) {
        let own_name = &folder["submissions/".len()..];
        let usual_name = own_name.to_lowercase().replace(['-', ' '], "_");
        if usual_name != own_name && by_folder(&usual_name, kind).is_some() {
            spec.suite.unchecked.push(format!("{folder} declares nothing; name it `{usual_name}`"));
        }
        for name in root.list_programs(folder)? {
            let start =
                if root.folder.join(&name).is_file() { files::read_text(&root.source(&name)?)? } else { String::new() };
            if start.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
                spec.suite.unchecked.push(format!("{name} is in Python 2, and is not judged"));
                continue;
            }
            let short_name = &name["submissions/".len()..];
            let mut demands = demands(short_name, &rules, kind, &mut spec.suite.unchecked).context(FILE_NAME)?;
            if kind.is_legacy && spec.marking.samples == SampleCost::Nothing {
                demands = demands.into_iter().map(required_of_the_secret_tests).collect::<Result<Vec<_>>>()?.concat();
            }
            let mut declared = Declared { demands, ..Declared::default() };
            let program = program(root, &name, &rules, &mut spec.suite.gaps)?;
            match expected_results::codes_of(&program) {
                Some(_) if DECISIVE_FOLDERS.contains(&own_name) => {
                    spec.suite.gaps.push(format!("{name} is held to its folder, and not to its `{TAG}`"))
                }
                Some(codes) if codes.iter().any(|code| code == BY_HAND) => {
                    spec.suite.unchecked.push(format!("{name} asks for its verdict to be checked by hand"))
                }
                Some(codes) => expected_results::add_to(&mut declared, codes).with_context(|| name.clone())?,
                None => {}
            }
            spec.suite.solutions.push((program, declared));
        }
    }
    spec.trusted = spec.trusted.take().or(best(spec.suite.right_solutions()));
    Ok(())
}

/// The legacy version goes by the final verdict, which an ignored sample has no part in.
fn required_of_the_secret_tests(demand: Demand) -> Result<Vec<Demand>> {
    if demand.required.is_empty() || !demand.tests.is_empty() {
        return Ok(vec![demand]);
    }
    let place = Some("a secret test".into());
    let secret = Demand { tests: patterns("secret")?, place, permitted: Vec::new(), score: None, ..demand.clone() };
    Ok(vec![Demand { required: Vec::new(), time_bound: None, ..demand }, secret])
}

fn program(root: &Root, name: &str, rules: &Settings, gaps: &mut Vec<String>) -> Result<Program> {
    let mut program = root.program(Role::Solution, name)?;
    for (pattern, given) in rules {
        if !matches_or_lies_in(&patterns(pattern)?, &name["submissions/".len()..]) {
            continue;
        }
        match given["entrypoint"].as_str() {
            Some(script) if script.ends_with(".py") && root.folder.join(name).is_dir() => {
                root.path(&format!("{name}/{script}"))?;
                program = Program::file(Role::Solution, name, root.source(name)?.join(script), Vec::new());
            }
            None if given["language"].is_null() => {}
            _ => gaps.push(format!("{name} is built by its files' names, not by its `language` or `entrypoint`")),
        }
    }
    Ok(program)
}

fn by_folder(folder: &str, kind: PackageKind) -> Option<Demand> {
    Some(match folder {
        "accepted" => Demand::of(&[], &[]),
        "partially_accepted" => Demand { score: Some(ScoreDemand::Partial), ..Demand::default() },
        "rejected" => Demand::any_failure(),
        "wrong_answer" => Demand::of(WRONG, &[]),
        "time_limit_exceeded" => Demand::of(&[TimeLimit], if kind.is_legacy { WRONG } else { &[] }),
        "run_time_error" => Demand::of(CRASHED, if kind.is_legacy { &Verdict::FAILURES } else { &[] }),
        "brute_force" => Demand::of(&[CRASHED, &[TimeLimit]].concat(), &[]),
        _ => return None,
    })
}

pub fn verdicts(codes: &[String]) -> Result<Vec<Verdict>> {
    let of_code = |code: &String| match code.as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => Ok(&[Accepted][..]),
        "WA" | "WRONG_ANSWER" | "WRONG-ANSWER" | "NO-OUTPUT" | "OUTPUT-LIMIT" => Ok(WRONG),
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => Ok(&[TimeLimit][..]),
        "RTE" | "RUNTIME_ERROR" | "RUN_TIME_ERROR" | "RUN-ERROR" => Ok(CRASHED),
        _ => bail!("the verdict `{code}` is not understood"),
    };
    Ok(codes.iter().map(of_code).collect::<Result<Vec<_>>>()?.concat())
}

/// `name` is such as `accepted/a.cpp`.
fn demands(name: &str, rules: &Settings, kind: PackageKind, unchecked: &mut Vec<String>) -> Result<Vec<Demand>> {
    let folder = name.split('/').next().unwrap_or_default();
    let mut usual = by_folder(folder, kind);
    let mut demands = Vec::new();
    for (pattern, given) in rules {
        if !matches_or_lies_in(&patterns(pattern)?, name) {
            continue;
        }
        // A rule for the folder itself changes what the folder means; any other adds to that.
        let mut whole = usual.take_if(|_| pattern == folder).unwrap_or_default();
        for (key, value) in yaml::map(given)? {
            if set(&mut whole, &key, &value)? {
                continue;
            }
            let mut part = Demand { tests: patterns(&key)?, ..Demand::default() };
            let mut is_understood = value.is_object();
            for (key, value) in value.as_object().into_iter().flatten() {
                is_understood &= key != "score" && set(&mut part, key, value)?;
            }
            unchecked.extend(
                (!is_understood).then(|| format!("`{key}` under `{pattern}` in {FILE_NAME} is not checked in full")),
            );
            demands.push(timed(part, &value[TIMING], kind)?);
        }
        demands.push(timed(whole, &given[TIMING], kind)?);
    }
    demands.retain(|demand| !demand.permitted.is_empty() || !demand.required.is_empty() || demand.score.is_some());
    demands.extend(usual.map(|usual| timed(usual, &Value::Null, kind)).transpose()?);
    Ok(demands)
}

/// A demand that permits no timeout bounds the time limit from below. In the legacy version only `accepted` does.
fn timed(mut demand: Demand, given: &Value, kind: PackageKind) -> Result<Demand> {
    let word = yaml::text(given);
    match word.as_deref() {
        Some("lower") if demand.permitted.is_empty() => demand.permitted = [&[Accepted], WRONG, CRASHED].concat(),
        Some("upper") if demand.required.is_empty() => demand.required = vec![TimeLimit],
        None | Some("true" | "false" | "lower" | "upper") => {}
        Some(other) => bail!("`{TIMING}` must be true, false, lower or upper, not `{other}`"),
    }
    let must_be_in_time = match kind.is_legacy {
        true => demand.permitted == [Accepted],
        false => !demand.permitted.is_empty() && !demand.permitted.contains(&TimeLimit),
    };
    demand.time_bound = match word.as_deref() {
        Some("lower") => Some(TimeBound::Lower),
        Some("upper") => Some(TimeBound::Upper),
        Some("false") => None,
        _ if must_be_in_time => Some(TimeBound::Lower),
        _ => (demand.required == [TimeLimit]).then_some(TimeBound::Upper),
    };
    Ok(demand)
}

/// Says whether the key is known.
fn set(demand: &mut Demand, key: &str, value: &Value) -> Result<bool> {
    match key {
        "permitted" => demand.permitted = verdicts(&one_or_more(value))?,
        "required" => demand.required = verdicts(&one_or_more(value))?,
        "score" => {
            let ends =
                yaml::words(value).iter().map(|end| end.parse()).collect::<Result<Vec<f64>, _>>().context("score")?;
            demand.score = ends.first().zip(ends.last()).map(|(&least, &most)| ScoreDemand::Between(least, most));
        }
        _ => return Ok(NO_DEMANDS.contains(&key)),
    }
    Ok(true)
}

/// Gives a pattern for each way to choose from its braces, as in `a.{py,cpp}`.
fn patterns(text: &str) -> Result<Vec<Pattern>> {
    let mut patterns = Vec::new();
    let mut unread = vec![text.trim_end_matches('/').to_string()];
    while let Some(text) = unread.pop() {
        let inner = text.split_once('}').and_then(|(start, after)| Some((start.rsplit_once('{')?, after)));
        match inner {
            Some(((before, choices), after)) => {
                unread.extend(choices.split(',').map(|choice| format!("{before}{}{after}", choice.trim())))
            }
            None => patterns.push(Pattern::new(&text).with_context(|| format!("`{text}` is no pattern"))?),
        }
        ensure!(patterns.len() <= MOST_ALTERNATIVES, "a pattern stands for over {MOST_ALTERNATIVES} others");
    }
    Ok(patterns)
}
