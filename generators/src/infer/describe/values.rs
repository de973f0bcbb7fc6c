//! Describes one number or one word.

use super::counts::{ListKind, Measure};
use super::{Describer, LineParts, Rows};
use crate::infer::column::Series;
use crate::infer::layout::Field;
use crate::infer::ranges::{LearntBound, LearntRange};
use crate::infer::rules::by_index::{self, Places};
use crate::infer::rules::ends::{self, Side};
use crate::infer::rules::range::{Bounded, Subject, range};
use crate::infer::rules::{CountRole, Term, TermSource, numbers, words};
use crate::language::syntax::Function::{Len, Max, Min};
use crate::language::syntax::Operator::{AtLeast, Equal, Greater, Less, Or};
use crate::language::syntax::build::{require, value};
use crate::language::syntax::{Amount, Domain, Flag};

use std::rc::Rc;

/// A token that is always shorter is as long as some count by chance, and its length is no size to shrink.
const TELLING_LENGTH: i128 = 4;

impl Describer<'_, '_> {
    /// The values from `line_start` on in `visible` are those before it on its line.
    pub(super) fn number(
        &mut self,
        field: Field,
        series: Rc<Series>,
        line_start: usize,
        rows: Option<&mut Rows>,
        line: &mut LineParts,
    ) {
        let counted = self.roles.counted.get(&field).copied();
        let name = self.fresh_name(match counted {
            Some(CountRole::Tests) => "TNM",
            Some(_) => "NMQK",
            None => "XYZWCDEFGH",
        });
        let subject = Subject { series: &series, counted, is_without_counts: self.roles.counted.is_empty() };
        let Bounded { mut range, is_free_to_fall } = range(subject, &self.visible);
        if let Some(twin) = self.roles.twins.get(&field).and_then(|twin| self.names.get(twin)) {
            let end = || LearntBound::at(twin.as_str().into());
            range = LearntRange { low: end(), high: end(), scale: 0 };
        }
        line.conditions.extend(numbers::of_value(&name, &series));
        if counted.is_some() {
            self.note_size(name.clone(), field, Measure::Value, &series);
        } else {
            let is_alike = |other: &&Term| !other.is_count() && other.series.scale == series.scale;
            for other in self.visible[line_start..].iter().filter(is_alike) {
                line.conditions.extend(numbers::of_pair(&name, &series, other, &self.visible));
            }
            if let Some(rows) = rows {
                let column = self.column(field);
                let index = rows.index.as_str();
                let count = &rows.count;
                let places = Places { lists: &column.lists, index, length: count };
                if by_index::tighten(&mut range, &series, &places) {
                    rows.uses_index = true;
                } else {
                    for (side, value) in ends::fixed(column, &series, &self.visible[..line_start]) {
                        let is_elsewhere = match side {
                            Side::First => Greater.between(index, 1),
                            Side::Last => Less.between(index, count.clone()),
                        };
                        let holds = Or.between(is_elsewhere, Equal.between(name.as_str(), value));
                        line.conditions.push(require(holds));
                        rows.uses_index = true;
                    }
                }
            }
        }
        let is_first_count = self.visible.iter().all(|term| term.counted.is_none_or(|what| what == CountRole::Tests));
        let is_indexable = match counted {
            Some(CountRole::Elements) => true,
            Some(CountRole::Rows) => is_first_count,
            Some(CountRole::Tests) => false,
            None => is_free_to_fall,
        };
        let expr = name.as_str().into();
        self.visible.push(Term { expr, series, source: TermSource::Token(field), counted, is_indexable });
        self.names.insert(field, name.clone());
        line.items.push(value(&name, None, range.into_domain()));
    }

    /// Finds the earlier value that a field's tokens are always as long as, and what to add to it. One that counts
    /// nothing yet is preferred.
    fn length_term(&self, lengths: &Series) -> Option<(&Term, i128)> {
        let with_offset = |term: &Term| {
            let excess = lengths.excess(&term.series);
            if excess.is_always(0) && lengths.high > 1 {
                Some(0)
            } else {
                (excess.is_always(-1) && !term.series.is_constant()).then_some(-1)
            }
        };
        let candidates =
            self.visible.iter().filter(|term| term.series.is_integer() && term.source != TermSource::Total);
        let exact = candidates.filter_map(|term| Some((term, with_offset(term)?)));
        exact.min_by_key(|&(term, by)| (-by, term.series.is_constant() && self.roles.is_spent(term.field())))
    }

    /// Says whether tokens that read as numbers are words, as `0110` is after its length 4.
    pub(super) fn is_word_of_digits(&self, field: Field) -> bool {
        let lengths = self.column(field).token_lengths();
        self.length_term(&lengths).is_some_and(|(term, _)| {
            !lengths.is_constant() || lengths.low >= TELLING_LENGTH && !self.roles.is_spent(term.field())
        })
    }

    pub(super) fn word(&mut self, field: Field, rows: Option<&mut Rows>, line: &mut LineParts) -> Option<()> {
        let column = self.column(field);
        let lengths = Rc::new(column.token_lengths());
        let given = self.length_term(&lengths).map(|(term, by)| (term.field(), term.expr.clone(), by));
        if given.is_none()
            && let Some(fixed) = words::vocabulary(column).or_else(|| words::pattern(column, || self.fresh_name("C")))
        {
            line.items.push(fixed);
            return Some(());
        }
        let name = self.fresh_name("SPR");
        self.names.insert(field, name.clone());
        let length = match given {
            Some((Some(count), _, by)) => Amount::One(self.spend(count, CountRole::Elements, ListKind::Word).plus(by)),
            Some((None, other_length, by)) => Amount::One(other_length.plus(by)),
            None if lengths.is_constant() && (lengths.low < TELLING_LENGTH || rows.is_some()) => {
                Amount::One(lengths.low.into())
            }
            None => self.free_length(field, &name, Rc::clone(&lengths)),
        };
        if let Some(alphabet) = words::brackets(column) {
            line.items.push(value(
                &name,
                None,
                (Domain::Words { length, alphabet: alphabet.into() }, vec![Flag::Balanced.into()]),
            ));
            return Some(());
        }
        line.conditions.extend(words::of_each(&name, column));
        if let Some(rows) = rows {
            let corners = words::corners(&name, column, &rows.index, &rows.count);
            rows.uses_index |= !corners.is_empty();
            line.conditions.extend(corners);
            rows.after.extend(words::of_grids(&name, column));
            let is_even = |list: &std::ops::Range<usize>| lengths.values[list.clone()].is_sorted_by(|a, b| a == b);
            if matches!(length, Amount::Between(_)) && column.lists.iter().all(is_even) {
                let each = Len.of(name.as_str());
                rows.after.push(require(AtLeast.between(Min.of(each.clone()), Max.of(each))));
            }
        }
        line.items.push(value(&name, None, words::over_alphabet(column, length)?));
        Some(())
    }

    /// Describes the length of a word where the input does not give it. Later values may index the word.
    fn free_length(&mut self, field: Field, name: &str, series: Rc<Series>) -> Amount {
        let expr = Len.of(name);
        let counted = Some(CountRole::Elements);
        self.note_size(expr.to_string(), field, Measure::WordLength, &series);
        let lengths = range(Subject::new(&series, counted), &self.visible).range;
        self.visible.push(Term { expr, series, source: TermSource::WordLength, counted, is_indexable: true });
        lengths.into_amount()
    }
}
