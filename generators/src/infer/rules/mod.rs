//! Finds the rules that columns of values obeyed, with a file for each kind.

pub mod by_index;
pub mod ends;
pub mod graph;
pub mod matrix;
pub mod numbers;
pub mod order;
pub mod range;
pub mod words;

use super::column::Series;
use super::layout::Field;
use crate::language::syntax::Expression;
use std::rc::Rc;

/// A role says what a count is the size of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CountRole {
    /// It is the size of an array or a word, or the number of a graph's vertices.
    Elements,
    Rows,
    Tests,
}

/// A term is an earlier value that a rule on a later one may use.
pub struct Term {
    pub expr: Expression,
    pub series: Rc<Series>,
    pub source: TermSource,
    pub counted: Option<CountRole>,
    /// This is set if it makes sense, here, for a value to be an index up to the term.
    pub is_indexable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TermSource {
    Token(Field),
    WordLength,
    /// The term is the sum or the maximum of an array.
    Total,
}

impl Term {
    pub fn field(&self) -> Option<Field> {
        if let TermSource::Token(field) = self.source { Some(field) } else { None }
    }

    pub fn plus(&self, by: i128) -> Expression {
        self.expr.clone().plus(by)
    }

    pub fn is_count(&self) -> bool {
        self.counted.is_some()
    }

    /// Says whether the input gives it, for another purpose than counting.
    pub fn is_parameter(&self) -> bool {
        self.field().is_some() && !self.is_count()
    }
}
