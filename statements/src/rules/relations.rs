//! Turns a chain of comparisons into claims.

use super::names::{Names, Preference};
use super::{Claim, Condition, Pool};
use crate::grammar::Meaning;
use crate::grammar::term::{Access, Name, Relation, Term};
use crate::layout::Layout;
use generators::syntax::Operator;

pub struct Chain<'a> {
    pub names: &'a Names<'a>,
    pub preference: &'a Preference,
}

/// Says what an order is called in which each value stands so to the next.
fn order(operator: Operator) -> Option<Meaning> {
    match operator {
        Operator::Less => Some(Meaning::Increasing),
        Operator::AtMost => Some(Meaning::NonDecreasing),
        Operator::Greater => Some(Meaning::Decreasing),
        Operator::AtLeast => Some(Meaning::NonIncreasing),
        _ => None,
    }
}

pub fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::AtMost => Operator::AtLeast,
        Operator::Greater => Operator::Less,
        Operator::AtLeast => Operator::AtMost,
        other => other,
    }
}

impl Chain<'_> {
    pub fn is_an_index(&self, term: &Term) -> bool {
        let is_one = |name: &Name| {
            name.indexes.is_empty() && name.base.len() == 1 && "ijkq".contains(&name.base) && !self.names.is_known(name)
        };
        term.without_offset().0.name().is_some_and(is_one)
    }

    /// It only says where an index runs, as `1 ≤ i < j ≤ n` does.
    pub fn is_a_quantifier(&self, relation: &Relation) -> bool {
        relation.terms().any(|term| self.is_an_index(term))
            && relation.names().iter().all(|name| {
                name.indexes.is_empty()
                    || relation.sides.last().is_some_and(|last| last[0].names().contains(name))
                        && relation.sides.len() > 2
            })
    }

    /// Gives `None` unless all of it is understood.
    pub fn claims(&self, relation: &Relation) -> Option<Vec<Claim>> {
        let (mut relation, mut claims) = self.without_dots(relation)?;
        // In `1 ≤ u ≠ v ≤ n`, both have both bounds.
        if let ([_, Operator::Unequal, _], [_, own, other, _]) = (&relation.signs[..], &relation.sides[..]) {
            let pair = Relation { sides: vec![own.clone(), other.clone()], signs: vec![relation.signs.remove(1)] };
            claims.extend(self.claims(&pair)?);
            relation.sides.splice(1..3, [pair.sides.concat()]);
        }
        for (sides, &operator) in relation.sides.windows(2).zip(&relation.signs) {
            for (left, right) in sides[0].iter().flat_map(|left| sides[1].iter().map(move |right| (left, right))) {
                let is_plain = |term: &Term| term.names().iter().all(|name| name.indexes.is_empty());
                let is_of_an_index =
                    (self.is_an_index(left) || self.is_an_index(right)) && is_plain(left) && is_plain(right);
                if !is_of_an_index && *left != Term::Dots && *right != Term::Dots {
                    claims.extend(self.of_a_pair(left, operator, right)?);
                }
            }
        }
        Some(claims)
    }

    /// `a_1 < a_2 < … < a_n` is an order, and then stands for each element.
    fn without_dots(&self, relation: &Relation) -> Option<(Relation, Vec<Claim>)> {
        let Some(dots) = relation.sides.iter().position(|side| side[..] == [Term::Dots]) else {
            return Some((relation.clone(), Vec::new()));
        };
        let base = &relation.sides.get(dots + 1)?[0].name()?.base;
        let is_its = |side: &Vec<Term>| matches!(&side[..], [Term::Name(name)] if name.base == *base);
        let (first, last) = (relation.sides.iter().position(is_its)?, relation.sides.iter().rposition(is_its)?);
        let sign = relation.signs[dots];
        let is_whole = (first..=last).all(|nth| nth == dots || is_its(&relation.sides[nth]))
            && relation.signs[first..last].iter().all(|it| *it == sign);
        let list = Term::List(vec![relation.sides[last][0].clone()]);
        let order = order(sign).filter(|_| is_whole && first < dots)?;
        let mut claims: Vec<Claim> = self.readings(&list)?.into_iter().map(|each| Claim::Is(each, order)).collect();
        let mut shorter = relation.clone();
        // An end of the list may be fixed, as in `1 = a_1 < a_2 < …`.
        for link in [first.checked_sub(1), Some(last)]
            .into_iter()
            .flatten()
            .filter(|&it| relation.signs.get(it) == Some(&Operator::Equal))
        {
            claims.extend(self.of_a_pair(&relation.sides[link][0], Operator::Equal, &relation.sides[link + 1][0])?);
            shorter.signs[link] =
                if matches!(sign, Operator::Less | Operator::AtMost) { Operator::AtMost } else { Operator::AtLeast };
        }
        shorter.sides.splice(first..=last, [vec![list]]);
        shorter.signs.drain(first..last);
        Some((shorter, claims))
    }

    fn readings(&self, term: &Term) -> Option<Vec<Term>> {
        Some(self.names.readings(term, self.preference)).filter(|readings| !readings.is_empty())
    }

    fn of_a_pair(&self, left: &Term, operator: Operator, right: &Term) -> Option<Vec<Claim>> {
        if let Term::Span(ends) = right {
            let [low, high] = [(Operator::AtLeast, &ends[0]), (Operator::AtMost, &ends[1])]
                .map(|(sign, end)| self.of_a_pair(left, sign, end));
            return Some([low.filter(|_| operator == Operator::Equal)?, high?].concat());
        }
        let both = Term::Tuple(vec![left.clone(), right.clone()]);
        let letters = |name: &&Name| {
            let is_single = self.names.layout.variables.iter().any(|it| it.name == **name);
            Vec::from_iter(
                name.indexes
                    .iter()
                    .filter(|it| !is_single && self.names.is_running(it))
                    .map(|it| it.without_offset().0.clone()),
            )
        };
        let mut runs: Vec<Vec<Term>> = both.names().iter().map(letters).filter(|run| !run.is_empty()).collect();
        runs.dedup();
        let are_of_two_rows = runs.iter().any(|run| !run.starts_with(&runs[0]) && !runs[0].starts_with(run));
        let is_the_diagonal = matches!(&runs[..], [run] if run.len() == 2 && run[0] == run[1]);
        let claim = |reading: Term| {
            let [left, right] = reading.parts() else { return None };
            let variable = left.variables().first().copied();
            let is_single = |it: &usize| !self.names.layout.variables[*it].name.indexes.is_empty();
            match (left, operator, right) {
                (Term::Variable(..), Operator::Equal, _) if is_the_diagonal => {
                    Some(Claim::Diagonal(variable?, right.clone()))
                }
                _ if is_the_diagonal => None,
                _ if are_of_two_rows && !reading.variables().iter().all(is_single) => {
                    of_two_rows(self.names.layout, [left, right], operator, &runs)
                }
                (Term::Tuple(own), Operator::Unequal, Term::Tuple(other)) if own.len() == other.len() => {
                    Some(Claim::Holds(Condition::Differ([own.clone(), other.clone()])))
                }
                (Term::Variable(..), Operator::Equal, Term::Set(members)) => {
                    Some(Claim::OneOf(variable?, members.clone()))
                }
                (Term::Variable(_, Access::Each | Access::Character), Operator::Equal, Term::Text(_)) => {
                    Some(Claim::OneOf(variable?, vec![right.clone()]))
                }
                (Term::Variable(a, Access::Previous), _, Term::Variable(b, Access::Each))
                    if a == b && order(operator).is_some() =>
                {
                    Some(Claim::Is(right.clone(), order(operator)?))
                }
                (Term::Variable(a, Access::Each), _, Term::Variable(b, Access::Previous))
                    if a == b && order(operator).is_some() =>
                {
                    Some(Claim::Is(left.clone(), order(mirrored(operator))?))
                }
                _ => Some(Claim::Compare(left.clone(), operator, right.clone())),
            }
        };
        self.readings(&both)?.into_iter().map(claim).collect()
    }
}

/// Reads a comparison of row i with row j.
fn of_two_rows(layout: &Layout, [left, right]: [&Term; 2], operator: Operator, runs: &[Vec<Term>]) -> Option<Claim> {
    let (variables, is_mirrored) = (left.variables(), runs.len() == 2 && runs[0].iter().eq(runs[1].iter().rev()));
    let is_plain = |term: &Term| {
        matches!(term, Term::Variable(..))
            || matches!(term, Term::Tuple(all) if all.iter().all(|it| matches!(it, Term::Variable(..))))
    };
    let are_of_one_list =
        runs.iter().all(|run| run.len() == runs[0].len() && run.starts_with(&runs[0][..run.len() - 1]));
    let have_no_index_in_common = runs.len() == 2 && !runs[0].iter().any(|index| runs[1].contains(index));
    let list_of = |term: &Term| {
        let lists = Vec::from_iter(term.variables().into_iter().map(|it| layout.list_of(it)));
        lists[0].filter(|_| lists.iter().all(|it| *it == lists[0]))
    };
    match operator {
        _ if !is_plain(left) => None,
        Operator::Equal if left == right && is_mirrored => Some(Claim::Symmetric(variables[0])),
        Operator::Unequal if matches!(left, Term::Variable(_, Access::Character)) && left == right => {
            Some(Claim::Is(left.clone(), Meaning::Distinct))
        }
        Operator::Unequal if left == right && are_of_one_list => Some(Claim::Distinct(variables)),
        Operator::Unequal if left == right && have_no_index_in_common => {
            Some(Claim::Pooled(Pool { members: vec![variables], has_no_repeats: true }))
        }
        Operator::Unequal if is_plain(right) && have_no_index_in_common && list_of(left)? != list_of(right)? => {
            let mut members = vec![variables, right.variables()];
            members.sort();
            (members[0].len() == members[1].len()).then_some(Claim::Pooled(Pool { members, has_no_repeats: false }))
        }
        Operator::Unequal if variables.len() == 2 && variables.iter().eq(right.variables().iter().rev()) => {
            Some(Claim::Graph(Meaning::Same))
        }
        _ => None,
    }
}
