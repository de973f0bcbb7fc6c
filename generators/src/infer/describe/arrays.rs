//! Describes an array.

use super::{Describer, LineParts, Rows};
use crate::infer::column::{SampleColumn, Series};
use crate::infer::layout::{Field, ListLength, is_triangle};
use crate::infer::ranges::LearntRange;
use crate::infer::rules::by_index::{self, Places};
use crate::infer::rules::ends::{self, Side};
use crate::infer::rules::range::{Subject, range};
use crate::infer::rules::{CountRole, Term, TermSource, numbers, order, words};
use crate::language::syntax::Function::{Len, Max, Sum};
use crate::language::syntax::Operator::{Equal, Or};
use crate::language::syntax::build::{self, ModifiedDomain, require};
use crate::language::syntax::{Amount, Clause, Domain, Expression, ModifierKind};

use std::rc::Rc;

const INDEX: &str = "i";

impl Describer<'_, '_> {
    pub(super) fn array(
        &mut self,
        field: Field,
        count: ListLength,
        rows: Option<&mut Rows>,
        line: &mut LineParts,
    ) -> Option<()> {
        let column = self.column(field);
        let is_in_rows = rows.is_some();
        let widths = || column.lists.iter().map(|list| list.len());
        let length = match rows {
            Some(rows) if count == ListLength::Open && is_triangle(widths()) => {
                rows.uses_index = true;
                Amount::One(rows.index.as_str().into())
            }
            // Rows that narrow step by step follow a rule too, and no free length would keep it.
            Some(_) if count == ListLength::Open && is_triangle(widths().rev()) => return None,
            _ => self.extent(count, CountRole::Elements, field),
        };
        let name = self.fresh_name("AB");
        self.names.insert(field, name.clone());
        let keys = [column.keys()];
        let is_distinct = order::is_distinct(&column.lists, &keys);
        let descends = order::descends(&column.lists, &keys[0]);
        let array = |index, (domain, mut modifiers): ModifiedDomain| {
            if is_distinct && domain != Domain::Permutation {
                modifiers.push(ModifierKind::Distinct(Vec::new()).into());
            }
            modifiers.extend(descends.into_iter().flat_map(|descends| build::sorted(Vec::new(), descends)));
            build::value(&name, Some(build::row_count(length.clone(), index)), (domain, modifiers))
        };

        let Some(series) = column.numbers() else {
            let lengths = column.token_lengths();
            let lengths = LearntRange::of_numbers(lengths.low, lengths.high, 0).into_amount();
            line.items.push(array(None, words::over_alphabet(column, lengths)?));
            return Some(());
        };
        let mut range = range(Subject::new(&series, None), &self.visible).range;
        let mut first_label = None;
        let mut has_index = false;
        // The values of a counted array may be a permutation of its places, or each may be bounded by its own.
        if count != ListLength::Open
            && let Amount::One(length) = &length
        {
            if is_distinct {
                first_label = [1, 0].into_iter().find(|&first| permutes(column, &series, first));
            } else {
                has_index =
                    by_index::tighten(&mut range, &series, &Places { lists: &column.lists, index: INDEX, length });
            }
        }
        let domain = match first_label {
            Some(0) => (Domain::Permutation, vec![ModifierKind::From(0).into()]),
            Some(_) => (Domain::Permutation, Vec::new()),
            None => range.into_domain(),
        };
        line.items.push(array(has_index.then_some(INDEX), domain));
        let per_list = |fold: fn(&[i128]) -> i128| column.per_list(series.scale, |list| fold(&series.values[list]));
        let sums = per_list(|values| values.iter().sum());
        if series.is_integer() && !series.is_constant() {
            line.conditions.extend(numbers::of_elements(&name, &series));
            if !has_index {
                line.conditions.extend(self.fixed_ends(&name, column, &series));
            }
            if !is_distinct {
                line.conditions.extend(numbers::fixed_total(&name, column, &sums, &self.visible));
            }
        }
        let is_once_per_test = self.visible.last().is_none_or(|term| term.series.values.len() == column.lists.len());
        if !is_in_rows && is_once_per_test {
            let largest = per_list(|values| values.iter().copied().max().unwrap_or(0));
            for (function, series) in [(Max, largest), (Sum, sums)] {
                let expr = function.of(name.as_str());
                let series = Rc::new(series);
                self.visible.push(Term { expr, series, source: TermSource::Total, counted: None, is_indexable: false });
            }
        }

        Some(())
    }

    fn fixed_ends(&self, name: &str, column: &SampleColumn, series: &Series) -> Vec<Clause> {
        let condition = |(side, value)| {
            let place = match side {
                Side::First => Expression::from(1),
                Side::Last => Len.of(name),
            };
            require(Or.between(Equal.between(Len.of(name), 0), Equal.between(Expression::element(name, place), value)))
        };
        ends::fixed(column, series, &self.visible).into_iter().map(condition).collect()
    }
}

/// Says whether each list of distinct values is a permutation of its places, counted from `first`.
fn permutes(column: &SampleColumn, series: &Series, first: i128) -> bool {
    let is_within = |values: &[i128]| values.iter().all(|value| (0..values.len() as i128).contains(&(value - first)));
    series.is_integer() && column.lists.iter().all(|list| is_within(&series.values[list.clone()]))
}
