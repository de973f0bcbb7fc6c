//! What a formula says, as the statement writes it.

use generators::syntax::{Function, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// The number is kept times ten to the power of its decimal places, which come second.
    Number(i128, u32),
    Name(Name),
    Text(String),
    Negative(Box<Term>),
    Operation(Operator, Box<[Term; 2]>),
    Power(Box<[Term; 2]>),
    /// This is a length, or an absolute value.
    Bars(Box<Term>),
    Floor(Box<Term>),
    Call(Function, Vec<Term>),
    Tuple(Vec<Term>),
    Set(Vec<Term>),
    /// The term is `1, 2, …, n` or `[1, n]`.
    Span(Box<[Term; 2]>),
    /// The term is `a_1, a_2, …, a_n`.
    List(Vec<Term>),
    Dots,
    /// A name has been found to mean this variable of the layout.
    Variable(usize, Access),
    /// A name has been found to mean the number of the row, in the list that lies within so many others.
    Index(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    /// It is the value itself, or in a list each one.
    Each,
    Previous,
    At(Box<Term>),
    /// It is each character of a word.
    Character,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub base: String,
    pub indexes: Vec<Term>,
}

/// A chain such as `1 ≤ l, r ≤ n` has a sign between each two sides. Membership of a set counts as equality with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub sides: Vec<Vec<Term>>,
    pub signs: Vec<Operator>,
}

impl Name {
    pub fn plain(base: &str) -> Name {
        Name { base: base.into(), indexes: Vec::new() }
    }
}

impl From<i128> for Term {
    fn from(value: i128) -> Term {
        Term::Number(value, 0)
    }
}

impl Term {
    pub fn operation(left: Term, operator: Operator, right: Term) -> Term {
        Term::Operation(operator, Box::new([left, right]))
    }

    pub fn name(&self) -> Option<&Name> {
        if let Term::Name(name) = self { Some(name) } else { None }
    }

    pub fn parts(&self) -> &[Term] {
        match self {
            Term::Number(..) | Term::Name(_) | Term::Text(_) | Term::Dots | Term::Variable(..) | Term::Index(_) => &[],
            Term::Negative(inner) | Term::Bars(inner) | Term::Floor(inner) => std::slice::from_ref(inner),
            Term::Operation(_, both) | Term::Power(both) | Term::Span(both) => &both[..],
            Term::Call(_, all) | Term::Tuple(all) | Term::Set(all) | Term::List(all) => all,
        }
    }

    /// Lists its names, but not those within indexes.
    pub fn names(&self) -> Vec<&Name> {
        self.name().into_iter().chain(self.parts().iter().flat_map(Term::names)).collect()
    }

    pub fn each(variable: usize) -> Term {
        Term::Variable(variable, Access::Each)
    }

    pub fn variables(&self) -> Vec<usize> {
        let own = if let Term::Variable(variable, _) = self { Some(*variable) } else { None };
        own.into_iter().chain(self.parts().iter().flat_map(Term::variables)).collect()
    }

    pub fn contains(&self, holds: &dyn Fn(&Term) -> bool) -> bool {
        holds(self) || self.parts().iter().any(|part| part.contains(holds))
    }

    /// Gives the same term with other parts.
    pub fn map(&self, change: &mut dyn FnMut(&Term) -> Option<Term>) -> Option<Term> {
        let mut changed = self.clone();
        let parts = match &mut changed {
            Term::Negative(inner) | Term::Bars(inner) | Term::Floor(inner) => std::slice::from_mut(&mut **inner),
            Term::Operation(_, both) | Term::Power(both) | Term::Span(both) => &mut both[..],
            Term::Call(_, all) | Term::Tuple(all) | Term::Set(all) | Term::List(all) => all,
            _ => &mut [],
        };
        for part in parts {
            *part = change(part)?;
        }
        Some(changed)
    }

    /// Says whether it stands for values of the input, and is no calculation.
    pub fn is_a_reference(&self) -> bool {
        match self {
            Term::Bars(inner) => inner.is_a_reference(),
            _ => matches!(self, Term::Name(_) | Term::List(_) | Term::Dots),
        }
    }

    /// Says whether it has one of the letters that usually run over a list.
    pub fn is_an_index(&self) -> bool {
        self.names().iter().any(|name| name.base.chars().all(|c| "ijk".contains(c)))
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn value(&self, of_a_name: &dyn Fn(&Name) -> Option<i128>) -> Option<i128> {
        let parts: Vec<i128> = self.parts().iter().map(|part| part.value(of_a_name)).collect::<Option<_>>()?;
        match (self, &parts[..]) {
            (Term::Number(value, 0), _) => Some(*value),
            (Term::Name(name), _) => of_a_name(name),
            (Term::Negative(_), [inner]) => inner.checked_neg(),
            (Term::Floor(_), [inner]) => Some(*inner),
            (Term::Power(_), [base, exponent]) => base.checked_pow((*exponent).try_into().ok()?),
            (Term::Operation(Operator::Plus, _), [left, right]) => left.checked_add(*right),
            (Term::Operation(Operator::Minus, _), [left, right]) => left.checked_sub(*right),
            (Term::Operation(Operator::Times, _), [left, right]) => left.checked_mul(*right),
            (Term::Operation(Operator::Divided, _), [left, right]) => left.checked_div_euclid(*right),
            _ => None,
        }
    }

    /// Splits `n - 1` into `n` and -1.
    pub fn without_offset(&self) -> (&Term, i128) {
        match (self, self.parts()) {
            (Term::Operation(Operator::Plus, _), [rest, Term::Number(by, 0)]) => (rest, *by),
            (Term::Operation(Operator::Minus, _), [rest, Term::Number(by, 0)]) => (rest, -by),
            _ => (self, 0),
        }
    }

    pub fn plus(&self, by: i128) -> Term {
        let (rest, own) = self.without_offset();
        match (rest, own + by) {
            (Term::Number(value, 0), offset) => (value + offset).into(),
            (_, 0) => rest.clone(),
            (_, offset @ 1..) => Term::operation(rest.clone(), Operator::Plus, offset.into()),
            (_, offset) => Term::operation(rest.clone(), Operator::Minus, (-offset).into()),
        }
    }
}

impl Relation {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.sides.iter().flatten()
    }

    pub fn names(&self) -> Vec<&Name> {
        self.terms().flat_map(Term::names).collect()
    }
}
