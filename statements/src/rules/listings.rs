//! Reads lone terms and quotations, which may list the values or the characters that there are.

use super::Claim;
use super::clause::{Clause, NOTHING, Said, firmly};
use super::names::counts;
use super::scope::Care;
use crate::grammar::term::{Access, Name, Term};
use crate::grammar::{Atom, Meaning};
use crate::layout::Sort;
use generators::syntax::Operator;

impl Clause<'_> {
    pub(super) fn of_a_term(&self, at: usize, term: &Term) -> Option<Said> {
        let is_beside = |other: Option<usize>, holds: &dyn Fn(&Atom) -> bool| {
            other.and_then(|it| self.atoms.get(it)).is_some_and(holds)
        };
        let is_a_joint = Atom::is_a_joint;
        let is_a_number = |atom: &Atom| match atom {
            Atom::Relation(it) => it.signs == [Operator::Equal] && it.sides[1][0].constant().is_some(),
            _ => atom.term().is_some_and(|it| it.constant().is_some()),
        };
        let is_listed =
            [(at.checked_sub(1), at.checked_sub(2)), (Some(at + 1), Some(at + 2))].iter().any(|&(joint, other)| {
                is_beside(joint, &is_a_joint) && (is_beside(other, &is_a_number) || is_beside(other, &is_a_joint))
            });
        match term {
            _ if is_beside(Some(at + 1), &|next| next.is(Meaning::Decimals)) => self.of_decimals(at, term),
            _ if counts(self.atoms, at, &[Meaning::Characters]) && self.is_the_length(at) => {
                self.of_bounds(at, &[(Operator::Equal, term)])
            }
            _ if self.is_said_to_be(at) && self.segment_has(at, Meaning::Length) => {
                self.of_bounds(at, &[(Operator::Equal, term)])
            }
            _ if !self.preference.tags.is_empty() && term.constant().is_some() => NOTHING,
            _ if term.constant().is_some() && is_listed && !self.sentence.has(Meaning::Type) => {
                self.of_a_listed(at, term.clone())
            }
            Term::Name(name) if self.is_a_bare_letter(at, name) => self.of_an_alphabet(at, &name.base),
            Term::Tuple(members) if members.iter().all(|it| self.chain().is_an_index(it)) => NOTHING,
            Term::Set(members)
                if members.iter().all(|it| it.names().is_empty()) && self.scopes[at].care != Care::Story =>
            {
                firmly(self.subjects(at).iter().flat_map(Term::variables).map(|it| Claim::OneOf(it, members.clone())))
            }
            _ if counts(
                self.atoms,
                at,
                &[Meaning::Integers, Meaning::Strings, Meaning::Tests, Meaning::Lines, Meaning::Pair, Meaning::Edge],
            ) && self.segment(at).all(|it| !it.is(Meaning::Guarantee)) =>
            {
                NOTHING
            }
            _ if self.is_strict(at)
                && at > 1
                && matches!(self.atoms[at - 2..at], [Atom::Relation(_), Atom::Sign(',')])
                && self.atoms.get(at + 1).is_none_or(|it| it.meaning().is_none()) =>
            {
                None
            }
            _ if term.names().is_empty() => self.unless_strict(at),
            _ if !self.context.names.readings(term, &self.preference).is_empty() => NOTHING,
            Term::Name(name)
                if ["j", "G"].contains(&name.base.as_str())
                    || is_beside(at.checked_sub(1), &|noun| noun.is_one_of(&[Meaning::Edge, Meaning::Tree])) =>
            {
                NOTHING
            }
            _ => self.unless_strict(at),
        }
    }

    /// Letters may be listed with no quotes, as in "each character is L or R".
    fn is_a_bare_letter(&self, at: usize, name: &Name) -> bool {
        let is_one = |name: &Name| {
            name.base.len() == 1
                && name.indexes.is_empty()
                && !self.context.names.is_known(name)
                && !["i", "j"].contains(&name.base.as_str())
        };
        let letters =
            self.sentence.atoms.iter().filter(|atom| atom.term().and_then(Term::name).is_some_and(is_one)).count();
        let is_seen = |word: &usize| {
            self.context.layout.variables[*word]
                .seen
                .characters
                .iter()
                .any(|c| c.is_ascii_uppercase() == name.base.starts_with(char::is_uppercase))
        };
        let is_numbering = at > 0 && matches!(self.atoms[at - 1], Atom::Word(_));
        is_one(name)
            && !is_numbering
            && letters > 1
            && self.sentence.is_about_the_input()
            && self.words(at).iter().any(is_seen)
    }

    /// The count of a word's characters is its length, unless the layout has spelt them out by it.
    fn is_the_length(&self, at: usize) -> bool {
        self.words(at).iter().all(|&word| self.context.layout.variables[word].spelt_length.is_none())
            && (self.sentence.has(Meaning::String)
                || self.sentence.has(Meaning::Strings)
                || !self.sentence.is_of_the_layout)
    }

    /// A quotation, or a number in a row of them, is one of the values or the characters that there may be.
    pub(super) fn of_a_listed(&self, at: usize, member: Term) -> Option<Said> {
        let text = match &member {
            Term::Text(text) => text.clone(),
            _ => member.constant()?.to_string(),
        };
        let may_count_it = |other: usize| {
            matches!(self.atoms[other], Atom::Bound(..)) && (other < at || self.counts_what_comes_first())
        };
        let is_counted = self.places(at).any(may_count_it) && !self.segment_has(at, Meaning::Length);
        let subjects: Vec<usize> = self.subjects(at).iter().flat_map(Term::variables).collect();
        let are_integers = !subjects.is_empty()
            && subjects.iter().all(|&it| self.context.layout.variables[it].sort == Some(Sort::Integer));
        let member = text.parse::<i128>().ok().filter(|_| are_integers).map_or(member, Term::from);
        let is_a_number = matches!(member, Term::Number(..) | Term::Negative(_));
        let is_of_a_word =
            subjects.iter().any(|&it| self.is_a_word(it)) || self.segment_has(at, Meaning::String) || !is_a_number;
        let claims: Vec<Claim> = match text.chars().count() {
            _ if is_counted && !is_a_number && self.is_strict(at) => {
                return Some(Said::Softly(Vec::from_iter(
                    self.words(at).into_iter().map(|it| Claim::Alphabet(it, text.clone())),
                )));
            }
            _ if !is_of_a_word
                && !self.is_strict(at)
                && subjects.iter().all(|it| self.context.compared.contains(it)) =>
            {
                return NOTHING;
            }
            _ if !is_of_a_word => subjects.into_iter().map(|it| Claim::OneOf(it, vec![member.clone()])).collect(),
            1 => return self.of_an_alphabet(at, &text),
            // The sentence is like "each character is one of `0123+`".
            _ if self.segment_has(at, Meaning::Character)
                && self.is_strict(at)
                && self.segment(at).filter(|it| matches!(it, Atom::Quote(_))).count() == 1
                && !text.contains(['-', ' ']) =>
            {
                return self.of_an_alphabet(at, &text);
            }
            _ if text.is_empty() || text.contains(' ') => Vec::new(),
            _ => self.words(at).into_iter().map(|it| Claim::OneOf(it, vec![Term::Text(text.clone())])).collect(),
        };
        if self.is_strict(at) { firmly(claims) } else { Some(Said::Softly(claims)) }
    }

    pub(super) fn of_an_alphabet(&self, at: usize, characters: &str) -> Option<Said> {
        let claims = Vec::from_iter(self.words(at).into_iter().map(|word| Claim::Alphabet(word, characters.into())));
        let is_of_one_place = self.subjects(at).iter().any(|it| matches!(it, Term::Variable(_, Access::At(_))));
        let is_indexed_by = |index: &Term| {
            self.atoms.iter().filter_map(Atom::term).filter_map(Term::name).any(|it| it.indexes.last() == Some(index))
        };
        let is_of_the_diagonal = self.is_strict(at)
            && self
                .atoms
                .windows(2)
                .any(|both| matches!(both, [Atom::Nth(it), Atom::Phrase(Meaning::Character)] if is_indexed_by(it)));
        match self.scopes[at].care {
            Care::Story => Some(Said::Softly(claims)),
            _ if is_of_one_place || is_of_the_diagonal => None,
            Care::Gloss
                if !self.sentence.is_of_the_layout
                    && !self
                        .atoms
                        .iter()
                        .any(|it| it.meaning().is_some_and(Meaning::is_a_noun) || matches!(it, Atom::Quote(_))) =>
            {
                Some(Said::Softly(claims))
            }
            _ => firmly(claims).or(self.unless_strict(at)),
        }
    }
}
