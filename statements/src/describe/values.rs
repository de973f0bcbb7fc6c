//! Writes one variable's domain. Where the statement leaves that open, the samples stand in, and a remark says so.

use super::Writer;
use super::expressions::{Place, text};
use super::ranges::End;
use crate::grammar::Meaning;
use crate::grammar::term::Term;
use crate::layout::Sort;
use generators::syntax::build::ModifiedDomain;
use generators::syntax::{Amount, Domain, Expression, Flag, Function, MOST_DECIMALS, ModifierKind, Quoted, Range};
use std::collections::BTreeSet;

/// With no bound and no sample, a value goes up to this.
const SMALL_BOUND: i128 = 10;
const USUAL_DECIMALS: u32 = 6;

impl Writer<'_> {
    fn remark(&mut self, variable: usize, what: &str) {
        self.guessed.push(self.names[variable].clone());
        self.remarks.push(format!("No {what} was found for {}, so it is a guess.", self.names[variable]));
    }

    pub(super) fn domain(&mut self, variable: usize) -> Option<ModifiedDomain> {
        let (own, facts) = (&self.layout.variables[variable], self.facts.values[variable].clone());
        let has_long_words = facts.members.iter().any(|member| matches!(member, Term::Text(_)));
        if facts.is_a_word && !has_long_words {
            return self.words(variable);
        }
        if !facts.members.is_empty() {
            let mut written = |term: &Term| self.expression(term, Place::In(own.block));
            let member = |term: &Term| match term {
                Term::Span(ends) => Some(Amount::Between(Range { low: written(&ends[0])?, high: written(&ends[1])? })),
                _ => written(term).map(Amount::One),
            };
            let mut members: Vec<Amount> = facts.members.iter().map(member).collect::<Option<_>>()?;
            members.extend(facts.alphabet.iter().filter_map(|character| text(&character.to_string())).map(Amount::One));
            return Some((Domain::Set(members), Vec::new()));
        }
        let known = self.ranges[variable].iter().flatten().filter_map(|(term, _)| term.constant());
        let (least, most) = own.seen.least_and_most.unwrap_or((1, SMALL_BOUND));
        let (least, most) = known.fold((least, most), |(least, most), end| (least.min(end), most.max(end)));
        let low = self.end(variable, End::Low).unwrap_or_else(|| self.guess(variable, "lower bound", least.min(1)));
        let high = self.end(variable, End::High).unwrap_or_else(|| self.guess(variable, "upper bound", most.max(1)));
        let mut modifiers = Vec::from_iter(facts.is(Meaning::Prime).then(|| Flag::Prime.into()));
        if own.sort == Some(Sort::Real) || own.seen.decimals > 0 || facts.decimals.is_some() {
            if facts.decimals.is_none_or(|places| places > MOST_DECIMALS) {
                self.remark(variable, "number of decimal places");
            }
            let seen = u32::try_from(own.seen.decimals).ok().filter(|&places| places > 0);
            modifiers.push(
                ModifierKind::Decimals(facts.decimals.or(seen).unwrap_or(USUAL_DECIMALS).min(MOST_DECIMALS)).into(),
            );
        }
        Some((Domain::Numbers(Range { low, high }), modifiers))
    }

    fn guess(&mut self, variable: usize, what: &str, number: i128) -> Expression {
        self.remark(variable, what);
        number.into()
    }

    pub(super) fn end(&mut self, variable: usize, end: End) -> Option<Expression> {
        let mut terms = Vec::new();
        for (term, sentence) in self.ranges[variable][end as usize].clone() {
            match self.expression(&term, Place::In(self.layout.variables[variable].block)) {
                Some(term) => terms.push(term),
                None => drop(self.facts.unread.insert(sentence)),
            }
        }
        let tightest = if end == End::Low { Function::Max } else { Function::Min };
        (!terms.is_empty()).then(|| tightest.over(terms))
    }

    /// A word with no bound on its length has that of the one value that the samples bear out. One that counts nothing else goes first.
    fn length_in_the_samples(&mut self, word: usize) -> Option<Expression> {
        let (layout, own) = (self.layout, &self.layout.variables[word]);
        let is_a_count =
            |it: &usize| layout.repeats.iter().any(|repeat| repeat.last.name() == Some(&layout.variables[*it].name));
        let in_sight = Vec::from_iter(
            own.seen
                .lengths
                .iter()
                .flatten()
                .copied()
                .filter(|&it| layout.is_within(own.block, layout.variables[it].block)),
        );
        let spare = Vec::from_iter(in_sight.iter().copied().filter(|it| !is_a_count(it)));
        let [length] = (if spare.is_empty() { in_sight } else { spare })[..] else { return None };
        self.expression(&Term::each(length), Place::In(own.block))
    }

    fn words(&mut self, variable: usize) -> Option<ModifiedDomain> {
        let (own, mut facts) = (&self.layout.variables[variable], self.facts.values[variable].clone());
        if let [least, Some(greatest)] = facts.digits {
            facts.alphabet =
                (least.unwrap_or(0)..=greatest).filter_map(|digit| char::from_digit(digit as u32, 10)).collect();
        }
        if facts.alphabet.is_empty() {
            self.remark(variable, "alphabet");
            facts.alphabet =
                if own.seen.characters.is_empty() { ('a'..='z').collect() } else { own.seen.characters.clone() };
        }
        let [low, high] = [End::Low, End::High].map(|end| self.end(variable, end));
        let is_one_character = own.sort == Some(Sort::Character) && own.seen.longest <= 1
            || high.is_none() && own.seen.longest == 1 && own.sort.is_none();
        let shown = self.length_in_the_samples(variable);
        let length = match (&own.spelt_length, low, high) {
            (Some(length), ..) => Amount::One(self.count(length, own.block)?),
            _ if is_one_character => Amount::One(1.into()),
            (_, _, None) if shown.is_some() => Amount::One(shown?),
            (_, Some(low), Some(high)) if low == high => Amount::One(low),
            // An input cannot hold an empty word.
            (_, low, high) => {
                let high =
                    high.unwrap_or_else(|| self.guess(variable, "greatest length", own.seen.longest.max(1) as i128));
                Amount::Between(Range { low: low.filter(|low| *low != 0.into()).unwrap_or(1.into()), high })
            }
        };
        let mut modifiers = Vec::from_iter(facts.is(Meaning::Balanced).then(|| Flag::Balanced.into()));
        if facts.has_distinct_characters {
            modifiers.push(ModifierKind::Distinct(Vec::new()).into());
        }
        let alphabet = Quoted::new(written(&facts.alphabet).as_bytes())?.into();
        Some((Domain::Words { length, alphabet }, modifiers))
    }
}

/// Writes runs of letters and digits as ranges. A dash goes last, where it is itself.
fn written(alphabet: &BTreeSet<char>) -> String {
    let characters: Vec<char> = alphabet.iter().copied().filter(|&c| c != '-').collect();
    let runs =
        characters.chunk_by(|&a, &b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a as u8 + 1 == b as u8);
    let run =
        |run: &[char]| if run.len() > 3 { format!("{}-{}", run[0], run[run.len() - 1]) } else { run.iter().collect() };
    runs.map(run).chain(alphabet.contains(&'-').then(|| "-".into())).collect()
}
