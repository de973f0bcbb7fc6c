//! Opens a built-in problem's input for editing, with a column for each group of its numbers.

use crate::editable::{Assignment, Column, ColumnKind, EditableInput, Editor};
use crate::minimize::{Input, List, Scalar};
use std::collections::BTreeMap;
use std::ops::Range;

struct Checked<'a, V> {
    input: Input<'a>,
    is_valid: V,
}

pub fn editable<'a>(
    input: Input<'a>,
    numbers: Vec<Scalar>,
    is_valid: impl Fn(&[u8]) -> bool + 'a,
) -> EditableInput<'a> {
    let mut columns = BTreeMap::new();
    for (place, &Scalar { low, high, group, .. }) in numbers.iter().enumerate() {
        let empty = || Column { variable: group, kind: ColumnKind::Value, places: Vec::new(), low, high };
        columns.entry(group).or_insert_with(empty).places.push(place);
    }
    let text = input.text();
    let values = numbers.iter().map(|number| number.value).collect();
    EditableInput::new(Checked { input, is_valid }, text, values, columns.into_values().collect())
}

impl<V: Fn(&[u8]) -> bool> Checked<'_, V> {
    fn text_of(&self, edited: Option<Input>) -> Option<Vec<u8>> {
        edited.map(|edited| edited.text()).filter(|text| (self.is_valid)(text))
    }
}

impl<V: Fn(&[u8]) -> bool> Editor for Checked<'_, V> {
    fn with_values(&self, changes: &[Assignment]) -> Option<Vec<u8>> {
        self.text_of(self.input.with_numbers(changes))
    }

    fn lists(&self) -> Vec<List> {
        self.input.lists()
    }

    fn without(&self, list: usize, range: Range<usize>) -> Option<Vec<u8>> {
        (0..self.input.lists()[list].ways).find_map(|way| self.text_of(self.input.without(list, range.clone(), way)))
    }
}
