//! Which values count what, and how far counts have fallen.

use super::Describer;
use crate::infer::column::{SampleColumn, Series};
use crate::infer::layout::{Field, ListLength};
use crate::infer::ranges::LearntRange;
use crate::infer::rules::CountRole;
use crate::language::syntax::{Amount, Expression, Operator};
use std::collections::HashMap;

/// Rows that run to the end of the input are only ever fewer than were seen, so their bound can be generous.
const MANY_ROWS: i128 = 100_000;

/// Such a size may fall below those of the samples.
pub struct SeenSize {
    pub name: String,
    pub least_seen: i128,
    field: Field,
    measure: Measure,
}

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Value,
    WordLength,
    ListLength,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListKind {
    Array,
    Word,
    Vertices,
    Rows,
    Columns,
}

#[derive(Default)]
pub(super) struct Roles {
    pub counted: HashMap<Field, CountRole>,
    /// These constant counts are each kept equal to an earlier one, since the samples cannot tell which counts what.
    pub twins: HashMap<Field, Field>,
    /// These counts have had their list so far.
    spent: Vec<(Field, ListKind)>,
}

impl SeenSize {
    pub fn least_in(&self, columns: &[SampleColumn]) -> Option<i128> {
        let column = columns.get(self.field).filter(|column| column.len() > 0)?;
        match self.measure {
            Measure::Value => column.numbers().map(|series| series.low),
            Measure::WordLength => Some(column.token_lengths().low),
            Measure::ListLength => Some(column.list_lengths().low),
        }
    }
}

impl Roles {
    pub fn for_another_pass(self) -> Roles {
        Roles { spent: Vec::new(), ..self }
    }

    pub fn is_spent(&self, field: Option<Field>) -> bool {
        self.spent.iter().any(|&(spent, _)| Some(spent) == field)
    }
}

impl Describer<'_, '_> {
    pub(super) fn note_size(&mut self, name: String, field: Field, measure: Measure, seen: &Series) {
        self.sizes.push(SeenSize { name, field, measure, least_seen: seen.low });
    }

    /// Notes that a field counts a list, and gives the name to count it by.
    pub(super) fn spend(&mut self, field: Field, counted: CountRole, list: ListKind) -> Expression {
        if counted == CountRole::Elements
            && !self.roles.counted.contains_key(&field)
            && let Some(twin) = self.twin(field, list)
        {
            self.roles.twins.insert(field, twin);
        }
        let field = self.roles.twins.get(&field).copied().unwrap_or(field);
        self.roles.spent.push((field, list));
        if counted == CountRole::Elements || !self.roles.counted.contains_key(&field) {
            self.roles.counted.insert(field, counted);
        }
        self.names.get(&field).map_or("", String::as_str).into()
    }

    /// Finds an earlier constant of the same value, which has counted a list of the same kind.
    fn twin(&self, field: Field, list: ListKind) -> Option<Field> {
        let constant = |field| {
            let series = &self.visible.iter().find(|term| term.field() == Some(field))?.series;
            series.is_constant().then_some(series.low)
        };
        let own = Some(constant(field)?);
        let is_twin =
            |&&(other, its_list): &&(Field, ListKind)| other < field && its_list == list && constant(other) == own;
        self.roles.spent.iter().find(is_twin).map(|&(twin, _)| twin)
    }

    /// `first_field` is that of the list's first value.
    pub(super) fn extent(&mut self, count: ListLength, counted: CountRole, first_field: Field) -> Amount {
        let list = if counted == CountRole::Elements { ListKind::Array } else { ListKind::Rows };
        Amount::One(match count {
            ListLength::Linear { field, times: 1, plus } => self.spend(field, counted, list).plus(plus),
            ListLength::Linear { field, times, plus } => {
                Operator::Times.between(times, self.spend(field, counted, list)).plus(plus)
            }
            ListLength::Product(rows, columns) => {
                let rows = self.spend(rows, counted, ListKind::Rows);
                Operator::Times.between(rows, self.spend(columns, counted, ListKind::Columns))
            }
            ListLength::Fixed(count) => Expression::from(count as i128),
            ListLength::Open => {
                let lengths = self.column(first_field).list_lengths();
                self.note_size("the number of values".into(), first_field, Measure::ListLength, &lengths);
                let most = if counted == CountRole::Elements { lengths.high } else { lengths.high.max(MANY_ROWS) };
                return LearntRange::of_numbers(lengths.low.min(1), most, 0).into_amount();
            }
        })
    }
}
