//! The names that BAPCtools gives the entries of `generators.yaml`.

use crate::load::package::yaml;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MOST_COUNT: i64 = 1000;
/// An entry with none of these is a group.
const SIGNS_OF_A_CASE: [&str; 11] =
    ["copy", "generate", "count", "match", "in", "ans", "out", "yaml", "interaction", "in.statement", "in.download"];

pub fn is_a_group(entry: &Value) -> bool {
    entry.as_object().is_some_and(|keys| !SIGNS_OF_A_CASE.iter().any(|key| keys.contains_key(*key)))
}

/// Gives the keys under a group's `data`, and what they stand for.
pub fn entries(data: &Value) -> Result<Vec<(String, Value)>> {
    let maps = data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice);
    let mut entries = Vec::new();
    for map in maps {
        let mut map = yaml::map(map)?;
        map.sort_keys();
        entries.extend(map);
    }
    Ok(entries)
}

/// Gives what `{count}` stands for in each of an entry's cases.
pub fn counts(entry: &Value) -> Result<Vec<i64>> {
    let given = &entry["count"];
    let number =
        |text: &str| text.trim().parse::<i64>().with_context(|| format!("the count {given} is not understood"));
    let (first, last) = match given {
        Value::Null => (1, 1),
        Value::Array(_) => return yaml::words(given).iter().map(|word| number(word)).collect(),
        _ => {
            let text = yaml::text(given).unwrap_or_default();
            let (first, last) = text.split_once("..=").unwrap_or(("1", &text));
            (number(first)?, number(last)?)
        }
    };
    ensure!(last.saturating_sub(first) < MOST_COUNT, "the count {given} is over {MOST_COUNT}");
    Ok((first..=last).collect())
}

/// Gives how the names of an entry's cases end. Counts that follow each other get the same width.
pub fn suffix(count: i64, all: &[i64]) -> String {
    let span = all.iter().min().zip(all.iter().max()).map_or(0, |(least, most)| most.abs_diff(*least));
    let widest = all.iter().map(|count| count.to_string().len()).max().unwrap_or(0);
    let width = if span == all.len() as u64 - 1 { widest } else { 0 };
    format!("-{count:0width$}")
}

/// Numbers the entries of lists: cases through the whole package, and groups within their folder.
pub struct Counter {
    last: usize,
    width: usize,
}

impl Counter {
    pub fn up_to(total: usize) -> Counter {
        Counter { last: 0, width: total.to_string().len() }
    }

    pub fn of_cases(data: &Value) -> Result<Counter> {
        numbered_cases(data).map(Counter::up_to)
    }

    pub fn name(&mut self, key: &str) -> String {
        self.last += 1;
        format!("{:0width$}{}{key}", self.last, if key.is_empty() { "" } else { "-" }, width = self.width)
    }
}

fn numbered_cases(data: &Value) -> Result<usize> {
    let in_entry = |(_, entry): &(String, Value)| match entry {
        _ if is_a_group(entry) => numbered_cases(&entry["data"]),
        _ if data.is_array() => Ok(counts(entry)?.len()),
        _ => Ok(0),
    };
    entries(data)?.iter().map(in_entry).sum()
}
