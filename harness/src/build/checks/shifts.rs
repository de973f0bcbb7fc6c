//! Makes a checked build stop at a loop's bound such as `1 << 31`.
//!
//! C++ and Rust define that as the least integer, so no sanitizer objects, and the loop silently does nothing. One less
//! than it is an overflow, though. So in a copy of the source, the bound takes one off and adds it again. A
//! division in between keeps GCC from cancelling the two.
//!
//! Java defines every shift, by wrapping the count round. There the copy throws on a count that is too large.

use crate::build::cache;
use crate::system::files;
use anyhow::Result;
use std::ops::Range;
use std::path::{Path, PathBuf};

const ONES: [&str; 6] = ["1", "1l", "1ll", "1i32", "1i64", "1isize"];
const BEFORE_A_BOUND: [&str; 5] = ["<", "<=", "!=", "..", "..="];

/// The copy has the same name and the same lines. There is none if the source has no such bound.
pub fn guarded_copy(source: &Path) -> Result<Option<PathBuf>> {
    let text = files::read_text(source)?;
    let guarded = guarded_native(&text);
    (guarded != text).then(|| cache::keep_file(&files::file_name(source), guarded.as_bytes())).transpose()
}

fn guarded_native(text: &str) -> String {
    guarded(text, |one, count| format!("((({one}<<{count}) - 1) / 1 + 1)"))
}

/// Gives `None` if the source has no such bound.
pub fn guarded_java(text: &str) -> Option<String> {
    let guard = |one: &str, count: &str| {
        let widest = if one.trim_end() == "1" { i32::BITS } else { i64::BITS } - 2;
        let room = format!("(Long.MAX_VALUE - {widest})");
        format!("({one} << java.lang.Math.addExact({count}, {room}) - {room})")
    };
    Some(guarded(text, guard)).filter(|guarded| guarded != text)
}

/// `guard` gets the two sides of a shift, with their blanks.
fn guarded(text: &str, guard: impl Fn(&str, &str) -> String) -> String {
    let mut copy = String::new();
    let mut copied = 0;
    for shift in text.match_indices("<<").filter_map(|(at, _)| shift_of_one(text, at)) {
        if shift.start >= copied
            && is_a_bound(text, &shift)
            && let Some((one, count)) = text[shift.clone()].split_once("<<")
        {
            copy += &text[copied..shift.start];
            copy += &guard(one, count);
            copied = shift.end;
        }
    }
    copy + &text[copied..]
}

fn is_in_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(is_in_a_word).len()..]
}

/// Gives the whole of `1 << COUNT` around the operator, unless the count is a plain number.
fn shift_of_one(text: &str, operator: usize) -> Option<Range<usize>> {
    let one = last_word(&text[..operator]);
    let rest = &text[operator + 2..];
    let mut depth = 0;
    let ends_the_count = |c: char| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth < 0 || "\n\"'".contains(c) || depth == 0 && ";,{}<>=!&|^?:".contains(c)
    };
    let count = rest[..rest.find(ends_the_count)?].trim_end();
    let is_variable = count.contains(|c: char| c.is_ascii_alphabetic());
    (ONES.contains(&one.to_ascii_lowercase().as_str()) && is_variable)
        .then(|| text[..operator].trim_end().len() - one.len()..operator + 2 + count.len())
}

/// A mask's highest bit, as in `x & 1 << i`, is meant to be negative.
fn is_a_bound(text: &str, shift: &Range<usize>) -> bool {
    let before = text[..shift.start].trim_end_matches([' ', '\t', '(']);
    let is_compared =
        |before: &str| BEFORE_A_BOUND.iter().any(|sign| before.ends_with(sign)) && !before.ends_with("<<");
    let is_masked = text[shift.end..].trim_start_matches([' ', ')']).starts_with("& ");
    // As in `int total = 1 << n`, with `mask < total` further on.
    let name = before.strip_suffix('=').map(last_word);
    let is_compared_later = |name: &str| {
        let rest = &text[shift.end..];
        let is_whole_word = |at: usize| !rest[at + name.len()..].starts_with(is_in_a_word);
        rest.match_indices(name).any(|(at, _)| is_whole_word(at) && is_compared(rest[..at].trim_end()))
    };
    // As the last argument of a loop's macro, in `rep(mask, 1 << n)`.
    let ends_a_macro = before.ends_with(',') && {
        let call = before.rsplit_once('(').map_or("", |(call, _)| last_word(call)).to_ascii_lowercase();
        call.starts_with("rep") || call.starts_with("for")
    };
    !is_masked
        && (is_compared(before) || ends_a_macro || name.is_some_and(|name| !name.is_empty() && is_compared_later(name)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_bounds_are_guarded() {
        for (source, expected) in [
            ("m < (1 << n); m++", "m < ((((1 << n) - 1) / 1 + 1)); m++"),
            ("m<1LL<<a.size();", "m<(((1LL<<a.size()) - 1) / 1 + 1);"),
            ("for m in 0..1 << n {", "for m in 0..(((1 << n) - 1) / 1 + 1) {"),
            ("int all = 1 << n; m < all;", "int all = (((1 << n) - 1) / 1 + 1); m < all;"),
            ("rep(m, 1 << n) f();", "rep(m, (((1 << n) - 1) / 1 + 1)) f();"),
        ] {
            assert_eq!(super::guarded_native(source), expected);
        }
        for source in ["x & (1 << i);", "int bit = 1 << i; x |= bit;", "cout << 1 << x;", "x < 1 << 31;", "é<<", "1<<"]
        {
            assert_eq!(super::guarded_native(source), source);
        }
    }
}
