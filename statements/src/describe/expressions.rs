//! Writes terms in the description language, with the names that a place can see.

use super::Writer;
use super::ranges::{End, reach};
use crate::grammar::term::{Access, Term};
use crate::layout::Block;
use crate::rules::Condition;
use generators::syntax::{Expression, ExpressionKind, Function, Operator, Quoted};

/// A total sees into the lists that it runs over.
#[derive(Clone, Copy)]
pub enum Place {
    In(Block),
    InATotal,
}

pub fn text(text: &str) -> Option<Expression> {
    Quoted::new(text.as_bytes()).map(Expression::from)
}

impl Writer<'_> {
    /// Gives a count, which still has the statement's names.
    pub(super) fn count(&mut self, term: &Term, block: Block) -> Option<Expression> {
        self.expression(&self.layout.resolved(term, block)?, Place::In(block))
    }

    pub(super) fn expression(&mut self, term: &Term, place: Place) -> Option<Expression> {
        if let Some(capped) = self.capped(term) {
            return self.expression(&capped, place);
        }
        if self.room_for_the_exponent(term).is_some() {
            return None;
        }
        let inner = if matches!(term, Term::Call(Function::Sum, _)) { Place::InATotal } else { place };
        let mut parts: Vec<Expression> =
            term.parts().iter().map(|part| self.expression(part, inner)).collect::<Option<_>>()?;
        Some(match term {
            Term::Number(value, places) => Expression::number(*value, *places),
            Term::Text(own) => text(own)?,
            Term::Variable(variable, access) => self.variable(*variable, access, place)?,
            &Term::Index(depth) => {
                let Place::In(block) = place else { return None };
                let lists = Vec::from_iter(self.layout.lists_around(block));
                self.index(Place::In(Some(*lists.iter().rev().nth(depth)?)))?
            }
            Term::Negative(_) => ExpressionKind::Negative(Box::new(parts.pop()?)).into(),
            Term::Floor(_) => parts.pop()?,
            Term::Bars(_) if self.facts.bare(term).is_some() => Function::Len.of(parts.pop()?),
            Term::Bars(_) => Function::Abs.of(parts.pop()?),
            Term::Power(_) => ExpressionKind::Power(Box::new(parts.try_into().ok()?)).into(),
            Term::Operation(operator, _) => operator.between(parts.remove(0), parts.pop()?),
            Term::Call(function, _) if parts.len() > 1 || *function == Function::Sum => {
                ExpressionKind::Call(*function, parts).into()
            }
            _ => return None,
        })
    }

    /// Gives the greatest exponent that the language can work out, if that of a power may be greater.
    fn room_for_the_exponent(&self, term: &Term) -> Option<i128> {
        let Term::Power(both) = term else { return None };
        let room = i128::MAX.checked_ilog(both[0].constant()?)?.into();
        (reach(&self.facts, &self.ranges, &both[1], End::High)? > room).then_some(room)
    }

    /// `min(2^n, 1000)` stays the same if a large n is lowered.
    fn capped(&self, term: &Term) -> Option<Term> {
        let Term::Call(Function::Min, all) = term else { return None };
        let (place, room) = all
            .iter()
            .enumerate()
            .find_map(|(nth, it)| Some((nth, self.room_for_the_exponent(it.without_offset().0)?)))?;
        let (Term::Power(both), offset) = all[place].without_offset() else { return None };
        let exponent = Term::Call(Function::Min, vec![both[1].clone(), room.into()]);
        let mut all = all.clone();
        all[place] = Term::Power(Box::new([both[0].clone(), exponent])).plus(offset);
        all.iter().any(|it| it.constant().is_some()).then_some(Term::Call(Function::Min, all))
    }

    fn index(&mut self, place: Place) -> Option<Expression> {
        let Place::In(Some(branch)) = place else { return None };
        if self.layout.repeats[branch.repeat].are_tests || self.graphs.iter().any(|graph| graph.repeat == branch.repeat)
        {
            return None;
        }
        self.indexed.insert(branch.repeat);
        Some(self.index_name(branch.repeat).as_str().into())
    }

    pub(super) fn index_name(&self, repeat: usize) -> String {
        let depth = self.layout.lists_around(self.layout.repeats[repeat].block).count();
        let mut free = ["i", "j", "k", "row", "column", "place"]
            .into_iter()
            .filter(|name| !self.names.iter().any(|taken| taken == name));
        free.nth(depth).map_or(format!("index{depth}"), String::from)
    }

    fn variable(&mut self, variable: usize, access: &Access, place: Place) -> Option<Expression> {
        let (layout, name) = (self.layout, self.names[variable].clone());
        let Place::In(block) = place else { return (*access == Access::Each).then(|| name.as_str().into()) };
        let is_in_sight = layout.is_within(block, layout.variables[variable].block);
        let array = layout
            .list_of(variable)
            .map(|it| &layout.repeats[it])
            .filter(|it| it.is_an_array() && layout.is_within(block, it.block));
        match access {
            Access::Each if is_in_sight => Some(name.as_str().into()),
            Access::Each => {
                let (own, array) = (&layout.repeats[block?.repeat], array?);
                let index = self.index(place).filter(|_| own.first == array.first && own.last == array.last)?;
                Some(Expression::element(&name, index))
            }
            Access::Previous => (layout.variables[variable].block == block).then(|| Function::Prev.of(name.as_str())),
            Access::At(index)
                if self.facts.values[variable].is_a_word && is_in_sight && layout.list_of(variable).is_none() =>
            {
                Some(Expression::element(&name, self.expression(index, place)?))
            }
            Access::At(index) => {
                self.indexed.extend(layout.list_of(variable).filter(|_| array.is_some_and(|it| it.first != 1)));
                Some(Expression::element(&name, self.expression(index, place).filter(|_| array.is_some())?))
            }
            Access::Character => None,
        }
    }

    pub(super) fn condition(&mut self, condition: &Condition, block: Block) -> Option<Expression> {
        let place = Place::In(block);
        match condition {
            Condition::Compare(left, operator, right)
            | Condition::Total(left, operator, right)
            | Condition::RowTotal(left, operator, right) => {
                Some(operator.between(self.expression(left, place)?, self.expression(right, place)?))
            }
            Condition::Differ([own, other]) => {
                let mut differences = own
                    .iter()
                    .zip(other)
                    .map(|(a, b)| self.condition(&Condition::Compare(a.clone(), Operator::Unequal, b.clone()), block));
                let first = differences.next()??;
                differences.try_fold(first, |any, next| Some(Operator::Or.between(any, next?)))
            }
            Condition::Some { left, operator, right, how_often, times } => {
                let holds =
                    operator.between(self.expression(left, Place::InATotal)?, self.expression(right, Place::InATotal)?);
                Some(how_often.between(Function::Count.of(holds), *times))
            }
            Condition::Occurs { word, characters, operator, times, .. } => {
                let count: Expression =
                    ExpressionKind::Call(Function::Count, vec![self.names[*word].as_str().into(), text(characters)?])
                        .into();
                let count = if self.layout.variables[*word].block == block { count } else { Function::Sum.of(count) };
                Some(operator.between(count, self.expression(times, place)?))
            }
        }
    }
}
