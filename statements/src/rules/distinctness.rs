//! Finds among what "distinct" holds: the letters of a word, the values of a list, whole rows, or all of a matrix.

use super::clause::Clause;
use super::{Claim, Pool};
use crate::grammar::term::{Access, Term};
use crate::grammar::{Atom, Meaning};
use crate::layout::{Repeat, Sort};
use generators::syntax::Operator;

impl Clause<'_> {
    /// Several values are distinct from each other, or as rows, or each within its own list.
    pub(super) fn of_distinctness(&self, at: usize, subjects: &[Term]) -> Option<Vec<Claim>> {
        let layout = self.context.layout;
        let variables: Vec<usize> = subjects.iter().flat_map(Term::variables).collect();
        let lists = Vec::from_iter(variables.iter().map(|&it| layout.list_of(it)));
        let is_of_characters = self.segment_has(at, Meaning::Characters) || self.segment_has(at, Meaning::Character);
        let is_of_rows = matches!(subjects, [Term::Tuple(_)])
            || self.segment_has(at, Meaning::Pair) && self.named_after(at).is_none();
        let is_one_block =
            variables.iter().all(|&it| layout.variables[it].block == layout.variables[variables[0]].block);
        let are_named = self.named_after(at).is_some()
            || self.segment(at).any(|atom| atom.term().is_some_and(|it| it.name().is_some()));
        let is_a_row = |it: &&Repeat| it.are_tests && it.columns().len() == it.bodies[0].len();
        let tests = layout
            .repeats
            .iter()
            .find(is_a_row)
            .filter(|_| self.segment_has(at, Meaning::Tests) && !self.segment_has(at, Meaning::EachTest));
        let spelt_lists = self.segment(at).filter(|atom| matches!(atom, Atom::Term(Term::List(_)))).count();
        let pooled = || {
            let members = variables.iter().map(|&it| vec![it]).collect();
            Some(vec![Claim::Pooled(Pool { members, has_no_repeats: true })])
        };
        let is_of_each_row = self.sentence.is_of_the_layout
            || spelt_lists > 0
            || self.has_a_quantifier()
            || self.segment_has(at, Meaning::Line)
            || ["each", "every", "for a", " row"].iter().any(|word| self.sentence.text.to_lowercase().contains(word));
        match &variables[..] {
            _ if tests.is_some() && (!are_named || self.segment_has(at, Meaning::Strings)) => {
                Some(vec![Claim::Distinct(tests?.columns())])
            }
            _ if self.segment_has(at, Meaning::Edge) && !are_named => Some(vec![Claim::Graph(Meaning::Multi)]),
            &[letter]
                if layout.variables[letter].sort == Some(Sort::Character)
                    && lists[0].is_some()
                    && layout.variables[letter].seen.longest <= 1 =>
            {
                Some(vec![Claim::Distinct(variables)])
            }
            &[word] if (self.is_a_word(word) || lists[0].is_none()) && is_of_characters => {
                Some(vec![Claim::Is(Term::Variable(word, Access::Character), Meaning::Distinct)])
            }
            [_] if !are_named && !self.sentence.is_of_the_layout && self.may_mean_several_lists(at) => None,
            &[only] if layout.depth_of(only) > 1 && !is_of_each_row => pooled(),
            [_, _, ..]
                if spelt_lists == variables.len() && variables.is_sorted() && !self.segment_has(at, Meaning::And) =>
            {
                pooled()
            }
            [_] => lists[0].map(|_| vec![Claim::Distinct(variables)]),
            // A third value may be no part of the cell or the point.
            [_, _, third, ..]
                if !are_named
                    && !layout.variables[*third].name.base.eq_ignore_ascii_case("z")
                    && !matches!(subjects, [Term::Tuple(_)]) =>
            {
                None
            }
            _ if is_one_block && is_of_rows && lists.first()?.is_some() => Some(vec![Claim::Distinct(variables)]),
            _ if is_one_block
                && are_named
                && (!self.segment_has(at, Meaning::Each)
                    || self.named_after(at).is_some()
                    || lists.first()?.is_none())
                && subjects.iter().all(|it| matches!(it, Term::Variable(..))) =>
            {
                let pairs = (0..variables.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
                Some(
                    pairs
                        .map(|[a, b]| {
                            Claim::Compare(Term::each(variables[a]), Operator::Unequal, Term::each(variables[b]))
                        })
                        .collect(),
                )
            }
            _ => None,
        }
    }
}
