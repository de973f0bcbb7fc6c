//! DMOJ's cases and batches, as tests and subtasks.

use super::{Files, ensure_it_is_plain, patterns};
use crate::load::package::yaml::{self, Settings};
use crate::load::spec::ProblemSpec;
use crate::system::files;
use crate::task::{Content, PackagedInput, PackagedTest, Protocol, Role, SAMPLES, Scoring, Subtask, TestFlags};
use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// A case has those of its batch and of the problem, unless it has its own.
const INHERITED: [&str; 5] = ["in", "out", "points", "generator", "generator_args"];
const USUAL_POINTS: f64 = 1.0;

/// This is a batch, or one case by itself.
struct Entry {
    settings: Settings,
    batched: Option<Vec<Settings>>,
    points: f64,
}

/// `own_subtasks` has the flags of each subtask that a case may name, in a folder that harness wrote.
pub fn add_to(spec: &mut ProblemSpec, files: &Files, settings: &Settings, own_subtasks: &[Subtask]) -> Result<()> {
    let mut entries = entries_of(listed(yaml::get(settings, "pretest_test_cases")), settings)?;
    entries.iter_mut().for_each(|pretest| pretest.points = 0.0);
    entries.extend(entries_of(&main_cases(files, settings)?, settings)?);
    ensure!(!entries.is_empty(), "it has no cases");
    let are_alike = |one: &Entry, next: &Entry| {
        let kind = |it: &Entry| (it.points == 0.0, it.settings.get("subtask").cloned());
        one.batched.is_none() && next.batched.is_none() && kind(one) == kind(next)
    };
    let takes_the_points = spec.protocol == Protocol::Cms && own_subtasks.is_empty();
    let telling = |points: f64| TestFlags { checker_flags: vec![points.to_string()], ..TestFlags::default() };
    // Whoever fails a case that is worth nothing gets nothing for those after it.
    let (mut subtasks, mut batches, mut barriers) = (Vec::new(), Vec::new(), Vec::new());
    for run in entries.chunk_by(are_alike) {
        let first = &run[0];
        let points = run.iter().map(|entry| entry.points).sum();
        let are_samples = points == 0.0 && first.batched.is_none() && !barriers.contains(&SAMPLES);
        let number = if are_samples { SAMPLES } else { subtasks.len() + 1 };
        if !are_samples {
            let own = yaml::number(&first.settings, "subtask")?
                .and_then(|own| own_subtasks.get((own as usize).checked_sub(1)?));
            subtasks.push(Subtask {
                scoring: if first.batched.is_some() { Scoring::Worst } else { Scoring::Each },
                depends_on: [barriers.clone(), dependencies(&first.settings, &batches)?].concat(),
                test_flags: if takes_the_points {
                    telling(first.points)
                } else {
                    own.map(|own| own.test_flags.clone()).unwrap_or_default()
                },
                ..Subtask::worth(points)
            });
        }
        batches.extend(first.batched.is_some().then_some(number));
        barriers.extend((points == 0.0).then_some(number));
        for entry in run {
            for case in entry.batched.as_deref().unwrap_or(std::slice::from_ref(&entry.settings)) {
                let mut test = test(files, case, spec.suite.plan.len() + 1)?;
                test.own.points = (entry.batched.is_none() && !are_samples).then_some(entry.points);
                if takes_the_points {
                    test.own.test_flags = Some(telling(entry.points));
                }
                spec.suite.plan.push(test.in_subtask(number));
            }
        }
    }
    ensure!(!subtasks.is_empty(), "none of its cases has points");
    spec.suite.subtasks = subtasks;
    Ok(())
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn main_cases(files: &Files, settings: &Settings) -> Result<Vec<Value>> {
    let given = yaml::get(settings, "test_cases");
    if given.is_array() {
        return Ok(listed(given).into());
    }
    let folder =
        &files.archive.as_ref().context("it lists no `test_cases`, and has no `archive` to find them in")?.folder;
    let name = |path: std::path::PathBuf| Some(path.strip_prefix(folder).ok()?.to_str()?.to_string());
    patterns::cases_among(&Vec::from_iter(files::under(folder).into_iter().filter_map(name)), &yaml::map(given)?)
}

fn entries_of(listed_cases: &[Value], problem: &Settings) -> Result<Vec<Entry>> {
    let entry = |value: &Value| {
        let settings = inheriting(value, problem)?;
        let batched =
            settings.get("batched").map(|cases| listed(cases).iter().map(|case| inheriting(case, &settings)).collect());
        let points = yaml::number(&settings, "points")?.unwrap_or(USUAL_POINTS);
        let batched: Option<Vec<Settings>> = batched.transpose()?;
        ensure!(batched.iter().all(|cases| !cases.is_empty()), "a batch has no cases");
        ensure!(batched.iter().flatten().all(|case| !case.contains_key("batched")), "it has a batch within a batch");
        Ok(Entry { settings, batched, points })
    };
    listed_cases.iter().map(entry).collect()
}

fn inheriting(value: &Value, parent: &Settings) -> Result<Settings> {
    let mut settings = yaml::map(value).context("a case")?;
    ensure_it_is_plain(&settings)?;
    ensure!(!settings.contains_key("checker"), "a case has a `checker` of its own, and harness runs one for all");
    settings.retain(|_, value| !value.is_null());
    for (key, value) in parent.iter().filter(|(key, _)| INHERITED.contains(&key.as_str())) {
        settings.entry(key).or_insert(value.clone());
    }
    Ok(settings)
}

/// DMOJ counts only the batches, and `batches` has each one's subtask.
fn dependencies(settings: &Settings, batches: &[usize]) -> Result<Vec<usize>> {
    let subtask = |word: &String| {
        let earlier = word.parse::<usize>().ok().and_then(|number| batches.get(number.checked_sub(1)?));
        earlier.copied().with_context(|| format!("a batch depends on `{word}`, which is no earlier batch"))
    };
    yaml::words(yaml::get(settings, "dependencies")).iter().map(subtask).collect()
}

fn test(files: &Files, case: &Settings, number: usize) -> Result<PackagedTest> {
    let [input_name, answer_name] = ["in", "out"].map(|key| yaml::text(yaml::get(case, key)));
    let content = |name: &Option<String>| name.as_ref().map(|name| files.path(name).map(Content::File)).transpose();
    let (stored, answer, nothing) = (content(&input_name)?, content(&answer_name)?, Content::from(Vec::new()));
    let generator = yaml::get(case, "generator");
    let (input, answer) = if generator.is_null() || stored.is_some() && answer.is_some() {
        (PackagedInput::Stored(stored.unwrap_or(nothing.clone())), answer.or(Some(nothing)))
    } else {
        ensure!(stored.is_none(), "its generator reads a case's `in`, which harness cannot give it");
        let source = files.source_among(generator.get("source").unwrap_or(generator), "generator")?;
        let own = Some(yaml::words(yaml::get(case, "generator_args"))).filter(|words| !words.is_empty());
        let arguments = own.unwrap_or_else(|| yaml::words(&generator["args"]));
        (PackagedInput::WithAnswer(files.root.command(Role::Generator, &source, arguments)?.without_seed()), answer)
    };
    let test = PackagedTest::new(input_name.unwrap_or(format!("case {number}")), input, answer);
    Ok(PackagedTest { may_have_crlf: true, ..test })
}
