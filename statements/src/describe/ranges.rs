//! Works out each variable's range. A range may use only earlier values, so `1 ≤ l < r ≤ n` gives `l` the end `n - 1`.

use super::facts::{Facts, Link, Told};
use crate::grammar::term::{Access, Term};
use crate::layout::Layout;
use crate::rules::Condition;
use generators::syntax::{Function, Operator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

/// Each variable has the terms for its low end and for its high end.
pub type Ranges = Vec<[Vec<Told<Term>>; 2]>;

impl End {
    const BOTH: [End; 2] = [End::Low, End::High];

    /// Gives the side that this end bounds, the side that is the bound, and what the gap adds to that.
    fn of(self, link: &Link) -> (&Term, &Term, i128) {
        match self {
            End::Low => (&link.high, &link.low, link.gap),
            End::High => (&link.low, &link.high, -link.gap),
        }
    }
}

/// Says whether a term is known by the time that a variable is read.
fn is_earlier(term: &Term, variable: usize) -> bool {
    let looks_elsewhere = |part: &Term| match part {
        // The element is one that an earlier value of the row points at, as in `a_{k_j}`.
        Term::Variable(_, Access::At(index)) => {
            !matches!(**index, Term::Variable(it, Access::Each) if it + 1 == variable)
        }
        _ => matches!(part, Term::Call(Function::Sum, _) | Term::Variable(_, Access::Previous)),
    };
    term.variables().iter().all(|&other| other < variable) && !term.contains(&looks_elsewhere)
}

fn sums_an_earlier_array(layout: &Layout, term: &Term, variable: usize) -> bool {
    let is_an_array = |it: usize| layout.list_of(it).is_some_and(|list| layout.repeats[list].is_an_array());
    matches!((term, term.parts()), (Term::Call(Function::Sum, _), &[Term::Variable(it, Access::Each)]) if it < variable && is_an_array(it))
}

/// The links that are no end of a range become conditions.
pub fn of(layout: &Layout, facts: &mut Facts) -> Ranges {
    let mut ranges: Ranges = vec![Default::default(); layout.variables.len()];
    for link in facts.links.clone() {
        let bounded = End::BOTH.into_iter().find_map(|end| {
            let (own, bound, offset) = end.of(&link);
            let is_known = |variable: usize| {
                is_earlier(bound, variable) || end == End::High && sums_an_earlier_array(layout, bound, variable)
            };
            Some((end, facts.bare(own).filter(|&it| is_known(it))?, bound, offset))
        });
        let is_of_decimals = |variable: usize| {
            facts.values[variable].decimals.is_some()
                || layout.variables[variable].seen.decimals > 0 && !facts.values[variable].is_a_word
        };
        let is_open = link.gap > 0 && bounded.is_some_and(|(_, variable, ..)| is_of_decimals(variable));
        if let Some((end, variable, bound, offset)) = bounded {
            ranges[variable][end as usize].push((bound.plus(if is_open { 0 } else { offset }), link.sentence));
        }
        if bounded.is_none() || is_open {
            let operator = if link.gap > 0 { Operator::Less } else { Operator::AtMost };
            facts.conditions.push((Condition::Compare(link.low, operator, link.high), link.sentence));
        }
    }
    for variable in (0..ranges.len()).rev() {
        for end in End::BOTH {
            let inherited = inherited(layout, facts, &ranges, variable, end);
            ranges[variable][end as usize].extend(inherited);
            keep_the_tightest(&mut ranges[variable][end as usize], end);
        }
    }
    for variable in 0..ranges.len() {
        for end in End::BOTH {
            let own = ranges[variable][end as usize].clone();
            let is_implied = |number: i128| {
                own.iter().any(|(term, _)| {
                    term.constant().is_none()
                        && reach(facts, &ranges, term, end)
                            .is_some_and(|it| if end == End::Low { it >= number } else { it <= number })
                })
            };
            let needed = own.iter().filter(|(term, _)| !term.constant().is_some_and(is_implied)).cloned().collect();
            ranges[variable][end as usize] = needed;
        }
    }
    ranges
}

/// A later value passes its own bound on. One in a list, which may be empty, does so only where there is no other.
fn inherited(layout: &Layout, facts: &Facts, ranges: &Ranges, variable: usize, end: End) -> Vec<Told<Term>> {
    let is_open = ranges[variable][end as usize].is_empty();
    let is_beside_it = |later: usize| layout.variables[later].block == layout.variables[variable].block;
    let is_bounded_beside_it = facts.links.iter().map(|link| end.of(link)).any(|(own, bound, _)| {
        facts.bare(own) == Some(variable)
            && facts
                .bare(bound)
                .is_some_and(|it| it > variable && is_beside_it(it) && !ranges[it][end as usize].is_empty())
    });
    let mut found = Vec::new();
    for link in &facts.links {
        let (own, bound, offset) = end.of(link);
        let Some(later) = facts.bare(bound).filter(|&later| later > variable && facts.bare(own) == Some(variable))
        else {
            continue;
        };
        if is_beside_it(later) || is_open && !is_bounded_beside_it {
            // Its bound may be a value between the two, which has one of its own.
            let through = |(term, _): &Told<Term>| {
                let (rest, by) = term.without_offset();
                let bounds = facts
                    .bare(rest)
                    .filter(|&it| it > variable && is_open)
                    .into_iter()
                    .flat_map(|it| &ranges[it][end as usize]);
                bounds.map(move |(term, sentence)| (term.plus(by), *sentence))
            };
            let direct = &ranges[later][end as usize];
            let known = direct
                .iter()
                .cloned()
                .chain(direct.iter().flat_map(through))
                .filter(|(term, _)| is_earlier(term, variable));
            found.extend(known.map(|(term, sentence)| (term.plus(offset), sentence)));
        }
    }
    if is_open && found.is_empty() && end == End::High {
        let caps = facts.conditions.iter().filter_map(|(condition, sentence)| match condition {
            Condition::Compare(whole, Operator::AtMost | Operator::Less | Operator::Equal, limit)
            | Condition::Total(whole, Operator::AtMost | Operator::Less, limit) => {
                let (whole, offset) = whole.without_offset();
                (grows_with(facts, whole, variable) && is_earlier(limit, variable))
                    .then(|| (limit.plus(-offset.min(0)), *sentence))
            }
            _ => None,
        });
        found.extend(caps);
    }
    if is_open && found.is_empty() && (end == End::High || layout.counts_the_tests(variable)) {
        let most = most_rows(layout, facts, ranges, variable);
        found.extend(most.map(|(limit, sentence)| (if end == End::Low { 1.into() } else { limit }, sentence)));
    }
    if is_open && found.is_empty() && end == End::Low {
        // Where only `1 ≤ n * m` is said, the two are sizes.
        let is_a_factor = |link: &&Link| {
            link.low.constant() > Some(0)
                && matches!(&link.high, Term::Operation(Operator::Times, both) if both.contains(&Term::each(variable)))
        };
        found.extend(facts.links.iter().find(is_a_factor).map(|link| (1.into(), link.sentence)));
    }
    found
}

/// A total of something positive leaves room for only so many rows, or tests.
fn most_rows(layout: &Layout, facts: &Facts, ranges: &Ranges, counter: usize) -> Option<Told<Term>> {
    facts.conditions.iter().find_map(|(condition, sentence)| {
        let (Condition::Total(sum, Operator::AtMost, limit) | Condition::Compare(sum, Operator::AtMost, limit)) =
            condition
        else {
            return None;
        };
        let (Term::Call(Function::Sum, _), [each]) = (sum, sum.parts()) else { return None };
        let summed = facts.bare(each)?;
        let rows = &layout.repeats[layout.variables[summed].block?.repeat];
        let is_counted = layout.resolved(&rows.count(), rows.block)? == Term::each(counter);
        let is_positive = facts.values[summed].is_a_word || reach(facts, ranges, each, End::Low)? > 0;
        (is_counted && is_positive && limit.constant().is_some()).then(|| (limit.clone(), *sentence))
    })
}

/// Says whether a sum or a product is no less than a variable in it, as long as the others are positive.
fn grows_with(facts: &Facts, whole: &Term, variable: usize) -> bool {
    let is_growing =
        matches!(whole, Term::Call(Function::Sum, _) | Term::Operation(Operator::Plus | Operator::Times, _));
    facts.bare(whole) == Some(variable)
        || is_growing && whole.parts().iter().any(|part| grows_with(facts, part, variable))
}

fn keep_the_tightest(terms: &mut Vec<Told<Term>>, end: End) {
    let tightness = |term: &Term| {
        let (rest, offset) = term.constant().map_or(term.without_offset(), |number| (&Term::Dots, number));
        (rest.clone(), if end == End::Low { offset } else { offset.saturating_neg() })
    };
    let mut kept: Vec<Told<Term>> = Vec::new();
    for told in terms.drain(..) {
        let (rest, own) = tightness(&told.0);
        match kept.iter_mut().find(|(known, _)| tightness(known).0 == rest) {
            Some(known) if tightness(&known.0).1 < own => *known = told,
            Some(_) => {}
            None => kept.push(told),
        }
    }
    *terms = kept;
}

/// Gives the furthest that a variable with an offset goes toward an end.
pub fn reach(facts: &Facts, ranges: &Ranges, term: &Term, end: End) -> Option<i128> {
    let (rest, offset) = term.without_offset();
    let of_its_own = || {
        let reaches =
            ranges[facts.bare(rest)?][end as usize].iter().filter_map(|(term, _)| reach(facts, ranges, term, end));
        (if end == End::Low { reaches.max() } else { reaches.min() })?.checked_add(offset)
    };
    term.constant().or_else(of_its_own)
}
