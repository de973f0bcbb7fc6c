//! Carries each condition on running state back through its block, so that the values before it are drawn to meet
//! it. In `X: -9..9, Sum += X, require Sum >= 0`, X gets the demand `Sum + X >= 0`.

use super::Analyser;
use crate::language::algebra::{projected, substituted};
use crate::language::expr::Expr;
use crate::language::schema::{Change, Item, Update};

/// Each step back may double a condition. One that grows past this is left to drawing again.
const MOST_PARTS: usize = 200;

impl Analyser<'_> {
    pub(super) fn foresee(&mut self, items: &[Item]) {
        for (place, item) in items.iter().enumerate() {
            let conditions: Vec<Expr> = match item {
                Item::Require(condition) => vec![condition.holds.clone()],
                Item::Update(Update { slot, change: Change::Remove(key), .. }) => {
                    vec![Expr::Member(*slot, key.clone())]
                }
                Item::Number(number) => {
                    let checks = self.variables[number.var].checks.iter().filter(|check| check.holds.has_state());
                    checks.filter_map(|check| projected(&check.holds, number)).collect()
                }
                _ => continue,
            };
            for part in conditions.iter().flat_map(Expr::conjuncts).filter(|part| part.has_state()) {
                self.carry_back(part.clone(), &items[..place]);
            }
        }
    }

    fn carry_back(&mut self, mut condition: Expr, before: &[Item]) {
        for item in before.iter().rev() {
            let parts = condition.parts();
            let has_total = parts.iter().any(|part| matches!(part, Expr::Total(_)));
            if parts.len() > MOST_PARTS || has_total {
                return;
            }
            match item {
                Item::Update(Update { slot, change: Change::Assign(value), .. }) => {
                    condition = substituted(&condition, *slot, value);
                }
                Item::Update(update) if parts.iter().any(|part| part.slot() == Some(update.slot)) => return,
                Item::Number(number) if condition.mentions(number.var) => {
                    self.add_demand(number.var, &condition);
                    let Some(weaker) = projected(&condition, number) else { return };
                    condition = weaker;
                }
                Item::Word(word) if condition.variables().contains(&word.var) => return,
                Item::Rows(_) | Item::Either(_) | Item::Glue(_) => return,
                Item::Update(_) | Item::Number(_) | Item::Word(_) => {}
                Item::Literal(_) | Item::Require(_) | Item::LineEnd => {}
            }
        }
    }
}
