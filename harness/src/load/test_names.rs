//! Pairs inputs with answers by one rule: their paths differ only in a word for input and a word for answer.

use crate::system::order::SharedSort;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "dat"];
/// The likeliest comes first: beside an `.ans` file, an `.out` file is some program's output.
const ANSWER_WORDS: [&str; 16] = [
    "ans", "answer", "answers", "expected", "exp", "correct", "ok", "sol", "res", "result", "results", "out", "output",
    "outputs", "oup", "ou",
];
/// They make one word with the next, as in `expected_output`.
const QUALIFIERS: [&str; 2] = ["expected", "correct"];
/// Problems go by letters too, so these count only in a numbered name that has no better word.
const LETTERS: [(&str, FileRole); 3] = [("i", FileRole::Input), ("a", FileRole::Answer(0)), ("o", FileRole::Answer(1))];
/// Files with these endings lie among tests, and are plainly none.
const OTHER_ENDINGS: &str = "c cc cpp cxx h hpp rs py java class jar kt go pas sh exe md tex pdf html png jpg yml yaml xml toml lock json prob testcases patch zip gz bak";
/// Names that are alike but for those words are held against each other, and no real set has more.
const MOST_ALIKE: usize = 256;

/// Says which files are tests.
#[derive(Debug, Default)]
pub struct Pairing {
    /// The tests are in natural order.
    pub tests: Vec<Pair>,
    /// These files may be meant as tests, and are part of none.
    pub left_over: Vec<String>,
}

#[derive(Debug)]
pub struct Pair {
    pub input: String,
    /// The likeliest comes first.
    pub answers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileRole {
    Input,
    /// The number is its word's place among the likeliest.
    Answer(usize),
}

struct Name<'a> {
    path: &'a str,
    /// These are its words for input or answer.
    marks: Vec<(Range<usize>, FileRole)>,
}

/// Says why two names may be a pair; the least is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// `in/1.in` goes with `in/1.out` before `out/1.in`.
    keeps_its_last_word: bool,
    letters_of_other_case: usize,
    answer: FileRole,
}

pub fn pair<'a>(paths: impl IntoIterator<Item = &'a str>) -> Pairing {
    let mut unused: BTreeSet<&str> = paths.into_iter().filter(|path| may_be_a_test(path)).collect();
    let mut answers: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let candidates = [differing_in_a_word(&unused), with_an_added_ending(&unused)].concat();
    for &(input, answer) in &candidates {
        if unused.contains(input) && unused.remove(answer) {
            unused.remove(input);
            answers.insert(input, vec![answer]);
        }
    }
    for (input, answer) in candidates {
        if let Some(others) = answers.get_mut(input)
            && unused.remove(answer)
        {
            others.push(answer);
        }
    }
    let (unanswered, left_over): (Vec<&str>, Vec<&str>) = unused.into_iter().partition(|path| is_input(path));
    answers.extend(unanswered.into_iter().map(|input| (input, Vec::new())));
    let owned = |paths: Vec<&str>| paths.into_iter().map(String::from).collect();
    let mut tests: Vec<Pair> =
        answers.into_iter().map(|(input, answers)| Pair { input: input.into(), answers: owned(answers) }).collect();
    tests.order_by(|a, b| natord::compare(&a.input, &b.input));
    Pairing { tests, left_over: owned(left_over.into_iter().filter(|path| !is_readme(path)).collect()) }
}

/// Gives inputs with possible answers, the likeliest first.
fn differing_in_a_word<'a>(paths: &BTreeSet<&'a str>) -> Vec<(&'a str, &'a str)> {
    let mut alike: BTreeMap<String, Vec<Name>> = BTreeMap::new();
    for name in paths.iter().map(|path| Name::new(path)) {
        alike.entry(name.outline().to_ascii_lowercase()).or_default().push(name);
    }
    let mut candidates = Vec::new();
    for names in alike.values().filter(|names| names.len() <= MOST_ALIKE) {
        for input in names {
            candidates
                .extend(names.iter().filter_map(|answer| Some((input.distance_to(answer)?, input.path, answer.path))));
        }
    }
    candidates.order();
    candidates.into_iter().map(|(_, input, answer)| (input, answer)).collect()
}

/// Pairs Polygon's `01` with `01.a`: the input's word is left out.
fn with_an_added_ending<'a>(paths: &BTreeSet<&'a str>) -> Vec<(&'a str, &'a str)> {
    let input_of = |answer: &&'a str| {
        let (input, ending) = answer.rsplit_once('.')?;
        let is_for_answers = ending.eq_ignore_ascii_case("a") || matches!(role(ending), Some(FileRole::Answer(_)));
        if is_for_answers { Some((*paths.get(input)?, *answer)) } else { None }
    };
    paths.iter().filter_map(input_of).collect()
}

impl Name<'_> {
    fn new(path: &str) -> Name<'_> {
        let mut marks: Vec<(Range<usize>, FileRole)> = Vec::new();
        for word in words(path) {
            let Some(role) = role(&path[word.clone()]) else { continue };
            let qualifies = |before: &Range<usize>| {
                word.start <= before.end + 1
                    && !path[before.end..word.start].contains('/')
                    && QUALIFIERS.iter().any(|known| known.eq_ignore_ascii_case(&path[before.clone()]))
            };
            match marks.last_mut() {
                Some((before, _)) if role != FileRole::Input && qualifies(before) => before.end = word.end,
                _ => marks.push((word, role)),
            }
        }
        let file = file_name(path);
        let is_old_usaco = file.split_once('.').is_some_and(|(letter, number)| letter.len() == 1 && is_number(number));
        if is_old_usaco || marks.is_empty() && file.contains(|c: char| c.is_ascii_digit()) {
            let letter = |word: Range<usize>| {
                Some((
                    word.clone(),
                    LETTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&path[word.clone()]))?.1,
                ))
            };
            marks.extend(
                words(path).into_iter().filter(|word| word.start >= path.len() - file.len()).filter_map(letter),
            );
        }
        Name { path, marks }
    }

    /// Gives the path with only the case left of each of those words, and whether it is a single letter.
    fn outline(&self) -> String {
        let mut outline = self.path.to_string();
        for (word, _) in self.marks.iter().rev() {
            let is_capitals = self.path[word.clone()].bytes().all(|c| c.is_ascii_uppercase());
            let kind = if word.len() == 1 { "\0l" } else { "\0w" };
            outline.replace_range(word.clone(), &if is_capitals { kind.to_ascii_uppercase() } else { kind.into() });
        }
        outline
    }

    /// Gives `None` unless the other, whose outline is the same, can be this one's answer.
    fn distance_to(&self, answer: &Name) -> Option<Distance> {
        let mut last_change = None;
        for (index, ((word, role), (other, other_role))) in self.marks.iter().zip(&answer.marks).enumerate() {
            match (role, other_role) {
                (FileRole::Input, FileRole::Answer(_)) => last_change = Some((index, *other_role)),
                _ if self.path[word.clone()].eq_ignore_ascii_case(&answer.path[other.clone()]) => {}
                _ => return None,
            }
        }
        let (index, role) = last_change?;
        Some(Distance {
            keeps_its_last_word: index + 1 < self.marks.len(),
            letters_of_other_case: self.outline().bytes().zip(answer.outline().bytes()).filter(|(a, b)| a != b).count(),
            answer: role,
        })
    }
}

/// Gives the runs of letters, parted also where a capital follows a small letter.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let goes_on = previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    words
}

fn role(word: &str) -> Option<FileRole> {
    let is_it = |known: &&str| known.eq_ignore_ascii_case(word);
    if INPUT_WORDS.iter().any(is_it) {
        Some(FileRole::Input)
    } else {
        ANSWER_WORDS.iter().position(is_it).map(FileRole::Answer)
    }
}

pub fn is_input_or_answer_word(word: &str) -> bool {
    role(word).is_some()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit())
}

fn is_readme(path: &str) -> bool {
    file_name(path).to_ascii_lowercase().starts_with("readme")
}

pub fn may_be_a_test(path: &str) -> bool {
    let ending = file_name(path).rsplit_once('.').map_or("", |(_, ending)| ending);
    !path.ends_with('~') && !OTHER_ENDINGS.split(' ').any(|other| other.eq_ignore_ascii_case(ending))
}

/// Says whether a file that has no partner is an input, by its own name or else by its folder's whole name.
pub fn is_input(path: &str) -> bool {
    let by_folder = || if is_readme(path) { None } else { path.rsplit('/').nth(1).and_then(role) };
    let by_name = Name::new(file_name(path)).marks.last().map(|&(_, role)| role);
    match by_name.or_else(by_folder) {
        Some(role) => role == FileRole::Input,
        None => is_number(file_name(path)),
    }
}

/// Gives what the tests of one group share: `task.in.3` for COCI's `task.in.3a`, and the whole name otherwise. COCI's
/// samples have none.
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
