//! Checktestdata, a language for validators. DOMjudge's `pyctd` turns a script into Python, which has Kattis's exit codes.

use super::Language;

pub const CONVERTER: &str = "pyctd";

pub fn language() -> Language {
    let words = |words: &[&str]| words.iter().copied().map(String::from).collect();
    let compile = words(&[CONVERTER, "--convert", "{output}", "{source}"]);
    // A script takes no flags, and its Python would read one as the name of the input. The shell drops them.
    let run = words(&["sh", "-c", "exec python3 \"$0\"", "{output}"]);
    Language::new("checktestdata", "ctd", CONVERTER, "").with_commands(compile, run)
}
