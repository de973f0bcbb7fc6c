//! What may follow a `string(…)`: `where`, and the rules among its letters.

use super::{Analyser, Modifiers, accept, peek, take};
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Extent, Item, Word};
use crate::language::syntax::{Flag, ModifierKind};

impl<'a> Analyser<'a> {
    /// Takes each `where …`, and gives the `require`s that must follow the word.
    pub(super) fn word_filters(&mut self, word: &Word, modifiers: &mut Modifiers<'a>) -> Parsed<Vec<Item>> {
        let mut conditions = Vec::new();
        while let Some(ModifierKind::Where(written)) = peek(modifiers) {
            take(modifiers);
            self.needs_seeking = false;
            let condition = self.own_condition(word.var, None, written)?;
            let length = word.length.of_word(word.var);
            let holds = condition.holds.with(&Expr::Var(word.var), &length);
            self.learn(&holds);
            for least in holds.conjuncts().into_iter().flat_map(|part| least_lengths(part, word)) {
                self.add_hint(Op::AtMost.of(least, length.clone()), true);
            }
            conditions.push(Item::Require(condition));
        }
        Ok(conditions)
    }

    /// Takes one rule among the letters, and says whether there was one.
    pub(super) fn letter_rule(&mut self, word: &mut Word, modifiers: &mut Modifiers) -> Parsed<bool> {
        match peek(modifiers) {
            _ if word.balanced => return Ok(false),
            Some(ModifierKind::Distinct(_)) => self.distinct_letters(word, take(modifiers))?,
            Some(ModifierKind::Sorted(_)) if !word.letters.sorted => {
                take(modifiers);
                word.letters.sorted = true;
                word.letters.descending = accept(modifiers, Flag::Descending);
            }
            Some(ModifierKind::Flag(Flag::Covering)) => {
                take(modifiers);
                self.covering_word(word);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn distinct_letters(&mut self, word: &mut Word, keyword: Span) -> Parsed<()> {
        let letters = word.alphabet.len() as i128;
        if let Extent::Exactly(Expr::Const(least)) | Extent::Between(Expr::Const(least), _) = word.length
            && least > letters
        {
            let message = format!("{least} letters cannot be distinct in an alphabet of {letters}");
            return mistake(keyword, message, "shorten the word, or widen the alphabet");
        }
        word.letters.distinct = true;
        self.add_hint(Op::AtMost.of(word.length.of_word(word.var), Expr::Const(letters)), true);
        Ok(())
    }
}

/// Lists the lengths that a comparison needs the word to reach: the places that it looks at, and the count it asks for.
fn least_lengths(comparison: &Expr, word: &Word) -> Vec<Expr> {
    let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal | Op::Differs), left, right) = comparison else {
        return Vec::new();
    };
    let place = |part: &Expr| match part {
        Expr::At(var, place) if *var == word.var => Some((**place).clone()),
        _ => None,
    };
    let mut lengths: Vec<Expr> = comparison.parts().into_iter().filter_map(place).collect();
    let is_a_count = |side: &Expr| matches!(side, Expr::Count(var, _) if *var == word.var);
    match op {
        Op::Less if is_a_count(right) => lengths.push(Op::Add.of((**left).clone(), Expr::Const(1))),
        Op::AtMost | Op::Equal if is_a_count(right) => lengths.push((**left).clone()),
        Op::Equal if is_a_count(left) => lengths.push((**right).clone()),
        _ => {}
    }
    lengths.retain(|length| length.is_known_before(word.var));
    lengths
}
