//! Which source a test or a folder is named for, where several problems share a place.

use crate::build::Toolchain;
use crate::load::test_names::{is_input_or_answer_word, words};
use crate::system::files;
use std::path::Path;

/// They say nothing of the problem.
const PLAIN_WORDS: &str = "test tests testcase testcases testdata case cases sample samples example examples data secret \
    public custom my task problem txt";
/// A source has such a name when its folder tells the problem, or after the problem's name in another try.
const PLAIN_STEMS: &str = "main sol solution brute bf gen generator naive slow fast template new old wa tle ac v";

/// Holds a source, among the others of its folder.
pub struct Owners {
    /// The name is in lower case, without marks of punctuation.
    own: String,
    /// This is `a` for `a_slow.cpp`.
    own_start: String,
    others: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    ThisSource,
    AnotherSource,
    /// It has a name of some meaning, which no source here has.
    Unknown,
    /// It has a plain name, such as `1.in` or `sample2.in`.
    Anyone,
}

fn sources_in(folder: &Path, toolchain: &Toolchain) -> impl Iterator<Item = String> {
    files::names_in(folder).into_iter().filter(|name| toolchain.is_source(Path::new(name)))
}

/// Gives the source in the working folder, if there is just one. Editors keep hidden copies.
pub fn only_source(toolchain: &Toolchain) -> Option<String> {
    let mut sources = sources_in(Path::new(""), toolchain).filter(|name| !name.starts_with('.'));
    sources.next().filter(|_| sources.next().is_none())
}

impl Owners {
    pub fn new(source: &Path, toolchain: &Toolchain) -> Owners {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let home = source.with_file_name("");
        let sources = sources_in(&home, toolchain);
        Owners::among(&stem(source), sources.map(|name| stem(Path::new(&name))))
    }

    fn among(stem: &str, stems: impl Iterator<Item = String>) -> Owners {
        let squeezed = |text: &str| pieces(text).concat();
        let is_a_try =
            |(_, rest): &(&str, &str)| pieces(rest).iter().all(|piece| is_plain_stem(piece) || is_number(piece));
        let start = stem.rsplit_once(['_', '-', '.', ' ']).filter(is_a_try).map_or(stem, |(start, _)| start);
        let (own, own_start) = (squeezed(stem), squeezed(start));
        let others = stems.map(|other| squeezed(&other)).filter(|other| ![&own, &own_start].contains(&other)).collect();
        Owners { own, own_start, others }
    }

    /// Says whether the source's name says which problem it is for, as a letter or `sol` does not.
    pub fn has_telling_name(&self) -> bool {
        let letters = self.own_start.trim_end_matches(|c: char| c.is_ascii_digit());
        letters.chars().count() > 1 && !is_plain_stem(letters)
    }

    pub fn of(&self, path: &str) -> Owner {
        let own = rest_after(&self.own, path).map(|_| self.own.len());
        let own = own.or_else(|| rest_after(&self.own_start, path).map(|_| self.own_start.len()));
        // `e1_2.in` is for e1.cpp, but `e1.in` may be the first for e.cpp.
        let outbids = |other: &&String| match (rest_after(other, path), own) {
            (Some(rest), Some(own)) => {
                other.len() > own && (rest.is_numbered || !other[own..].bytes().all(|c| c.is_ascii_digit()))
            }
            (rest, _) => rest.is_some(),
        };
        if self.others.iter().any(|other| outbids(&other)) {
            Owner::AnotherSource
        } else if own.is_some() {
            Owner::ThisSource
        } else if path.split('/').all(is_plain_name) {
            Owner::Anyone
        } else {
            Owner::Unknown
        }
    }
}

/// Holds what follows a source's name in a path.
struct Rest {
    is_numbered: bool,
}

/// Gives `None` unless some part of the path begins with the stem, after any plain words.
fn rest_after(stem: &str, path: &str) -> Option<Rest> {
    if is_plain_stem(stem) {
        return None;
    }
    let folders = path.matches('/').count();
    path.split('/').enumerate().find_map(|(depth, part)| {
        let pieces = pieces(part);
        let start = pieces.iter().take_while(|piece| is_plain_word(piece)).count();
        let end = (start + 1..=pieces.len()).find(|&end| pieces[start..end].concat() == stem)?;
        Some(Rest { is_numbered: depth < folders || pieces[end..].iter().any(|piece| is_number(piece)) })
    })
}

/// A plain name is such as `tests`, `in`, `Test01` or `sample-2.in`.
pub fn is_plain_name(name: &str) -> bool {
    pieces(name).iter().all(|piece| is_plain_word(piece) || is_number(piece))
}

fn is_plain_word(word: &str) -> bool {
    is_input_or_answer_word(word) || PLAIN_WORDS.split(' ').any(|plain| plain == word)
}

fn is_plain_stem(stem: &str) -> bool {
    is_plain_word(stem) || PLAIN_STEMS.split(' ').any(|plain| plain == stem)
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit())
}

/// Gives the words and the numbers, in lower case.
fn pieces(name: &str) -> Vec<String> {
    let numbers = |gap: &str| {
        gap.split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let mut pieces = Vec::new();
    let mut end = 0;
    for word in words(name) {
        pieces.extend(numbers(&name[end..word.start]));
        end = word.end;
        pieces.push(name[word].to_lowercase());
    }
    [pieces, numbers(&name[end..])].concat()
}

#[cfg(test)]
mod tests {
    use super::Owner::*;

    #[test]
    fn a_name_belongs_to_the_source_that_it_begins_with() {
        let rows = [
            ("a", "A_input0.txt", ThisSource),
            ("a", "tests/a/1.in", ThisSource),
            ("a", "input_a2.txt", ThisSource),
            ("a_slow", "a1.in", ThisSource),
            ("WeirdAlgorithm", "weird-algorithm", ThisSource),
            ("A_Theatre_Square", "a-theatre-square", ThisSource),
            ("A_Theatre_Square", "a-day", AnotherSource),
            ("a", "apples1.in", Unknown),
            ("a", "1a.in", Unknown),
            ("a", "b1.in", AnotherSource),
            ("a", "samples/test2.in", Anyone),
            ("e", "e1.in", ThisSource),
            ("e", "e1_2.in", AnotherSource),
            ("e1", "e10.in", AnotherSource),
            ("main", "main1.in", Unknown),
        ];
        for (stem, path, owner) in rows {
            let beside = ["a", "b", "e", "e1", "test", "brute"].into_iter().map(String::from);
            assert_eq!(super::Owners::among(stem, beside).of(path), owner, "{path} for {stem}");
        }
    }
}
