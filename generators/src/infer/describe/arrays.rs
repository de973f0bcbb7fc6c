//! Describes an array.

use super::{Describer, Rows};
use crate::infer::column::{SampleColumn, Series};
use crate::infer::description::Function::{Len, Max, Sum};
use crate::infer::description::Operator::{Equal, Or};
use crate::infer::description::{Array, Condition, Domain, Expr, Extent, Item, Line, Range};
use crate::infer::layout::{Field, ListLength, is_triangle};
use crate::infer::rules::by_index::{self, Places};
use crate::infer::rules::ends::{self, Side};
use crate::infer::rules::range::{Subject, range};
use crate::infer::rules::{CountRole, Term, TermSource, numbers, order, words};
use crate::infer::table::Rule;
use std::rc::Rc;

const INDEX: &str = "i";

impl Describer<'_, '_> {
    pub(super) fn array(
        &mut self,
        field: Field,
        count: ListLength,
        rows: Option<&mut Rows>,
        line: &mut Line,
    ) -> Option<()> {
        let column = self.column(field);
        let is_in_rows = rows.is_some();
        let widths = || column.lists.iter().map(|list| list.len());
        let length = match rows {
            Some(rows) if count == ListLength::Open && is_triangle(widths()) => {
                rows.uses_index = true;
                Extent::Exactly(rows.index.as_str().into())
            }
            // Rows that narrow step by step follow a rule too, and no free length would keep it.
            Some(_) if count == ListLength::Open && is_triangle(widths().rev()) => return None,
            _ => self.extent(count, CountRole::Elements, field),
        };
        let name = self.fresh_name("AB");
        self.names.insert(field, name.clone());
        let keys = [column.keys()];
        let is_distinct = order::is_distinct(&column.lists, &keys);
        let order = order::direction(&column.lists, &keys[0]);
        let array = |domain| Array { name, length, index: None, domain, is_distinct, order };

        let Some(series) = column.numbers() else {
            let lengths = column.token_lengths();
            let lengths = Extent::Between(Range::of_numbers(lengths.low, lengths.high, 0));
            line.items.push(Item::Array(array(words::over_alphabet(column, lengths)?)));
            return Some(());
        };
        let mut array = array(Domain::Numbers(range(Subject::new(&series, None), &self.visible).range));
        if count != ListLength::Open {
            by_places(&mut array, column, &series);
        }
        let per_list = |fold: fn(&[i128]) -> i128| column.per_list(series.scale, |list| fold(&series.values[list]));
        let sums = per_list(|values| values.iter().sum());
        line.conditions.extend(self.conditions(&array, column, &series, &sums));
        let is_once_per_test = self.visible.last().is_none_or(|term| term.series.values.len() == column.lists.len());
        if !is_in_rows && is_once_per_test {
            let largest = per_list(|values| values.iter().copied().max().unwrap_or(0));
            for (function, series) in [(Max, largest), (Sum, sums)] {
                let expr = function.of(array.name.as_str());
                let series = Rc::new(series);
                self.visible.push(Term { expr, series, source: TermSource::Total, counted: None, is_indexable: false });
            }
        }
        line.items.push(Item::Array(array));
        Some(())
    }

    fn conditions(&self, array: &Array, column: &SampleColumn, series: &Series, sums: &Series) -> Vec<Condition> {
        let name = array.name.as_str();
        if !series.is_integer() || series.is_constant() {
            return Vec::new();
        }
        let mut conditions = numbers::of_elements(name, series);
        if array.index.is_none() {
            for (side, value) in ends::fixed(column, series, &self.visible) {
                let place = match side {
                    Side::First => Expr::from(1),
                    Side::Last => Len.of(name),
                };
                let holds =
                    Or.between(Equal.between(Len.of(name), 0), Equal.between(Expr::element(name, place), value));
                conditions.push(Rule::FixedEnd.requires(holds));
            }
        }
        if !array.is_distinct && !matches!(array.domain, Domain::Permutation { .. }) {
            conditions.extend(numbers::fixed_total(name, column, sums, &self.visible));
        }
        conditions
    }
}

/// Ties the values of a counted array to its places: they are a permutation of them, or each is bounded by its own.
fn by_places(array: &mut Array, column: &SampleColumn, series: &Series) {
    let (Extent::Exactly(length), Domain::Numbers(range)) = (&array.length, &mut array.domain) else { return };
    let permutes = |first: i128| {
        let is_within =
            |values: &[i128]| values.iter().all(|value| (0..values.len() as i128).contains(&(value - first)));
        array.is_distinct
            && series.is_integer()
            && column.lists.iter().all(|list| is_within(&series.values[list.clone()]))
    };
    if let Some(first) = [1, 0].into_iter().find(|&first| permutes(first)) {
        (array.domain, array.is_distinct) = (Domain::Permutation { from_zero: first == 0 }, false);
    } else if !array.is_distinct
        && by_index::tighten(range, series, &Places { lists: &column.lists, index: INDEX, length })
    {
        array.index = Some(INDEX.into());
    }
}
