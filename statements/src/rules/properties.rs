//! Reads the phrases that say what values are like, such as "distinct", "lowercase" and "connected".

use super::Claim;
use super::clause::{Clause, NOTHING, Said, firmly};
use super::scope::Care;
use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning};
use crate::page::Section;
use generators::syntax::{Function, Operator};

impl Clause<'_> {
    pub(super) fn of_a_phrase(&self, at: usize, meaning: Meaning) -> Option<Said> {
        use Meaning::*;
        let care = self.scopes[at].care;
        let has = |meanings: &[Meaning]| self.segment(at).any(|atom| atom.is_one_of(meanings));
        let has_a_limit =
            self.segment(at).any(|atom| matches!(atom, Atom::Bound(..) | Atom::Range(_) | Atom::Relation(_)));
        let is_waived = self.mood(at) == Some(Waives)
            || self.mood(at) == Some(May) && !matches!(meaning, Connected) && !meaning.is_an_alphabet();
        match meaning {
            _ if is_waived
                && (meaning.is_of_values() || meaning.is_of_graphs() || meaning == Alarm || meaning == Caution) =>
            {
                NOTHING
            }
            _ if care == Care::Story
                && !self.tells_what_is_given(at)
                && (meaning == Alarm
                    || meaning.is_of_values()
                    || meaning.is_of_graphs() && !matches!(meaning, Directed | Undirected)) =>
            {
                NOTHING
            }
            // The sentence is like "two of them are different if …".
            _ if care == Care::Story
                && self.atoms.get(at + 1).is_some_and(|next| next.is(If))
                && !self.sentence.text.contains("such that") =>
            {
                NOTHING
            }
            Blank if self.sentence.section == Section::Input && self.mood(at).is_none() => firmly([Claim::BlankLines]),
            // A lone number is no polygon, whatever it counts.
            Alarm
                if care == Care::Gloss
                    && self.sentence.is_of_the_layout
                    && self.is_in_a_gloss(at)
                    && self.context.layout.repeats.iter().all(|it| it.are_tests)
                    && self.words(at).is_empty() =>
            {
                NOTHING
            }
            Alarm => None,
            Caution
                if has(&[Integers, Integer])
                    && !has_a_limit
                    && self.segment(at).all(|it| it.meaning().is_none_or(|it| !it.is_of_values()))
                    && !has(&[Given]) =>
            {
                NOTHING
            }
            LeadingZeros => {
                if self.words(at).is_empty() || self.mood(at) == Some(May) || care == Care::Story {
                    NOTHING
                } else {
                    None
                }
            }
            Caution | AtMost | AtLeast | Less | Greater
                if care != Care::Strict
                    && (care == Care::Story
                        || meaning != Caution
                        || self.sentence.is_of_the_layout && self.is_in_a_gloss(at)) =>
            {
                NOTHING
            }
            Caution | AtMost | AtLeast | Less | Greater => None,
            Divisible => self.unless_strict(at),
            Not if matches!(self.atoms.get(at + 1), Some(Atom::Bound(Operator::Remainder, _))) => NOTHING,
            Not if has(&[Loop, Multi, Cycle, Same]) => NOTHING,
            Sum | Length | Absolute if has_a_limit || has(&[Even, Odd, Same]) => NOTHING,
            Length if self.places(at).any(|other| self.is_said_to_be(other)) => NOTHING,
            First if self.atoms.get(at + 1).is_some_and(|next| next.is(Line)) => NOTHING,
            Few | Not | Sum | Length | Absolute | Task | Definition | First | OrMore | Under | Error | Modulo
            | Exactly => self.unless_strict(at),
            String | Strings if self.is_strict(at) && !self.sentence.is_of_the_layout => {
                Some(Said::Firmly(self.words(at).into_iter().map(|it| Claim::Is(Term::each(it), String)).collect()))
            }
            Letters
                if has(&[Lowercase, Uppercase])
                    || self.segment(at).any(|it| matches!(it, Atom::Quote(_) | Atom::Range([Term::Text(_), _]))) =>
            {
                NOTHING
            }
            Digits
                if self.segment(at).any(|it| matches!(it, Atom::Quote(_) | Atom::Range(_)))
                    && !has(&[Lowercase, Uppercase, Letters])
                    || has(&[Binary]) =>
            {
                NOTHING
            }
            Digits
                if self.sentence.has(If)
                    && self.sentence.is_of_the_layout
                    && !self.is_in_a_gloss(at)
                    && !self.words(at).iter().all(|it| self.context.compared.contains(it)) =>
            {
                None
            }
            Letters | Digits
                if care != Care::Strict && self.is_in_a_gloss(at) || meaning == Letters && !has(&[Digits]) =>
            {
                Some(Said::Softly(
                    self.words(at).into_iter().map(|it| Claim::Alphabet(it, alphabet(meaning))).collect(),
                ))
            }
            Lowercase | Uppercase if self.is_spelt_out_after(at) => NOTHING,
            Binary if self.words(at).is_empty() && self.named_after(at).is_some() => firmly(
                self.subjects(at).iter().flat_map(Term::variables).map(|it| Claim::OneOf(it, vec![0.into(), 1.into()])),
            ),
            _ if meaning.is_an_alphabet() => self.of_an_alphabet(at, &alphabet(meaning)),
            Cycle if care != Care::Strict && !self.atoms[..at].iter().rev().take(3).any(|it| it.is(Not)) => NOTHING,
            Loop | Multi | Cycle if self.mood(at) != Some(Not) => self.unless_strict(at),
            _ if at > 0
                && self.atoms[at - 1].is(Not)
                && !matches!(meaning, Loop | Multi | Cycle | Same)
                && (meaning.is_of_values() || meaning.is_of_graphs()) =>
            {
                self.unless_strict(at)
            }
            _ if meaning.is_of_graphs() && care == Care::Strict => firmly([Claim::Graph(meaning)]),
            _ if meaning.is_of_graphs() => Some(Said::Softly(vec![Claim::Graph(meaning)])),
            Same if self.mood(at) != Some(Not) => self.of_equal_lengths(at).or(self.unless_strict(at)),
            _ if meaning.is_of_values() => self.of_a_property(at, if meaning == Same { Distinct } else { meaning }),
            _ => NOTHING,
        }
    }

    /// Says whether the letters are then listed, as in "uppercase letters A, B and C".
    fn is_spelt_out_after(&self, at: usize) -> bool {
        let is_its_own = |atom: &&Atom| {
            atom.meaning().is_some_and(|it| it.is_an_adjective() || it.is_a_noun())
                || matches!(atom, Atom::Sign(':' | '('))
        };
        match self.atoms[at..].iter().find(|atom| !is_its_own(atom)) {
            Some(Atom::Quote(first) | Atom::Range([Term::Text(first), _])) => {
                first.parse::<char>().is_ok_and(char::is_alphabetic)
            }
            Some(Atom::Range([Term::Name(_), _])) => true,
            _ => false,
        }
    }

    /// The story does so with "you are given", or with "all … are" and "no two".
    fn tells_what_is_given(&self, at: usize) -> bool {
        let mut clause = self.atoms[..at]
            .iter()
            .rev()
            .take_while(|atom| **atom != Atom::Sign(','))
            .filter(|atom| !atom.is_a_filler());
        let opens_with = |atom: &Atom| atom.is_one_of(&[Meaning::Each, Meaning::Not]);
        let is_general = clause.by_ref().last().is_some_and(opens_with)
            || self.atoms.iter().find(|atom| !atom.is_a_filler()).is_some_and(opens_with);
        let is_of_the_graph = self.atoms[..at]
            .iter()
            .rev()
            .filter(|it| !it.is_a_filler() && !it.is(Meaning::A))
            .take(2)
            .zip([Meaning::Is, Meaning::Edge])
            .filter(|(atom, meaning)| atom.is(*meaning))
            .count()
            == 2;
        let is_of_routes = self.atoms[at].is(Meaning::Connected)
            && !self.sentence.text.contains("connected")
            && self.sentence.text.is_ascii();
        let is_ruled_out = self.atoms[at].is_one_of(&[Meaning::Multi, Meaning::Loop]);
        let is_telling = |atom: &&Atom| {
            !atom.is_a_filler() && !atom.is_one_of(&[Meaning::A, Meaning::Integer]) && **atom != Atom::Sign('.')
        };
        let is_a_parity = matches!(
            Vec::from_iter(self.atoms.iter().filter(is_telling))[..],
            [Atom::Term(_), Atom::Phrase(Meaning::Is), Atom::Phrase(Meaning::Even | Meaning::Odd)]
        );
        self.sentence.has(Meaning::Given)
            || is_a_parity
            || is_ruled_out
            || is_general
            || is_of_the_graph
            || is_of_routes
    }

    pub(super) fn of_equal_lengths(&self, at: usize) -> Option<Said> {
        let length = |&word: &usize| Term::Bars(Box::new(Term::each(word)));
        let words = Vec::from_iter(self.words(at).iter().filter(|_| self.segment_has(at, Meaning::Length)).map(length));
        firmly(words.windows(2).map(|both| Claim::Compare(both[0].clone(), Operator::Equal, both[1].clone())))
    }

    pub(super) fn of_a_property(&self, at: usize, meaning: Meaning) -> Option<Said> {
        let (layout, care) = (self.context.layout, self.scopes[at].care);
        let mut subjects = self.subjects(at);
        let is_listed =
            |subject: &Term| subject.variables().iter().any(|&it| layout.list_of(it).is_some() || self.is_a_word(it));
        let mut before = self.atoms[..at].iter().rev().skip_while(|atom| {
            atom.is_one_of(&[Meaning::Filler, Meaning::Each, Meaning::A, Meaning::And])
                || atom.meaning().is_some_and(Meaning::is_of_values)
        });
        let is_asserted = self.named_after(at).is_some()
            || before.next().is_some_and(|atom| atom.is(Meaning::Is))
            || self.mood(at) == Some(Meaning::Not);
        if meaning == Meaning::Permutation {
            subjects.retain(is_listed);
            if subjects.is_empty() || !is_asserted && (care == Care::Story || care == Care::Gloss && subjects.len() > 1)
            {
                let lists =
                    (0..layout.variables.len()).map(Term::each).filter(|it| is_listed(it) && care != Care::Strict);
                return (care != Care::Strict).then(|| Said::Softly(lists.map(|it| Claim::Is(it, meaning)).collect()));
            }
        }
        let is_a_strong = !matches!(
            meaning,
            Meaning::Positive
                | Meaning::NonNegative
                | Meaning::NonEmpty
                | Meaning::NonZero
                | Meaning::Even
                | Meaning::Odd
        );
        let is_of_a_noun = self.atoms[at + 1..]
            .iter()
            .find(|it| !it.meaning().is_some_and(Meaning::is_an_adjective))
            .is_some_and(|it| it.meaning().is_some_and(Meaning::is_a_noun));
        let is_declared_so = self.sentence.is_of_the_layout && !self.is_in_a_gloss(at);
        let is_an_order = meaning >= Meaning::Permutation && care == Care::Gloss;
        let is_each_element = |term: &Term| {
            matches!(term, Term::List(_))
                || term.name().is_some_and(|it| !it.indexes.is_empty() && self.context.names.is_known(it))
        };
        // The story's "all heights are distinct" names no variable, so it only asks whether the rules say as much.
        let is_named = self.named_after(at).is_some()
            || is_asserted && at > 1 && self.atoms[..at].iter().filter_map(Atom::term).any(is_each_element);
        if care == Care::Story && is_a_strong && !is_named {
            let is_meant = is_asserted || is_of_a_noun;
            return Some(Said::Softly(Vec::from_iter(is_meant.then_some(Claim::Somewhere(meaning)))));
        }
        let is_claimed =
            care == Care::Strict || is_asserted || is_declared_so || is_an_order && subjects.iter().any(is_listed);
        if !is_claimed {
            let may_be_meant = is_a_strong && subjects.iter().any(is_listed) && (care == Care::Gloss || is_of_a_noun);
            return if may_be_meant { None } else { NOTHING };
        }
        let claims = match meaning {
            Meaning::Distinct => self.of_distinctness(at, &subjects),
            _ if self.places(at).any(|it| it < at && self.atoms[it].is(Meaning::Sum)) && self.is_strict(at) => {
                Some(subjects.into_iter().map(|it| Claim::Is(Term::Call(Function::Sum, vec![it]), meaning)).collect())
            }
            _ if self.segment_has(at, Meaning::Length) && matches!(meaning, Meaning::Even | Meaning::Odd) => Some(
                self.words(at).into_iter().map(|it| Claim::Is(Term::Bars(Box::new(Term::each(it))), meaning)).collect(),
            ),
            _ => Some(subjects.into_iter().map(|subject| Claim::Is(subject, meaning)).collect()),
        };
        match claims {
            _ if care == Care::Story && !is_a_strong => Some(Said::Softly(claims.unwrap_or_default())),
            claims => firmly(claims?),
        }
    }
}

fn alphabet(meaning: Meaning) -> String {
    match meaning {
        Meaning::Lowercase => ('a'..='z').collect(),
        Meaning::Uppercase => ('A'..='Z').collect(),
        Meaning::Letters => ('a'..='z').chain('A'..='Z').collect(),
        Meaning::Digits => ('0'..='9').collect(),
        Meaning::Binary => "01".into(),
        _ => "()".into(),
    }
}
