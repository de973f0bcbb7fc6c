//! Which rule a block breaks, by how much, and what that rule looks at.

use crate::language::expr::{Expr, Op, Values};
use crate::language::schema::{Condition, Schema, VarId};

pub struct Breach {
    /// The place is where the rule stands in the description, and which conjunct fails. A later one is progress.
    pub place: (usize, usize),
    /// So many rows came before the breach.
    pub steps: usize,
    /// The rule is missed by this amount, which is never 0. The sign tells too much from too little.
    pub gap: i128,
    /// If set, the gap says something. Otherwise it is 1.
    pub is_measured: bool,
    /// The rule looks at these variables. They are `None` where running state hides them.
    pub variables: Option<Vec<VarId>>,
    /// The rule names these values and characters.
    pub named: Vec<i128>,
}

impl Breach {
    /// Makes the breach of a rule that is no `require`.
    pub fn at(start: usize, steps: usize) -> Breach {
        Breach { place: (start, 0), steps, gap: 1, is_measured: false, variables: None, named: Vec::new() }
    }

    pub fn of(schema: &Schema, condition: &Condition, values: &Values, steps: usize) -> Breach {
        let conjuncts = condition.holds.conjuncts();
        let nth = conjuncts.iter().position(|part| !part.holds(values)).unwrap_or(0);
        let mut parts = conjuncts[nth].parts();
        let terms = schema.variables.iter().flat_map(|variable| &variable.terms);
        let totalled: Vec<&Expr> =
            terms.filter(|term| parts.contains(&&Expr::Total(term.total))).map(|term| &term.value).collect();
        parts.extend(totalled.into_iter().flat_map(Expr::parts));
        let named = |part: &&Expr| match part {
            Expr::Count(_, set) => set.iter().take(1).map(|&character| character.into()).next(),
            Expr::Const(_) | Expr::Var(_) => part.eval(values),
            _ => None,
        };
        let mut named: Vec<i128> = parts.iter().filter_map(named).collect();
        let mut seen = std::collections::HashSet::new();
        named.retain(|&value| seen.insert(value));
        let has_state = parts.iter().any(|part| part.slot().is_some());
        let gap = gap(conjuncts[nth], values).filter(|&gap| gap != 0);
        Breach {
            place: (condition.span.start, nth),
            steps,
            gap: gap.unwrap_or(1),
            is_measured: gap.is_some(),
            variables: (!has_state).then(|| parts.iter().filter_map(|part| part.variable()).collect()),
            named,
        }
    }
}

/// Measures by how much a condition is missed. Gives `None` where it simply holds or does not.
fn gap(condition: &Expr, values: &Values) -> Option<i128> {
    let Expr::Binary(op, left, right) = condition else { return None };
    let difference = || left.eval(values)?.checked_sub(right.eval(values)?);
    match (op, &**left) {
        // A remainder is met by going either way round.
        (Op::Equal, Expr::Binary(Op::Rem, _, modulus)) => {
            let modulus = modulus.eval(values).filter(|&modulus| modulus > 0)?;
            let above = difference()?.rem_euclid(modulus);
            Some(if above > modulus / 2 { above - modulus } else { above })
        }
        (Op::Equal | Op::AtMost, _) => difference(),
        (Op::Less, _) => difference()?.checked_add(1),
        (Op::Or, _) => {
            [left, right].into_iter().filter_map(|side| gap(side, values)).min_by_key(|gap| gap.unsigned_abs())
        }
        (Op::And, _) => gap(if left.holds(values) { right } else { left }, values),
        _ => None,
    }
}
