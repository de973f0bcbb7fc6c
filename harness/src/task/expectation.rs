//! What a solution declares that it must get.

use super::verdict::Verdict;
use anyhow::{Context, Result};
use std::fmt;

/// A declaration belongs in a source's header; further down, the words may be anything else.
const HEADER_LINES: usize = 30;

/// This holds for one subtask: any one of these outcomes, written with `|` between them.
#[derive(Clone, Debug)]
pub struct Expectation(Vec<Outcome>);

#[derive(Clone, Copy, Debug)]
enum Outcome {
    Exactly(Verdict),
    AnyFailure,
    Anything,
}

impl Outcome {
    fn parse(code: &str) -> Option<Outcome> {
        match code {
            "FAIL" => Some(Outcome::AnyFailure),
            "ANY" => Some(Outcome::Anything),
            _ => Verdict::named(code).map(Outcome::Exactly),
        }
    }

    fn code(&self) -> &'static str {
        match self {
            Outcome::Exactly(verdict) => verdict.code(),
            Outcome::AnyFailure => "FAIL",
            Outcome::Anything => "ANY",
        }
    }
}

impl Expectation {
    pub fn parse(word: &str) -> Result<Expectation> {
        let outcomes: Option<Vec<Outcome>> = word.split('|').map(Outcome::parse).collect();
        outcomes.map(Expectation).with_context(|| {
            let codes = Vec::from_iter(Verdict::of_judges().map(Verdict::code)).join(", ");
            format!("`{word}` is no expected verdict; use {codes}, FAIL or ANY, or several joined by |")
        })
    }

    /// Gives the words after `harness-expect:` in a source's first lines.
    pub fn declared_in(source: &str) -> Result<Vec<Expectation>> {
        let declared = source.lines().take(HEADER_LINES).find_map(|line| line.split_once("harness-expect:"));
        let words = declared.map_or("", |(_, words)| words.trim_end().trim_end_matches("*/"));
        words.split_whitespace().map(Expectation::parse).collect()
    }

    pub fn allows_a_failure(&self) -> bool {
        self.0.iter().any(|outcome| !matches!(outcome, Outcome::Exactly(Verdict::Accepted)))
    }

    pub fn demands(&self, verdict: Verdict) -> bool {
        Verdict::of_judges().all(|other| self.allows(other) == (other == verdict))
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        self.0.iter().any(|outcome| match outcome {
            Outcome::Exactly(expected) => verdict == *expected,
            Outcome::AnyFailure => verdict != Verdict::Accepted,
            Outcome::Anything => true,
        })
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Outcome::code).collect::<Vec<_>>().join("|"))
    }
}

impl serde::Serialize for Expectation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
