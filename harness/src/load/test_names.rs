//! The ways in which judges and tools name an input and its answer.

use std::collections::{BTreeMap, BTreeSet};

/// Files that lie among tests and are plainly none.
const OTHER_ENDINGS: &str =
    "c cc cpp cxx h hpp rs py java kt go pas sh md tex pdf html png jpg yml yaml xml toml json zip";

/// Which files are tests.
#[derive(Debug, Default)]
pub struct Pairing {
    /// In natural order.
    pub tests: Vec<Pair>,
    pub inputs_without_answer: Vec<String>,
    /// Files that may be meant as tests, and are part of none.
    pub left_over: Vec<String>,
}

#[derive(Debug)]
pub struct Pair {
    pub input: String,
    pub answer: String,
    /// Other files that could be the answer.
    pub passed_over: Vec<String>,
}

pub fn pair<'a>(names: impl IntoIterator<Item = &'a str>) -> Pairing {
    let mut unused: BTreeSet<&str> = names.into_iter().collect();
    let mut spellings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    unused.iter().for_each(|name| spellings.entry(name.to_ascii_lowercase()).or_default().push(name));
    let mut inputs: Vec<&str> = unused.iter().copied().filter(|name| is_input(name)).collect();
    inputs.sort_by(|a, b| natord::compare(a, b).then(a.cmp(b)));
    unused.retain(|name| !is_input(name));
    let mut pairing = Pairing::default();
    for input in inputs {
        let shared_start = |other: &&&str| input.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        let closest = |name: &String| {
            spellings.get(name)?.iter().filter(|name| unused.contains(*name)).max_by_key(shared_start).copied()
        };
        let answers: Vec<&str> = answer_names(input).iter().filter_map(closest).collect();
        answers.iter().for_each(|answer| _ = unused.remove(answer));
        match answers.split_first() {
            Some((answer, others)) => pairing.tests.push(Pair {
                input: input.into(),
                answer: answer.to_string(),
                passed_over: others.iter().map(|other| other.to_string()).collect(),
            }),
            None => pairing.inputs_without_answer.push(input.into()),
        }
    }
    pairing.left_over = unused.into_iter().filter(|name| may_be_a_test(name)).map(String::from).collect();
    pairing
}

fn may_be_a_test(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let is_other =
        name.rsplit_once('.').is_some_and(|(_, ending)| OTHER_ENDINGS.split(' ').any(|other| other == ending));
    !is_other && !name.starts_with("readme") && !name.ends_with('~')
}

/// The names that an input's answer may have, in lower case and the likeliest first; none if it is not an input's.
pub fn answer_names(path: &str) -> Vec<String> {
    let path = &path.to_ascii_lowercase();
    let (folder, name) = path.rsplit_once('/').map_or(("", &path[..]), |(folder, name)| (&path[..=folder.len()], name));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let names = if let Some(stem) = name.strip_suffix(".in") {
        // oj, CSES, USACO, Kattis, CP Editor. Beside an `.ans` file, an `.out` file is some program's output.
        vec![format!("{stem}.ans"), format!("{stem}.out")]
    } else if let Some((task, test)) =
        name.rsplit_once(".in.").filter(|(_, test)| is_number(test.trim_end_matches(char::is_lowercase)))
    {
        // COCI
        vec![format!("{task}.out.{test}")]
    } else if let Some((task, test)) = name.rsplit_once(".in").filter(|(_, test)| is_number(test)) {
        // Older Croatian sets
        vec![format!("{task}.ou{test}"), format!("{task}.out{test}")]
    } else if let Some(test) = name.strip_prefix("i.").filter(|test| is_number(test)) {
        // Older USACO sets
        vec![format!("o.{test}")]
    } else if is_number(name) {
        // Polygon
        vec![format!("{name}.a")]
    } else if let Some(test) =
        name.strip_prefix("input").filter(|test| test.strip_suffix(".txt").is_some_and(is_number))
    {
        // CMS
        let beside = folder.strip_suffix("input/").map(|task| format!("{task}output/output{test}"));
        return beside.into_iter().chain([format!("{folder}output{test}")]).collect();
    } else {
        Vec::new()
    };
    names.into_iter().map(|name| format!("{folder}{name}")).collect()
}

pub fn is_input(path: &str) -> bool {
    !answer_names(path).is_empty()
}

/// What the tests of one group share: `task.in.3` for COCI's `task.in.3a`, and the whole name otherwise.
/// COCI's samples have none.
pub fn group(path: &str) -> Option<&str> {
    let lower = path.to_ascii_lowercase();
    if lower.contains(".dummy.in") {
        None
    } else if lower.contains(".in.") && !lower.ends_with(".in") {
        Some(path.trim_end_matches(char::is_alphabetic))
    } else {
        Some(path)
    }
}
