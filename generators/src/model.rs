//! The input model: what the harness may ask about a problem's inputs, built in or described.

use crate::minimize::{Minimized, Oracle, Search};
use crate::{Case, Described, EditableInput, Family, InputError, Size, SizeHints, Tests};
use std::fmt;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Subtasks are counted from 1.
    pub subtask: Option<usize>,
    pub strict: bool,
}

impl Rules {
    pub fn of(subtask: Option<usize>) -> Rules {
        Rules { subtask, strict: false }
    }
}

/// A definition is what makes a model the one that it is, for keys and exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition<'a> {
    /// A built-in problem is known by its name.
    BuiltIn(&'static str),
    /// A described problem is known by its description's text, trimmed.
    Description(&'a str),
}

/// Each line of a test set's plan asks for such draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedDraws {
    /// Subtasks are counted from 1.
    pub subtask: usize,
    /// This indexes the model's families.
    pub family: usize,
    pub size: Size,
    pub count: u64,
}

/// A name says what a token of an answer stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenName {
    /// A place reads like "query 3, K = 7".
    pub place: String,
    /// The unit goes right before the token, as "room " does; it may be empty.
    pub unit: &'static str,
}

/// This says how large one of an input's counts, such as N, gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub name: String,
    /// It gets this large in this input, or 0 if it does not occur.
    pub largest: u64,
    /// Its range can never allow more than this, if that is known. Subtasks are ignored.
    pub bound: Option<u64>,
}

/// A volume counts all the elements of one of an input's lists, such as the cells of a grid or the values of all tests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volume {
    /// It is named as in `N*M` or `sum(N)`. Its bound is what the ranges, the totals and the subtask allow together.
    pub count: Count,
    /// It is a product if several counts multiply in it: each may then reach its own bound and this still fall short.
    pub is_product: bool,
}

impl Volume {
    /// Says whether it lacks more than a tenth. Less is lost to rounding, as when N must divide a bound on `N*M`.
    pub fn is_short(&self) -> bool {
        self.count.bound.is_some_and(|bound| self.count.largest < bound - bound / 10)
    }
}

/// A spread says how much of its range a variable covers in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    pub name: String,
    /// It can never be less than the first of these, or more than the second. A built-in problem ignores subtasks.
    pub allowed: [i128; 2],
    pub seen: [i128; 2],
}

/// A bound is one end of a variable's range.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub name: String,
    pub is_upper: bool,
    pub value: i128,
}

impl Bound {
    pub fn at(&self, value: i128) -> Bound {
        Bound { value, ..self.clone() }
    }

    /// Gives the bound that allows one value more.
    pub fn widened(&self) -> Bound {
        self.at(self.value.saturating_add(if self.is_upper { 1 } else { -1 }))
    }

    /// Gives the value among these spreads that lies furthest on the bound's side.
    pub fn nearest_in(&self, spreads: &[Spread]) -> Option<i128> {
        let ends = spreads.iter().filter(|it| it.name == self.name).map(|it| it.seen[usize::from(self.is_upper)]);
        if self.is_upper { ends.max() } else { ends.min() }
    }

    pub fn is_touched_in(&self, spreads: &[Spread]) -> bool {
        spreads.iter().any(|it| it.name == self.name && it.seen[usize::from(self.is_upper)] == self.value)
    }

    /// Gives each bound once.
    pub fn all_of(spreads: &[Spread]) -> Vec<Bound> {
        let mut all: Vec<Bound> = Vec::new();
        for Spread { name, allowed, .. } in spreads {
            for (&value, is_upper) in allowed.iter().zip([false, true]) {
                let bound = Bound { name: name.clone(), is_upper, value };
                all.extend((!all.contains(&bound)).then_some(bound));
            }
        }
        all
    }
}

impl Spread {
    /// Gives `None` if there are no values.
    pub(crate) fn of(name: &str, allowed: [i128; 2], values: impl IntoIterator<Item = i128>) -> Option<Spread> {
        let seen = values.into_iter().map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        Some(Spread { name: name.into(), allowed, seen })
    }
}

/// No input could be drawn; the text points at the cause.
#[derive(Clone, Debug)]
pub struct DrawError(pub String);

impl fmt::Display for DrawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for DrawError {}

/// An input can be cut short after each of its queries, seconds or instructions.
pub struct Prefixes<'a> {
    /// The unit names what is counted, such as "query".
    pub unit: String,
    pub count: usize,
    pub cut: Box<dyn Fn(usize) -> Option<Vec<u8>> + 'a>,
}

/// The tree or graph in an input takes this form for drawing. Edges hold indexes into `labels`.
#[derive(Default)]
pub struct Graph {
    pub labels: Vec<String>,
    pub edges: Vec<(usize, usize, String)>,
    pub directed: bool,
}

/// A mistake sets a wrong output beside the right one.
#[derive(Clone, Copy)]
pub struct Mistake<'a> {
    pub answer: &'a [u8],
    pub output: &'a [u8],
    /// They first differ at this token, counted from 0.
    pub token: usize,
}

/// A cross-check is what can still be checked about an answer when the brute cannot afford the input.
pub enum CrossCheck {
    /// The brute can afford this related input.
    Easier { name: &'static str, input: Vec<u8> },
    /// This related input must get this answer.
    Twin { name: &'static str, input: Vec<u8>, answer: Vec<u8> },
    /// The answer was checked against the input directly.
    Direct { name: &'static str, holds: bool },
}

pub trait Model: Send + Sync {
    fn definition(&self) -> Definition<'_>;

    /// Describes the input's layout and bounds, for people only.
    fn summary(&self) -> &str;

    /// Says whether its description has a `require`.
    fn has_conditions(&self) -> bool {
        false
    }

    fn families(&self) -> &[Family];

    /// Names the families that every stress run ends with, at the bounds.
    fn hardest(&self) -> &[&'static str];

    /// Plans the tests of a set that has no plan of its own, for subtasks `1..=subtasks`. A built-in problem knows its
    /// subtasks, and always plans for all of them.
    fn default_plan(&self, subtasks: usize) -> Vec<PlannedDraws>;

    fn draw(&self, case: &Case) -> Result<Vec<u8>, DrawError>;

    /// Draws a case's input, open for editing. A killer has size hints of its own.
    fn draw_editable(&self, case: &Case, size_hints: &SizeHints) -> Result<EditableInput<'_>, DrawError>;

    /// Gives `None` if the input is invalid.
    fn editable(&self, text: &[u8], subtask: Option<usize>) -> Option<EditableInput<'_>>;

    /// Gives `None` unless an input may hold several tests.
    fn tests(&self, _subtask: Option<usize>) -> Option<Tests<'_>> {
        None
    }

    /// Gives about the largest `Case::magnitude` that makes a difference; 0 if none does.
    fn widest_values(&self) -> u128;

    /// Gives the named counts in order of definition, or none if the input is invalid. Takes linear time.
    fn counts(&self, input: &[u8]) -> Vec<Count>;

    /// Measures the innermost lists that occur, or none if the input is invalid. Takes linear time.
    fn volumes(&self, _input: &[u8], _subtask: Option<usize>) -> Vec<Volume> {
        Vec::new()
    }

    /// Gives the whole numbers that are no counts, measured by their distance from 0.
    fn values(&self, _input: &[u8]) -> Vec<Count> {
        Vec::new()
    }

    /// Gives the spreads of the counts and the other whole numbers that occur, but not of indexes.
    fn spreads(&self, _input: &[u8], _subtask: Option<usize>) -> Vec<Spread> {
        Vec::new()
    }

    /// Gives a model whose inputs have nothing but the bound's value for its variable. They need not be valid here.
    fn pinned_at(&self, _bound: &Bound) -> Option<Described> {
        None
    }

    fn validate(&self, text: &[u8], rules: Rules) -> Result<(), InputError>;

    /// Gives the same input in its canonical layout.
    fn canonical(&self, text: &[u8]) -> Result<Vec<u8>, InputError>;

    fn minimize(&self, text: &[u8], search: &Search, oracle: &mut dyn Oracle) -> Result<Minimized, InputError>;

    fn prefixes(&self, text: &[u8]) -> Option<Prefixes<'_>>;

    fn graph(&self, text: &[u8]) -> Option<Graph>;

    /// Says what a token of the right answer stands for. Tokens count from 0.
    fn token_name(&self, _input: &[u8], _answer: &[u8], _token: usize) -> Option<TokenName> {
        None
    }

    /// Gives a few lines that show a small failure in the problem's own terms.
    fn sketch(&self, _text: &[u8], _mistake: Option<Mistake>) -> Vec<String> {
        Vec::new()
    }

    fn cross_checks(&self, _text: &[u8], _answer: &[u8]) -> Vec<CrossCheck> {
        Vec::new()
    }

    /// Gives the index of the family that draws a case: the one asked for, or else each in turn, the hardest first
    /// at the bounds.
    fn family_of(&self, case: &Case) -> usize {
        if let Some(family) = case.family {
            return family;
        }
        let families = self.families();
        let takes_turns = |family: &Family| family.takes_turns() && family.fits(case.subtask);
        let mut fitting = (0..families.len()).filter(|&index| takes_turns(&families[index]));
        if case.size == Size::Max
            && let Some(&name) = self.hardest().get(case.number as usize)
            && let Some(hard) = fitting.clone().find(|&index| families[index].name == name)
        {
            return hard;
        }
        let turn = case.number.wrapping_add(case.seed.0) % fitting.clone().count() as u64;
        fitting.nth(turn as usize).unwrap_or(0)
    }
}
