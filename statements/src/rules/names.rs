//! Finds the variables that a statement's names mean.

use crate::grammar::term::{Access, Name, Term};
use crate::grammar::{Atom, Meaning};
use crate::layout::{Block, Layout, Sort};
use crate::sentence::Sentence;
use generators::syntax::Operator;
use std::collections::BTreeMap;

/// One name may mean a variable in each form of query, and such names multiply.
const MOST_READINGS: usize = 64;

pub struct Names<'a> {
    pub layout: &'a Layout,
    /// Each of these names is not in the input, but is the length of a word that is.
    pub lengths: BTreeMap<String, usize>,
}

/// A sentence that declares a name, or speaks of one form of query, means only that one.
#[derive(Clone, Default)]
pub struct Preference {
    pub sentence: usize,
    pub tags: Vec<Block>,
}

/// Gives unnamed variables the names that later sentences use for them. Returns the names of lengths.
pub fn adopt(layout: &mut Layout, sentences: &[Sentence]) -> BTreeMap<String, usize> {
    let mut lengths = BTreeMap::new();
    let is_free = |layout: &Layout, lengths: &BTreeMap<String, usize>, name: &Name| {
        let is_taken = layout.variables.iter().any(|variable| variable.name.base == name.base);
        !is_taken && !lengths.contains_key(&name.base) && !["i", "j"].contains(&name.base.as_str())
    };
    for sentence in sentences.iter().filter(|sentence| sentence.is_of_the_layout) {
        let mut word = None;
        for (at, atom) in sentence.atoms.iter().enumerate() {
            match atom {
                &Atom::Declared(variable) if layout.variables[variable].sort == Some(Sort::Word) => {
                    word = word.or(Some(variable))
                }
                Atom::Bound(Operator::Equal, Term::Name(name)) | Atom::Term(Term::Name(name)) => {
                    let is_a_length =
                        matches!(atom, Atom::Bound(..)) || counts(&sentence.atoms, at, &[Meaning::Characters]);
                    if let Some(word) = word.filter(|_| is_a_length && is_free(layout, &lengths, name)) {
                        lengths.insert(name.base.clone(), word);
                    }
                }
                _ => {}
            }
        }
    }
    // The sentence is like "let n be the length of s".
    for sentence in sentences.iter().filter(|it| it.is_about_the_input() && !it.is_of_the_layout) {
        let atoms = Vec::from_iter(
            sentence.atoms.iter().filter(|it| !it.is_a_filler() && !it.is_one_of(&[Meaning::Is, Meaning::String])),
        );
        if let [
            Atom::Phrase(Meaning::Explains),
            Atom::Term(Term::Name(length)),
            Atom::Phrase(Meaning::Length),
            Atom::Term(Term::Name(word)),
            ..,
        ] = atoms[..]
            && is_free(layout, &lengths, length)
        {
            lengths.extend(
                layout
                    .variables
                    .iter()
                    .rposition(|it| it.name == *word && it.sort == Some(Sort::Word))
                    .map(|it| (length.base.clone(), it)),
            );
        }
    }
    // The only word may get its length anywhere, as `|s| = n` or as "a string of length n".
    let may_be_a_word = |it: &usize| layout.variables[*it].sort == Some(Sort::Word) || layout.variables.len() == 1;
    if let [word] = Vec::from_iter((0..layout.variables.len()).filter(may_be_a_word))[..] {
        let named = sentences.iter().flat_map(names_of_lengths).find(|name| is_free(layout, &lengths, name));
        lengths.extend(named.filter(|_| lengths.is_empty()).map(|name| (name.base.clone(), word)));
    }
    for variable in 0..layout.variables.len() {
        let own = &layout.variables[variable];
        let later = sentences[own.sentence..].iter().filter(|sentence| sentence.is_about_the_input());
        let in_the_story = sentences.iter().filter(|_| own.sort != Some(Sort::Word));
        let mut candidates = later.chain(in_the_story).flat_map(|it| {
            it.names_in_relations().chain(names_of_strings(it).filter(|_| own.sort == Some(Sort::Word)))
        });
        let is_listed = layout.list_of(variable).is_some();
        let fits = |name: &&Name| {
            is_free(layout, &lengths, name) && (is_listed != name.indexes.is_empty() || own.sort == Some(Sort::Word))
        };
        if own.name.base.is_empty() {
            let spare =
                if own.sort == Some(Sort::Word) { ["s", "p", "u", "w"] } else { ["a", "b", "c", "d"] }.map(Name::plain);
            let name = candidates.find(fits).or(spare.iter().find(|name| is_free(layout, &lengths, name)));
            layout.variables[variable].name =
                Name::plain(&name.map_or(format!("v{variable}"), |name| name.base.clone()));
        }
    }
    lengths
}

fn names_of_lengths(sentence: &Sentence) -> impl Iterator<Item = &Name> {
    sentence.atoms.iter().enumerate().filter_map(|(at, atom)| match atom {
        Atom::Relation(it)
            if it.signs == [Operator::Equal]
                && matches!(it.sides[0][..], [Term::Bars(_)])
                && sentence.is_about_the_input() =>
        {
            it.sides[1][0].name()
        }
        Atom::Bound(Operator::Equal, length)
            if sentence.has(Meaning::Given)
                && sentence.has(Meaning::String)
                && at > 0
                && sentence.atoms[at - 1].is(Meaning::Length) =>
        {
            length.name()
        }
        _ => None,
    })
}

fn names_of_strings(sentence: &Sentence) -> impl Iterator<Item = &Name> {
    sentence.atoms.windows(2).filter(|both| both[0].is(Meaning::String)).filter_map(|both| both[1].term()?.name())
}

/// Says whether the term at a place is the count of such a noun, as in "n distinct integers".
pub fn counts(atoms: &[Atom], at: usize, nouns: &[Meaning]) -> bool {
    let is_its_own = |atom: &&Atom| atom.meaning().is_some_and(Meaning::is_an_adjective);
    let noun = atoms[at + 1..].iter().take(5).find(|atom| !is_its_own(atom));
    let is_followed_at_once = atoms.get(at + 1).is_some_and(|next| !next.is(Meaning::Filler));
    noun.is_some_and(|noun| noun.is_one_of(nouns)) && is_followed_at_once
}

impl Names<'_> {
    pub fn is_known(&self, name: &Name) -> bool {
        !self.candidates(name).is_empty()
    }

    /// An index such as `i` or `j + 1` runs over a list, and one such as `1` or `n` picks an element.
    pub fn is_running(&self, index: &Term) -> bool {
        let is_a_count = |name: &Name| {
            self.layout
                .variables
                .iter()
                .any(|it| it.name == *name && it.block.is_none_or(|it| self.layout.repeats[it.repeat].are_tests))
        };
        let is_a_value =
            |name: &Name| !name.indexes.is_empty() && self.layout.variables.iter().any(|it| it.name.base == name.base);
        index
            .without_offset()
            .0
            .name()
            .is_some_and(|name| !is_a_count(name) && !is_a_value(name) && !self.lengths.contains_key(&name.base))
    }

    pub fn candidates(&self, name: &Name) -> Vec<usize> {
        let has_the_indexes = |own: &Name| {
            own.indexes.is_empty()
                || name.indexes.ends_with(&own.indexes)
                || name.indexes.last().is_none_or(|it| self.is_running(it))
        };
        let all = |is_its: &dyn Fn(&Name) -> bool| -> Vec<usize> {
            (0..self.layout.variables.len()).filter(|&it| is_its(&self.layout.variables[it].name)).collect()
        };
        let exact = all(&|own| own == name);
        let loose = all(&|own| own.base == name.base && has_the_indexes(own));
        // A sequence A has the elements a_i.
        let mut in_another_case = all(&|own| own.base.eq_ignore_ascii_case(&name.base) && own.indexes.is_empty());
        in_another_case
            .retain(|&it| self.layout.list_of(it).is_some_and(|list| self.layout.repeats[list].is_an_array()));
        let found = [exact, loose, Vec::from_iter(self.lengths.get(&name.base).copied()), in_another_case]
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        // Where a letter names both a lone value and a list, the index tells which is meant.
        let is_as_listed = |variable: &usize| self.layout.list_of(*variable).is_some() != name.indexes.is_empty();
        let is_shared = found.iter().any(is_as_listed) && found.iter().any(|&it| self.layout.list_of(it).is_none());
        found.into_iter().filter(|it| !is_shared || is_as_listed(it)).collect()
    }

    fn preferred(&self, name: &Name, preference: &Preference) -> Vec<usize> {
        let all = self.candidates(name);
        // A test may have a value with the name of the count of tests.
        let is_hidden = |it: usize| {
            all.len() > 1
                && self.layout.counts_the_tests(it)
                && self.layout.variables[it].sentence < preference.sentence
        };
        let those = |holds: &dyn Fn(usize) -> bool| Vec::from_iter(all.iter().copied().filter(|&it| holds(it)));
        let own = those(&|it| self.layout.variables[it].sentence == preference.sentence);
        let tagged =
            those(&|it| preference.tags.iter().any(|&tag| self.layout.is_within(self.layout.variables[it].block, tag)));
        [own, tagged].into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| those(&|it| !is_hidden(it)))
    }

    /// Gives the term once for each set of variables that it may mean. There is none if a name is unknown.
    pub fn readings(&self, term: &Term, preference: &Preference) -> Vec<Term> {
        let term = self.generic(term);
        let mut names: Vec<&Name> = Vec::new();
        term.names()
            .into_iter()
            .filter(|name| self.is_known(name))
            .for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
        let mut worlds: Vec<Vec<usize>> = vec![Vec::new()];
        for (nth, name) in names.iter().enumerate() {
            let candidates = self.preferred(name, preference);
            let extended =
                worlds.iter().flat_map(|world| candidates.iter().map(|&next| [&world[..], &[next]].concat()));
            let agrees = |world: &Vec<usize>| {
                (0..nth).all(|other| self.go_together([names[other], name], [world[other], world[nth]]))
            };
            worlds = extended.filter(agrees).take(MOST_READINGS).collect();
        }
        // Two lists may use the same names, each for its own values.
        let keeps_to_one_list = |world: &Vec<usize>| {
            let lists = Vec::from_iter(world.iter().filter_map(|&it| self.layout.list_of(it)));
            lists.iter().all(|it| *it == lists[0])
        };
        if worlds.iter().filter(|it| keeps_to_one_list(it)).count() > 1 {
            worlds.retain(keeps_to_one_list);
        }
        let latest = names
            .iter()
            .filter_map(|name| Some(name.indexes.last().filter(|it| self.is_running(it))?.without_offset().1))
            .max();
        let depth_of =
            |index: &Name| names.iter().find_map(|name| name.indexes.iter().position(|own| own.name() == Some(index)));
        let reading = |world: &Vec<usize>| {
            let meaning = |name: &Name| match names.iter().position(|known| *known == name) {
                Some(nth) => self.access(name, world[nth], latest.unwrap_or(0)),
                None => depth_of(name)
                    .or((*name == Name::plain("i")).then_some(0))
                    .map(Term::Index)
                    .filter(|_| latest.unwrap_or(0) == 0),
            };
            resolved(&term, &meaning)
        };
        worlds.iter().filter_map(reading).collect()
    }

    /// A list stands for each of its members, and `nm` for a product.
    fn generic(&self, term: &Term) -> Term {
        let of_letters = |name: &Name| {
            let mut letters = name.base.chars().map(|letter| Term::Name(Name::plain(&letter.to_string())));
            let first = letters.next()?;
            let product = letters.fold(first, |product, letter| Term::operation(product, Operator::Times, letter));
            product.names().iter().all(|name| self.is_known(name)).then_some(product)
        };
        match term {
            Term::List(members)
                if term.names().iter().all(|name| Some(&name.base) == members[0].name().map(|it| &it.base)) =>
            {
                let running = |name: &Name| Name {
                    base: name.base.clone(),
                    indexes: vec![Term::Name(Name::plain("i")); name.indexes.len()],
                };
                members[0].name().map_or(Term::Dots, |name| Term::Name(running(name)))
            }
            Term::Set(members) => {
                Term::Set(members.iter().map(|it| self.as_a_letter(it).unwrap_or_else(|| self.generic(it))).collect())
            }
            Term::Name(name) if !self.is_known(name) && name.indexes.is_empty() => {
                of_letters(name).unwrap_or(term.clone())
            }
            _ => term.map(&mut |part| Some(self.generic(part))).unwrap_or(Term::Dots),
        }
    }

    /// A set may list letters with no quotes.
    fn as_a_letter(&self, member: &Term) -> Option<Term> {
        let is_one = |it: &&Name| it.base.len() == 1 && it.indexes.is_empty() && it.base != "i" && !self.is_known(it);
        member.name().filter(is_one).map(|it| Term::Text(it.base.clone()))
    }

    fn go_together(&self, names: [&Name; 2], variables: [usize; 2]) -> bool {
        let [first, second] = variables.map(|it| &self.layout.variables[it]);
        let part_ways = self
            .layout
            .around(first.block)
            .any(|a| self.layout.around(second.block).any(|b| a.repeat == b.repeat && a.nth != b.nth));
        let are_generic = [(first, names[0]), (second, names[1])]
            .iter()
            .all(|(own, name)| !own.name.indexes.is_empty() && !name.indexes.ends_with(&own.name.indexes));
        !part_ways
            && (!are_generic || (names[0].indexes == names[1].indexes) == (first.name.indexes == second.name.indexes))
    }

    /// Of two neighbours, the one with the `latest` offset is each element, and the other the one before it.
    fn access(&self, name: &Name, variable: usize, latest: i128) -> Option<Term> {
        let own = &self.layout.variables[variable];
        if self.lengths.contains_key(&name.base) {
            return Some(Term::Bars(Box::new(Term::each(variable))));
        }
        let depth = self.layout.depth_of(variable);
        let is_a_word = own.sort == Some(Sort::Word) || own.seen.has_words;
        let access = match &name.indexes[..] {
            _ if !own.name.indexes.is_empty() => Access::Each,
            [] => Access::Each,
            all if !all.iter().all(|index| self.is_running(index)) => match all {
                [only] if depth == 1 => Access::At(Box::new(self.readings(only, &Preference::default()).pop()?)),
                _ => return None,
            },
            [.., last] => match latest - last.without_offset().1 {
                0 if is_a_word && name.indexes.len() > depth => Access::Character,
                0 => Access::Each,
                1 if name.indexes.len() <= depth => Access::Previous,
                _ => return None,
            },
        };
        Some(Term::Variable(variable, access))
    }
}

fn resolved(term: &Term, meaning: &dyn Fn(&Name) -> Option<Term>) -> Option<Term> {
    match term {
        Term::Name(name) => meaning(name),
        Term::Dots | Term::List(_) => None,
        _ => term.map(&mut |part| resolved(part, meaning)),
    }
}
