//! Joins a phrase with the terms that it takes, as in "at most 100" or "from 1 to n".

use super::term::{Relation, Term};
use super::{Atom, Meaning};
use generators::syntax::Operator;

pub fn folded(atoms: Vec<Atom>) -> Vec<Atom> {
    let (mut folded, mut rest) = (Vec::new(), &atoms[..]);
    while !rest.is_empty() {
        let (joined, after) = joined(rest).unwrap_or_else(|| (vec![rest[0].clone()], &rest[1..]));
        folded.extend(joined);
        rest = after;
    }
    folded
}

fn joined(atoms: &[Atom]) -> Option<(Vec<Atom>, &[Atom])> {
    let (first, rest) = atoms.split_first()?;
    let bound = |operator, term: &Term| vec![Atom::Bound(operator, term.clone())];
    match (first, rest) {
        (Atom::Term(Term::Span(ends)), _) => Some((vec![Atom::Range((**ends).clone())], rest)),
        (Atom::Term(term), [Atom::Phrase(Meaning::OrMore), after @ ..]) => {
            Some((bound(Operator::AtLeast, term), after))
        }
        (Atom::Term(term), [Atom::Phrase(Meaning::OrLess), after @ ..]) => Some((bound(Operator::AtMost, term), after)),
        (Atom::Term(term), [Atom::Phrase(Meaning::Occurrences), Atom::Quote(_), ..]) => {
            Some((bound(Operator::Equal, term), &rest[1..]))
        }
        // The words are like "of n `0`s and m `1`s".
        (
            Atom::Phrase(Meaning::Filler | Meaning::And),
            [Atom::Term(count @ Term::Name(name)), Atom::Quote(counted), ..],
        ) if name.indexes.is_empty() && counted.len() == 1 && "nmNM".contains(&name.base) => {
            Some((vec![first.clone(), Atom::Bound(Operator::Equal, count.clone())], &rest[1..]))
        }
        (Atom::Phrase(Meaning::Occurrences), _) => Some((vec![Atom::Phrase(Meaning::Filler)], rest)),
        (Atom::Term(term), [Atom::Phrase(Meaning::Under), after @ ..]) => Some((bound(Operator::Less, term), after)),
        (Atom::Relation(one), [Atom::Phrase(Meaning::Or), Atom::Relation(other), after @ ..]) => {
            Some((vec![Atom::Relation(as_unequal_pairs(one, other)?)], after))
        }
        (Atom::Term(Term::Number(..)) | Atom::Quote(_), _) => range(atoms, false),
        (
            Atom::Phrase(Meaning::A),
            [Atom::Term(Term::Number(0 | 1, 0)), Atom::Phrase(Meaning::Or) | Atom::Sign(_), ..],
        ) => Some((Vec::new(), rest)),
        // Some translations say "string" for a line.
        (
            Atom::Phrase(Meaning::String),
            [
                Atom::Phrase(Meaning::Filler),
                Atom::Phrase(Meaning::A) | Atom::Term(Term::Number(..)),
                Atom::Phrase(Meaning::Integer | Meaning::Integers),
                Atom::Term(_),
                ..,
            ],
        ) => Some((vec![Atom::Phrase(Meaning::Line)], rest)),
        (Atom::Sign('≤'), [Atom::Term(term), after @ ..]) => Some((bound(Operator::AtMost, term), after)),
        (Atom::Phrase(Meaning::Between), _) => {
            let rest = after_fillers(rest);
            range(rest, true).or_else(|| joined(rest).filter(|(joined, _)| matches!(joined[..], [Atom::Range(_)])))
        }
        (Atom::Phrase(Meaning::Length), [Atom::Term(term), after @ ..]) if joined(rest).is_none() => {
            Some((vec![first.clone(), Atom::Bound(Operator::Equal, term.clone())], after))
        }
        // "One of the a_i is odd" is not said of them all.
        (Atom::Phrase(Meaning::OneOf), _) => {
            let is_a_subject = matches!(
                after_fillers(rest),
                [Atom::Term(_) | Atom::Phrase(Meaning::Integers | Meaning::Elements), Atom::Phrase(Meaning::Is), ..]
            );
            Some((vec![Atom::Phrase(if is_a_subject { Meaning::Few } else { Meaning::Filler })], rest))
        }
        (Atom::Phrase(meaning), [Atom::Phrase(Meaning::OneOf), after @ ..]) => {
            Some((bound(meaning.comparison()?, &1.into()), after))
        }
        (Atom::Phrase(meaning), _) => {
            let (term, after) = after_fillers(rest).split_first()?;
            Some((bound(meaning.comparison()?, term.term().filter(|term| !matches!(term, Term::List(_)))?), after))
        }
        _ => None,
    }
}

/// `a ≠ b or c ≠ d` is `(a, c) ≠ (b, d)`.
fn as_unequal_pairs(one: &Relation, other: &Relation) -> Option<Relation> {
    let is_plain = |it: &Relation| it.signs == [Operator::Unequal] && it.terms().count() == 2;
    let pairs = one.terms().zip(other.terms()).map(|(a, b)| vec![Term::Tuple(vec![a.clone(), b.clone()])]);
    (is_plain(one) && is_plain(other)).then(|| Relation { sides: pairs.collect(), signs: one.signs.clone() })
}

fn after_fillers(atoms: &[Atom]) -> &[Atom] {
    &atoms[atoms.iter().take_while(|atom| atom.is_a_filler() || atom.is(Meaning::Is)).count()..]
}

fn range(atoms: &[Atom], may_have_and: bool) -> Option<(Vec<Atom>, &[Atom])> {
    let end = |atom: &Atom| match atom {
        Atom::Quote(text) => Some(Term::Text(text.clone())),
        _ => atom.term().cloned(),
    };
    if let [low @ Atom::Quote(_), Atom::Sign(','), Atom::Term(Term::Dots), rest @ ..] = atoms {
        let (high, after) = rest[rest.iter().take_while(|atom| atom.is_a_joint()).count()..].split_first()?;
        return Some((vec![Atom::Range([end(low)?, end(high)?])], after));
    }
    let [low, word, high, after @ ..] = atoms else { return None };
    let are_quotes = matches!((low, high), (Atom::Quote(_), Atom::Quote(_)));
    let is_a_dash = matches!(word, Atom::Sign('-' | '—') | Atom::Term(Term::Dots));
    let joins = word.is(Meaning::To) || may_have_and && word.is(Meaning::And) || are_quotes && is_a_dash;
    Some((vec![Atom::Range([end(low).filter(|_| joins)?, end(high)?])], after))
}
