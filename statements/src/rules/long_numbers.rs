//! A number that is too long for the language is a word of digits.

use super::{Claim, Rule};
use crate::grammar::term::{Access, Term};
use generators::syntax::Operator;

/// Gives the sentences whose bounds on such a number cannot be stated exactly.
pub fn as_words(rules: &mut Vec<Rule>) -> Vec<usize> {
    let mut unread = Vec::new();
    while let Some((number, digits, sentence)) = rules.iter().find_map(long_number) {
        let is_about_it = |rule: &mut Rule| match &rule.claim {
            Claim::Compare(left, _, right) => [left, right].contains(&&Term::each(number)),
            _ => false,
        };
        let comparisons = Vec::from_iter(rules.extract_if(.., is_about_it));
        let is_stated = |rule: &Rule| match &rule.claim {
            Claim::Compare(low, Operator::AtMost, _) => low.constant() == Some(1),
            Claim::Compare(low, Operator::Less, _) => low.constant() == Some(0) || long_number(rule).is_some(),
            _ => false,
        };
        unread.extend(comparisons.iter().filter(|it| !is_stated(it)).map(|it| it.sentence));
        let first = Term::Variable(number, Access::At(Box::new(1.into())));
        let claims = [
            Claim::Alphabet(number, ('0'..='9').collect()),
            Claim::Compare(Term::Bars(Box::new(Term::each(number))), Operator::AtMost, digits),
            Claim::Compare(first, Operator::Unequal, Term::Text("0".into())),
        ];
        rules.extend(claims.map(|claim| Rule { claim, sentence, is_soft: false }));
    }
    unread
}

/// Gives the variable of `x < 10^100`, its most digits, and the sentence.
fn long_number(rule: &Rule) -> Option<(usize, Term, usize)> {
    let Claim::Compare(Term::Variable(number, Access::Each), Operator::Less | Operator::AtMost, bound) = &rule.claim
    else {
        return None;
    };
    let (Term::Power(_), [Term::Number(10, 0), digits]) = (bound, bound.parts()) else { return None };
    (!rule.is_soft && digits.constant() > Some(0) && bound.constant().is_none())
        .then(|| (*number, digits.clone(), rule.sentence))
}
