//! Finds which line, or which lines, a part of a sentence is about.

use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning, has};
use generators::syntax::Operator;

/// A head says which line the words after it are about.
#[derive(PartialEq)]
pub enum Head {
    /// The head is "the next m lines".
    Rows(Term),
    /// The head is "each line", or "the i-th of them".
    Row,
    /// The head is "the first line of each query".
    StartOfRow,
    Line,
    /// The head is "the same line".
    RestOfRow,
    /// The head is "then".
    More,
}

/// The sentence is like "the numbers on the line are separated by spaces", or "the last character is `a`".
pub fn is_of_known_values(atoms: &[Atom]) -> bool {
    let words = Vec::from_iter(
        atoms.iter().filter_map(Atom::meaning).filter(|it| ![Meaning::Filler, Meaning::Each].contains(it)),
    );
    let is_a_remark = words.windows(2).any(|both| both == [Meaning::Is, Meaning::Spaced])
        || words.starts_with(&[Meaning::Integers, Meaning::Line]);
    let is_of_one_character = words.starts_with(&[Meaning::Then, Meaning::Character])
        && matches!(atoms, [.., Atom::Phrase(Meaning::Is), Atom::Quote(_), Atom::Sign('.')]);
    is_of_one_character || is_a_remark && atoms.iter().all(|it| it.term().is_none())
}

/// The sentence is like "the i-th of these lines has a and b".
pub fn names_a_row(atoms: &[Atom]) -> bool {
    let mut opening = atoms.iter().take_while(|it| !it.is_one_of(&[Meaning::Line, Meaning::Lines, Meaning::Them]));
    let has_bounds = atoms.iter().any(|it| matches!(it, Atom::Relation(_)));
    has_bounds
        && head(&mut atoms.to_vec()) == Some(Head::Row)
        && !opening.any(|it| it.meaning().is_some_and(Meaning::is_a_noun))
}

/// The sentence is like "the next n lines have two integers each".
pub fn has_unnamed_values(atoms: &[Atom]) -> bool {
    let terms = Vec::from_iter(atoms.iter().filter(|it| matches!(it, Atom::Term(_) | Atom::Relation(_))));
    matches!(terms[..], [Atom::Term(Term::Number(2.., 0))])
}

/// Finds the head of a part, and takes its count out.
pub fn head(part: &mut Vec<Atom>) -> Option<Head> {
    let is_a_gloss = |atom: &Atom| matches!(atom, Atom::Sign('—' | ':' | '(') | Atom::Declared(_));
    let end = part.iter().position(is_a_gloss).unwrap_or(part.len());
    // "The (n+1)-th line" is one line.
    let is_any = |nth: &Term| nth.is_an_index() || nth.name().is_some();
    let is_of_each =
        |atom: &Atom| atom.is_one_of(&[Meaning::Each, Meaning::Them]) || matches!(atom, Atom::Nth(it) if is_any(it));
    if part[..end].windows(2).take(2).any(|both| both[0].is(Meaning::First) && both[1].is(Meaning::Them)) {
        return Some(Head::Line);
    }
    let is_counted = |at: &usize| {
        *at > 0
            && part[at - 1].term().is_some()
            && (part[*at].is(Meaning::Lines)
                || part[*at] == Atom::Word("row".into()) && has(&part[..*at], Meaning::Then))
    };
    let is_a_line = |at: &usize| part[*at].is_one_of(&[Meaning::Line, Meaning::Lines]);
    let values = part[..end]
        .iter()
        .position(|atom| atom.meaning().is_some_and(Meaning::is_a_noun) || atom.is(Meaning::Explains))
        .unwrap_or(end);
    let Some(at) = (0..values).find(is_counted).or((0..end).find(is_a_line)) else {
        let opening = &part[..part.len().min(3)];
        // The part is like "then q queries follow".
        let counts_rows = |both: &[Atom]| {
            both[0].term().is_some_and(|it| it.name().is_some())
                && (both[1].is_one_of(&[Meaning::Query, Meaning::Tree, Meaning::Edge, Meaning::Explains])
                    || matches!(both[1], Atom::Word(_)))
        };
        let has_no_values = !part.iter().any(|atom| atom.meaning().is_some_and(Meaning::is_a_noun));
        if let Some(at) =
            part[..end].windows(2).position(counts_rows).filter(|_| has(part, Meaning::Then) && has_no_values)
        {
            return part.remove(at).term().cloned().map(Head::Rows);
        }
        return match opening {
            _ if opening.iter().any(is_of_each) => Some(Head::Row),
            _ => has(opening, Meaning::Then).then_some(Head::More),
        };
    };
    if let Some(Atom::Range([first, last])) = part.get(at + 1).cloned() {
        part.remove(at + 1);
        let last = match last.parts() {
            [offset @ Term::Number(..), rest] if last.without_offset().1 == 0 => rest.plus(offset.constant()?),
            _ => last,
        };
        return Some(Head::Rows(last.plus(1 - first.constant()?)));
    }
    let before = part[..at].iter().rposition(|atom| {
        !atom.is_one_of(&[Meaning::Filler, Meaning::Then, Meaning::Input, Meaning::NonEmpty, Meaning::Pair])
    });
    let count = before.and_then(|before| match &part[before] {
        _ if before > 0 && part[before - 1].is(Meaning::Length) => None,
        Atom::Term(count) | Atom::Bound(Operator::Equal, count) => Some(count.clone()),
        _ => None,
    });
    // "The next three lines have the strings a, b and c" has one name on each.
    let names = part[at..end].iter().filter_map(Atom::term).map(|it| it.name().filter(|name| name.indexes.is_empty()));
    let names =
        names.collect::<Option<Vec<_>>>().filter(|_| !part[..end].iter().any(is_of_each)).map(|all| all.len() as i128);
    let is_one_for_each = |count: &Term| names.is_some() && count.constant() == names;
    match count {
        Some(count) if count != 1.into() && !is_one_for_each(&count) => {
            part.remove(before?);
            Some(Head::Rows(count))
        }
        Some(_) => {
            part.remove(before?);
            Some(Head::Line)
        }
        None if has(&part[..at], Meaning::Same) => Some(Head::RestOfRow),
        None if has(&part[..at], Meaning::First) && part[at..end].iter().take(4).any(is_of_each) => {
            Some(Head::StartOfRow)
        }
        None if part[..at].iter().any(is_of_each) => Some(Head::Row),
        None => part[at].is(Meaning::Line).then_some(Head::Line),
    }
}
