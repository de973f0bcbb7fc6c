//! Reads the claims of one sentence, atom by atom. Each atom is taken by a claim, or is harmless, or leaves it unread.

use super::names::Preference;
use super::relations::Chain;
use super::scope::{Care, Scope, scopes};
use super::{Claim, Context, Rule};
use crate::grammar::term::{Relation, Term};
use crate::grammar::{Atom, Meaning, has};
use crate::layout::{Branch, Shape};
use crate::sentence::Sentence;

/// A guarantee with more words that the table lacks says something of its own.
const MOST_GLOSSED_WORDS: usize = 3;
/// A sentence that claims nothing is harmless if it speaks of one of these.
const OF_THE_FORM: [Meaning; 15] = [
    Meaning::Integer,
    Meaning::Integers,
    Meaning::Real,
    Meaning::Tests,
    Meaning::EachTest,
    Meaning::TestCount,
    Meaning::Input,
    Meaning::Line,
    Meaning::Lines,
    Meaning::Glued,
    Meaning::Waives,
    Meaning::May,
    Meaning::Type,
    Meaning::Query,
    Meaning::LeadingZeros,
];

const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

pub struct Clause<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) sentence: &'a Sentence,
    pub(super) nth: usize,
    pub(super) atoms: &'a [Atom],
    pub(super) scopes: Vec<Scope>,
    pub(super) preference: Preference,
}

/// The claims of an atom may be made in passing.
pub enum Said {
    Firmly(Vec<Claim>),
    Softly(Vec<Claim>),
}

pub const NOTHING: Option<Said> = Some(Said::Firmly(Vec::new()));

pub fn firmly(claims: impl IntoIterator<Item = Claim>) -> Option<Said> {
    Some(Vec::from_iter(claims)).filter(|claims| !claims.is_empty()).map(Said::Firmly)
}

/// Says whether a bracket closes that was open before these atoms, and more follows it.
fn goes_on_after_a_bracket(atoms: &[Atom]) -> bool {
    let mut depth = 0;
    let mut after = atoms.iter().skip_while(|atom| {
        depth += i32::from(**atom == Atom::Sign('(')) - i32::from(**atom == Atom::Sign(')'));
        depth >= 0
    });
    after.any(|atom| !matches!(atom, Atom::Sign(_)))
}

impl<'a> Clause<'a> {
    /// Gives the rules of a sentence, and whether it is understood. What follows "that is" need not be, if it only puts
    /// a guarantee that is understood in other words.
    pub fn read(context: &'a Context<'a>, nth: usize) -> (Vec<Rule>, bool) {
        let sentence = &context.sentences[nth];
        let whole = Clause::read_up_to(context, nth, sentence.atoms.len());
        let restating = sentence.atoms.iter().position(|atom| atom.is(Meaning::Restates));
        let Some(at) = restating.filter(|_| !whole.1 && sentence.is_about_the_input() && !sentence.is_of_the_layout)
        else {
            return whole;
        };
        let is_a_guarantee =
            |(rules, is_understood): &(Vec<Rule>, bool)| *is_understood && rules.iter().any(|it| !it.is_soft);
        let before = nth.checked_sub(1).filter(|&it| at == 1 && !context.sentences[it].is_of_the_layout);
        match before {
            _ if has(&sentence.atoms[at..], Meaning::Guarantee) || goes_on_after_a_bracket(&sentence.atoms[at..]) => {
                whole
            }
            Some(before)
                if is_a_guarantee(&Clause::read_up_to(context, before, context.sentences[before].atoms.len())) =>
            {
                (Vec::new(), true)
            }
            _ => Some(Clause::read_up_to(context, nth, at)).filter(is_a_guarantee).unwrap_or(whole),
        }
    }

    fn read_up_to(context: &'a Context<'a>, nth: usize, end: usize) -> (Vec<Rule>, bool) {
        let sentence = &context.sentences[nth];
        let preference = Preference { sentence: nth, tags: Vec::new() };
        let mut clause =
            Clause { context, sentence, nth, atoms: &sentence.atoms[..end], scopes: scopes(sentence), preference };
        clause.preference.tags = clause.tags();
        if let Some(claim) = clause.one_place().map(|it| it.0).or_else(|| clause.existence().map(Some)) {
            let is_understood = claim.is_some();
            return (Vec::from_iter(claim.map(|claim| Rule { claim, sentence: nth, is_soft: false })), is_understood);
        }
        let (mut rules, mut is_understood) = (Vec::new(), true);
        for at in (0..clause.atoms.len()).filter(|&at| clause.scopes[at].care != Care::Ignored) {
            let is_conditional = clause.is_conditional(at);
            let (claims, is_soft) = match clause.said(at) {
                Some(Said::Firmly(claims)) => (claims, is_conditional),
                Some(Said::Softly(claims)) => (claims, true),
                None => {
                    is_understood = false;
                    continue;
                }
            };
            let is_a_listing = |claim: &Claim| matches!(claim, Claim::Alphabet(..) | Claim::OneOf(..));
            let is_an_alphabet = claims.iter().all(|claim| matches!(claim, Claim::Alphabet(..)))
                && clause.scopes[at].care == Care::Gloss;
            let is_harmless = claims.iter().all(is_a_listing) && !clause.is_strict(at) || claims.is_empty();
            is_understood &= !is_conditional || is_harmless || clause.scopes[at].care == Care::Story;
            rules.extend(claims.into_iter().map(|claim| Rule {
                claim,
                sentence: nth,
                is_soft: is_soft && !(is_conditional && is_an_alphabet),
            }));
        }
        let strict =
            Vec::from_iter((0..clause.atoms.len()).filter(|&at| clause.is_strict(at)).map(|at| &clause.atoms[at]));
        let unknown_words = strict.iter().filter(|atom| matches!(atom, Atom::Word(_))).count();
        let only_names_a_word =
            |rule: &Rule| sentence.has(Meaning::Guarantee) && matches!(rule.claim, Claim::Is(_, Meaning::String));
        let is_empty_talk = rules.iter().all(only_names_a_word)
            && strict.iter().any(|atom| matches!(atom, Atom::Phrase(_) | Atom::Word(_)) && !atom.is_a_filler());
        let is_of_a_sort = |atom: &&Atom| atom.is_one_of(&[Meaning::Integer, Meaning::Integers, Meaning::LeadingZeros]);
        let is_of_the_form =
            strict.iter().any(|atom| atom.is_one_of(&OF_THE_FORM) || matches!(atom, Atom::Relation(_)))
                && (!sentence.has(Meaning::Guarantee) || unknown_words == 0 && strict.iter().any(is_of_a_sort))
                || sentence.has(Meaning::Numbered);
        is_understood &= unknown_words <= MOST_GLOSSED_WORDS && (!is_empty_talk || is_of_the_form);
        for rule in rules.iter_mut().filter(|_| !is_understood && !sentence.is_of_the_layout) {
            rule.is_soft |= matches!(
                rule.claim,
                Claim::Compare(..)
                    | Claim::Distinct(_)
                    | Claim::Is(_, Meaning::Even | Meaning::Odd | Meaning::Positive | Meaning::NonZero)
            );
        }
        (rules, is_understood)
    }

    pub(super) fn is_strict(&self, at: usize) -> bool {
        self.scopes[at].care == Care::Strict
    }

    pub(super) fn places(&self, at: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.atoms.len()).filter(move |&other| self.scopes[other].segment == self.scopes[at].segment)
    }

    pub(super) fn segment(&self, at: usize) -> impl Iterator<Item = &'a Atom> {
        self.places(at).map(|other| &self.atoms[other])
    }

    pub(super) fn segment_has(&self, at: usize, meaning: Meaning) -> bool {
        self.segment(at).any(|atom| atom.is(meaning))
    }

    pub(super) fn chain(&self) -> Chain<'_> {
        Chain { names: &self.context.names, preference: &self.preference }
    }

    /// Gives the forms of query that it speaks of, as in "for a query of type 2".
    fn tags(&self) -> Vec<Option<Branch>> {
        let is_named = |tag: &str| {
            self.atoms.iter().any(|atom| match atom {
                Atom::Term(Term::Number(number, 0)) | Atom::Nth(Term::Number(number, 0)) => number.to_string() == tag,
                Atom::Quote(form) => form.split(' ').next() == Some(tag),
                _ => false,
            })
        };
        let mut tags = Vec::new();
        for (repeat, own) in self.context.layout.repeats.iter().enumerate().filter(|(_, it)| it.bodies.len() > 1) {
            let is_counted = |nth: usize| ORDINALS.get(nth).is_some_and(|word| self.sentence.text.contains(word));
            let has_a_named_tag = |nth: &usize| {
                is_counted(*nth) || matches!(&own.bodies[*nth][0].shape, Shape::Literal(tag) if is_named(tag))
            };
            tags.extend((0..own.bodies.len()).filter(has_a_named_tag).map(|nth| Some(Branch { repeat, nth })));
        }
        let quotes_a_form =
            self.sentence.has(Meaning::Query) && self.atoms.iter().any(|it| matches!(it, Atom::Quote(_)));
        if self.sentence.has(Meaning::Type) || quotes_a_form { tags } else { Vec::new() }
    }

    /// Says whether what stands here holds only under a condition on the input's values.
    fn is_conditional(&self, at: usize) -> bool {
        let is_on_indexes = |word: usize| {
            let after = word + 1 + usize::from(self.atoms.get(word + 1) == Some(&Atom::Sign('(')));
            let beside = [word.checked_sub(1), Some(after)].into_iter().filter_map(|place| self.atoms.get(place?));
            beside.into_iter().any(|atom| matches!(atom, Atom::Relation(it) if self.chain().is_a_quantifier(it)))
        };
        let is_its_condition =
            |word: usize| word < at || self.is_strict(word) && self.scopes[word].segment == self.scopes[at].segment;
        let declares_between =
            |word: usize| self.atoms[word.min(at)..at].iter().any(|atom| matches!(atom, Atom::Declared(_)));
        let has_a_condition = (0..self.atoms.len()).any(|word| {
            self.atoms[word].is(Meaning::If)
                && is_its_condition(word)
                && !is_on_indexes(word)
                && !declares_between(word)
        });
        has_a_condition && self.preference.tags.is_empty()
    }

    /// Gives the "no" or the "may" that is about this atom. Japanese has it last.
    pub(super) fn mood(&self, at: usize) -> Option<Meaning> {
        let mood = |other: usize| {
            self.atoms[other].meaning().filter(|it| [Meaning::Not, Meaning::May, Meaning::Waives].contains(it))
        };
        let before = self
            .places(at)
            .rev()
            .filter(|&other| other < at)
            .take_while(|&other| !self.atoms[other].is(Meaning::But))
            .find_map(mood);
        before.or(self.places(at).filter(|&other| other > at && !self.sentence.text.is_ascii()).find_map(mood))
    }

    /// In a gloss, what is not understood may pass.
    pub(super) fn unless_strict(&self, at: usize) -> Option<Said> {
        if self.is_strict(at) { None } else { NOTHING }
    }

    /// Gives `None` where the atom is not understood.
    fn said(&self, at: usize) -> Option<Said> {
        let is_numbered = self.places(at).any(|other| other < at && self.atoms[other].is(Meaning::Numbered));
        match &self.atoms[at] {
            Atom::Declared(_) => NOTHING,
            Atom::Sign(sign) if ",.:;(){}—-'\"".contains(*sign) => NOTHING,
            Atom::Sign('⇒')
                if self.segment(at).any(|it| matches!(it, Atom::Relation(it) if self.chain().is_a_quantifier(it))) =>
            {
                NOTHING
            }
            Atom::Sign('≤' | '≥' | '≠' | '<' | '>') if self.scopes[at].care == Care::Gloss => None,
            Atom::Word(word) if self.context.vocabulary.contains(word.as_str()) => NOTHING,
            Atom::Nth(index) if index.constant().is_none() => NOTHING,
            Atom::Sign(_) | Atom::Word(_) | Atom::Nth(_) => self.unless_strict(at),
            Atom::Relation(relation) => self.of_a_relation(at, relation),
            Atom::Range(_) | Atom::Term(_) if is_numbered => NOTHING,
            Atom::Range(ends) => self.of_a_range(at, ends),
            Atom::Bound(operator, limit) => self.of_bounds(at, &[(*operator, limit)]),
            Atom::Quote(text) => self.of_a_listed(at, Term::Text(text.clone())),
            Atom::Term(term) => self.of_a_term(at, term),
            Atom::Phrase(Meaning::If) if self.scopes[at].care == Care::Story => self.of_a_condition_in_the_story(at),
            Atom::Phrase(Meaning::Exists) => self.of_a_phrase(at, Meaning::Caution),
            Atom::Phrase(meaning) => self.of_a_phrase(at, *meaning),
        }
    }

    /// What is given "such that" its values compare in some way is a guarantee.
    fn of_a_condition_in_the_story(&self, at: usize) -> Option<Said> {
        let is_of_the_input =
            |relation: &Relation| relation.names().iter().all(|name| self.context.names.is_known(name));
        let is_a_constraint = |link: &Relation| {
            let has_it = |it: &Relation| {
                it.sides.windows(2).zip(&it.signs).any(|(both, sign)| both == link.sides && *sign == link.signs[0])
            };
            let constraints = self.context.sentences.iter().filter(|it| it.is_about_the_input());
            constraints.flat_map(|it| &it.atoms).any(|atom| matches!(atom, Atom::Relation(it) if has_it(it)))
        };
        let compares = matches!(self.atoms.get(at + 1), Some(Atom::Relation(it)) if is_of_the_input(it) && it.signs.len() == 1 && !is_a_constraint(it));
        let is_restricted = compares && self.sentence.has(Meaning::Given) && self.sentence.text.contains("such that");
        if is_restricted { None } else { NOTHING }
    }

    /// Says whether a dash or a "denoting" stands between the latest declaration and here.
    pub(super) fn is_in_a_gloss(&self, at: usize) -> bool {
        let since = self.atoms[..at].iter().rev().take_while(|atom| !matches!(atom, Atom::Declared(_)));
        !self.sentence.is_of_the_layout
            || since.into_iter().any(|atom| {
                matches!(atom, Atom::Sign('—' | ':' | '-') | Atom::Phrase(Meaning::Explains) | Atom::Word(_))
            }) && self.named_after(at).is_none()
    }
}
