//! What the analysis notes for drawing: which values are counts, and which conditions can be met by construction.
//! Hints only steer draws. What is valid never depends on them.

use super::Analyser;
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Extent, Fold, Hint, Kind, Rows, VarId};
use crate::shapes::graph::GraphRules;

const MORE_THAN_ANY_LIST: i128 = 1 << 25;
/// So many factors of that size still fit in 128 bits.
const MOST_FACTORS: usize = 5;
/// Stands for the edges of a graph in which they may repeat.
const ENDLESS_EDGES: i128 = 1 << 40;

impl Analyser<'_> {
    /// Gives each part of a condition to the last variable in it.
    pub(super) fn learn(&mut self, condition: &Expr) {
        // Running state may change between a value and its condition; `foresee` follows that.
        for part in condition.conjuncts().into_iter().filter(|part| !part.has_state()) {
            if self.needs_seeking && self.learn_demand(part) {
                continue;
            }
            let smooth = part.is_smooth();
            match part {
                Expr::Binary(Op::Equal, left, right) if smooth => {
                    self.learn_order(left, right, 0);
                    self.learn_order(right, left, 0);
                }
                Expr::Binary(Op::AtMost, left, right) if smooth => self.learn_order(left, right, 0),
                Expr::Binary(Op::Less, left, right) if smooth => self.learn_order(left, right, 1),
                _ => self.add_hint(part.clone(), false),
            }
        }
    }

    /// Notes `smaller + gap <= larger`.
    fn learn_order(&mut self, smaller: &Expr, larger: &Expr, gap: i128) {
        match (smaller, larger) {
            (Expr::Total(total), bound) => self.learn_total(*total, Op::Sub.of(bound.clone(), Expr::Const(gap)), true),
            (bound, Expr::Total(total)) => self.learn_total(*total, Op::Add.of(bound.clone(), Expr::Const(gap)), false),
            _ => self.add_hint(if gap == 0 { Op::AtMost } else { Op::Less }.of(smaller.clone(), larger.clone()), true),
        }
        // `K <= sum(A)` may also steer K, if K comes later; `add_hint` drops it otherwise.
        if let (Expr::Var(_), Expr::Total(_)) | (Expr::Total(_), Expr::Var(_)) = (smaller, larger) {
            self.add_hint(Op::AtMost.of(Op::Add.of(smaller.clone(), Expr::Const(gap)), larger.clone()), true);
        }
    }

    fn variables_of_total(&self, total: usize) -> impl Iterator<Item = (VarId, &Expr)> {
        let terms =
            self.variables.iter().enumerate().flat_map(|(var, variable)| variable.terms.iter().map(move |t| (var, t)));
        terms.filter(move |(_, term)| term.total == total && term.completes).map(|(var, term)| (var, &term.value))
    }

    /// Says whether an expression has a total that this variable, or a later one, still adds to.
    pub(super) fn has_open_total(&self, expr: &Expr, var: VarId) -> bool {
        let is_open = |total: usize| self.variables_of_total(total).any(|(last, _)| last >= var);
        expr.parts().iter().any(|part| matches!(part, Expr::Total(total) if is_open(*total)))
    }

    fn learn_total(&mut self, total: usize, bound: Expr, is_upper: bool) {
        let terms: Vec<(VarId, Expr)> = self.variables_of_total(total).map(|(var, term)| (var, term.clone())).collect();
        if terms.iter().any(|&(var, _)| !bound.is_known_before(var)) {
            return;
        }
        let known = &mut self.totals[total];
        match (known.fold, is_upper) {
            (Fold::Sum | Fold::Count | Fold::Gcd, true) => known.at_most = Some(bound),
            (Fold::Sum | Fold::Count | Fold::Gcd, false) => known.at_least = Some(bound),
            (Fold::Max, true) | (Fold::Min, false) => {
                for (var, term) in terms {
                    let (smaller, larger) = if is_upper { (term, bound.clone()) } else { (bound.clone(), term) };
                    self.variables[var].hints.push(Hint {
                        holds: Op::AtMost.of(smaller, larger),
                        monotone: true,
                        at: None,
                    });
                }
            }
            _ => {}
        }
    }

    pub(super) fn add_hint(&mut self, holds: Expr, monotone: bool) {
        let Some(var) = holds.variables().into_iter().max() else { return };
        let variable = &self.variables[var];
        // Inside a branch, a condition on an outer value is a guard, not a demand.
        if variable.branch_depth != self.branch_depth || self.has_open_total(&holds, var) {
            return;
        }
        let is_in_this_block = self.blocks.last().is_some_and(|block| var >= block.first_var);
        if holds.has_state() && (!is_in_this_block || self.recalls.last().is_some_and(|rows| var < rows.first_var)) {
            return;
        }
        let mut hint = Hint { holds, monotone, at: None };
        let uses: Vec<Expr> =
            hint.holds.parts().into_iter().filter(|part| part.variable() == Some(var)).cloned().collect();
        if variable.kind == Kind::Array && uses[0] != Expr::Var(var) {
            let Expr::At(_, index) = &uses[0] else { return };
            if uses.iter().any(|other| *other != uses[0]) {
                return;
            }
            hint.at = Some((**index).clone());
            hint.holds = hint.holds.with(&uses[0], &Expr::Var(var));
        }
        self.variables[var].hints.push(hint);
    }

    pub(super) fn learn_range(&mut self, var: VarId, low: &Expr, high: &Expr) {
        let bounds = [low.variables(), high.variables()].concat();
        let is_position =
            bounds.iter().any(|&other| self.variables[other].is_count || self.variables[other].is_position);
        let is_position = is_position || high.has_state() && !low.has_state();
        let from_zero = *low == Expr::Const(0) || low.variables().iter().any(|&other| self.variables[other].from_zero);
        (self.variables[var].is_position, self.variables[var].from_zero) = (is_position, from_zero);
        low.variables().into_iter().for_each(|other| self.variables[other].opens_range = true);
        // The range must not be empty. Where it is only sometimes reached, that is left to retries.
        let last = bounds.iter().max();
        if last.is_some_and(|&last| {
            self.blocks.last().is_some_and(|block| last >= block.first_var) || self.branch_depth == 0
        }) {
            self.add_hint(Op::AtMost.of(low.clone(), high.clone()), true);
        }
    }

    /// Marks the variables of a count, pairs them with the counts that they multiply, and returns them.
    pub(super) fn learn_count(&mut self, count: &Expr) -> Vec<VarId> {
        let own = count.variables();
        let mut products: Vec<(Vec<VarId>, Vec<VarId>)> = vec![(own.clone(), self.enclosing_counts.concat())];
        for part in count.parts() {
            if let Expr::Binary(Op::Mul, left, right) = part {
                products.push((left.variables(), right.variables()));
            }
        }
        for (left, right) in products {
            for (a, b) in left.iter().flat_map(|&a| right.iter().flat_map(move |&b| [(a, b), (b, a)])) {
                if !self.variables[a].partners.contains(&b) {
                    self.variables[a].partners.push(b);
                }
            }
        }
        own.iter().for_each(|&var| self.variables[var].is_count = true);
        own
    }

    pub(super) fn learn_word(&mut self, var: VarId, length: &Extent, balanced: bool) {
        let length = length.of_word(var);
        self.learn_count(&length);
        self.variables[var].is_count = true;
        if balanced {
            self.add_hint(Op::Equal.of(Op::Rem.of(length, Expr::Const(2)), Expr::Const(0)), false);
        }
    }

    /// There must be as many different rows as rows.
    pub(super) fn learn_distinct(&mut self, rows: &Rows) {
        let Extent::Exactly(count) = &rows.extent else { return };
        let choices = |&var: &VarId| {
            let column = rows.column(var)?;
            let span = Op::Add.of(Op::Sub.of(column.high.clone(), column.low.clone()), Expr::Const(1));
            span.is_known_before(rows.first_var).then(|| Op::Min.of(span, Expr::Const(MORE_THAN_ANY_LIST)))
        };
        let spans: Option<Vec<Expr>> = rows.distinct.iter().take(MOST_FACTORS).map(choices).collect();
        if let Some(product) = spans.and_then(|spans| spans.into_iter().reduce(|a, b| Op::Mul.of(a, b))) {
            self.add_hint(Op::AtMost.of(count.clone(), product), true);
        }
    }

    /// The edges must be enough to connect the vertices, and not more than they can hold.
    pub(super) fn learn_graph(&mut self, rules: GraphRules, vertices: &Expr, edges: &Expr) {
        vertices.variables().into_iter().for_each(|var| self.variables[var].is_count = true);
        let spanning = Op::Sub.of(vertices.clone(), Expr::Const(1));
        // The most edges are a quadratic in the vertices, which its values at 1, 2 and 3 determine.
        let [one, two, three] = [1, 2, 3].map(|vertices| rules.edge_counts(vertices).1.min(ENDLESS_EDGES));
        let curve = if two == ENDLESS_EDGES { 0 } else { three - 2 * two + one };
        let pairs =
            Op::Div.of(Op::Mul.of(spanning.clone(), Op::Sub.of(vertices.clone(), Expr::Const(2))), Expr::Const(2));
        let linear = Op::Add.of(Expr::Const(one), Op::Mul.of(spanning.clone(), Expr::Const(two - one)));
        self.add_hint(Op::AtMost.of(edges.clone(), Op::Add.of(linear, Op::Mul.of(pairs, Expr::Const(curve)))), true);
        if rules.spans() {
            self.add_hint(Op::AtMost.of(spanning, edges.clone()), true);
            self.add_hint(Op::AtMost.of(Expr::Const(1), vertices.clone()), true);
        }
    }
}
