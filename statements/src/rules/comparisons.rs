//! Reads a chain of comparisons where it stands: it may be a constraint, one of several options, or a mere explanation.

use super::clause::{Clause, NOTHING, Said, firmly};
use super::scope::Care;
use super::{Claim, Condition};
use crate::grammar::term::{Relation, Term};
use crate::grammar::{Atom, Meaning};
use generators::syntax::{Function, Operator};

impl Clause<'_> {
    pub(super) fn of_a_relation(&self, at: usize, relation: &Relation) -> Option<Said> {
        if self.chain().is_a_quantifier(relation) {
            return if self.runs_over_all(relation) { NOTHING } else { self.unless_strict(at) };
        }
        let beside = |step: usize| self.atoms[at + 1..].iter().skip(step);
        let is_an_option = beside(0).next().is_some_and(Atom::is_a_joint)
            && beside(1).next().is_some_and(|it| it.term().is_some_and(|it| it.constant().is_some()));
        if let ([subjects, value], [Operator::Equal], true) =
            (&relation.sides[..], &relation.signs[..], is_an_option && self.is_strict(at))
        {
            let variables = self.context.names.readings(&Term::Tuple(subjects.clone()), &self.preference);
            return firmly(variables.iter().flat_map(Term::variables).map(|it| Claim::OneOf(it, value.clone())));
        }
        let is_a_relation =
            |other: Option<&Atom>| matches!(other, Some(Atom::Relation(it)) if !self.chain().is_a_quantifier(it));
        let is_one_way = |other: usize| self.atoms[other].is(Meaning::Or) && is_a_relation(self.atoms.get(other + 1));
        if self.places(at).any(is_one_way) && self.scopes[at].care != Care::Story {
            let (subjects, member) = as_an_option(relation)?;
            let is_of_another = |it: &Relation| {
                !self.chain().is_a_quantifier(it) && as_an_option(it).is_none_or(|(own, _)| own != subjects)
            };
            let variables = self.context.names.readings(&Term::Tuple(subjects.to_vec()), &self.preference);
            let members = self.context.names.readings(&member, &self.preference);
            let options = variables.iter().flat_map(Term::variables).map(|it| Claim::OneOf(it, members.clone()));
            return firmly(options).filter(|_| {
                members.len() == 1
                    && !self.segment(at).any(|atom| matches!(atom, Atom::Relation(it) if is_of_another(it)))
            });
        }
        let explains =
            relation.signs[..] == [Operator::Equal] && !matches!(relation.sides[1][0], Term::Set(_) | Term::Span(_));
        let is_allowed = matches!(self.mood(at), Some(Meaning::May | Meaning::Waives));
        if !self.is_strict(at) && (explains || is_allowed) {
            return NOTHING;
        }
        let is_a_total =
            self.is_strict(at) && self.places(at).any(|other| other < at && self.atoms[other].is(Meaning::Sum));
        let claims = self
            .chain()
            .claims(relation)
            .filter(|_| self.mood(at) != Some(Meaning::Not) || !self.is_strict(at) || !explains);
        let sums_a_row = |term: &Term| {
            matches!(term, Term::Call(Function::Sum, _)) && term.names().iter().any(|name| name.indexes.len() > 1)
        };
        let is_of_rows = relation.terms().any(|term| term.contains(&sums_a_row));
        let claims = claims.filter(|_| !is_of_rows || self.has_a_quantifier());
        let over_tests = |claim| match claim {
            Claim::Compare(left, operator, right) if is_of_rows => {
                Claim::Holds(Condition::RowTotal(left, operator, right))
            }
            Claim::Compare(left, operator, right) if is_a_total && !matches!(left, Term::Call(Function::Sum, _)) => {
                Claim::Holds(Condition::Total(Term::Call(Function::Sum, vec![left]), operator, right))
            }
            Claim::Compare(left @ Term::Call(Function::Sum, _), operator, right)
                if self.sentence.has(Meaning::AllTests) =>
            {
                Claim::Holds(Condition::Total(left, operator, right))
            }
            other => other,
        };
        let claims = claims.map(|claims| Vec::from_iter(claims.into_iter().map(over_tests)));
        if self.scopes[at].care != Care::Story {
            return claims.map(Said::Firmly);
        }
        let named =
            relation.names().into_iter().flat_map(|name| self.context.names.candidates(name)).collect::<Vec<_>>();
        let has_the_only_bounds =
            self.scopes[at].is_bracketed && named.iter().any(|it| !self.context.compared.contains(it));
        Some(if has_the_only_bounds {
            Said::Firmly(claims.unwrap_or_default())
        } else {
            Said::Softly(claims.unwrap_or_default())
        })
    }

    pub(super) fn has_a_quantifier(&self) -> bool {
        self.atoms.iter().any(|atom| matches!(atom, Atom::Relation(it) if self.chain().is_a_quantifier(it)))
    }

    /// Says whether an index runs over a whole list. Beside a neighbour it stops one short.
    pub(super) fn runs_over_all(&self, quantifier: &Relation) -> bool {
        let [low, index, high] = &quantifier.sides[..] else { return true };
        let has_neighbours =
            self.sentence.names_in_relations().flat_map(|name| &name.indexes).any(|it| it.without_offset().1 != 0);
        let [above, below] = [0, 1].map(|nth| i128::from(quantifier.signs[nth] == Operator::Less));
        let (first, last) = (low[0].constant().map(|low| low + above), high[0].plus(-below));
        let bases = |term: &Term| Vec::from_iter(term.names().iter().map(|name| name.base.clone()));
        let is_whole = |repeat: &crate::layout::Repeat| {
            Some(repeat.first) == first
                && (repeat.last == last
                    || repeat.last.name().is_some() && last.name().is_some() && bases(&repeat.last) == bases(&last))
        };
        let is_a_length = last.name().is_some() && first == Some(1) || matches!(last, Term::Bars(_));
        // The format may spell a short list out, as in `c_1 c_2 c_3`.
        let spelt_out = self.context.layout.variables.iter().flat_map(|it| &it.name.indexes).filter_map(Term::constant);
        let is_spelt_out = first.is_some() && (spelt_out.clone().min(), spelt_out.max()) == (first, last.constant());
        has_neighbours
            || is_spelt_out
            || index.len() > 1
            || is_a_length
            || self.context.layout.repeats.iter().any(is_whole)
    }
}

/// Gives the values that `a = -1` or `1 ≤ a ≤ n` is about, and what it lets them be.
fn as_an_option(relation: &Relation) -> Option<(&[Term], Term)> {
    match (&relation.sides[..], &relation.signs[..]) {
        ([subjects, value], [Operator::Equal]) if value[0].names().is_empty() => Some((subjects, value[0].clone())),
        ([low, subjects, high], [Operator::AtMost, Operator::AtMost]) => {
            Some((subjects, Term::Span(Box::new([low[0].clone(), high[0].clone()]))))
        }
        _ => None,
    }
}
