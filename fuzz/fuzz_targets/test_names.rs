//! The names of a folder's files, one a line. None may be used twice, and no input may go missing.
#![no_main]

#[allow(dead_code)]
#[path = "../../harness/src/load/test_names.rs"]
mod test_names;
#[allow(dead_code)]
#[path = "../../harness/src/system"]
mod system {
    pub mod order;
}

use std::collections::BTreeSet;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names: BTreeSet<&str> = text.lines().collect();
    let pairing = test_names::pair(names.iter().copied());
    let mut placed: Vec<&String> = pairing.left_over.iter().collect();
    for pair in &pairing.tests {
        placed.extend([&pair.input].into_iter().chain(&pair.answers));
        assert!(test_names::group(&pair.input).is_none_or(|group| pair.input.starts_with(group)));
    }
    let distinct: BTreeSet<&str> = placed.iter().map(|name| name.as_str()).collect();
    assert!(distinct.len() == placed.len() && distinct.is_subset(&names));
    assert!(names.difference(&distinct).all(|name| !name.ends_with(".in")));
});
