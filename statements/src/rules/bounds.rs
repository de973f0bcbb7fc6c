//! Reads bounds that are told in words, such as "at most 100" and "of length n".

use super::clause::{Clause, NOTHING, Said, firmly};
use super::names::counts;
use super::scope::Care;
use super::{Claim, Condition};
use crate::grammar::term::{Access, Relation, Term};
use crate::grammar::{Atom, Meaning};
use crate::layout::Sort;
use generators::syntax::{Function, Operator};

/// "At most 100 characters `a`, `b`" is a length, where "exactly two characters `#`" is a count.
const LEAST_LENGTH: i128 = 9;

impl Clause<'_> {
    pub(super) fn of_a_range(&self, at: usize, [low, high]: &[Term; 2]) -> Option<Said> {
        if let (Term::Text(low), Term::Text(high)) = (low, high) {
            if let (Ok(low), Ok(high), true) = (low.parse::<i128>(), high.parse::<i128>(), self.words(at).is_empty()) {
                return self.of_a_range(at, &[low.into(), high.into()]);
            }
            let [low, high] = [low, high].map(|end| end.parse::<char>().ok().filter(char::is_ascii_alphanumeric));
            let (Some(low), Some(high)) = (low, high) else { return self.unless_strict(at) };
            return self.of_an_alphabet(at, &String::from_iter(low..=high));
        }
        // The words are like "for all i from 1 to n".
        if let Some(index) = at.checked_sub(1).and_then(|before| self.atoms[before].term()) {
            let sides = [low, index, high].map(|it| vec![it.clone()]).into();
            let chain = Relation { sides, signs: vec![Operator::AtMost; 2] };
            if self.chain().is_a_quantifier(&chain) {
                return self.of_a_relation(at, &chain);
            }
        }
        // The ends are letters with no quotes, as in "letters from a to f".
        if let (Some(low), Some(high), true) = (low.name(), high.name(), self.segment_has(at, Meaning::Characters))
            && !self.context.names.is_known(high)
        {
            return self.of_a_range(at, &[low, high].map(|end| Term::Text(end.base.clone())));
        }
        let is_an_edge = low.constant().is_none() && !matches!(low, Term::Negative(_));
        let is_of_other_things = at > 0 && matches!(self.atoms[at - 1], Atom::Word(_)) && self.is_in_a_gloss(at);
        if (is_an_edge || is_of_other_things) && !self.is_strict(at) {
            return NOTHING;
        }
        let is_of_digits = self.segment(at).any(|it| it.is_one_of(&[Meaning::Characters, Meaning::Character]))
            && !self.words(at).is_empty()
            && self.segment_has(at, Meaning::Digits)
            && high.constant().is_some_and(|it| it <= 9);
        if is_of_digits {
            return self.of_an_alphabet(
                at,
                &String::from_iter((low.constant()?.max(0)..=high.constant()?).map(|it| it.to_string())),
            );
        }
        self.of_bounds(at, &[(Operator::AtLeast, low), (Operator::AtMost, high)])
    }

    pub(super) fn of_bounds(&self, at: usize, bounds: &[(Operator, &Term)]) -> Option<Said> {
        let (care, (operator, limit)) = (self.scopes[at].care, bounds[0]);
        let mut after = self.atoms[at + 1..].iter().filter(|atom| {
            !atom.is_one_of(&[Meaning::Filler, Meaning::Character, Meaning::Characters, Meaning::Letters])
        });
        // Japanese has the character first.
        let of_its_own =
            || self.places(at).filter(|&other| other >= at || !self.sentence.text.is_ascii()).map(|it| &self.atoms[it]);
        let quotes = of_its_own().filter(|it| matches!(it, Atom::Quote(_))).count();
        let has_a_bound_for_each = quotes <= of_its_own().filter(|it| matches!(it, Atom::Bound(..))).count();
        let is_of_the_alphabet = self.atoms.get(at + 1).is_some_and(|next| next.is(Meaning::Characters))
            && limit.constant().map_or(!has_a_bound_for_each && quotes > 1, |it| it > LEAST_LENGTH);
        let counted = after.next().filter(|it| matches!(it, Atom::Quote(_)) && !is_of_the_alphabet).or(self
            .segment(at)
            .find(|it| matches!(it, Atom::Quote(_)) && self.counts_what_comes_first() && self.is_strict(at)));
        let may_be_a_length =
            self.segment_has(at, Meaning::Length) && !matches!(self.atoms.get(at + 1), Some(Atom::Quote(_)));
        if let (Some(Atom::Quote(characters)), [_], false) = (counted, bounds, may_be_a_length || care == Care::Story) {
            let times = self.context.names.readings(limit, &self.preference).pop()?;
            let occurs = |word| self.occurrence(word, characters, operator, times.clone());
            return firmly(self.words(at).into_iter().map(occurs).collect::<Option<Vec<_>>>()?)
                .filter(|_| characters.len() == 1 && has_a_bound_for_each);
        }
        if self.atoms.get(at + 1).is_some_and(|next| next.is(Meaning::Decimals)) {
            return self.of_decimals(at, limit);
        }
        let is_a_length = self.places(at).any(|other| self.atoms[other].is(Meaning::Length))
            || matches!(
                self.atoms[at + 1..],
                [Atom::Phrase(Meaning::And), Atom::Bound(..), Atom::Phrase(Meaning::Characters), ..]
            )
            || counts(self.atoms, at, &[Meaning::Characters, Meaning::Character]);
        let is_a_total = self.is_strict(at) && self.segment_has(at, Meaning::Sum);
        // The bound is on how many values are so, as in "at least one a_i is odd".
        let next = self.atoms[at + 1..].iter().find(|atom| !atom.is_one_of(&[Meaning::Filler, Meaning::Them]));
        let quantifies = bounds.len() == 1
            && self.sentence.text.is_ascii()
            && !is_a_length
            && next.is_some_and(|it| {
                matches!(it, Atom::Term(_) | Atom::Relation(_) | Atom::Word(_))
                    || it.is_one_of(&[Meaning::Query, Meaning::Is, Meaning::Tests, Meaning::Type])
            });
        let counts_things = matches!(self.atoms.get(at + 1), Some(Atom::Word(_)))
            || quantifies
            || counts(
                self.atoms,
                at,
                &[
                    Meaning::Integers,
                    Meaning::Elements,
                    Meaning::Pair,
                    Meaning::Edge,
                    Meaning::Lines,
                    Meaning::Strings,
                    Meaning::Integer,
                ],
            );
        if counts_things && !is_a_total {
            let is_plain_talk = operator == Operator::Equal && self.sentence.is_of_the_layout
                || limit.constant().is_none()
                || care == Care::Story;
            return self.unless_strict(at).filter(|_| is_plain_talk);
        }
        let subjects = if is_a_length && !self.words(at).is_empty() && !is_a_total {
            self.words(at).into_iter().map(Term::each).collect()
        } else {
            self.subjects(at)
        };
        let (mut claims, mut is_understood) = (Vec::new(), !subjects.is_empty());
        for (subject, &(operator, limit)) in
            subjects.iter().flat_map(|subject| bounds.iter().map(move |bound| (subject, bound)))
        {
            let variable = subject.variables()[0];
            let is_a_word = self.is_a_word(variable) && matches!(subject, Term::Variable(_, Access::Each));
            let may_be_a_word = self.context.layout.variables[variable].sort.is_none()
                && self.segment(at).any(|it| {
                    it.is_one_of(&[Meaning::String, Meaning::Strings])
                        || it.is(Meaning::Digits) && self.context.layout.list_of(variable).is_none()
                });
            if is_a_length && !is_a_word && !may_be_a_word && operator == Operator::Equal {
                continue;
            }
            let is_measured = is_a_word || is_a_length && may_be_a_word || self.segment_has(at, Meaning::Absolute);
            let measure = if is_measured { Term::Bars(Box::new(subject.clone())) } else { subject.clone() };
            let measure = if let (Term::Call(Function::Sum, inner), true) = (&measure, is_a_total) {
                inner[0].clone()
            } else {
                self.summed_count(at, variable).filter(|_| is_a_total).unwrap_or(measure)
            };
            let mut limits = self.context.names.readings(limit, &self.preference);
            // They were read apart, so which of two neighbours each means is lost.
            limits.retain(|limit| !limit.variables().contains(&variable));
            let is_bounded = self.context.compared.contains(&variable);
            let is_plain_talk = bounds.len() == 2 && is_bounded
                || !is_a_word && (operator == Operator::Equal || limit.constant().is_none() && bounds.len() == 1);
            match limits.first() {
                _ if care != Care::Strict && is_plain_talk => {}
                Some(_) if care == Care::Gloss && is_bounded && !is_a_word => is_understood = false,
                Some(limit) if operator == Operator::Remainder => {
                    let is_denied = at > 0 && self.atoms[at - 1].is(Meaning::Not);
                    let whole = if is_a_total { Term::Call(Function::Sum, vec![measure]) } else { measure };
                    claims.push(Claim::Compare(
                        Term::operation(whole, operator, limit.clone()),
                        if is_denied { Operator::Unequal } else { Operator::Equal },
                        0.into(),
                    ));
                    is_understood &= is_denied || self.mood(at).is_none();
                }
                Some(limit) if is_a_total && self.segment_has(at, Meaning::AllTests) => claims.push(Claim::Holds(
                    Condition::Total(Term::Call(Function::Sum, vec![measure]), operator, limit.clone()),
                )),
                Some(limit) if is_a_total => {
                    claims.push(Claim::Compare(Term::Call(Function::Sum, vec![measure]), operator, limit.clone()))
                }
                Some(limit) => claims.push(Claim::Compare(measure, operator, limit.clone())),
                None => is_understood = false,
            }
        }
        // "The total length of all strings" is one total, where "the sum of n and of m" is two.
        if is_a_total && claims.len() > 1 && !self.atoms.iter().any(|atom| atom.term().is_some()) {
            is_understood = false;
        }
        match care {
            Care::Story => Some(Said::Softly(claims)),
            _ if is_understood => Some(Said::Firmly(claims)),
            _ => self
                .unless_strict(at)
                .filter(|_| operator == Operator::Equal || bounds.len() == 2 || limit.constant().is_none()),
        }
    }

    /// Japanese has the character before its count, and so has "the number of `a` is at most 5".
    pub(super) fn counts_what_comes_first(&self) -> bool {
        !self.sentence.text.is_ascii() || self.sentence.text.contains("number of `")
    }

    /// "Each S_i has" counts in every word. "Each column has" is not understood.
    pub(super) fn occurrence(&self, word: usize, characters: &str, operator: Operator, times: Term) -> Option<Claim> {
        let after_each = self.atoms.windows(2).find(|both| both[0].is(Meaning::Each)).map(|both| &both[1]);
        let is_its_row = |atom: &Atom| {
            atom.is_one_of(&[Meaning::String, Meaning::Line])
                || atom.term().and_then(Term::name).is_some_and(|it| it.indexes.len() == 1)
        };
        let indexes = self.atoms.iter().filter_map(Atom::term).flat_map(Term::names).map(|it| it.indexes.len()).max();
        let is_in_a_list = self.context.layout.list_of(word).is_some() && !self.sentence.is_of_the_layout;
        let is_of_each_word = match after_each {
            _ if !is_in_a_list => false,
            Some(atom) if is_its_row(atom) => true,
            Some(Atom::Term(_) | Atom::Relation(_)) if indexes == Some(1) => true,
            Some(Atom::Word(_) | Atom::Term(_) | Atom::Relation(_)) => return None,
            _ => self.has_a_quantifier() && indexes == Some(1),
        };
        Some(Claim::Holds(Condition::Occurs { word, characters: characters.into(), operator, times, is_of_each_word }))
    }

    pub(super) fn of_decimals(&self, at: usize, places: &Term) -> Option<Said> {
        let layout = self.context.layout;
        let places = u32::try_from(places.constant()?).ok()?;
        let is_real = |variable: &usize| {
            layout.variables[*variable].sort == Some(Sort::Real) || layout.variables[*variable].seen.decimals > 0
        };
        firmly((0..layout.variables.len()).filter(is_real).map(|it| Claim::Decimals(it, places)))
            .or(self.unless_strict(at))
    }
}
