//! Finds what a phrase such as "distinct" or "at most 100" is said of.

use super::clause::Clause;
use super::names::counts;
use super::scope::Care;
use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning};
use crate::layout::Sort;
use crate::page::Section;

const COUNTED: [Meaning; 6] =
    [Meaning::Integers, Meaning::Strings, Meaning::Characters, Meaning::Pair, Meaning::Edge, Meaning::Elements];

impl Clause<'_> {
    pub(super) fn is_a_word(&self, variable: usize) -> bool {
        let own = &self.context.layout.variables[variable];
        matches!(own.sort, Some(Sort::Word | Sort::Character)) || own.seen.has_words
    }

    /// Says whether a constraint has this formula after "is", as in "the length of s is n".
    pub(super) fn is_said_to_be(&self, at: usize) -> bool {
        let before = self.atoms[..at].iter().rfind(|it| !it.is_a_filler() && !it.is(Meaning::Each));
        matches!(self.atoms[at], Atom::Term(_) | Atom::Relation(_))
            && self.is_strict(at)
            && before.is_some_and(|it| it.is(Meaning::Is))
    }

    /// Gives the values that the atom at a place names, unless it only counts others or stands in a gloss.
    fn mention(&self, at: usize) -> Option<Vec<Term>> {
        let term = match self.atoms.get(at)? {
            Atom::Declared(variable) => return Some(vec![Term::each(*variable)]),
            Atom::Term(term) => term,
            Atom::Relation(relation)
                if relation.signs.len() == 1 && self.is_strict(at) && relation.sides[1][0].constant().is_some() =>
            {
                &relation.sides[0][0]
            }
            _ => return None,
        };
        let next = self.atoms.get(at + 1);
        let is_summed = self.is_strict(at) && self.segment(at).any(|atom| atom.is(Meaning::Sum));
        let is_a_count = counts(self.atoms, at, &COUNTED) && !is_summed
            || counts(self.atoms, at, &[Meaning::Strings])
            || matches!(next, Some(Atom::Word(_))) && self.scopes[at].care != Care::Strict;
        let is_a_value = self.is_said_to_be(at) && !matches!(term, Term::List(_));
        let is_a_count = is_a_count || is_a_value;
        let is_in_a_gloss = self.sentence.is_of_the_layout
            && self.scopes[at].care == Care::Gloss
            && !next.is_some_and(|it| it.is(Meaning::Is));
        let readings = self.context.names.readings(term, &self.preference);
        (!is_a_count && !is_in_a_gloss && readings.first().is_some_and(|it| !it.variables().is_empty()))
            .then_some(readings)
    }

    fn mentions_a_value(&self) -> bool {
        (0..self.atoms.len()).any(|at| self.mention(at).is_some())
    }

    /// Gives the mentions that are joined to this one by commas and "and".
    fn run_around(&self, at: usize) -> Vec<Term> {
        let is_a_joint = |at: usize| self.atoms[at].is_a_joint();
        let is_in_the_run = |at: &usize| {
            is_a_joint(*at)
                || self.mention(*at).is_some()
                || self.is_strict(*at)
                    && self.atoms[*at].is_one_of(&[
                        Meaning::Filler,
                        Meaning::Sum,
                        Meaning::Length,
                        Meaning::Elements,
                        Meaning::AllTests,
                    ])
        };
        let start = at - (0..at).rev().take_while(is_in_the_run).count();
        (start..self.atoms.len()).take_while(is_in_the_run).filter_map(|at| self.mention(at)).flatten().collect()
    }

    /// Gives the place of the name that an adjective stands before, as in "n distinct integers a_i".
    pub(super) fn named_after(&self, at: usize) -> Option<usize> {
        let is_between = |atom: &&Atom| {
            atom.meaning().is_some_and(|it| it != Meaning::Filler && it.is_an_adjective() || it.is_a_noun())
                || **atom == Atom::Sign(':')
        };
        let between = self.atoms[at + 1..].iter().take_while(is_between).count();
        let has_a_noun =
            self.atoms[at..=at + between].iter().any(|atom| atom.meaning().is_some_and(Meaning::is_a_noun));
        Some(at + between + 1).filter(|&name| has_a_noun && self.mention(name).is_some())
    }

    pub(super) fn subjects(&self, at: usize) -> Vec<Term> {
        let is_mentioned = |at: &usize| self.mention(*at).is_some();
        let place = self
            .named_after(at)
            .or((0..at).rev().find(is_mentioned))
            .or((at..self.atoms.len()).take_while(|&it| self.atoms[it] != Atom::Sign(';')).find(is_mentioned));
        place.map_or_else(
            || self.by_their_nouns(at).into_iter().map(Term::each).collect(),
            |place| self.run_around(place),
        )
    }

    /// Gives the words that an alphabet is said of. It is said of no number, unless the sentence names one.
    pub(super) fn words(&self, at: usize) -> Vec<usize> {
        let variables = &self.context.layout.variables;
        let mut named: Vec<usize> = self.subjects(at).iter().flat_map(Term::variables).collect();
        let is_named = self.mentions_a_value();
        let has_a_word = named.iter().any(|&it| self.is_a_word(it));
        named.retain(|&it| {
            self.is_a_word(it)
                || !has_a_word
                    && is_named
                    && variables[it].sort.is_none()
                    && !self.is_a_count(it)
                    && !self.context.numbers.contains(&it)
        });
        let all = Vec::from_iter((0..variables.len()).filter(|&it| self.is_a_word(it)));
        if named.is_empty() && (all.len() == 1 || !is_named) { all } else { named }
    }

    /// Says whether a noun here has glossed more than one of the arrays so far.
    pub(super) fn may_mean_several_lists(&self, at: usize) -> bool {
        let arrays = self.context.layout.repeats.iter().filter(|it| it.is_an_array() && it.sentence < self.nth);
        let glosses = Vec::from_iter(arrays.map(|it| &self.context.sentences[it.sentence].atoms));
        self.segment(at)
            .any(|noun| matches!(noun, Atom::Word(_)) && glosses.iter().filter(|it| it.contains(noun)).count() > 1)
    }

    /// "The total number of cows" is that of the values that are "the number of cows".
    fn counts_the_same(&self, at: usize, variable: usize) -> bool {
        let gloss = &self.context.sentences[self.context.layout.variables[variable].sentence];
        let is_counted =
            |word: &str| [self.sentence, gloss].iter().all(|it| it.text.contains(&format!("number of {word}")));
        self.segment(at).any(|atom| matches!(atom, Atom::Word(word) if is_counted(word)))
    }

    /// "The total number of elements" and "the total size of the arrays" sum an array's count, and not its values.
    pub(super) fn summed_count(&self, at: usize, variable: usize) -> Option<Term> {
        let layout = self.context.layout;
        let array = layout
            .list_of(variable)
            .map(|it| &layout.repeats[it])
            .filter(|it| it.is_an_array() && !self.is_a_word(variable))?;
        let gloss = &self.context.sentences[layout.variables[variable].sentence];
        let is_of_sizes = self.segment_has(at, Meaning::Length) && !gloss.has(Meaning::Length)
            || self.sentence.text.contains("number of") && !gloss.text.contains("number of");
        let is_named = self.mentions_a_value();
        layout.resolved(&array.count(), array.block).filter(|_| is_of_sizes && !is_named)
    }

    fn is_a_count(&self, variable: usize) -> bool {
        let name = &self.context.layout.variables[variable].name;
        self.context.layout.repeats.iter().any(|repeat| repeat.last.names().contains(&name))
    }

    /// With no name, a sentence means the values that were glossed with its nouns, or else the latest.
    fn by_their_nouns(&self, at: usize) -> Vec<usize> {
        let (layout, sentences) = (self.context.layout, self.context.sentences);
        let those = |holds: &dyn Fn(usize) -> bool| Vec::from_iter((0..layout.variables.len()).filter(|&it| holds(it)));
        let latest = |holds: &dyn Fn(usize) -> bool| {
            let sentence = those(holds).last().map(|&it| layout.variables[it].sentence);
            those(&|it| Some(layout.variables[it].sentence) == sentence && holds(it))
        };
        let has = |meanings: &[Meaning]| self.segment(at).any(|atom| atom.is_one_of(meanings));
        let shared_nouns = |variable: usize| {
            let is_telling = |atom: &&Atom| {
                matches!(atom, Atom::Word(_)) || atom.is_one_of(&[Meaning::Pair, Meaning::Edge, Meaning::Array])
            };
            let told_in = [
                Some(layout.variables[variable].sentence),
                layout.list_of(variable).map(|it| layout.repeats[it].sentence),
            ];
            let is_shared = |noun: &&Atom| told_in.iter().flatten().any(|&it| sentences[it].atoms.contains(noun));
            self.segment(at).filter(is_telling).filter(is_shared).count()
        };
        let is_listed = |variable: usize| layout.list_of(variable).is_some();
        let lists = those(&is_listed);
        let is_earlier =
            |variable: usize| layout.variables[variable].sentence < self.nth && self.sentence.is_about_the_input();
        let most_shared = lists.iter().map(|&it| shared_nouns(it)).max();
        let is_glossed = |variable: usize| most_shared == Some(shared_nouns(variable)) && most_shared > Some(0);
        let is_of_words = has(&[Meaning::Strings, Meaning::String, Meaning::Characters, Meaning::Character]);
        let is_of_one_word = has(&[Meaning::String])
            && !has(&[Meaning::Strings, Meaning::Each, Meaning::And])
            && !self.sentence.text.contains("any");
        // The input section speaks of the words that it has told so far.
        let is_told = |variable: usize| is_earlier(variable) && self.sentence.section == Section::Input;
        // "All n strings" are those of the list with that count.
        let has_the_count = |variable: usize| {
            let is_its_count =
                |at: usize| self.atoms[at].term() == layout.list_of(variable).map(|it| &layout.repeats[it].last);
            is_listed(variable)
                && self.places(at).any(|it| is_its_count(it) && counts(self.atoms, it, &[Meaning::Strings]))
        };
        let choices = [
            those(&|it| self.is_a_word(it) && has_the_count(it)),
            those(&|it| has(&[Meaning::Sum]) && self.counts_the_same(at, it)),
            latest(&|it| is_of_one_word && self.is_a_word(it) && is_told(it)),
            those(&|it| is_of_words && self.is_a_word(it) && is_told(it)),
            those(&|it| is_of_words && self.is_a_word(it)),
            those(&|it| {
                has(&[Meaning::Input])
                    && has(&[Meaning::Integers, Meaning::Integer, Meaning::Elements])
                    && !self.is_a_word(it)
            }),
            latest(&|it| is_listed(it) && is_glossed(it) && is_earlier(it)),
            latest(&|it| is_listed(it) && is_glossed(it)),
            latest(&|it| is_earlier(it) && sentences[layout.variables[it].sentence].is_of_the_layout),
            if lists.len() == 1 && has(&[Meaning::Array, Meaning::Elements, Meaning::Integers]) {
                lists
            } else {
                Vec::new()
            },
        ];
        choices.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }
}
