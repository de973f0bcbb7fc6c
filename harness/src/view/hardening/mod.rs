//! What `harden` has found, for the terminal, for programs and as a page. The words that they share are here.

mod json;
mod page;
mod text;

pub use json::json;
pub use page::page;
pub use text::{COLUMNS, cells, findings, text};

use super::place::place;
use super::text::clipped;
use crate::search::harden::{DeclaredFailure, Entry, Hardening, Target};
use crate::search::mutants::Mutant;
use crate::task::Doubt;
use generators::Bound;
use std::path::{Path, PathBuf};

/// Each side of a change is cut to this width.
const CODE_WIDTH: usize = 70;
const NO_MISTAKE: &str = "A survivor may be no mistake at all: many changes leave a solution right.";

#[derive(Clone, Copy)]
pub struct HardeningView<'a> {
    pub outcome: &'a Hardening<'a>,
    /// These are the inputs' paths, in the kill matrix's order.
    pub added: &'a [PathBuf],
    pub folder: &'a Path,
    /// This says whether other commands find the folder only by `--hardened`.
    pub needs_a_flag: bool,
    /// This says why the run shows nothing of the set's strength.
    pub inconclusive: Option<&'a str>,
    pub doubts: &'a [Doubt],
    pub is_full: bool,
}

impl<'a> HardeningView<'a> {
    /// Every test with its name; a new one has its path.
    fn tests(self) -> impl Iterator<Item = (String, &'a Entry)> {
        let mut paths = self.added.iter();
        self.outcome.matrix.entries.iter().map(move |entry| {
            let path = if entry.is_added { paths.next() } else { None };
            (path.map_or(entry.test_case.origin.clone(), |path| path.display().to_string()), entry)
        })
    }

    fn added(self) -> impl Iterator<Item = (String, &'a Entry)> {
        self.tests().filter(|(_, entry)| entry.is_added)
    }

    fn solution_of(self, goal: &DeclaredFailure) -> &'a str {
        &self.outcome.task.solutions[goal.solution].0.name
    }

    /// Names none unless every mutant has been tried, since the others may need them.
    fn idle(self) -> Vec<&'a str> {
        let outcome = self.outcome;
        let is_known = !outcome.matrix.tried.is_empty() && outcome.not_tried() == 0;
        outcome.matrix.idle().into_iter().filter(|_| is_known).map(|entry| entry.test_case.origin.as_str()).collect()
    }
}

/// Says what a test kills, a line for each.
pub fn kills(outcome: &Hardening, entry: &Entry) -> Vec<String> {
    entry.kills.iter().map(|(target, verdict)| format!("{} {}", verdict.code(), in_words(outcome, target))).collect()
}

fn in_words(outcome: &Hardening, target: &Target) -> String {
    match target {
        Target::Solution(place) => outcome.task.solutions[*place].0.name.clone(),
        Target::Mutant(place) => {
            outcome.task.subject.map(|subject| placed(outcome, &subject.mutants[*place])).unwrap_or_default()
        }
        Target::LastElement(count) => format!("a solution that ignores the last element when {count} is at its bound"),
        Target::Bound(Bound { name, value, .. }) => format!("a solution that fails where {name} = {value}"),
        Target::LargeAnswer => "a solution that fails where the answer is large".into(),
        Target::UncommonAnswer => "a solution that fails on large inputs with an uncommon answer".into(),
    }
}

fn source_name<'a>(outcome: &Hardening<'a>) -> &'a str {
    outcome.task.subject.map_or("", |subject| &subject.name)
}

fn placed(outcome: &Hardening, mutant: &Mutant) -> String {
    format!("{} {}", place(source_name(outcome), mutant.line, mutant.column), change(mutant))
}

fn change(Mutant { was, becomes, mistake, .. }: &Mutant) -> String {
    let [was, becomes] = [was, becomes].map(|code| clipped(code.as_bytes(), CODE_WIDTH));
    if becomes.is_empty() {
        format!("drop `{was}` ({mistake})")
    } else {
        format!("`{was}` → `{becomes}` ({mistake})")
    }
}
