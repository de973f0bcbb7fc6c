//! A subtask's extra condition. It has no place in the description, so each part finds its own.

use super::Analyser;
use crate::language::error::Parsed;
use crate::language::schema::Item;
use crate::language::syntax::Expression;

impl<'a> Analyser<'a> {
    /// A part about values that repeat, such as `N <= 100` inside several tests, is checked at each of them. Any other
    /// is returned, to be checked at the end of the input.
    pub(super) fn subtask_part(&mut self, part: &'a Expression) -> Parsed<Option<Item>> {
        let mistake = match self.requirement(part) {
            Ok(condition) => return Ok(Some(Item::Require(condition))),
            Err(mistake) => mistake,
        };
        let places = self.last_named(part, 0);
        if places.is_empty() {
            return Err(mistake);
        }
        for var in places {
            self.branch_depth = self.variables[var].branch_depth;
            let condition = self.beside(var, |analyser| analyser.requirement(part))?;
            self.branch_depth = 0;
            self.variables[var].checks.push(condition);
        }
        Ok(None)
    }
}
