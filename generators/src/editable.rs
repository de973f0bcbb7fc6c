//! A valid input, opened so that whole columns of its values can be replaced. It stays valid: a change that breaks a
//! rule is not made.

use crate::minimize::{Input, List};
use crate::random::{Random, simplest};
use crate::shapes::graph::GraphRules;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// An assignment gives a new value to a place among the input's values.
pub(crate) type Assignment = (usize, i128);

/// Each edit is of the input as it was opened, and gives a valid text or none.
pub(crate) struct Editor<'a> {
    input: Input<'a>,
    is_valid: Box<Validator<'a>>,
}

type Validator<'a> = dyn Fn(&[u8]) -> bool + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnKind {
    Value,
    /// A count bounds it.
    Index,
    /// An end of an edge of a tree or a graph.
    Vertex,
    /// Its values are places in an alphabet.
    Letters,
}

/// A column is one variable's values in one list: an array, a word, or a column of rows. A lone value is a column too.
#[derive(Clone)]
pub(crate) struct Column {
    pub variable: usize,
    pub kind: ColumnKind,
    pub places: Vec<usize>,
    /// The column's range is the widest that any of its values has.
    pub low: i128,
    pub high: i128,
}

/// An edge list's rows begin with two vertices, or two indexes of the same range. It names columns by their places.
#[derive(Clone)]
pub(crate) struct EdgeList {
    pub ends: [usize; 2],
    pub weights: Vec<usize>,
    /// Mere pairs of indexes have no rules.
    pub rules: Option<GraphRules>,
}

pub struct EditableInput<'a> {
    pub(crate) editor: Editor<'a>,
    pub(crate) columns: Vec<Column>,
    pub(crate) edge_lists: Vec<EdgeList>,
    /// Each variable that is a word has its alphabet here.
    pub(crate) alphabets: BTreeMap<usize, Vec<u8>>,
    /// Each `either` took the branch that is listed here.
    pub(crate) branches: Vec<usize>,
    pub(crate) values: Vec<i128>,
    is_changed: Vec<bool>,
    text: Vec<u8>,
}

impl<'a> Editor<'a> {
    pub fn new(input: Input<'a>, is_valid: impl Fn(&[u8]) -> bool + 'a) -> Self {
        Editor { input, is_valid: Box::new(is_valid) }
    }

    fn text_of(&self, edited: Option<Input>) -> Option<Vec<u8>> {
        let text = edited?.text();
        (self.is_valid)(&text).then_some(text)
    }

    /// Each value must be `fitted` to its column.
    fn with_values(&self, changes: &[Assignment]) -> Option<Vec<u8>> {
        self.text_of(self.input.with_numbers(changes))
    }

    pub fn lists(&self) -> Vec<List> {
        self.input.lists()
    }

    pub fn without(&self, list: usize, range: Range<usize>) -> Option<Vec<u8>> {
        (0..self.lists()[list].ways).find_map(|way| self.text_of(self.input.without(list, range.clone(), way)))
    }

    pub fn tiled(&self, random: &mut Random) -> Option<Vec<u8>> {
        self.text_of(self.input.tiled(random))
    }

    pub fn spliced(&self, donor: &[u8], copies: usize, random: &mut Random) -> Option<Vec<u8>> {
        self.text_of(self.input.spliced(donor, copies, random))
    }
}

impl Column {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, ColumnKind::Value | ColumnKind::Index)
    }

    pub fn holds(&self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// An index is left to the model, since its range may move with the values that are changed before it.
    pub fn fitted(&self, value: i128) -> i128 {
        if self.kind == ColumnKind::Index { value } else { value.clamp(self.low, self.high) }
    }

    fn changes(&self, values: impl IntoIterator<Item = i128>) -> impl Iterator<Item = Assignment> {
        self.places.iter().copied().zip(values.into_iter().map(|value| self.fitted(value)))
    }
}

impl<'a> EditableInput<'a> {
    /// It takes some hundred bytes for each value, so its counts stay below the most that is ever drawn.
    pub(crate) const MOST_COUNT: usize = 1_000_000;

    pub(crate) fn new(editor: Editor<'a>, values: Vec<i128>, columns: Vec<Column>) -> Self {
        EditableInput {
            text: editor.input.text(),
            editor,
            columns,
            edge_lists: Vec::new(),
            alphabets: BTreeMap::new(),
            branches: Vec::new(),
            is_changed: vec![false; values.len()],
            values,
        }
    }

    pub fn into_text(self) -> Vec<u8> {
        self.text
    }

    pub(crate) fn values_of(&self, column: &Column) -> Vec<i128> {
        column.places.iter().map(|&place| self.values[place]).collect()
    }

    pub(crate) fn has_a_graph(&self) -> bool {
        self.edge_lists.iter().any(|list| list.rules.is_some())
    }

    pub(crate) fn has_words(&self) -> bool {
        !self.alphabets.is_empty()
    }

    /// Narrows the ranges of values as `Case::magnitude` asks.
    pub(crate) fn keep_within(&mut self, magnitude: Option<u128>) {
        let Some(reach) = magnitude.and_then(|magnitude| i128::try_from(magnitude).ok()) else { return };
        for column in self.columns.iter_mut().filter(|column| column.kind == ColumnKind::Value) {
            let centre = simplest(column.low, column.high);
            column.low = column.low.max(centre.saturating_sub(reach));
            column.high = column.high.min(centre.saturating_add(reach));
        }
    }

    /// Makes all of the changes, or none.
    pub(crate) fn change(&mut self, changes: &[Assignment]) -> bool {
        let earlier = self.values.iter().copied().enumerate().filter(|&(place, _)| self.is_changed[place]);
        let all: Vec<Assignment> = earlier.chain(changes.iter().copied()).collect();
        let Some(text) = self.editor.with_values(&all) else { return false };
        self.text = text;
        for &(place, value) in changes {
            (self.values[place], self.is_changed[place]) = (value, true);
        }
        true
    }

    /// Gives columns, named by their places, these values at their starts: all of them, or none.
    pub(crate) fn change_columns(&mut self, replacements: &[(usize, Vec<i128>)]) -> bool {
        let changes = |(column, values): &(usize, Vec<i128>)| self.columns[*column].changes(values.clone());
        self.change(&replacements.iter().flat_map(changes).collect::<Vec<_>>())
    }

    /// Gives each column the values that `values_for` has for it. Where a rule forbids those, the variable gets as much
    /// of them as it can take.
    pub(crate) fn set_columns(&mut self, mut values_for: impl FnMut(&Column) -> Option<Vec<i128>>) {
        self.set_columns_dyn(&mut values_for);
    }

    fn set_columns_dyn(&mut self, values_for: &mut dyn FnMut(&Column) -> Option<Vec<i128>>) {
        let replacement = |(place, column)| Some((place, values_for(column)?));
        let mut replacements: Vec<(usize, Vec<i128>)> =
            self.columns.iter().enumerate().filter_map(replacement).collect();
        if replacements.is_empty() || self.change_columns(&replacements) {
            return;
        }
        let variables: Vec<usize> = self.columns.iter().map(|column| column.variable).collect();
        crate::sort::by_key(&mut replacements, |&(column, _)| variables[column] as i128);
        for of_one in replacements.chunk_by(|a, b| variables[a.0] == variables[b.0]) {
            let has_just_failed = of_one.len() == replacements.len();
            if !has_just_failed && self.change_columns(of_one) {
                continue;
            }
            let conform = |(column, values): &(usize, Vec<i128>)| (*column, self.conformed(*column, values));
            if !self.change_columns(&of_one.iter().map(conform).collect::<Vec<_>>()) {
                let (column, values) = &of_one[0];
                self.change_columns(&[(*column, values.iter().copied().take(1).collect())]);
            }
        }
    }

    /// Gives the wanted values, made distinct or sorted where the present ones are.
    fn conformed(&self, column: usize, wanted: &[i128]) -> Vec<i128> {
        let column = &self.columns[column];
        let present = self.values_of(column);
        let mut values: Vec<i128> =
            wanted.iter().take(column.len()).map(|&value| value.clamp(column.low, column.high)).collect();
        values.extend(&present[values.len()..]);
        let mut ascending = present.clone();
        ascending.sort_unstable();
        let are_distinct = ascending.is_sorted_by(|a, b| a < b);
        let is_permutation = column.high.abs_diff(column.low) < column.len() as u128;
        if are_distinct && is_permutation {
            let mut order: Vec<usize> = (0..values.len()).collect();
            crate::sort::by_key(&mut order, |&at| values[at]);
            order.into_iter().zip(&ascending).for_each(|(at, &value)| values[at] = value);
        } else if are_distinct {
            let mut unused: HashSet<i128> = values.iter().copied().collect();
            let mut spares = present.iter().filter(|value| !unused.contains(value)).collect::<Vec<_>>().into_iter();
            for repeat in values.iter_mut().filter(|value| !unused.remove(value)) {
                *repeat = *spares.next().unwrap_or(repeat);
            }
        }
        if present == ascending {
            values.sort_unstable();
        } else if present.iter().rev().eq(&ascending) {
            values.sort_unstable();
            values.reverse();
        }
        values
    }
}
