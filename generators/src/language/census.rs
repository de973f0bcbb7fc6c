//! Plays a valid input's tape back and notes how large each count gets.

use super::read::read;
use super::schema::{Extent, Kind, Number, Rows, Schema, Span, Variable, Word};
use super::walk::{FUEL_FOR_ANY_INPUT, Source, State, Walk};
use crate::scanner::Scanned;
use crate::{Count, Spread};

struct Census {
    tape: std::vec::IntoIter<i128>,
    /// Each variable's values lie between these ends.
    values: Vec<Ends>,
    /// The lengths of each word or array lie between these ends.
    lengths: Vec<Ends>,
}

/// The ends are the least and the greatest value seen, or `None` until there is one.
#[derive(Clone, Copy, Default)]
struct Ends(Option<[i128; 2]>);

impl Ends {
    fn note(&mut self, value: i128) {
        self.0 = Some(self.0.map_or([value; 2], |[least, most]| [least.min(value), most.max(value)]));
    }

    /// Gives the greatest distance from 0.
    fn largest(self) -> i128 {
        self.0.map_or(0, |[least, most]| least.saturating_abs().max(most.saturating_abs()))
    }
}

/// A length that the input does not state is named `len(S)`. Counts of one name in sibling blocks are one count.
pub fn counts(schema: &Schema, input: &[u8]) -> Vec<Count> {
    let Some(census) = Census::of(schema, input) else { return Vec::new() };
    let mut counts: Vec<Count> = Vec::new();
    let mut note = |name: String, largest: i128, bound: i128| {
        let largest = u64::try_from(largest).unwrap_or(u64::MAX);
        let bound = u64::try_from(bound).ok();
        match counts.iter_mut().find(|count| count.name == name) {
            Some(known) => {
                known.largest = known.largest.max(largest);
                known.bound = known.bound.zip(bound).map(|(a, b)| a.max(b));
            }
            None => counts.push(Count { name, largest, bound }),
        }
    };
    for (var, variable) in schema.variables.iter().enumerate() {
        if variable.has_free_length {
            note(format!("len({})", variable.name), census.lengths[var].largest(), variable.longest);
        }
        if is_a_stated_count(variable) {
            note(variable.name.clone(), census.values[var].largest(), variable.limits.1);
        }
    }
    counts
}

/// Measures how far from 0 the whole numbers that are no counts or indexes get.
pub fn values(schema: &Schema, input: &[u8]) -> Vec<Count> {
    let Some(census) = Census::of(schema, input) else { return Vec::new() };
    let value = |(variable, ends): (&Variable, Ends)| Count {
        name: variable.name.clone(),
        largest: u64::try_from(ends.largest()).unwrap_or(u64::MAX),
        bound: u64::try_from(variable.limits.0.unsigned_abs().max(variable.limits.1.unsigned_abs())).ok(),
    };
    schema.variables.iter().zip(census.values).filter(|(variable, _)| is_a_value(variable)).map(value).collect()
}

pub fn spreads(schema: &Schema, input: &[u8]) -> Vec<Spread> {
    let Some(census) = Census::of(schema, input) else { return Vec::new() };
    let mut spreads = Vec::new();
    for (var, variable) in schema.variables.iter().enumerate() {
        // Nothing keeps the least length, so it counts as met.
        if variable.has_free_length
            && let Some([least, most]) = census.lengths[var].0
        {
            let name = format!("len({})", variable.name);
            spreads.push(Spread { name, allowed: [0, variable.longest], seen: [least.min(0), most] });
        }
        if is_a_value(variable) || is_a_stated_count(variable) {
            spreads.extend(Spread::of(
                &variable.name,
                variable.limits.into(),
                census.values[var].0.into_iter().flatten(),
            ));
        }
    }
    spreads
}

fn is_a_stated_count(variable: &Variable) -> bool {
    variable.is_count && matches!(variable.kind, Kind::Number | Kind::Array)
}

fn is_a_value(variable: &Variable) -> bool {
    variable.obeys_magnitude() && variable.scale == 0 && matches!(variable.kind, Kind::Number | Kind::Array)
}

impl Census {
    /// Gives `None` if the input is invalid.
    fn of(schema: &Schema, input: &[u8]) -> Option<Census> {
        let tape = read(schema, input, false).ok()?.into_iter();
        let none = vec![Ends::default(); schema.variables.len()];
        let mut walk = Walk::new(schema, Census { tape, values: none.clone(), lengths: none }, FUEL_FOR_ANY_INPUT);
        walk.run().ok()?;
        Some(walk.source)
    }

    fn next(&mut self) -> i128 {
        self.tape.next().unwrap_or(0)
    }

    fn length(&mut self, extent: &Extent, low: usize) -> usize {
        if let Extent::Between(..) = extent { self.next() as usize } else { low }
    }
}

impl Source for Census {
    type Mark = ();

    fn mark(&self) {}

    /// The tape is valid, so nothing is ever undone.
    fn rewind(&mut self, (): ()) {}

    fn position(&self, _span: &Span) -> usize {
        0
    }

    fn number(&mut self, _state: &mut State, number: &Number, _low: i128, _high: i128) -> Scanned<i128> {
        let value = self.next();
        self.values[number.var].note(value);
        Ok(value)
    }

    fn word(&mut self, state: &mut State, word: &Word, low: usize, _high: usize) -> Scanned<()> {
        let length = self.length(&word.length, low);
        self.lengths[word.var].note(length as i128);
        state.values.lists[word.var].extend(self.tape.by_ref().take(length));
        Ok(())
    }

    fn branches(&mut self, _state: &State, _count: usize) -> (usize, usize) {
        (self.next() as usize, 1)
    }

    fn begin_rows(&mut self, _state: &mut State, rows: &Rows, low: usize, _high: usize) -> Scanned<Option<usize>> {
        let count = self.length(&rows.extent, low);
        if let Some(array) = rows.array {
            self.lengths[array].note(count as i128);
        }
        Ok(Some(count))
    }
}
