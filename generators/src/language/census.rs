//! Plays a valid input's tape back and notes how large each count gets.

use super::ast::{Description, Extent, Kind, Number, Rows, Span, Word};
use super::walk::{MAX_CELLS, Source, State, Walk};
use crate::Count;
use crate::scanner::Scanned;

struct Census<'t> {
    tape: std::slice::Iter<'t, i128>,
    /// For each variable, its largest value.
    largest: Vec<i128>,
    /// For each word or array, its greatest length.
    longest: Vec<i128>,
}

/// A length that the input does not state is named `len(S)`. Counts of one name in sibling blocks are one count.
pub fn counts(description: &Description, tape: &[i128]) -> Vec<Count> {
    let zeros = vec![0; description.variables.len()];
    let census = Census { tape: tape.iter(), largest: zeros.clone(), longest: zeros };
    let mut walk = Walk::new(description, census, 4 * MAX_CELLS);
    if walk.run().is_err() {
        return Vec::new();
    }
    let mut counts: Vec<Count> = Vec::new();
    let mut note = |name: String, largest: i128, bound: i128| {
        let (largest, bound) = (u64::try_from(largest).unwrap_or(u64::MAX), u64::try_from(bound).ok());
        match counts.iter_mut().find(|count| count.name == name) {
            Some(known) => {
                known.largest = known.largest.max(largest);
                known.bound = known.bound.zip(bound).map(|(a, b)| a.max(b));
            }
            None => counts.push(Count { name, largest, bound }),
        }
    };
    for (var, variable) in description.variables.iter().enumerate() {
        if variable.has_free_length {
            note(format!("len({})", variable.name), walk.source.longest[var], variable.longest);
        }
        if variable.is_count && matches!(variable.kind, Kind::Number | Kind::Array) {
            note(variable.name.clone(), walk.source.largest[var], variable.limits.1);
        }
    }
    counts
}

impl Census<'_> {
    fn next(&mut self) -> i128 {
        self.tape.next().copied().unwrap_or(0)
    }

    fn length(&mut self, extent: &Extent, low: usize) -> usize {
        if let Extent::Between(..) = extent { self.next() as usize } else { low }
    }
}

impl Source for Census<'_> {
    type Mark = ();

    fn mark(&self) {}

    /// The tape is valid, so nothing is ever undone.
    fn rewind(&mut self, (): ()) {}

    fn position(&self, _span: &Span) -> usize {
        0
    }

    fn number(&mut self, _state: &mut State, number: &Number, _low: i128, _high: i128) -> Scanned<i128> {
        let value = self.next();
        self.largest[number.var] = self.largest[number.var].max(value);
        Ok(value)
    }

    fn word(&mut self, state: &mut State, word: &Word, low: usize, _high: usize) -> Scanned<()> {
        let length = self.length(&word.length, low);
        self.longest[word.var] = self.longest[word.var].max(length as i128);
        state.values.lists[word.var].extend(self.tape.by_ref().take(length));
        Ok(())
    }

    fn branches(&mut self, _state: &State, _count: usize) -> (usize, usize) {
        (self.next() as usize, 1)
    }

    fn begin_rows(&mut self, _state: &mut State, rows: &Rows, low: usize, _high: usize) -> Scanned<Option<usize>> {
        let count = self.length(&rows.extent, low);
        if let Some(array) = rows.array {
            self.longest[array] = self.longest[array].max(count as i128);
        }
        Ok(Some(count))
    }
}
