//! What the input consists of, in its order: values, and lists of them. What is true of the values is for `rules`.

mod declare;
mod format;
mod heads;
mod prose;
mod settle;

pub use prose::read;
pub use settle::{Seen, settle, split};

use crate::grammar::term::{Name, Term};

#[derive(Clone, Default)]
pub struct Layout {
    pub root: Vec<Item>,
    /// They are numbered in the order in which they are read.
    pub variables: Vec<Variable>,
    pub repeats: Vec<Repeat>,
}

#[derive(Clone)]
pub struct Item {
    pub shape: Shape,
    pub ends_line: bool,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Value(usize),
    Literal(String),
    Repeat(usize),
}

/// This is one body of a repeat, or with `None` the top of the input.
pub type Block = Option<Branch>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    pub repeat: usize,
    pub nth: usize,
}

#[derive(Clone)]
pub struct Repeat {
    pub first: i128,
    pub last: Term,
    /// Tagged queries have several, and each row takes one.
    pub bodies: Vec<Vec<Item>>,
    pub block: Block,
    /// Its values are the characters of one word.
    pub is_glued: bool,
    pub are_tests: bool,
    /// The samples have such lines around its tests.
    pub blank_line: Option<BlankLine>,
    pub sentence: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlankLine {
    BeforeEach,
    Between,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Integer,
    Real,
    Word,
    Character,
}

#[derive(Clone)]
pub struct Variable {
    /// It has only the indexes that tell it from others, as `x_1` does. The base is empty where the statement gives none.
    pub name: Name,
    pub sort: Option<Sort>,
    pub block: Block,
    pub sentence: usize,
    /// The statement spells the word out, as `s_1 s_2 … s_n`, so its indexes are those of characters.
    pub spelt_length: Option<Term>,
    pub seen: Seen,
}

impl Repeat {
    pub fn count(&self) -> Term {
        self.last.plus(1 - self.first)
    }

    pub fn only_value(&self) -> Option<usize> {
        match &self.bodies[..] {
            [body] => match body[..] {
                [Item { shape: Shape::Value(only), .. }] => Some(only),
                _ => None,
            },
            _ => None,
        }
    }

    /// Its values stand on one line, so they have a name and indexes.
    pub fn is_an_array(&self) -> bool {
        self.only_value().is_some() && !self.bodies[0][0].ends_line && !self.are_tests
    }

    /// Gives the values that stand right in its one body.
    pub fn columns(&self) -> Vec<usize> {
        let items = self.bodies.first().filter(|_| self.bodies.len() == 1).into_iter().flatten();
        items.filter_map(|item| if let Shape::Value(variable) = item.shape { Some(variable) } else { None }).collect()
    }
}

impl Layout {
    pub fn items(&self, block: Block) -> &[Item] {
        block.map_or(&self.root, |Branch { repeat, nth }| &self.repeats[repeat].bodies[nth])
    }

    fn items_mut(&mut self, block: Block) -> &mut Vec<Item> {
        match block {
            Some(Branch { repeat, nth }) => &mut self.repeats[repeat].bodies[nth],
            None => &mut self.root,
        }
    }

    /// Lists a block, and those around it from the inside out.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Branch> {
        std::iter::successors(block, |branch| self.repeats[branch.repeat].block)
    }

    /// Does the same, without the tests.
    pub fn lists_around(&self, block: Block) -> impl Iterator<Item = Branch> {
        self.around(block).filter(|it| !self.repeats[it.repeat].are_tests)
    }

    pub fn is_within(&self, inner: Block, outer: Block) -> bool {
        outer.is_none_or(|outer| self.around(inner).any(|branch| branch == outer))
    }

    /// Gives the repeat whose rows hold a variable. The tests are no such rows.
    pub fn list_of(&self, variable: usize) -> Option<usize> {
        self.variables[variable].block.map(|branch| branch.repeat).filter(|&repeat| !self.repeats[repeat].are_tests)
    }

    /// Counts the lists that a variable lies within.
    pub fn depth_of(&self, variable: usize) -> usize {
        self.lists_around(self.variables[variable].block).count()
    }

    /// Finds the value that a count in this block means: the latest of that name that is still there.
    pub fn counter(&self, name: &Name, block: Block) -> Option<usize> {
        let latest = |has_the_base: &dyn Fn(&str) -> bool| {
            self.variables.iter().rposition(|variable| {
                let has_the_indexes = variable.name.indexes.is_empty() || variable.name.indexes == name.indexes;
                has_the_base(&variable.name.base) && has_the_indexes && self.is_within(block, variable.block)
            })
        };
        latest(&|base| base == name.base).or_else(|| latest(&|base| base.eq_ignore_ascii_case(&name.base)))
    }

    pub fn counts_the_tests(&self, variable: usize) -> bool {
        let own = &self.variables[variable];
        own.block.is_none() && self.repeats.iter().any(|it| it.are_tests && it.last.name() == Some(&own.name))
    }

    /// Gives a count with the variables that its names mean.
    pub fn resolved(&self, count: &Term, block: Block) -> Option<Term> {
        match count {
            Term::Name(name) => self.counter(name, block).map(Term::each),
            _ => count.map(&mut |part| self.resolved(part, block)),
        }
    }

    fn add_value(&mut self, block: Block, name: Name, sort: Option<Sort>, sentence: usize) -> usize {
        let variable = self.variables.len();
        self.variables.push(Variable { name, sort, block, sentence, spelt_length: None, seen: Seen::default() });
        self.items_mut(block).push(Item { shape: Shape::Value(variable), ends_line: false });
        variable
    }

    /// Gives its first body, which is still empty.
    fn add_repeat(&mut self, block: Block, first: i128, last: Term, sentence: usize) -> Branch {
        let repeat = self.repeats.len();
        let bodies = vec![Vec::new()];
        self.repeats.push(Repeat {
            first,
            last,
            bodies,
            block,
            is_glued: false,
            are_tests: false,
            blank_line: None,
            sentence,
        });
        self.items_mut(block).push(Item { shape: Shape::Repeat(repeat), ends_line: false });
        Branch { repeat, nth: 0 }
    }

    fn end_line(&mut self, block: Block) {
        if let Some(last) = self.items_mut(block).last_mut() {
            last.ends_line = true;
        }
    }
}
