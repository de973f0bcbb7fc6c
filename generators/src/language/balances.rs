//! Finds what an equation between sums or counts asks of the lists' lengths: equal counts of all three letters need a
//! multiple of 3, and `sum(A) == sum(B)` needs lengths at which the sums can meet. No mending of values makes up for
//! that. Like hints, these conditions only steer draws.

use super::expr::{Expr, Op, Values};
use super::ranges::limits;
use super::schema::{Block, Extent, Fold, Hint, Item, Kind, Total, VarId, Variable};
use crate::number_theory::gcd;

/// A range of up to so many values is gone through, to see which of them its demand allows.
const FEW_CHOICES: u128 = 256;

/// Gives each such condition to the last two counts in it. The variables' limits must be known.
pub fn find(block: &Block, totals: &[Total], variables: &mut [Variable]) {
    for item in &block.items {
        match item {
            Item::Rows(rows) => find(&rows.body, totals, variables),
            Item::Either(branches) => branches.iter().for_each(|branch| find(branch, totals, variables)),
            Item::Glue(parts) => find(parts, totals, variables),
            _ => {}
        }
    }
    let sides = block.conjuncts().into_iter().filter_map(|part| match part {
        Expr::Binary(Op::Equal, left, right) => Some([&**left, &**right]),
        _ => None,
    });
    let equations: Vec<[&Expr; 2]> = sides.collect();
    if equations.is_empty() {
        return;
    }
    let lists = Lists::of(block, totals, variables);
    let Some(branch_depth) = lists.all.first().map(|list| variables[list.var].branch_depth) else { return };
    let mut hints: Vec<Hint> = equations.iter().filter_map(|&sides| lists.meeting(sides)).flatten().collect();
    hints.extend(lists.all.iter().filter_map(|list| lists.even_split(list, &equations)));
    for hint in hints {
        // The earlier count must leave the last one a value. Only a monotone condition shows that at a range's ends.
        let counts = crate::sort::distinct(hint.holds.variables());
        for &var in counts.iter().rev().take(if hint.monotone { 2 } else { 1 }) {
            // Inside a branch, a condition on an outer value is a guard, not a demand.
            if !variables[var].is_count || variables[var].branch_depth != branch_depth {
                break;
            }
            variables[var].balances.push(hint.clone());
        }
    }
}

/// A list is a word, an array or a column that stands directly in the block.
struct List {
    var: VarId,
    length: Expr,
    /// An element is one of these. There are none if they are many, or depend on other values.
    choices: Vec<i128>,
}

struct Lists<'d> {
    all: Vec<List>,
    block: &'d Block,
    totals: &'d [Total],
    variables: &'d [Variable],
}

/// One side of an equation lies between two ends, and a multiple of `stride` away from them.
struct Reach {
    least: Expr,
    most: Expr,
    stride: u128,
}

fn is_multiple(value: Expr, of: i128) -> Hint {
    Hint { holds: Op::Equal.of(Op::Rem.of(value, Expr::Const(of)), Expr::Const(0)), monotone: false, at: None }
}

/// Evaluates an expression of one variable alone.
fn value_at(expr: &Expr, var: VarId, value: i128) -> Option<i128> {
    let constant = expr.with(&Expr::Var(var), &Expr::Const(value));
    if constant.is_known_before(0) { constant.eval(&Values::default()) } else { None }
}

fn choices(var: VarId, Variable { limits: (low, high), demand, .. }: &Variable) -> Vec<i128> {
    if low.abs_diff(*high) >= FEW_CHOICES {
        return Vec::new();
    }
    // A demand that cannot be decided here rules nothing out.
    (*low..=*high).filter(|&value| demand.iter().all(|demand| value_at(demand, var, value) != Some(0))).collect()
}

impl<'d> Lists<'d> {
    fn of(block: &'d Block, totals: &'d [Total], variables: &'d [Variable]) -> Self {
        let mut all = Vec::new();
        for item in &block.items {
            match item {
                Item::Word(word) if variables[word.var].symmetry.is_none() => {
                    let choices = crate::sort::distinct(word.alphabet.iter().map(|&letter| i128::from(letter)));
                    all.push(List { var: word.var, length: word.length.of_word(word.var), choices });
                }
                Item::Rows(rows) => {
                    let Extent::Exactly(length) = &rows.extent else { continue };
                    let free = rows.columns().map(|column| column.var).filter(|&var| variables[var].symmetry.is_none());
                    all.extend(free.map(|var| List {
                        var,
                        length: length.clone(),
                        choices: choices(var, &variables[var]),
                    }));
                }
                _ => {}
            }
        }
        all.retain(|list| list.length.is_known_before(list.var + 1));
        Lists { all, block, totals, variables }
    }

    /// Gives the list and the term of a sum or a count, if one list of this block is all that it adds up.
    fn addends(&self, total: usize) -> Option<(&List, &Expr)> {
        let adds = self.block.totals.contains(&total) && matches!(self.totals[total].fold, Fold::Sum | Fold::Count);
        let mut terms = self.variables.iter().enumerate().flat_map(|(var, variable)| {
            variable.terms.iter().filter(|term| term.total == total && term.completes).map(move |term| (var, term))
        });
        let (var, term) = terms.next().filter(|_| adds && terms.next().is_none())?;
        let list = self.all.iter().find(|list| list.var == var && self.variables[var].kind != Kind::Word)?;
        Some((list, &term.value))
    }

    fn reach(&self, side: &Expr) -> Option<Reach> {
        match side {
            Expr::Total(total) => {
                let (list, term) = self.addends(*total)?;
                let (low, high) = limits(term, self.variables);
                let added: Option<Vec<i128>> = list.choices.iter().map(|&it| value_at(term, list.var, it)).collect();
                let stride = added.and_then(|added| added.into_iter().map(|it| it.abs_diff(low)).reduce(gcd));
                let [least, most] = [low, high].map(|each| Op::Mul.of(list.length.clone(), Expr::Const(each)));
                let is_bounded = low > i128::MIN && high < i128::MAX;
                is_bounded.then(|| Reach { least, most, stride: stride.unwrap_or(1) })
            }
            Expr::Const(_) | Expr::Var(_) => Some(Reach { least: side.clone(), most: side.clone(), stride: 0 }),
            Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => {
                let (left, right) = (self.reach(left)?, self.reach(right)?);
                let (with_least, with_most) =
                    if *op == Op::Add { (right.least, right.most) } else { (right.most, right.least) };
                let stride = gcd(left.stride, right.stride);
                Some(Reach { least: op.of(left.least, with_least), most: op.of(left.most, with_most), stride })
            }
            _ => None,
        }
    }

    /// Says when the two sides can be equal.
    fn meeting(&self, [left, right]: [&Expr; 2]) -> Option<Vec<Hint>> {
        let (left, right) = (self.reach(left)?, self.reach(right)?);
        let stride = i128::try_from(gcd(left.stride, right.stride)).ok().filter(|&stride| stride > 0)?;
        let at_most =
            |a: &Expr, b: &Expr| Hint { holds: Op::AtMost.of(a.clone(), b.clone()), monotone: true, at: None };
        let gap = Op::Sub.of(left.least.clone(), right.least.clone());
        Some(vec![at_most(&left.least, &right.most), at_most(&right.least, &left.most), is_multiple(gap, stride)])
    }

    /// Lists the choices that one side counts, if it is a count in this list.
    fn counted(&self, list: &List, side: &Expr) -> Option<Vec<i128>> {
        let is_counted = |value: i128| match side {
            Expr::Count(var, set) if *var == list.var => Some(set.contains(&(value as u8))),
            Expr::Total(total) if self.totals[*total].fold == Fold::Count => {
                let (_, term) = self.addends(*total).filter(|(own, _)| own.var == list.var)?;
                Some(value_at(term, list.var, value)? == 1)
            }
            _ => None,
        };
        let mut counted = Vec::new();
        for &value in &list.choices {
            counted.extend(is_counted(value)?.then_some(value));
        }
        (!counted.is_empty()).then_some(counted)
    }

    /// Where equal counts share all elements among them, their number divides the length.
    fn even_split(&self, list: &List, equations: &[[&Expr; 2]]) -> Option<Hint> {
        let pair = |[left, right]: &[&Expr; 2]| Some([self.counted(list, left)?, self.counted(list, right)?]);
        let mut pairs: Vec<[Vec<i128>; 2]> = equations.iter().filter_map(pair).collect();
        let mut equal = Vec::from(pairs.pop()?);
        while let Some(linked) = pairs.iter().position(|pair| pair.iter().any(|part| equal.contains(part))) {
            equal.extend(pairs.swap_remove(linked));
        }
        let parts = crate::sort::distinct(equal);
        let mut counted = parts.concat();
        counted.sort_unstable();
        (counted == list.choices).then(|| is_multiple(list.length.clone(), parts.len() as i128))
    }
}
