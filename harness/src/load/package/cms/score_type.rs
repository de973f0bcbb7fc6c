//! `score_type` and its parameters, which take the place of the subtasks in `gen/GEN`.

use crate::load::package::yaml;
use crate::system::order::SharedSort;
use crate::task::{Scoring, Subtask};
use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde_json::Value;

pub struct ScoredTests {
    pub subtasks: Vec<Subtask>,
    /// Each test is in these subtasks.
    pub members: Vec<Vec<usize>>,
}

/// Reads task-maker's word for a scoring, or CMS's.
pub fn scoring(kind: &str) -> Result<Scoring> {
    match kind {
        "Sum" => Ok(Scoring::Each),
        "GroupMin" | "Min" => Ok(Scoring::Worst),
        _ => bail!("its score type `{kind}` is not understood"),
    }
}

pub fn read(kind: &str, parameters: &Value, tests: usize) -> Result<ScoredTests> {
    let scoring = scoring(kind)?;
    if let (Scoring::Each, Some(each)) = (scoring, parameters.as_f64()) {
        let subtasks = vec![Subtask { scoring, ..Subtask::worth(each * tests as f64) }];
        return Ok(ScoredTests { subtasks, members: vec![vec![1]; tests] });
    }
    // CMS knows a test by its number in at least three digits, and sorts those as text.
    let mut names: Vec<(String, usize)> = (0..tests).map(|place| (format!("{place:03}"), place)).collect();
    names.order();
    let mut scored = ScoredTests { subtasks: Vec::new(), members: vec![Vec::new(); tests] };
    let mut uncounted = &names[..];
    for group in parameters.as_array().into_iter().flatten() {
        let (points, chosen) =
            if group.is_object() { (&group["max_score"], &group["testcases"]) } else { (&group[0], &group[1]) };
        let which = || format!("the subtask {group} in `score_type_parameters`");
        let places = places(chosen, &names, &mut uncounted).with_context(which)?;
        let points = points.as_f64().context("its points are no number").with_context(which)?;
        scored.subtasks.push(Subtask { scoring, ..Subtask::worth(points) });
        places.into_iter().for_each(|place| scored.members[place].push(scored.subtasks.len()));
    }
    ensure!(!scored.subtasks.is_empty(), "`score_type_parameters` lists no subtask");
    Ok(scored)
}

/// Chooses tests by a count of the next ones, a regular expression that the start of a name matches, or a list of
/// names.
fn places(chosen: &Value, names: &[(String, usize)], uncounted: &mut &[(String, usize)]) -> Result<Vec<usize>> {
    let mut places: Vec<usize> = match chosen {
        Value::Number(count) => {
            let count = count.as_u64().context("its count of tests is no whole number")?;
            let (own, rest) = uncounted.split_at(uncounted.len().min(count as usize));
            *uncounted = rest;
            own.iter().map(|&(_, place)| place).collect()
        }
        Value::String(pattern) => {
            let pattern = Regex::new(&format!("^(?:{pattern})")).context("its regular expression is not understood")?;
            names.iter().filter(|(name, _)| pattern.is_match(name)).map(|&(_, place)| place).collect()
        }
        Value::Array(listed) => {
            let place = |listed: &Value| {
                let found =
                    yaml::text(listed).and_then(|text| names.binary_search_by(|(name, _)| name.cmp(&text)).ok());
                found.map(|index| names[index].1).with_context(|| format!("the task has no test {listed}"))
            };
            listed.iter().map(place).collect::<Result<_>>()?
        }
        _ => bail!("its tests must be a count, a regular expression or a list of names"),
    };
    places.order();
    places.dedup();
    ensure!(!places.is_empty(), "it has no test");
    Ok(places)
}
