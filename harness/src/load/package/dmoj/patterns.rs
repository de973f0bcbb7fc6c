//! The cases that DMOJ finds among an archive's names, where `test_cases` lists none.

use crate::load::package::yaml::{self, Settings};
use anyhow::{Context, Result, ensure};
use regex::{Regex, RegexBuilder};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// This follows DMOJ's test for `in` or `out`, which is a lookahead there.
const USUAL_NUMBERS: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";

/// Words come before numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Word(String),
    Number(u64),
}

#[derive(Default)]
struct Group {
    is_a_batch: bool,
    cases: BTreeMap<Position, Settings>,
}

/// Gives them as `test_cases` would list them.
pub fn cases_among(names: &[String], formats: &Settings) -> Result<Vec<Value>> {
    let mut groups: BTreeMap<Position, Group> = BTreeMap::new();
    for (side, key) in [("in", "input_format"), ("out", "output_format")] {
        let own = yaml::text(yaml::get(formats, key));
        let pattern = pattern(own.as_deref().unwrap_or(USUAL_NUMBERS)).with_context(|| format!("its `{key}`"))?;
        let is_of_this_side = |name: &str| name.starts_with(side) || name.contains(&format!(".{side}"));
        for name in names.iter().filter(|name| own.is_some() || is_of_this_side(&name.to_lowercase())) {
            let Some(found) = pattern.captures(name) else { continue };
            let position = |part| {
                found
                    .name(part)
                    .map(|it| it.as_str().parse().map_or_else(|_| Position::Word(it.as_str().into()), Position::Number))
            };
            let (batch, case) =
                (position("batch"), position("case").with_context(|| format!("its `{key}` finds no `case`"))?);
            let group = groups.entry(batch.clone().unwrap_or(case.clone())).or_default();
            group.is_a_batch |= batch.is_some();
            group.cases.entry(case).or_default().insert(side.into(), name.as_str().into());
        }
    }
    let points = yaml::get(formats, "case_points").as_array();
    ensure!(points.is_none_or(|points| points.len() >= groups.len()), "its `case_points` are fewer than its cases");
    let entry = |(place, Group { is_a_batch, cases }): (usize, Group)| {
        let mut cases = cases.into_values().map(Value::Object);
        let mut entry =
            if is_a_batch { json!({"batched": Vec::from_iter(cases)}) } else { cases.next().unwrap_or_default() };
        entry["points"] = points.map(|points| points[place].clone()).unwrap_or_default();
        entry
    };
    Ok(groups.into_values().enumerate().map(entry).collect())
}

fn pattern(text: &str) -> Result<Regex> {
    Ok(RegexBuilder::new(&format!("^(?:{text})")).case_insensitive(true).build()?)
}
