//! "Every value occurs", as `covering` says it and as `repeat V in 1..K { require count(A, V) >= 1 }` does.

use super::Analyser;
use super::sets::joined;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Block, Cover, Extent, Item, Rows, VarId, Word};
use crate::language::syntax::Domain;

impl<'a> Analyser<'a> {
    pub(super) fn covering_array(&mut self, rows: &Rows, domain: &'a Domain, keyword: Span) -> Parsed<()> {
        let Some(column) = rows.columns().next() else {
            let hint = "for the letters of each word, write `repeat N { W: string(…) covering } inline`";
            return mistake(keyword, "an array of words cannot be `covering`", hint);
        };
        let ranges = match domain {
            Domain::Set(set) => self.members_of(column.var, set)?,
            _ => vec![(column.low.clone(), column.high.clone())],
        };
        if !ranges.iter().all(|(low, high)| low.is_known_before(rows.first_var) && high.is_known_before(rows.first_var))
        {
            let hint = "its ends may use values of the input from before the array";
            return mistake(keyword, "`covering` needs one range for all elements", hint);
        }
        self.must_cover(column.var, ranges);
        Ok(())
    }

    pub(super) fn covering_word(&mut self, word: &Word) {
        let alone = |&letter: &u8| (Expr::Const(letter.into()), Expr::Const(letter.into()));
        self.must_cover(word.var, word.alphabet.iter().map(alone).collect());
    }

    fn must_cover(&mut self, var: VarId, ranges: Vec<(Expr, Expr)>) {
        self.variables[var].is_searched = true;
        self.variables[var].cover = Some(Cover { ranges, copies: Expr::Const(1), is_a_rule: true });
    }

    /// Finds the loops that ask for each value, and leaves room for every cover. The variables' limits must be known.
    pub(super) fn learn_covers(&mut self, block: &Block, branch_depth: usize) {
        // A loop follows its list, so this meets it first.
        for item in block.items.iter().rev() {
            self.branch_depth = branch_depth;
            match item {
                Item::Word(word) => self.leave_room(word.var, word.length.of_word(word.var)),
                Item::Rows(rows) => match rows.array {
                    Some(array) => self.leave_room(array, rows.extent.high().clone()),
                    None => {
                        self.learn_loop(rows);
                        self.learn_covers(&rows.body, branch_depth);
                    }
                },
                Item::Either(branches) => branches.iter().for_each(|it| self.learn_covers(it, branch_depth + 1)),
                Item::Glue(parts) => self.learn_covers(parts, branch_depth),
                _ => {}
            }
        }
    }

    fn learn_loop(&mut self, rows: &Rows) {
        let (Some((index, first)), Extent::Exactly(count)) = (&rows.index, &rows.extent) else { return };
        let last = Op::Add.of(first.clone(), Op::Sub.of(count.clone(), Expr::Const(1)));
        for (list, copies) in rows.body.conjuncts().into_iter().filter_map(|part| least_copies(part, *index)) {
            let variable = &mut self.variables[list];
            // Inside a branch, a condition on an outer value is a guard, not a demand.
            let is_demanded = list < rows.first_var && variable.branch_depth == self.branch_depth;
            if is_demanded && last.is_known_before(list) && copies.is_known_before(list) {
                let ranges = vec![(first.clone(), last.clone())];
                variable.cover.get_or_insert(Cover { ranges, copies, is_a_rule: false });
            }
        }
    }

    fn leave_room(&mut self, list: VarId, length: Expr) {
        let variable = &self.variables[list];
        let Some(Cover { ranges, copies, .. }) = &variable.cover else { return };
        let size = |(low, high): &(Expr, Expr)| Op::Add.of(Op::Sub.of(high.clone(), low.clone()), Expr::Const(1));
        let needed = Op::Mul.of(joined(Op::Add, &ranges.iter().map(size).collect::<Vec<_>>()), copies.clone());
        // The range may be given before the length, and must then leave the length a value.
        self.add_hint(Op::AtMost.of(needed.clone(), Expr::Const(variable.longest)), true);
        self.add_hint(Op::AtMost.of(needed, length), true);
    }
}

/// Gives the list in which a condition counts the index, and how often that must occur at least.
fn least_copies(condition: &Expr, index: VarId) -> Option<(VarId, Expr)> {
    let Expr::Binary(op, left, right) = condition else { return None };
    let (list, other, is_on_the_right) = match (&**left, &**right) {
        (other, Expr::Occurrences(list, value)) if **value == Expr::Var(index) => (*list, other, true),
        (Expr::Occurrences(list, value), other) if **value == Expr::Var(index) => (*list, other, false),
        _ => return None,
    };
    let copies = match op {
        Op::Equal => other.clone(),
        Op::Differs if *other == Expr::Const(0) => Expr::Const(1),
        Op::AtMost if is_on_the_right => other.clone(),
        Op::Less if is_on_the_right => Op::Add.of(other.clone(), Expr::Const(1)),
        _ => return None,
    };
    Some((list, copies))
}
