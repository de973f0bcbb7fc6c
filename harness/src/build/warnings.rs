//! The warnings of GCC and Clang that usually mean a bug. The usual build asks for them, and keeps what is said.

use crate::system::files;
use std::path::Path;

/// A build's folder keeps the compiler's words under this name.
pub const FILE_NAME: &str = "warnings";
/// Both compilers know these, and leave them off unless they are asked.
const ASKED_FOR: [&str; 7] =
    ["return-type", "format", "uninitialized", "parentheses", "unused-value", "sequence-point", "empty-body"];
/// Each is a part of a warning's line. Right programs get one of the last kinds too, now and then.
const CERTAIN: [&str; 20] = [
    "no return statement",
    "non-void function does not return a value [",
    "[-Wformat",
    "is used uninitialized",
    "is uninitialized when used",
    "around assignment used as truth value",
    "result of an assignment as a condition",
    "around comparison in operand of",
    "has lower precedence than ==",
    "has lower precedence than !=",
    "do not have their mathematical meaning",
    "statement has no effect",
    "[-Wunused-comparison]",
    "[-Wsequence-point]",
    "[-Wunsequenced]",
    "[-Woverflow]",
    "[-Winteger-overflow]",
    "[-Wshift-count-overflow]",
    "[-Waggressive-loop-optimizations]",
    "[-Wdiv",
];
const POSSIBLE: [&str; 3] = ["[-Wreturn-type]", "-uninitialized]", "[-Wempty-body]"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub line: usize,
    pub column: usize,
    pub words: String,
    /// Any other is shown only beside a failure.
    pub is_certain: bool,
}

/// Where the user's own flags make errors of warnings, asking for more would change what compiles.
pub fn flags_beside(own: &[String]) -> Vec<String> {
    let is_strict = own.iter().any(|flag| flag.starts_with("-Werror"));
    if is_strict { Vec::new() } else { ASKED_FOR.map(|name| format!("-W{name}")).into() }
}

/// Reads those of a build that are about the source itself.
pub fn of_a_build(folder: &Path, source: &Path) -> Vec<Warning> {
    read(&files::read_text(&folder.join(FILE_NAME)).unwrap_or_default(), &files::file_name(source))
}

fn read(said: &str, file_name: &str) -> Vec<Warning> {
    let warning = |line: &str| {
        let (place, words) = line.split_once(": warning: ")?;
        let mut parts = place.rsplitn(3, ':');
        let (column, line_number) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
        let is_wanted = files::last_part(parts.next()?) == file_name && (has(&CERTAIN) || has(&POSSIBLE));
        let without_its_flag = words.rsplit_once(" [-W").map_or(words, |(words, _)| words);
        is_wanted.then(|| Warning {
            line: line_number,
            column,
            words: without_its_flag.into(),
            is_certain: has(&CERTAIN),
        })
    };
    let mut warnings: Vec<Warning> = Vec::new();
    // A template's warning comes once for each of its types.
    for found in said.lines().filter_map(warning) {
        if !warnings.contains(&found) {
            warnings.push(found);
        }
    }
    warnings
}

/// Leaves out of a refusal the warnings that were only asked for here, which would bury its errors.
pub fn without_those_asked_for(said: &str) -> String {
    let mut is_in_one = false;
    let is_kept = |line: &&str| {
        if line.contains(": warning: ") {
            is_in_one = ASKED_FOR.iter().any(|name| line.contains(&format!("[-W{name}")));
        } else if !line.starts_with(' ') && !line.contains(": note: ") {
            is_in_one = false;
        }
        !is_in_one
    };
    said.split_inclusive('\n').filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAID: &str = "x/a.cpp: In function 'int f()':\n\
        x/a.cpp:3:9: warning: suggest parentheses around '+' inside '>>' [-Wparentheses]\n    3 | l + r >> 1\n\
        x/a.cpp:4:1: warning: control reaches end of non-void function [-Wreturn-type]\n\
        x/a.cpp:6:12: warning: format '%d' expects argument of type 'int' [-Wformat=]\n\
        x/b.h:6:12: warning: 'n' is used uninitialized [-Wuninitialized]\n\
        x/a.cpp:7:2: error: expected ';'\n    7 | }\n";

    #[test]
    fn only_likely_bugs_in_the_source_are_kept() {
        let kept = Vec::from_iter(read(SAID, "a.cpp").into_iter().map(|it| (it.line, it.is_certain)));
        assert_eq!(kept, [(4, false), (6, true)]);
    }

    #[test]
    fn a_refusal_keeps_only_its_errors() {
        let expected = "x/a.cpp: In function 'int f()':\nx/a.cpp:7:2: error: expected ';'\n    7 | }\n";
        assert_eq!(without_those_asked_for(SAID), expected);
    }
}
