//! What the self-checks have done and learnt so far.

use crate::system::files;
use crate::task::{Check, Dismissal, Overflow, Program, ProgramId};
use std::collections::{BTreeMap, HashMap};

/// A program that has run out of time this often is given no input that is as long as those.
const STRIKES: usize = 2;
const MOST_LEADS: usize = 16;

#[derive(Default)]
pub struct Ledger {
    pub cases: BTreeMap<Check, u64>,
    dismissals: BTreeMap<Check, Dismissal>,
    /// Each program has the lengths of the inputs that it ran out of time on.
    timeouts: HashMap<ProgramId, Vec<usize>>,
    overflows: Vec<Overflow>,
    pub wrong_rivals: Vec<ProgramId>,
    pub is_random: bool,
    pub knows_of_undefined: bool,
    pub has_objected: bool,
    pub has_dismissed_more: bool,
}

/// This is what a report says of the self-checks.
#[derive(Default)]
pub struct Checking {
    pub outcomes: Vec<CheckOutcome>,
    /// The solution has overflowed here, and no twin has shown that it matters. Each line comes once, in order.
    pub overflows: Vec<Overflow>,
}

pub struct CheckOutcome {
    pub check: Check,
    pub cases: u64,
    pub dismissal: Option<Dismissal>,
}

impl Ledger {
    /// The first reason stays.
    pub fn dismiss(&mut self, check: Check, why: Dismissal) {
        self.has_dismissed_more = true;
        self.dismissals.entry(check).or_insert(why);
    }

    pub fn is_dismissed(&self, check: Check) -> bool {
        self.dismissals.contains_key(&check)
    }

    pub fn note_timeout(&mut self, program: &Program, input: &[u8]) {
        self.timeouts.entry(program.id).or_default().push(input.len());
    }

    pub fn is_too_slow(&self, program: &Program, input: &[u8]) -> bool {
        let lengths = self.timeouts.get(&program.id).into_iter().flatten();
        lengths.filter(|&&length| length <= input.len()).count() >= STRIKES
    }

    pub fn note_overflows(&mut self, overflows: &[Overflow]) {
        for overflow in overflows {
            if self.overflows.len() < MOST_LEADS && !self.overflows.iter().any(|known| known.has_the_line_of(overflow))
            {
                self.overflows.push(overflow.clone());
            }
        }
    }

    /// Any other check is listed only if it has run.
    pub fn checking(&self, usual: Vec<Check>, solution: &Program) -> Checking {
        let mut cases: BTreeMap<Check, u64> = usual.into_iter().map(|check| (check, 0)).collect();
        cases.extend(&self.cases);
        let outcome = |(check, cases)| CheckOutcome { check, cases, dismissal: self.dismissals.get(&check).cloned() };
        let file = solution.path().map(|path| files::file_name(&path)).unwrap_or_default();
        let own = self.overflows.iter().filter(|overflow| overflow.is_in(&file));
        let by_line = BTreeMap::from_iter(own.map(|overflow| (overflow.line, overflow.clone())));
        Checking { outcomes: cases.into_iter().map(outcome).collect(), overflows: by_line.into_values().collect() }
    }
}

impl Checking {
    /// Lists the checks that have run, and count.
    pub fn that_held(&self) -> Vec<Check> {
        let held = self.outcomes.iter().filter(|outcome| outcome.cases > 0 && outcome.dismissal.is_none());
        held.map(|outcome| outcome.check).collect()
    }
}
