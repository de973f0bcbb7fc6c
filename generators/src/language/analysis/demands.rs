//! Conditions that every value of one variable meets: `where`, `prime`, and the parts of a `require` that hints
//! cannot meet. Writing mends a value to its demand, so a demand must never rule out a valid value.

use super::{Analyser, Modifiers, peek, take};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Condition, Kind, VarId};
use crate::language::seek;
use crate::language::syntax::{Expression, Flag, ModifierKind};

/// Bounds the depth of a demand. Conditions past it are still checked, and met by drawing again.
const MOST_DEMANDS: usize = 32;

impl<'a> Analyser<'a> {
    /// Takes `prime` and `where …` after a number's range. `index` is that of the array which the number is in.
    pub(super) fn filters(&mut self, var: VarId, index: Option<VarId>, modifiers: &mut Modifiers<'a>) -> Parsed<()> {
        loop {
            let condition = match peek(modifiers) {
                Some(ModifierKind::Flag(Flag::Prime)) => {
                    let span = take(modifiers);
                    if self.variables[var].scale > 0 || !self.variables[var].spellings.is_empty() {
                        return mistake(span, "only an integer can be prime", "write it as in `P: 2..10^9 prime`");
                    }
                    Condition { holds: Expr::IsPrime(Box::new(Expr::Var(var))), span }
                }
                Some(ModifierKind::Where(written)) => {
                    take(modifiers);
                    self.own_condition(var, index, written)?
                }
                _ => return Ok(()),
            };
            self.check_each(var, condition);
        }
    }

    pub(super) fn own_condition(
        &mut self,
        var: VarId,
        index: Option<VarId>,
        written: &'a Expression,
    ) -> Parsed<Condition> {
        let holds = self.beside(var, |analyser| analyser.condition(written))?;
        let own_element = index.map(|index| Expr::At(var, Box::new(Expr::Var(index))));
        let holds = holds.replacing(&|part| (Some(part) == own_element.as_ref()).then_some(Expr::Var(var)));
        let span = written.span.clone();
        let name = &self.variables[var].name;
        if self.has_open_total(&holds, var) {
            return mistake(span, format!("this totals `{name}` before it is complete"), "put it in a `require`");
        }
        let is_about_a_word = self.variables[var].kind == Kind::Word && holds.variables().contains(&var);
        if !holds.mentions(var) && !is_about_a_word {
            return mistake(span, format!("this says nothing about `{name}`"), "put it in a `require`");
        }
        Ok(Condition { holds, span })
    }

    pub(super) fn check_each(&mut self, var: VarId, condition: Condition) {
        self.add_demand(var, &condition.holds);
        self.variables[var].checks.push(condition);
    }

    pub(super) fn add_demand(&mut self, var: VarId, holds: &Expr) {
        let (demand, holds) = (&mut self.variables[var].demand, seek::one_sided(holds, var));
        *demand = Some(match demand.take() {
            Some(earlier) if earlier.conjuncts().len() >= MOST_DEMANDS => earlier,
            Some(earlier) => Op::And.of(earlier, holds),
            None => holds,
        });
    }

    /// Gives a condition to its last variable, if every value of that variable must pass it.
    pub(super) fn learn_demand(&mut self, holds: &Expr) -> bool {
        let Some(var) = holds.variables().into_iter().max() else { return false };
        let is_in_this_block = self.blocks.last().is_some_and(|block| var >= block.first_var);
        let is_checked_at_each = self.element == Some(var);
        let always_follows = is_checked_at_each || is_in_this_block && self.variables[var].kind == Kind::Number;
        let is_a_number = matches!(self.variables[var].kind, Kind::Number | Kind::Array);
        let can_be_sought = always_follows && is_a_number && !self.has_open_total(holds, var);
        if can_be_sought {
            self.add_demand(var, holds);
        }
        can_be_sought
    }
}
