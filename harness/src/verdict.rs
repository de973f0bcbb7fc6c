//! Verdicts, and what a solution declares that it must get.

use crate::process::Ending;
use anyhow::{Result, bail};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
}

const CODES: [&str; 6] = ["AC", "WA", "RE", "TLE", "MLE", "OLE"];

impl Verdict {
    /// The verdict of a run, before its output is looked at.
    pub fn of(ending: Ending) -> Verdict {
        match ending {
            Ending::Exit(0) => Verdict::Accepted,
            Ending::Exit(_) | Ending::Signal(_) => Verdict::RuntimeError,
            Ending::OutOfTime | Ending::Stalled => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::OutOfOutput => Verdict::OutputLimit,
        }
    }

    pub fn code(self) -> &'static str {
        CODES[self as usize]
    }

    pub fn meaning(self) -> &'static str {
        [
            "accepted",
            "wrong answer",
            "runtime error",
            "time limit exceeded",
            "memory limit exceeded",
            "output limit exceeded",
        ][self as usize]
    }
}

/// What a solution must get on one subtask: a code, several joined by `|`, `FAIL` or `ANY`.
#[derive(Clone, Debug, Serialize)]
pub struct Expectation(pub String);

impl Expectation {
    pub fn parse(word: &str) -> Result<Expectation> {
        if word.split('|').all(|code| CODES.contains(&code) || ["FAIL", "ANY"].contains(&code)) {
            return Ok(Expectation(word.into()));
        }
        bail!("`{word}` is no expected verdict; use {}, FAIL or ANY, or several joined by |", CODES.join(", "))
    }

    /// The words after `harness-expect:` in a source's first lines.
    pub fn declared_in(source: &str) -> Result<Vec<Expectation>> {
        let declared = source.lines().take(30).find_map(|line| line.split_once("harness-expect:"));
        let words = declared.map_or("", |(_, words)| words.trim_end().trim_end_matches("*/"));
        words.split_whitespace().map(Expectation::parse).collect()
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        self.0
            .split('|')
            .any(|code| code == verdict.code() || code == "ANY" || code == "FAIL" && verdict != Verdict::Accepted)
    }
}
