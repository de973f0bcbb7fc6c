//! A place in a source, as compilers write it: `file:line:column:`. Editors jump there if it starts its line, so such
//! lines are never indented.

use super::text::{clipped, visible};

const CODE_WIDTH: usize = 110;

/// Both numbers count from 1, and the column counts bytes.
pub fn place(file: &str, line: usize, column: usize) -> String {
    format!("{}:{line}:{column}:", visible(file))
}

/// Gives the column of a line's first word, for where nothing finer is known.
pub fn start_of(code: &str) -> usize {
    1 + code.len() - code.trim_start().len()
}

pub fn line_of(source: &str, line: usize) -> &str {
    source.lines().nth(line.saturating_sub(1)).unwrap_or_default()
}

pub fn shown(code: &str) -> String {
    clipped(code.trim().as_bytes(), CODE_WIDTH)
}

/// Gives a line of code after its place.
pub fn quoted(file: &str, line: usize, code: &str) -> String {
    format!("{} {}", place(file, line, start_of(code)), shown(code))
}

pub fn rows(rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().map(|row| row + "\n").collect()
}
