//! A subtask's extra condition. It has no place in the description, so each part finds its own.

use super::{Parser, lexer::Kind};
use crate::language::ast::Item;
use crate::language::error::Parsed;

impl Parser<'_> {
    /// Returns the parts that are checked at the end of the input.
    pub(super) fn subtask_conditions(&mut self) -> Parsed<Vec<Item>> {
        let mut at_end = Vec::new();
        loop {
            self.skip_breaks();
            if self.peek().kind == Kind::End {
                return Ok(at_end);
            }
            self.accept("require");
            // `and` binds tighter than `or`, so a line can be split at `and` only if it has no `or`.
            let splits = self.tokens[self.end_of(self.at, &["or"])].text != "or";
            let end = self.end_of(self.at, if splits { &["and", ","] } else { &[","] });
            let part = self.tokens[self.at..end].to_vec();
            let rest = self.tokens.split_off(end);
            let stop = super::Token { kind: Kind::End, text: "", span: rest[0].span.start..rest[0].span.start };
            (self.tokens, self.at) = ([part, vec![stop]].concat(), 0);
            at_end.extend(self.subtask_part()?);
            (self.tokens, self.at) = (rest, 0);
            if !self.accept("and") && !self.accept(",") && self.peek().text == ")" {
                return self.unexpected("the end of the condition", "this parenthesis closes nothing");
            }
        }
    }

    /// A part about values that repeat, such as `N <= 100` inside several tests, is checked at each of them.
    fn subtask_part(&mut self) -> Parsed<Option<Item>> {
        let whole = |parser: &mut Self| {
            let condition = parser.requirement()?;
            match parser.peek().kind {
                Kind::End => Ok(condition),
                _ => parser.unexpected("the end of the condition", "join conditions with `and`"),
            }
        };
        let mistake = match whole(self) {
            Ok(condition) => return Ok(Some(Item::Require(condition))),
            Err(mistake) => mistake,
        };
        let places = self.last_named(0..self.tokens.len() - 1, 0);
        if places.is_empty() {
            return Err(mistake);
        }
        for var in places {
            self.branch_depth = self.variables[var].branch_depth;
            let condition = self.beside(var, 0, whole)?;
            self.branch_depth = 0;
            self.variables[var].checks.push(condition);
        }
        Ok(None)
    }
}
