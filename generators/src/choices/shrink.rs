//! A generator's choices as the minimizer sees them. Each edit runs the generator, and its text is the candidate.

use super::lists::{self, CountedLoops};
use super::session::Session;
use super::{Choice, Generator, Printed, fresh, remainders};
use crate::minimize::{Editable, Input, List, Minimized, Scalar, Search, Space, Tactics, minimize};
use std::cell::OnceCell;
use std::ops::Range;

/// The lists are found by probing, and may have been misread; new inputs make up for that.
const FRESH_RUNS: u64 = 100;
/// Among more draws than this, deleting each round alone takes too many runs.
const FEW_DRAWS: usize = 300;

struct Traced<'a, 'g> {
    session: &'a Session<'g>,
    printed: Printed,
    /// This is worked out only for the few candidates that are kept, since it takes runs of the generator.
    reading: OnceCell<Reading>,
}

struct Reading {
    choices: Vec<Choice>,
    lists: Vec<CountedLoops>,
}

/// `run_cost` is the work of one run of the generator, which has a budget as large as the search's.
pub fn shrink(start: Printed, run_cost: u64, search: &Search, generator: &mut dyn Generator) -> Minimized {
    let session = Session::new(generator, run_cost, search.budget);
    let start = Traced::new(&session, start);
    let failing = start.reading().choices.clone();
    let draw = |case: &_| {
        let (choices, beyond) = fresh::small(case, &failing, &session.habits.borrow());
        Some(Traced::new(&session, session.print(&choices, beyond)?).into_input())
    };
    let space = Space { valid: &|_| true, draw: &draw, fresh_runs: FRESH_RUNS };
    let minimized = minimize(start.into_input(), space, search, &mut &session);
    Minimized { out_of_budget: minimized.out_of_budget || session.is_spent(), ..minimized }
}

impl<'a, 'g> Traced<'a, 'g> {
    fn new(session: &'a Session<'g>, printed: Printed) -> Self {
        Traced { session, printed, reading: OnceCell::new() }
    }

    fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| {
            let choices = remainders::reduced(self.session, &self.printed);
            Reading { lists: lists::find(self.session, &choices, &self.printed.text), choices }
        })
    }

    fn fed(&self, choices: &[Choice]) -> Option<Input<'a>> {
        Some(Traced::new(self.session, self.session.candidate(choices)?).into_input())
    }

    /// Gives a choice's offset, so that the simplest value of a range such as -100..100 is 0, and not its low end.
    fn offset(&self, choice: &Choice) -> i128 {
        self.session.habits.borrow().get(&choice.place).map_or(0, |habit| habit.offset)
    }
}

impl Tactics for Traced<'_, '_> {}

impl<'a> Editable<'a> for Traced<'a, '_> {
    fn text(&self) -> Vec<u8> {
        self.printed.text.clone()
    }

    fn lists(&self) -> Vec<List> {
        let Reading { choices, lists } = self.reading();
        lists.iter().map(|list| List { len: list.len(), least: list.least(choices), ways: list.ways() }).collect()
    }

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'a>> {
        let Reading { choices, lists } = self.reading();
        self.fed(&lists[list].without(choices, range, way))
    }

    fn numbers(&self) -> Vec<Scalar> {
        // Groups are numbered as they come, so that the passes go through them in the text's order.
        let mut groups = std::collections::HashMap::new();
        let number = |choice: &Choice| {
            let low = self.offset(choice);
            let next_group = groups.len();
            let group = *groups.entry(choice.place).or_insert(next_group);
            Scalar { value: low + i128::from(choice.value), low, high: low + i128::from(choice.most), group }
        };
        self.reading().choices.iter().map(number).collect()
    }

    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'a>> {
        let mut choices = self.reading().choices.clone();
        for &(at, value) in changes {
            let choice = choices.get_mut(at)?;
            choice.value = u64::try_from(value.checked_sub(self.offset(choice))?).ok()?;
        }
        self.fed(&choices)
    }

    /// Deletes the draws from one up to the next of its place, and leaves the counts. Without it a loop that goes on
    /// while a coin shows heads is stuck, and so is a list of fixed length whose last row is the one that matters.
    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'a>> + '_> {
        let choices = &self.reading().choices;
        let starts = 0..if choices.len() <= FEW_DRAWS { choices.len() } else { 0 };
        Box::new(starts.filter_map(move |start| {
            let end = (start + 1..choices.len()).find(|&at| choices[at].place == choices[start].place)?;
            self.fed(&[&choices[..start], &choices[end..]].concat())
        }))
    }
}
