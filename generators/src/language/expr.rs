//! Expressions and their values. Arithmetic is checked: an overflow or a division by zero gives no value.

use super::collection::{Collection, KEY_PARTS, Key};
use super::schema::VarId;
use crate::number_theory::{gcd, is_prime};
use std::cell::Cell;

/// A word up to this length is counted afresh each time, which is as quick as clearing a tally.
const SHORT_WORD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Differs,
    And,
    Or,
}

/// Truth values are 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    /// A variable stands for a number, an array's latest value, or a word's length.
    Var(VarId),
    At(VarId, Box<Expr>),
    /// It counts the values of an array.
    Len(VarId),
    /// It counts the characters of a word that are among these.
    Count(VarId, Vec<u8>),
    /// It counts how often a value occurs in a finished array or word, and has no value before that is finished.
    Occurrences(VarId, Box<Expr>),
    Total(usize),
    /// The slot of a `let` or of a `prev` holds a number that changes as the input goes on.
    Running(usize),
    /// It counts the members of the collection in a slot.
    Size(usize),
    /// It says whether the collection in a slot has a member that starts with these parts.
    Member(usize, Vec<Expr>),
    /// It marks the one open place of a formula; see `Expr::formula`.
    Unknown,
    Abs(Box<Expr>),
    IsPrime(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
}

/// These values are known at one point of an input.
#[derive(Default)]
pub struct Values {
    pub latest: Vec<i128>,
    /// The lists hold the elements of arrays and the characters of words.
    pub lists: Vec<Vec<i128>>,
    /// A tally says how often each byte occurs in a long word that is finished. Any other tally is empty.
    pub tallies: Vec<Vec<usize>>,
    /// An array or a word that is searched has a sorted copy here, once it is finished.
    pub sorted_lists: Vec<Option<Vec<i128>>>,
    pub first_index: Vec<i128>,
    pub totals: Vec<i128>,
    /// Each slot has its running number here.
    pub running: Vec<i128>,
    pub collections: Vec<Collection>,
    pub unknown: i128,
    /// This number was the latest to prove prime. A value is tested when it is chosen, and again when it is checked.
    pub known_prime: Cell<Option<u64>>,
}

impl Op {
    pub fn of(self, left: Expr, right: Expr) -> Expr {
        match (&left, &right) {
            (Expr::Const(a), Expr::Const(b)) => self.apply(*a, *b).map(Expr::Const),
            _ => None,
        }
        .unwrap_or_else(|| Expr::Binary(self, Box::new(left), Box::new(right)))
    }

    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let floor = || a.checked_div(b).map(|quotient| quotient - i128::from(a % b != 0 && (a < 0) != (b < 0)));
        match self {
            Op::Add => a.checked_add(b),
            Op::Sub => a.checked_sub(b),
            Op::Mul => a.checked_mul(b),
            Op::Div => floor(),
            Op::Rem => Some(a.wrapping_sub(floor()?.wrapping_mul(b))),
            Op::Pow => a.checked_pow(b.try_into().ok()?),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
            Op::Less => Some((a < b).into()),
            Op::AtMost => Some((a <= b).into()),
            Op::Equal => Some((a == b).into()),
            Op::Differs => Some((a != b).into()),
            Op::And => Some(a & b),
            Op::Or => Some(a | b),
        }
    }
}

impl Expr {
    #[inline]
    pub fn eval(&self, values: &Values) -> Option<i128> {
        match self {
            Expr::Const(value) => Some(*value),
            Expr::Var(var) => Some(values.latest[*var]),
            _ => self.eval_compound(values),
        }
    }

    fn eval_compound(&self, values: &Values) -> Option<i128> {
        match self {
            Expr::Const(_) | Expr::Var(_) => self.eval(values),
            Expr::At(var, index) => values.lists[*var].get(values.place(*var, index)?).copied(),
            Expr::Len(var) => Some(values.lists[*var].len() as i128),
            Expr::Count(var, set) => Some(values.count(*var, set) as i128),
            Expr::Occurrences(var, value) => values.occurrences(*var, value.eval(values)?),
            Expr::Total(total) => Some(values.totals[*total]),
            Expr::Running(slot) => Some(values.running[*slot]),
            Expr::Size(slot) => Some(values.collections[*slot].len() as i128),
            Expr::Member(slot, parts) => Some(values.collections[*slot].has(&values.key(parts)?[..parts.len()]).into()),
            Expr::Unknown => Some(values.unknown),
            Expr::Abs(inner) => inner.eval(values)?.checked_abs(),
            Expr::IsPrime(inner) => Some(values.is_prime(inner.eval(values)?.max(0).try_into().ok()?).into()),
            Expr::Binary(op, left, right) => match (op, left.eval(values)?) {
                (Op::And, 0) => Some(0),
                (Op::Or, 1) => Some(1),
                (_, left) => op.apply(left, right.eval(values)?),
            },
        }
    }

    pub fn holds(&self, values: &Values) -> bool {
        self.eval(values) == Some(1)
    }

    /// Lists this expression and all those inside it.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Expr::At(_, inner) | Expr::Occurrences(_, inner) | Expr::Abs(inner) | Expr::IsPrime(inner) => {
                    parts.push(inner)
                }
                Expr::Binary(_, left, right) => parts.extend([&**left, &**right]),
                Expr::Member(_, key) => parts.extend(key),
                _ => {}
            }
            next += 1;
        }
        parts
    }

    /// Says whether it uses the variable's latest value.
    pub fn mentions(&self, var: VarId) -> bool {
        match self {
            Expr::Var(own) => *own == var,
            Expr::At(_, inner) | Expr::Occurrences(_, inner) | Expr::Abs(inner) | Expr::IsPrime(inner) => {
                inner.mentions(var)
            }
            Expr::Binary(_, left, right) => left.mentions(var) || right.mentions(var),
            Expr::Member(_, key) => key.iter().any(|part| part.mentions(var)),
            _ => false,
        }
    }

    pub fn variable(&self) -> Option<VarId> {
        match self {
            Expr::Var(var) | Expr::At(var, _) | Expr::Len(var) | Expr::Count(var, _) | Expr::Occurrences(var, _) => {
                Some(*var)
            }
            _ => None,
        }
    }

    pub fn variables(&self) -> Vec<VarId> {
        self.parts().into_iter().filter_map(Expr::variable).collect()
    }

    pub fn slot(&self) -> Option<usize> {
        match self {
            Expr::Running(slot) | Expr::Size(slot) | Expr::Member(slot, _) => Some(*slot),
            _ => None,
        }
    }

    /// Says whether it looks at running state or at a previous row.
    pub fn has_state(&self) -> bool {
        self.parts().iter().any(|part| part.slot().is_some())
    }

    /// Says whether it can be evaluated before the variable `first` is known.
    pub fn is_known_before(&self, first: VarId) -> bool {
        let changes = |part: &Expr| matches!(part, Expr::Total(_)) || part.slot().is_some();
        self.parts().iter().all(|part| !changes(part) && part.variable().is_none_or(|var| var < first))
    }

    /// Says whether it has nothing like `abs` or `%`, and so is likely to be monotone in each value.
    pub fn is_smooth(&self) -> bool {
        let is_rough = |part: &&Expr| {
            matches!(
                part,
                Expr::Abs(_) | Expr::IsPrime(_) | Expr::Occurrences(..) | Expr::Binary(Op::Rem | Op::Gcd, ..)
            )
        };
        !self.parts().iter().any(is_rough)
    }

    /// Lists the conditions that `and` joins.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match self {
            Expr::Binary(Op::And, left, right) => [left.conjuncts(), right.conjuncts()].concat(),
            _ => vec![self],
        }
    }

    /// Lists the conditions that `or` joins.
    pub fn alternatives(&self) -> Vec<&Expr> {
        match self {
            Expr::Binary(Op::Or, left, right) => [left.alternatives(), right.alternatives()].concat(),
            _ => vec![self],
        }
    }

    pub fn replacing(&self, new: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
        new(self).unwrap_or_else(|| match self {
            Expr::Abs(inner) => Expr::Abs(Box::new(inner.replacing(new))),
            Expr::IsPrime(inner) => Expr::IsPrime(Box::new(inner.replacing(new))),
            Expr::Binary(op, left, right) => op.of(left.replacing(new), right.replacing(new)),
            Expr::Member(slot, key) => Expr::Member(*slot, key.iter().map(|part| part.replacing(new)).collect()),
            _ => self.clone(),
        })
    }

    /// Gives the expression with `new` wherever it has `old`, except inside an index.
    pub fn with(&self, old: &Expr, new: &Expr) -> Expr {
        self.replacing(&|part| (part == old).then(|| new.clone()))
    }

    pub fn negated(self) -> Expr {
        Op::Sub.of(Expr::Const(0), self)
    }

    /// Gives the expression as a function of one of its parts, with all else fixed at its present value.
    pub fn formula(&self, open: &Expr, values: &Values) -> Formula {
        Formula(self.replacing(&|part| match part {
            _ if part == open => Some(Expr::Unknown),
            Expr::Abs(_) | Expr::IsPrime(_) | Expr::Binary(..) => None,
            _ => Some(Expr::Const(part.eval(values).unwrap_or(0))),
        }))
    }
}

pub struct Formula(Expr);

impl Formula {
    pub fn at(&self, unknown: i128) -> Option<i128> {
        self.0.eval(&Values { unknown, ..Values::default() })
    }
}

impl Values {
    /// Notes that a word is finished, so that `count` need not go through it in each later row.
    pub fn tally(&mut self, word: VarId) {
        if self.lists[word].len() > SHORT_WORD {
            let tally = &mut self.tallies[word];
            tally.resize(1 << u8::BITS, 0);
            self.lists[word].iter().for_each(|&character| tally[character as usize] += 1);
        }
    }

    fn is_prime(&self, number: u64) -> bool {
        let is_prime = self.known_prime.get() == Some(number) || is_prime(number);
        if is_prime {
            self.known_prime.set(Some(number));
        }
        is_prime
    }

    fn count(&self, word: VarId, set: &[u8]) -> usize {
        let tally = &self.tallies[word];
        if tally.is_empty() {
            return self.lists[word].iter().filter(|&&c| set.contains(&(c as u8))).count();
        }
        set.iter().map(|&character| tally[usize::from(character)]).sum()
    }

    pub fn occurrences(&self, list: VarId, value: i128) -> Option<i128> {
        let sorted = self.sorted_lists[list].as_ref()?;
        Some((sorted.partition_point(|&it| it <= value) - sorted.partition_point(|&it| it < value)) as i128)
    }

    /// Gives the values of a key's first parts, and zeros for the rest.
    pub fn key(&self, parts: &[Expr]) -> Option<Key> {
        let mut key = [0; KEY_PARTS];
        for (value, part) in key.iter_mut().zip(parts) {
            *value = part.eval(self)?;
        }
        Some(key)
    }

    /// Says where in a variable's list an index points.
    pub fn place(&self, var: VarId, index: &Expr) -> Option<usize> {
        index.eval(self)?.checked_sub(self.first_index[var])?.try_into().ok()
    }
}
