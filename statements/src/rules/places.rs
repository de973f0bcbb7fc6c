//! Reads a guarantee on one character of a word, such as "the last character of S is `B`".

use super::Claim;
use super::clause::Clause;
use crate::grammar::term::{Access, Term};
use crate::grammar::{Atom, Meaning};
use generators::syntax::Operator;

/// The sentence speaks of one place. It has a claim if that can be stated.
pub struct OnePlace(pub Option<Claim>);

impl Clause<'_> {
    pub(super) fn one_place(&self) -> Option<OnePlace> {
        let is_telling = |atom: &&Atom| {
            !atom.is_a_filler()
                && !atom.is_one_of(&[Meaning::Guarantee, Meaning::Is, Meaning::A, Meaning::Not, Meaning::String])
                && !matches!(atom, Atom::Sign(_))
        };
        let says = |words: &[&str]| words.iter().any(|it| self.sentence.text.contains(it));
        let is_fixed = |place: &Term| !self.context.names.is_running(place);
        let (place, word, character) = match Vec::from_iter(self.atoms.iter().filter(is_telling))[..] {
            _ if self.sentence.is_of_the_layout || !self.sentence.is_about_the_input() => return None,
            [Atom::Term(word), Atom::Quote(character)] if says(&["begin", "start"]) => (1.into(), word, character),
            [which, Atom::Phrase(Meaning::Character), Atom::Term(word), Atom::Quote(character)] => match which {
                Atom::Phrase(Meaning::First) => (1.into(), word, character),
                Atom::Phrase(Meaning::Then) if says(&["last"]) => (Term::Bars(Box::new(word.clone())), word, character),
                Atom::Nth(place) if is_fixed(place) => (place.clone(), word, character),
                Atom::Phrase(Meaning::Then) => return Some(OnePlace(None)),
                _ => return None,
            },
            _ => return None,
        };
        let reading = self.context.names.readings(&Term::Tuple(vec![place, word.clone()]), &self.preference);
        let operator = if self.sentence.has(Meaning::Not) { Operator::Unequal } else { Operator::Equal };
        Some(OnePlace(match reading.first().map(Term::parts) {
            Some([place, Term::Variable(word, Access::Each)]) if reading.len() == 1 && character.len() == 1 => {
                let there = Term::Variable(*word, Access::At(Box::new(place.clone())));
                Some(Claim::Compare(there, operator, Term::Text(character.clone())))
            }
            _ => None,
        }))
    }
}
