//! Reads what one line holds: "two integers n and m", "n integers a_1, …, a_n", "a string s".

use super::{Block, Layout, Sort, Variable, format};
use crate::grammar::term::{Name, Term};
use crate::grammar::{Atom, Meaning, has};
use generators::syntax::Operator;
use std::collections::BTreeSet;

pub struct Declaring<'a> {
    pub layout: &'a mut Layout,
    pub block: Block,
    pub bounded: &'a BTreeSet<String>,
    pub sentence: usize,
    /// The sentence speaks of a line, so names need no noun.
    pub is_told: bool,
    pub has_samples: bool,
}

/// A group is a noun with its count and its names.
#[derive(Default)]
struct Group {
    noun: Option<Meaning>,
    /// An array is one "of integers".
    element: Option<Meaning>,
    count: Option<Term>,
    /// Each has its place among the atoms.
    names: Vec<(usize, Term)>,
    place: usize,
    is_of_pairs: bool,
}

impl Group {
    /// Says how many names it takes, if that is known.
    fn wanted(&self) -> Option<usize> {
        match &self.count {
            _ if self.names.iter().any(|(_, name)| matches!(name, Term::List(_))) => Some(self.names.len()),
            Some(_) if self.is_of_pairs => Some(2),
            Some(count) => Some(count.constant().map_or(1, |count| count as usize)),
            None if self.noun == Some(Meaning::Array) => Some(1),
            None => None,
        }
    }

    fn is_full(&self) -> bool {
        self.wanted().is_some_and(|wanted| self.names.len() >= wanted)
    }

    fn sort(&self) -> Option<Sort> {
        match self.element.or(self.noun)? {
            Meaning::Integer | Meaning::Integers => Some(Sort::Integer),
            Meaning::Real => Some(Sort::Real),
            Meaning::String | Meaning::Strings => Some(Sort::Word),
            Meaning::Character | Meaning::Characters => Some(Sort::Character),
            _ => None,
        }
    }
}

impl Declaring<'_> {
    /// Puts the variables in the places of their names. Says whether all was as it should be.
    pub fn read(mut self, atoms: &mut Vec<Atom>) -> bool {
        let (groups, mut is_sound) = self.groups(atoms);
        let mut declared: Vec<(usize, bool, usize)> = Vec::new();
        for group in &groups {
            let first = self.layout.variables.len();
            is_sound &= self.declare(group).is_some();
            for (nth, variable) in (first..self.layout.variables.len()).enumerate() {
                let place = group.names.get(nth).or(group.names.last()).map(|&(place, _)| place);
                let is_a_name = place.is_some_and(|place| atoms[place].term().is_some()) && nth < group.names.len();
                declared.push((place.unwrap_or(group.place + 1), is_a_name, variable));
            }
        }
        for (place, is_a_name, variable) in declared.into_iter().rev() {
            let place = place.min(atoms.len());
            atoms.splice(place..(place + usize::from(is_a_name)).min(atoms.len()), [Atom::Declared(variable)]);
        }
        is_sound
    }

    /// A lone value leaves its letter free for `t_i` and for `n_1`. An array's name is taken for the rest of its test.
    fn is_new(&self, name: &Name, groups: &[Group]) -> bool {
        // `x_{i,1}` and `x_{i,2}` are two values of one row.
        let is_another_column = |own: &Name| match (&own.indexes[..], &name.indexes[..]) {
            ([row, Term::Number(a, 0)], [other, Term::Number(b, 0)]) => row == other && a != b,
            _ => false,
        };
        let is_the_same = |own: &Name| {
            own.base == name.base
                && (own.indexes == name.indexes || !is_fixed(own) || !is_fixed(name))
                && !is_another_column(own)
        };
        let takes_it =
            |(nth, own): (usize, &Variable)| match self.layout.list_of(nth).map(|it| &self.layout.repeats[it]) {
                _ if !is_the_same(&own.name) => false,
                _ if self.layout.counts_the_tests(nth)
                    && groups.last().is_some_and(|it| it.noun.is_some() && !it.is_full()) =>
                {
                    false
                }
                Some(list) => {
                    self.layout.is_within(self.block, own.block) || list.is_an_array() && list.block == self.block
                }
                None => own.name.indexes == name.indexes || name.indexes.is_empty() || own.sort == Some(Sort::Word),
            };
        let mut pending = groups.iter().flat_map(|group| &group.names).flat_map(|(_, term)| term.names());
        // A line of so many integers may have both `c` and `c_0`.
        let has_room =
            groups.last().is_some_and(|it| it.noun == Some(Meaning::Integers) && it.wanted() > Some(it.names.len()));
        !pending.any(|own| is_the_same(own) && !(has_room && own.indexes.is_empty() && name.indexes == [0.into()]))
            && !self.layout.variables.iter().enumerate().any(takes_it)
    }

    fn groups(&self, atoms: &[Atom]) -> (Vec<Group>, bool) {
        let mut groups = vec![Group::default()];
        let (mut depth, mut is_in_a_gloss, mut is_sound) = (0, false, true);
        let start = atoms
            .iter()
            .position(|atom| atom.is_one_of(&[Meaning::Line, Meaning::Lines]))
            .filter(|&at| !atoms[..at].iter().any(|it| it.meaning().is_some_and(Meaning::is_a_noun)));
        for (place, atom) in atoms.iter().enumerate().skip(start.unwrap_or(0)) {
            depth += i32::from(*atom == Atom::Sign('(')) - i32::from(*atom == Atom::Sign(')'));
            let last = groups.last().expect("there is one from the start");
            let has_any = last.noun.is_some() || !last.names.is_empty();
            match atom {
                _ if depth > 0 => {}
                Atom::Sign('—' | '-' | ':') | Atom::Phrase(Meaning::Explains) => {
                    is_in_a_gloss |= has_any || atom.is(Meaning::Explains)
                }
                Atom::Phrase(Meaning::Then) => is_in_a_gloss = false,
                Atom::Phrase(Meaning::TestCount) if !has_any && self.layout.variables.is_empty() => {
                    is_in_a_gloss = false
                }
                Atom::Phrase(Meaning::Length) if last.noun.is_none() => is_in_a_gloss |= has_any,
                Atom::Phrase(noun) if noun.is_a_noun() => {
                    let (group, has_unknown_words) = group_at(atoms, place, *noun);
                    let is_named = named_at(atoms, place).is_some_and(|name| self.is_new(name, &groups));
                    // A gloss may name an array that is not in the input.
                    let is_named = is_named
                        && (*noun != Meaning::Array
                            || !has_any
                            || named_at(atoms, place).is_some_and(|it| self.bounded.contains(&it.base)));
                    let last = groups.last_mut().expect("there is one from the start");
                    let is_joined = joint_before(atoms, place) && (group.count.is_some() || is_named);
                    match (last.noun, noun) {
                        (Some(Meaning::String | Meaning::Strings), Meaning::Character | Meaning::Characters)
                            if !is_joined || !is_named => {}
                        (Some(Meaning::Array), _) if last.count.is_none() && !is_joined => {
                            (last.noun, last.count) =
                                (Some(*noun).filter(|_| group.count.is_some()).or(last.noun), group.count);
                            last.element = last.element.or(Some(*noun));
                            is_sound &= !has_unknown_words;
                        }
                        _ if !has_any && (!is_in_a_gloss || group.count.is_some())
                            || is_joined && (is_named || !is_in_a_gloss) =>
                        {
                            is_sound &= !has_unknown_words;
                            is_in_a_gloss = false;
                            groups.push(group);
                        }
                        _ => {}
                    }
                }
                Atom::Bound(Operator::Equal, count) if last.noun == Some(Meaning::Array) && last.count.is_none() => {
                    groups.last_mut().expect("there is one from the start").count = Some(count.clone());
                }
                Atom::Term(_) | Atom::Relation(_) => {
                    for term in names_of(atom) {
                        self.take_name(&mut groups, (place, term), is_in_a_gloss, atoms);
                    }
                }
                _ => {}
            }
        }
        groups.retain(|group| group.noun.is_some() || !group.names.is_empty() || group.count.is_some());
        (groups, is_sound)
    }

    fn take_name(&self, groups: &mut [Group], (place, term): (usize, &Term), is_in_a_gloss: bool, atoms: &[Atom]) {
        let Some(&name) = term.names().first() else { return };
        let is_new = self.is_new(name, groups);
        let is_alone = groups.len() == 1;
        let group = groups.last_mut().expect("there is one from the start");
        let next = atoms.get(place + 1);
        let counts_a_noun = atoms[place + 1..]
            .iter()
            .find(|it| !it.meaning().is_some_and(Meaning::is_an_adjective))
            .is_some_and(|it| it.is_one_of(&[Meaning::Integers, Meaning::Strings, Meaning::Characters, Meaning::Pair]));
        if let (Term::List(_), [(_, Term::Name(own))]) = (term, &group.names[..]) {
            if own.base == name.base {
                group.names[0] = (place, term.clone());
            }
            return;
        }
        let is_listed =
            group.names.iter().any(|(_, own)| matches!(own, Term::List(_)) && own.names()[0].base == name.base);
        let is_new = is_new && !is_listed;
        let is_an_index =
            name.indexes.is_empty() && ["i", "j"].contains(&name.base.as_str()) && !self.bounded.contains(&name.base);
        if !is_new {
            // The line has "the heights of the n cows".
            if is_alone
                && group.names.is_empty()
                && !is_in_a_gloss
                && self.is_told
                && matches!(next, Some(Atom::Word(_) | Atom::Phrase(Meaning::Elements)))
                && !atoms[place..].iter().any(|it| matches!(it, Atom::Term(Term::List(_))))
                && !atoms.get(place + 2).is_some_and(|it| it.is(Meaning::Integers))
                && self.block.is_none_or(|it| self.layout.repeats[it.repeat].are_tests)
            {
                (group.count, group.place) = (Some(term.clone()), place);
            }
            return;
        }
        // The rows are like those that "describe the roads as u, v (1 ≤ u, v ≤ n)".
        let fills_empty_rows = self.block.is_some()
            && self.layout.items(self.block).is_empty()
            && matches!(atoms[place], Atom::Term(_))
            && is_bounded_in(atoms, name)
            && !has(atoms, Meaning::Type)
            && *name != Name::plain("i");
        let is_wanted = match group.wanted() {
            _ if is_an_index || counts_a_noun => false,
            None if is_alone && self.is_told && fills_empty_rows => true,
            Some(_) if group.is_full() => {
                // The count is like that in "m + 1 integers a_1, …, a_m, b".
                let counts_it = group.count.as_ref().is_some_and(|count| count.without_offset().1 > 0);
                // The statement has miscounted them.
                let goes_on =
                    group.names.last().is_some_and(|(last, _)| last + 2 == place) && atoms[place - 1].is_a_joint();
                let has_bounds = atoms.iter().any(|it| matches!(it, Atom::Relation(_)));
                !is_in_a_gloss
                    && if has_bounds { is_bounded_in(atoms, name) } else { self.bounded.contains(&name.base) }
                    && (counts_it || goes_on || atoms[..place].iter().rev().take(4).any(|it| it.is(Meaning::And)))
            }
            Some(_) if group.count.as_ref().is_some_and(|count| count.constant().is_none()) && is_in_a_gloss => {
                !name.indexes.is_empty()
            }
            Some(_) if group.noun == Some(Meaning::String) => {
                place <= group.place + 2 && !atoms[place - 1].is(Meaning::Length) || self.bounded.contains(&name.base)
            }
            Some(_) => true,
            None => {
                (group.noun.is_some() || self.is_told)
                    && (!is_in_a_gloss || group.names.is_empty() && group.noun.is_some())
                    && (self.bounded.contains(&name.base) || !matches!(atoms[place.saturating_sub(1)], Atom::Word(_)))
            }
        };
        if is_wanted {
            if group.is_full() {
                group.count = group.count.take().and_then(|count| Some((count.constant()? + 1).into()));
            }
            group.names.push((place, term.clone()));
        }
    }

    fn declare(&mut self, group: &Group) -> Option<()> {
        let (block, mut sort, sentence) = (self.block, group.sort(), self.sentence);
        let mut names: Vec<Name> = Vec::new();
        for (_, term) in &group.names {
            match term {
                // Where the count is told, its indexes need not start at a number, or end in one that is known.
                Term::List(members)
                    if group.count.is_some()
                        && (format::of_list(members).is_none() || self.ends_in_no_value(members)) =>
                {
                    names.push(Name::plain(&members[0].name()?.base));
                }
                Term::List(members) => {
                    self.declare_all(block, std::mem::take(&mut names), sort);
                    let first = self.layout.repeats.len();
                    self.layout.add_pieces(block, &format::of_list(members)?, sort, sentence);
                    self.layout.repeats.get_mut(first)?.is_glued = sort == Some(Sort::Character);
                }
                _ => names.extend(term.name().cloned()),
            }
        }
        let has_a_list = names.len() < group.names.len();
        let is_in_rows = self.layout.lists_around(block).next().is_some();
        let runs_over_an_index =
            matches!(&names[..], [only] if !is_fixed(only) && only.indexes.len() > usize::from(is_in_rows));
        let is_plural = matches!(group.noun, Some(Meaning::Array | Meaning::Integers)) && names.is_empty();
        let count = match &group.count {
            _ if has_a_list => None,
            None if group.noun == Some(Meaning::Characters) && names.len() <= 1 => {
                sort = Some(Sort::Word);
                None
            }
            Some(count) if count.constant() == Some(names.len().max(1) as i128) && !group.is_of_pairs => None,
            Some(count) if count.constant().is_some() && names.len() > 1 && !group.is_of_pairs => return None,
            Some(count) => Some(count.clone()),
            // The samples will tell whether the last lone value is its count.
            None if group.noun == Some(Meaning::Array)
                || is_plural
                || runs_over_an_index && !is_in_rows && block.is_none() =>
            {
                Some(self.last_counter().filter(|_| self.has_samples)?)
            }
            None => None,
        };
        if names.is_empty() && !has_a_list {
            names = vec![Name::plain(""); 1 + usize::from(group.is_of_pairs)];
        }
        let block = match count {
            Some(count) => {
                // The list is named by its first member, as in "n integers a_1 < a_2 < …".
                if let [only] = &mut names[..]
                    && only.indexes == [1.into()]
                {
                    only.indexes.clear();
                }
                let body = self.layout.add_repeat(block, 1, count, sentence);
                self.layout.repeats[body.repeat].is_glued = sort == Some(Sort::Character);
                Some(body)
            }
            None => block,
        };
        self.declare_all(block, names, sort);
        Some(())
    }

    fn ends_in_no_value(&self, members: &[Term]) -> bool {
        let last = members.last().and_then(Term::name).and_then(|it| it.indexes.last());
        last.is_some_and(|it| self.layout.resolved(it, self.block).is_none())
    }

    fn declare_all(&mut self, block: Block, names: Vec<Name>, sort: Option<Sort>) {
        for mut name in names {
            name.indexes.retain(|index| index.constant().is_some() || !index.is_an_index());
            self.layout.add_value(block, name, sort, self.sentence);
        }
    }

    fn last_counter(&self) -> Option<Term> {
        let in_sight = Vec::from_iter(
            self.layout
                .variables
                .iter()
                .filter(|it| self.layout.is_within(self.block, it.block) && !it.name.base.is_empty()),
        );
        let usual = in_sight.iter().rfind(|it| it.name.base.eq_ignore_ascii_case("n"));
        Some(Term::Name(usual.or(in_sight.last())?.name.clone()))
    }
}

fn is_bounded_in(atoms: &[Atom], name: &Name) -> bool {
    atoms.iter().any(|atom| matches!(atom, Atom::Relation(it) if it.names().iter().any(|own| own.base == name.base)))
}

/// `x_1` and `x_s` are single values, and `x_i` is one of many.
fn is_fixed(name: &Name) -> bool {
    !name.indexes.is_empty() && !name.indexes.iter().any(Term::is_an_index)
}

/// A chain may stand where its names would, as in "an integer 1 ≤ n ≤ 100".
fn names_of(atom: &Atom) -> Vec<&Term> {
    let terms: Vec<&Term> = match atom {
        Atom::Relation(relation) if relation.signs.iter().all(|sign| *sign != Operator::Equal) => {
            relation.terms().collect()
        }
        Atom::Term(Term::Tuple(members)) => members.iter().collect(),
        _ => Vec::from_iter(atom.term()),
    };
    terms.into_iter().filter(|term| matches!(term, Term::Name(_) | Term::List(_))).collect()
}

fn named_at(atoms: &[Atom], noun: usize) -> Option<&Name> {
    let next = atoms[noun + 1..].iter().find(|atom| !matches!(atom, Atom::Sign(':' | ',')))?;
    names_of(next).first()?.names().first().copied()
}

/// Says whether "and" or a comma leads to this noun, with only its count and its adjectives between.
fn joint_before(atoms: &[Atom], noun: usize) -> bool {
    let is_its_own = |atom: &&Atom| {
        atom.is(Meaning::A) || atom.term().is_some() || atom.meaning().is_some_and(Meaning::is_an_adjective)
    };
    let before = atoms[..noun].iter().rev().find(|atom| !is_its_own(atom));
    before.is_some_and(|atom| atom.is_one_of(&[Meaning::And, Meaning::Then]) || matches!(atom, Atom::Sign(',' | ';')))
}

/// Looks back from a noun for its count. Also says whether an unknown word stands between them, which may be a guarantee.
fn group_at(atoms: &[Atom], place: usize, noun: Meaning) -> (Group, bool) {
    let is_singular = matches!(noun, Meaning::Integer | Meaning::String | Meaning::Character);
    let mut group = Group { noun: Some(noun), place, ..Group::default() };
    let mut unknown_words = 0;
    for atom in atoms[..place].iter().rev() {
        match atom {
            Atom::Term(count) | Atom::Bound(Operator::Equal, count)
                if !matches!(count, Term::List(_)) && noun != Meaning::Array =>
            {
                let is_a_count = !is_singular
                    || count.constant().is_some()
                    || noun == Meaning::Integer
                        && unknown_words == 0
                        && (atoms[place - 1].term().is_some() || atoms[place - 1].is(Meaning::Spaced));
                group.count = Some(count.clone()).filter(|_| is_a_count && unknown_words < 2);
                break;
            }
            Atom::Phrase(Meaning::A) if is_singular || group.is_of_pairs => {
                group.count = Some(1.into());
                break;
            }
            Atom::Phrase(Meaning::Pair) => group.is_of_pairs = true,
            Atom::Phrase(Meaning::And | Meaning::Or) | Atom::Sign('(' | ')' | '/') if noun == Meaning::Characters => {}
            Atom::Phrase(meaning) if meaning.is_an_adjective() => {}
            Atom::Word(_) => unknown_words += 1,
            _ => break,
        }
    }
    let has_unknown_words = unknown_words > 0 && group.count.is_some();
    if group.is_of_pairs && group.count.as_ref().is_none_or(|count| *count == 1.into()) {
        (group.is_of_pairs, group.count) = (false, None);
    }
    if is_singular && group.count.is_none() {
        group.count = Some(1.into());
    }
    (group, has_unknown_words)
}
