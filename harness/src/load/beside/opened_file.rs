//! A solution that opens a file, where the problem gives it none.

use crate::system::files;
use crate::task::{Io, Run};
use std::path::Path;

/// `.txt` is not among these: templates open `input.txt` where a define says that they are not on the judge.
const ENDINGS: [&str; 2] = [".in", ".inp"];

/// Gives a hint for a run that crashed or printed nothing, if its source names an input file.
pub fn input_file_hint(source: &Path, io: &Io, run: &Run) -> Option<String> {
    if io.input_file.is_some() || run.finished() && !run.output.is_empty() {
        return None;
    }
    let code = files::read_text(source).ok()?;
    let is_an_input = |text: &&str| {
        !text.contains(char::is_whitespace) && ENDINGS.iter().any(|ending| text.to_ascii_lowercase().ends_with(ending))
    };
    let name = code.split(['"', '\'']).find(is_an_input)?;
    Some(format!("{} names `{name}`; if the problem uses files, give --input-file and --output-file", source.display()))
}
