//! What hardening has found.

use super::Task;
use super::bounds::Untouched;
use super::goals::Goal;
use super::last_elements::Length;
use super::ledger::{Ledger, Victim};
use super::reach::Unreached;
use crate::load::hardened::Searched;
use crate::search::mutants::Mutant;

pub struct Outcome<'a> {
    pub task: Task<'a>,
    pub ledger: Ledger,
    pub goals: Vec<Goal>,
    pub not_compiling: usize,
    /// These are `None` where they are not known.
    pub unreached: Option<Unreached>,
    pub untouched: Option<Vec<Untouched>>,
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

impl<'a> Outcome<'a> {
    pub(super) fn new(task: Task<'a>, ledger: Ledger) -> Outcome<'a> {
        Outcome {
            task,
            ledger,
            goals: Vec::new(),
            not_compiling: 0,
            unreached: None,
            untouched: None,
            unheeded: Vec::new(),
            is_interrupted: false,
            was_searched_before: false,
            searched: None,
        }
    }

    /// Gives those that have met the set.
    pub fn mutants(&self) -> impl Iterator<Item = (Victim, &'a Mutant)> {
        let all = self.task.subject.map_or(&[][..], |subject| &subject.mutants);
        self.ledger.tried.iter().map(move |&place| (Victim::Mutant(place), &all[place]))
    }

    /// Counts the mutants that there was no time for, or that were too many.
    pub fn not_tried(&self) -> usize {
        let made = self.task.subject.map_or(0, |subject| subject.mutants.len() + subject.left_out);
        made - self.not_compiling - self.ledger.tried.len()
    }

    /// Counts the mutants that are killed in a subtask, or anywhere.
    pub fn killed(&self, subtask: Option<usize>) -> Killed {
        Killed {
            before: self.mutants().filter(|(victim, _)| self.ledger.was_killed_before(victim, subtask)).count(),
            after: self.mutants().filter(|(victim, _)| self.ledger.is_killed(victim, subtask)).count(),
        }
    }

    pub fn survivors(&self) -> impl Iterator<Item = &'a Mutant> {
        self.mutants().filter(|(victim, _)| !self.ledger.is_killed(victim, None)).map(|(_, mutant)| mutant)
    }

    /// Gives those that pass a subtask, and fail elsewhere.
    pub fn let_through_by(&self, subtask: usize) -> impl Iterator<Item = &'a Mutant> {
        let slips =
            move |victim: &Victim| self.ledger.is_killed(victim, None) && !self.ledger.is_killed(victim, Some(subtask));
        self.mutants().filter(move |(victim, _)| slips(victim)).map(|(_, mutant)| mutant)
    }

    pub fn unmet_goals(&self) -> impl Iterator<Item = &Goal> {
        self.goals.iter().filter(|goal| !goal.is_met(&self.ledger))
    }
}
