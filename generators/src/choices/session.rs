//! Runs the generator within a budget, and remembers what its places have turned out to be.

use super::{Beyond, Choice, Feed, Generator, Printed};
use crate::minimize::{Oracle, Trial};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A draw costs a traced script so many microseconds.
const WORK_PER_DRAW: u64 = 4;

/// A habit is what is known of one place in the generator.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    /// This counts how often a value of it has been lowered to see what happens.
    pub probes: u8,
    pub is_count: bool,
    /// The generator prints this for the value 0, where that is negative.
    pub offset: i128,
}

pub struct Session<'g> {
    generator: RefCell<&'g mut dyn Generator>,
    pub habits: RefCell<HashMap<u64, Habit>>,
    /// The remainders of these raw draws have been sought.
    pub reduced: RefCell<HashSet<Choice>>,
    /// The choices with these hashes have been offered as candidates.
    offered: RefCell<HashSet<u64>>,
    /// A run costs so many microseconds, as the minimizer counts them.
    run_cost: u64,
    work_left: Cell<u64>,
}

impl<'g> Session<'g> {
    pub fn new(generator: &'g mut dyn Generator, run_cost: u64, budget: u64) -> Session<'g> {
        Session {
            generator: RefCell::new(generator),
            habits: RefCell::default(),
            reduced: RefCell::default(),
            offered: RefCell::default(),
            run_cost,
            work_left: Cell::new(budget),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work_left.get() == 0
    }

    pub fn print(&self, choices: &[Choice], beyond: Beyond) -> Option<Printed> {
        let mut generator = self.generator.borrow_mut();
        if self.is_spent() || generator.wants_to_stop() {
            return None;
        }
        let feed = Feed::of(choices, beyond);
        let printed = generator.print(feed);
        let draws = printed.as_ref().map_or(choices.len(), |printed| printed.choices.len());
        self.work_left.set(self.work_left.get().saturating_sub(self.run_cost + WORK_PER_DRAW * draws as u64));
        printed
    }

    /// Gives `None` also for choices that were offered before, since the gate has seen their text.
    pub fn candidate(&self, choices: &[Choice]) -> Option<Printed> {
        let is_new = self.offered.borrow_mut().insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(choices));
        is_new.then(|| self.print(choices, Beyond::Small))?
    }
}

/// A session tests one candidate at a time: a look-ahead would spend the generator's budget by the number of jobs.
impl Oracle for &Session<'_> {
    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        self.generator.borrow_mut().test(inputs)
    }

    fn wants_to_stop(&mut self) -> bool {
        self.is_spent() || self.generator.borrow_mut().wants_to_stop()
    }

    fn improved(&mut self, input: &[u8], pass: &'static str) {
        self.generator.borrow_mut().improved(input, pass);
    }
}
