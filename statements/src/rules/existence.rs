//! Reads guarantees that something occurs, such as "there is at least one query of type 2".

use super::clause::Clause;
use super::{Claim, Condition};
use crate::grammar::term::{Access, Term};
use crate::grammar::{Atom, Meaning};
use generators::syntax::Operator;

/// These say nothing of what it is that occurs.
const FRAME: [Meaning; 15] = [
    Meaning::Few,
    Meaning::Filler,
    Meaning::Given,
    Meaning::Guarantee,
    Meaning::Exists,
    Meaning::A,
    Meaning::Is,
    Meaning::Them,
    Meaning::Input,
    Meaning::EachTest,
    Meaning::Integer,
    Meaning::Integers,
    Meaning::Elements,
    Meaning::Array,
    Meaning::Pair,
];

impl Clause<'_> {
    /// Gives the one claim of a sentence that says no more than that.
    pub(super) fn existence(&self) -> Option<Claim> {
        let is_an_opening = |both: &[Atom]| {
            both[0].is_one_of(&[Meaning::Given, Meaning::Exists, Meaning::Few]) && both[1].is(Meaning::A)
        };
        let is_a_count = |at: &usize| match self.atoms[*at] {
            Atom::Bound(Operator::Equal, _) => {
                *at > 0 && self.atoms[at - 1].is_one_of(&[Meaning::Given, Meaning::Exists])
            }
            _ => matches!(self.atoms[*at], Atom::Bound(Operator::AtLeast, _)),
        };
        let count = (0..self.atoms.len()).find(is_a_count);
        let (how_often, times) = match count.map(|at| &self.atoms[at]) {
            Some(Atom::Bound(operator, times)) => (*operator, times.constant()?),
            _ => self.atoms.windows(2).any(is_an_opening).then_some((Operator::AtLeast, 1))?,
        };
        let is_telling = |&(at, atom): &(usize, &Atom)| match atom {
            Atom::Sign(sign) => !",.;()".contains(*sign),
            Atom::Relation(relation) => !(self.chain().is_a_quantifier(relation) && self.runs_over_all(relation)),
            Atom::Term(term) => {
                term.names().is_empty() || term.names().iter().any(|it| self.context.names.is_known(it))
            }
            _ => Some(at) != count && !atom.is_one_of(&FRAME),
        };
        let telling: Vec<(usize, &Atom)> = self.atoms.iter().enumerate().filter(is_telling).collect();
        if self.sentence.is_of_the_layout || !telling.iter().all(|&(at, _)| self.is_strict(at)) {
            return None;
        }
        if self.sentence.has(Meaning::Query) {
            let names_a_form = |atom: &Atom| {
                atom.is_one_of(&[Meaning::Query, Meaning::Type])
                    || matches!(atom, Atom::Term(Term::Number(..)) | Atom::Nth(_) | Atom::Quote(_))
            };
            let [Some(form)] = self.preference.tags[..] else { return None };
            return ((how_often, times) == (Operator::AtLeast, 1)
                && telling.iter().all(|(_, atom)| names_a_form(atom)))
            .then_some(Claim::HasForm(form));
        }
        let is_a_list = |term: &Term| matches!(term, Term::Name(_) | Term::List(_));
        let said = Vec::from_iter(telling.iter().filter(|(_, atom)| !atom.term().is_some_and(is_a_list)));
        let claims = match said[..] {
            [(_, Atom::Relation(relation))] | [(_, Atom::Phrase(Meaning::If)), (_, Atom::Relation(relation))] => {
                self.chain().claims(relation)?
            }
            [&(at, &Atom::Phrase(meaning))] => self.of_each_subject(at, |it| Claim::comparison(it, meaning))?,
            [&(at, Atom::Bound(operator, limit))] => {
                let limit = self
                    .context
                    .names
                    .readings(limit, &self.preference)
                    .pop()
                    .filter(|_| *operator != Operator::Remainder)?;
                self.of_each_subject(at, |it| Some(Claim::Compare(it, *operator, limit.clone())))?
            }
            _ => return None,
        };
        let is_listed = |term: &Term| term.variables().iter().any(|&it| self.context.layout.list_of(it).is_some());
        let is_of_a_word = |term: &Term| term.variables().iter().any(|&it| self.is_a_word(it));
        match <[Claim; 1]>::try_from(claims).ok()? {
            [Claim::Compare(left @ (Term::Variable(_, Access::Each) | Term::Operation(..)), operator, right)]
                if is_listed(&left) && !is_of_a_word(&left) =>
            {
                Some(Claim::Holds(Condition::Some { left, operator, right, how_often, times }))
            }
            [Claim::OneOf(word, members)] if self.is_a_word(word) => match &members[..] {
                [Term::Text(character)] if character.len() == 1 => {
                    self.occurrence(word, character, how_often, times.into())
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn of_each_subject(&self, at: usize, claim: impl Fn(Term) -> Option<Claim>) -> Option<Vec<Claim>> {
        self.subjects(at).into_iter().map(claim).collect()
    }
}
