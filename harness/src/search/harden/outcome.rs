//! What hardening has found.

use super::HardenJob;
use super::bounds::Untouched;
use super::goals::DeclaredFailure;
use super::last_elements::Length;
use super::matrix::{KillMatrix, Target};
use super::reach::Unreached;
use crate::load::hardened::Searched;
use crate::search::mutants::Mutant;
use crate::task::{AnswerSpread, Gist};

pub struct Hardening<'a> {
    pub task: HardenJob<'a>,
    pub matrix: KillMatrix,
    pub goals: Vec<DeclaredFailure>,
    pub not_compiling: usize,
    /// These are `None` where they are not known.
    pub unreached: Option<Unreached>,
    pub untouched: Option<Vec<Untouched>>,
    /// The untouched bounds are of this description, if it was learnt.
    pub learnt: Option<String>,
    pub unheeded: Vec<Length>,
    pub is_interrupted: bool,
    pub was_searched_before: bool,
    /// This is set if the run has made a whole search.
    pub searched: Option<Searched>,
}

/// This says how many mutants are killed.
#[derive(Clone, Copy)]
pub struct Killed {
    pub before: usize,
    pub after: usize,
}

impl<'a> Hardening<'a> {
    pub(super) fn new(task: HardenJob<'a>, matrix: KillMatrix) -> Hardening<'a> {
        Hardening {
            task,
            matrix,
            goals: Vec::new(),
            not_compiling: 0,
            unreached: None,
            untouched: None,
            learnt: None,
            unheeded: Vec::new(),
            is_interrupted: false,
            was_searched_before: false,
            searched: None,
        }
    }

    /// This stands for a run that has not got as far as measuring.
    pub fn of_nothing(task: HardenJob<'a>) -> Hardening<'a> {
        Hardening::new(task, KillMatrix::empty(task))
    }

    /// Gives those that have met the set.
    pub fn mutants(&self) -> impl Iterator<Item = (Target, &'a Mutant)> {
        let all = self.task.subject.map_or(&[][..], |subject| &subject.mutants);
        self.matrix.tried.iter().map(move |&place| (Target::Mutant(place), &all[place]))
    }

    /// Counts the mutants that there was no time for, or that were too many.
    pub fn not_tried(&self) -> usize {
        let made = self.task.subject.map_or(0, |subject| subject.mutants.len() + subject.left_out);
        made - self.not_compiling - self.matrix.tried.len()
    }

    /// Counts the mutants that are killed in a subtask, or anywhere.
    pub fn killed(&self, subtask: Option<usize>) -> Killed {
        Killed {
            before: self.mutants().filter(|(target, _)| self.matrix.was_killed_before(target, subtask)).count(),
            after: self.mutants().filter(|(target, _)| self.matrix.is_killed(target, subtask)).count(),
        }
    }

    pub fn survivors(&self) -> impl Iterator<Item = &'a Mutant> {
        self.mutants().filter(|(target, _)| !self.matrix.is_killed(target, None)).map(|(_, mutant)| mutant)
    }

    /// Gives those that pass a subtask, and fail elsewhere.
    pub fn let_through_by(&self, subtask: usize) -> impl Iterator<Item = &'a Mutant> {
        let slips =
            move |target: &Target| self.matrix.is_killed(target, None) && !self.matrix.is_killed(target, Some(subtask));
        self.mutants().filter(move |(target, _)| slips(target)).map(|(_, mutant)| mutant)
    }

    /// Gives the spread of the set's own answers, and of all.
    pub fn answers(&self) -> Option<[AnswerSpread; 2]> {
        if self.task.problem.is_interactive() {
            return None;
        }
        let gists = Vec::from_iter(self.matrix.entries.iter().map(|entry| Gist::of(&entry.test_case.answer)));
        let own = &gists[..gists.len() - self.matrix.added().count()];
        Some([own, &gists].map(|gists| AnswerSpread::of(gists.iter())))
    }

    pub fn unmet_goals(&self) -> impl Iterator<Item = &DeclaredFailure> {
        self.goals.iter().filter(|goal| !goal.is_met(&self.matrix))
    }
}
