//! Sorts the rules by the variable, the list or the graph that each is about.

use crate::grammar::Meaning;
use crate::grammar::term::{Access, Term};
use crate::layout::{Branch, Layout, Sort};
use crate::rules::{Claim, Condition, Pool, Rule};
use crate::sentence::Sentence;
use generators::syntax::{Function, Operator};
use std::collections::BTreeSet;

/// A thing keeps the sentence that said it, which is unread if the thing cannot be stated.
pub type Told<T> = (T, usize);

/// The low term is at most the high one, less the gap. Of a word, the length is meant.
#[derive(Clone, PartialEq)]
pub struct Link {
    pub low: Term,
    pub high: Term,
    pub gap: i128,
    pub sentence: usize,
}

#[derive(Clone, Default)]
pub struct Values {
    pub is_a_word: bool,
    pub alphabet: BTreeSet<char>,
    /// Its characters are digits, with the least and the greatest of these.
    pub digits: [Option<i128>; 2],
    pub members: Vec<Term>,
    pub properties: Vec<Told<Meaning>>,
    pub has_distinct_characters: bool,
    pub decimals: Option<u32>,
    pub symmetry: Option<usize>,
    pub diagonal: Option<Told<Term>>,
}

pub struct Facts {
    pub values: Vec<Values>,
    pub links: Vec<Link>,
    pub conditions: Vec<Told<Condition>>,
    pub distinct: Vec<Told<Vec<usize>>>,
    pub pools: Vec<Pool>,
    /// These sentences speak of blank lines.
    pub blank_lines: Vec<usize>,
    pub of_graphs: Vec<Rule>,
    /// Some query has each of these forms.
    pub needed_forms: BTreeSet<Branch>,
    /// The story or a gloss speaks of a permutation, and each of these lists may be it.
    pub maybe_permutations: Vec<Told<usize>>,
    pub unread: BTreeSet<usize>,
}

impl Values {
    pub fn is(&self, meaning: Meaning) -> bool {
        self.properties.iter().any(|(own, _)| *own == meaning)
    }
}

impl Facts {
    pub fn of(layout: &Layout, sentences: &[Sentence], rules: &[Rule]) -> Facts {
        let mut facts = Facts {
            values: vec![Values::default(); layout.variables.len()],
            links: Vec::new(),
            conditions: Vec::new(),
            distinct: Vec::new(),
            pools: Vec::new(),
            blank_lines: Vec::new(),
            of_graphs: Vec::new(),
            needed_forms: BTreeSet::new(),
            maybe_permutations: Vec::new(),
            unread: BTreeSet::new(),
        };
        for (variable, own) in layout.variables.iter().enumerate() {
            let is_said = |rule: &Rule| {
                !rule.is_soft
                    && (rule.claim == Claim::Is(Term::each(variable), Meaning::String)
                        || matches!(rule.claim, Claim::Alphabet(word, _) if word == variable))
            };
            let is_compared =
                |rule: &Rule| matches!(&rule.claim, Claim::Compare(left, ..) if *left == Term::each(variable));
            let is_a_digit = own.sort == Some(Sort::Character) && rules.iter().any(is_compared);
            let is_told = matches!(own.sort, Some(Sort::Word | Sort::Character)) || rules.iter().any(is_said);
            facts.values[variable].is_a_word = own.seen.has_words || is_told && !is_a_digit;
        }
        for rule in rules.iter().filter(|rule| !rule.is_soft) {
            if facts.add(rule).is_none() {
                facts.unread.insert(rule.sentence);
            }
        }
        // The story has the last turn. Its alphabets may be those of anything, so the samples must bear them out.
        for is_of_the_story in [false, true] {
            let (links, values) = (facts.links.clone(), facts.values.clone());
            for rule in
                rules.iter().filter(|it| it.is_soft && is_of_the_story != sentences[it.sentence].is_about_the_input())
            {
                let is_unseen = matches!(&rule.claim, Claim::Alphabet(word, all) if !all.chars().any(|c| layout.variables[*word].seen.characters.contains(&c)));
                if !(is_of_the_story && is_unseen) && facts.fills_a_gap(layout, &rule.claim, &links, &values) {
                    facts.add(rule);
                }
            }
        }
        facts
    }

    /// Gives the variable whose range a term is: its value, or a word's length.
    pub fn bare(&self, term: &Term) -> Option<usize> {
        match (term, term.parts()) {
            (&Term::Variable(variable, Access::Each), _) => (!self.values[variable].is_a_word).then_some(variable),
            (Term::Bars(_), &[Term::Variable(variable, Access::Each)]) => {
                self.values[variable].is_a_word.then_some(variable)
            }
            _ => None,
        }
    }

    fn is_fixed_by(&self, value: &Term, other: &Term) -> bool {
        self.bare(value).is_some_and(|own| other.variables().iter().all(|&it| it < own))
    }

    /// Says whether the firm rules leave open what a soft one says.
    fn fills_a_gap(&self, layout: &Layout, claim: &Claim, links: &[Link], values: &[Values]) -> bool {
        let lacks = |term: &Term, side: fn(&Link) -> &Term| {
            self.bare(term).is_some_and(|it| {
                !links.iter().any(|link| self.bare(side(link)) == Some(it)) && values[it].members.is_empty()
            })
        };
        let misses_what_is_seen = |word: usize| {
            !layout.variables[word].seen.characters.is_subset(&values[word].alphabet)
                || values[word].alphabet.is_empty()
        };
        match claim {
            Claim::Compare(left, Operator::Less | Operator::AtMost | Operator::Equal, right)
            | Claim::Compare(right, Operator::Greater | Operator::AtLeast, left) => {
                lacks(left, |link| &link.low) || lacks(right, |link| &link.high)
            }
            Claim::Is(term, Meaning::Positive | Meaning::NonNegative) => lacks(term, |link| &link.high),
            &Claim::Is(Term::Variable(number, Access::Each), Meaning::Even | Meaning::Odd) => {
                layout.list_of(number).is_none() && !values[number].is_a_word
            }
            &Claim::Alphabet(word, _) => {
                values[word].is_a_word && values[word].members.is_empty() && misses_what_is_seen(word)
            }
            &Claim::OneOf(variable, _) => {
                values[variable].alphabet.is_empty()
                    && !links.iter().any(|link| link.low.variables().contains(&variable))
            }
            Claim::Graph(_) | Claim::Is(_, Meaning::Permutation) => true,
            &Claim::Somewhere(meaning) => {
                let has_unequal_values = meaning == Meaning::Distinct
                    && self.conditions.iter().any(|(it, _)| {
                        matches!(it, Condition::Compare(_, Operator::Unequal, _) | Condition::Differ(_))
                    });
                let is_said = values.iter().any(|it| !it.properties.is_empty() || it.has_distinct_characters)
                    || !self.distinct.is_empty()
                    || !self.pools.is_empty()
                    || has_unequal_values
                    || self.of_graphs.iter().any(|it| !it.is_soft);
                !is_said && (0..values.len()).any(|it| layout.list_of(it).is_some() || values[it].is_a_word)
            }
            _ => false,
        }
    }

    fn add(&mut self, rule: &Rule) -> Option<()> {
        let sentence = rule.sentence;
        match rule.claim.clone() {
            Claim::Compare(left, operator, right) => return self.compare(left, operator, right, sentence),
            Claim::Is(term, meaning) => return self.property(term, meaning, rule),
            Claim::Holds(condition) => self.conditions.push((condition, sentence)),
            Claim::HasForm(form) => drop(self.needed_forms.insert(form)),
            Claim::OneOf(variable, members) => {
                let own = &mut self.values[variable];
                for member in members {
                    let text = if let Term::Text(text) = &member {
                        Some(text.clone())
                    } else {
                        member.constant().map(|it| it.to_string())
                    };
                    match text.filter(|_| own.is_a_word).and_then(|text| text.parse::<char>().ok()) {
                        Some(character) => drop(own.alphabet.insert(character)),
                        None if own.members.contains(&member) => {}
                        None => own.members.push(member),
                    }
                }
            }
            Claim::Alphabet(word, characters) => self.values[word].alphabet.extend(characters.chars()),
            Claim::Distinct(variables) if self.distinct.iter().any(|(known, _)| *known == variables) => {}
            Claim::Distinct(variables) => self.distinct.push((variables, sentence)),
            Claim::Pooled(pool) if self.pools.contains(&pool) => {}
            // A set holds only integers.
            Claim::Pooled(pool) if pool.members.concat().iter().any(|&it| self.values[it].is_a_word) => return None,
            Claim::Pooled(pool) => self.pools.push(pool),
            Claim::BlankLines => self.blank_lines.push(sentence),
            Claim::Decimals(variable, places) => self.values[variable].decimals = Some(places),
            Claim::Symmetric(variable) => self.values[variable].symmetry = Some(sentence),
            Claim::Diagonal(variable, value) => self.values[variable].diagonal = Some((value, sentence)),
            Claim::Somewhere(_) => drop(self.unread.insert(sentence)),
            Claim::Graph(_) => self.of_graphs.push(rule.clone()),
        }
        Some(())
    }

    fn compare(&mut self, left: Term, operator: Operator, right: Term, sentence: usize) -> Option<()> {
        let is_too_large = |term: &Term| matches!(term, Term::Power(both) if both.iter().all(|it| it.constant() > Some(0)) && term.constant().is_none());
        let (low, high, gap) = match operator {
            _ if left.contains(&is_too_large) || right.contains(&is_too_large) => return None,
            // A prime is not read, so `p_j ≠ p_j'` has the same on both sides.
            _ if left == right => {
                return matches!(operator, Operator::Equal | Operator::AtMost | Operator::AtLeast).then_some(());
            }
            Operator::Equal if self.is_fixed_by(&left, &right) || self.is_fixed_by(&right, &left) => {
                self.compare(left.clone(), Operator::AtMost, right.clone(), sentence)?;
                (right, left, 0)
            }
            Operator::AtMost | Operator::Less => (left, right, i128::from(operator == Operator::Less)),
            Operator::AtLeast | Operator::Greater => (right, left, i128::from(operator == Operator::Greater)),
            _ => {
                self.conditions.push((Condition::Compare(left, operator, right), sentence));
                return Some(());
            }
        };
        // A quotient is rounded down here, which is right only where it is the most that a value may be.
        let divides = |term: &Term| {
            !matches!(term, Term::Floor(_)) && term.contains(&|it| matches!(it, Term::Operation(Operator::Divided, _)))
        };
        match (&low, low.parts(), &high) {
            _ if divides(&low) || gap > 0 && divides(&high) => return None,
            _ if low.variables().is_empty() && high.variables().is_empty() => {}
            (&Term::Variable(word, Access::Character), _, _) => {
                self.values[word].digits[1] = Some(high.constant().filter(|it| (0..=10).contains(it))? - gap)
            }
            (_, _, &Term::Variable(word, Access::Character)) => {
                self.values[word].digits[0] = Some(low.constant().filter(|it| (0..=9).contains(it))? + gap)
            }
            (Term::Bars(_), [inner @ Term::Variable(..)], _) if self.bare(inner).is_some() => {
                self.links.push(Link { low: inner.clone(), high: high.clone(), gap, sentence });
                self.links.push(Link { low: Term::Negative(Box::new(high)), high: inner.clone(), gap, sentence });
            }
            _ => self.links.push(Link { low, high, gap, sentence }),
        }
        Some(())
    }

    fn property(&mut self, term: Term, meaning: Meaning, rule: &Rule) -> Option<()> {
        let (variable, sentence) = (*term.variables().first()?, rule.sentence);
        let measure = if self.values[variable].is_a_word && matches!(term, Term::Variable(..)) {
            Term::Bars(Box::new(term.clone()))
        } else {
            term.clone()
        };
        let is_a_length = meaning == Meaning::NonEmpty && self.values[variable].is_a_word;
        if let Some(Claim::Compare(left, operator, right)) =
            Claim::comparison(measure, if is_a_length { Meaning::Positive } else { meaning })
        {
            return self.compare(left, operator, right, sentence);
        }
        match meaning {
            Meaning::String | Meaning::NonEmpty => {}
            Meaning::Distinct if !self.values[variable].is_a_word => return None,
            Meaning::Distinct => self.values[variable].has_distinct_characters = true,
            Meaning::Permutation if rule.is_soft => self.maybe_permutations.push((variable, sentence)),
            _ if matches!(term, Term::Call(Function::Sum, _) | Term::Tuple(_) | Term::Operation(..)) => return None,
            _ => self.values[variable].properties.push((meaning, sentence)),
        }
        Some(())
    }
}
