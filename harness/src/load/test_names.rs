//! The ways in which judges and tools name an input and its answer.

/// The names that an input's answer may have; none if the name is not an input's.
pub fn answer_names(path: &str) -> Vec<String> {
    let (folder, name) = path.rsplit_once('/').map_or(("", path), |(folder, name)| (&path[..=folder.len()], name));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let names = if let Some(stem) = name.strip_suffix(".in") {
        // oj, CSES, USACO, Kattis, CP Editor
        vec![format!("{stem}.out"), format!("{stem}.ans")]
    } else if let Some((task, test)) =
        name.rsplit_once(".in.").filter(|(_, test)| is_number(test.trim_end_matches(char::is_lowercase)))
    {
        // COCI
        vec![format!("{task}.out.{test}")]
    } else if let Some((task, test)) = name.rsplit_once(".in").filter(|(_, test)| is_number(test)) {
        // Older Croatian sets
        vec![format!("{task}.ou{test}"), format!("{task}.out{test}")]
    } else if let Some(test) = name.strip_prefix("I.").filter(|test| is_number(test)) {
        // Older USACO sets
        vec![format!("O.{test}")]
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
    match path.contains(".in.") && !path.ends_with(".in") {
        _ if path.contains(".dummy.in") => None,
        true => Some(path.trim_end_matches(char::is_lowercase)),
        false => Some(path),
    }
}
