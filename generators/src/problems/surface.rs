//! A built-in problem's input as a canvas, with a column for each group of its numbers.

use crate::canvas::{Canvas, Change, Column, Kind, Surface};
use crate::minimize::{Editable, List, Number};
use std::collections::BTreeMap;
use std::ops::Range;

struct Checked<E, V> {
    input: E,
    is_valid: V,
}

pub fn canvas<'a>(
    input: impl Editable + 'a,
    numbers: Vec<Number>,
    is_valid: impl Fn(&[u8]) -> bool + 'a,
) -> Canvas<'a> {
    let mut columns = BTreeMap::new();
    for (place, &Number { low, high, group, .. }) in numbers.iter().enumerate() {
        let empty = || Column { variable: group, kind: Kind::Value, places: Vec::new(), low, high };
        columns.entry(group).or_insert_with(empty).places.push(place);
    }
    let (text, values) = (input.text(), numbers.iter().map(|number| number.value).collect());
    Canvas::new(Checked { input, is_valid }, text, values, columns.into_values().collect())
}

impl<E: Editable, V: Fn(&[u8]) -> bool> Checked<E, V> {
    fn text_of(&self, edited: Option<E>) -> Option<Vec<u8>> {
        edited.map(|edited| edited.text()).filter(|text| (self.is_valid)(text))
    }
}

impl<E: Editable, V: Fn(&[u8]) -> bool> Surface for Checked<E, V> {
    fn with_values(&self, changes: &[Change]) -> Option<Vec<u8>> {
        self.text_of(self.input.with_numbers(changes))
    }

    fn lists(&self) -> Vec<List> {
        self.input.lists()
    }

    fn without(&self, list: usize, range: Range<usize>) -> Option<Vec<u8>> {
        (0..self.input.lists()[list].ways).find_map(|way| self.text_of(self.input.without(list, range.clone(), way)))
    }
}
