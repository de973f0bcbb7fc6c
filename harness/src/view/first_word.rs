//! What is said of a failure at once, while it is still being minimized. It names no verdict: the report may doubt it.

use super::report::short_input;
use super::sentence::sentence;
use super::style::{NOTICE, labelled};
use super::text::{counted, visible};
use crate::task::{Failure, Limits};
use std::path::Path;

/// Gives `None` for an input that is too long to show.
pub fn with_the_input(failure: &Failure, limits: Limits) -> Option<String> {
    let input = short_input(failure);
    (!input.is_empty())
        .then(|| format!("{NOTICE}a failure is found{NOTICE:#}: {}\n{input}\n", sentence(failure, None, limits)))
}

pub fn with_its_place(failure: &Failure, limits: Limits, saved: Option<&Path>) -> String {
    let length = counted(generators::count_tokens(&failure.input) as u64, "token");
    let place: Vec<_> = saved.iter().map(|path| ("as found", visible(&path.display().to_string()))).collect();
    format!(
        "{NOTICE}a failure is found{NOTICE:#} on {length}: {}\n{}\n",
        sentence(failure, None, limits),
        labelled(&place)
    )
}
