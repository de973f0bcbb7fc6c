//! `symmetric`, `antisymmetric` and `diagonal`, after rows that make a square matrix.

use super::{Analyser, Modifiers, peek, take};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::Expr;
use crate::language::schema::{Extent, Item, Kind, Rows, Symmetry, VarId};
use crate::language::syntax::{Expression, ExpressionKind, Flag, ModifierKind};

const HINT: &str = "write `repeat N { A[N]: 1..9 } symmetric` or `repeat N { S: string(N, \"01\") } symmetric`";

/// Gives the variable and the length of an array of numbers, or of a word.
fn matrix_line(item: &Item) -> Option<(VarId, &Extent)> {
    match item {
        Item::Rows(elements) => Some((elements.array?, &elements.extent)),
        Item::Word(word) => Some((word.var, &word.length)),
        _ => None,
    }
}

/// The walk compares the two counts themselves, since one count can be written in many ways.
fn may_be_equal(width: &Extent, height: &Extent) -> bool {
    match (width, height) {
        (Extent::Exactly(Expr::Const(width)), Extent::Exactly(Expr::Const(height))) => width == height,
        (Extent::Exactly(width), Extent::Exactly(height)) => {
            width.variables().iter().all(|var| height.variables().contains(var))
        }
        _ => false,
    }
}

impl<'a> Analyser<'a> {
    pub(super) fn symmetry(&mut self, rows: &mut Rows, modifiers: &mut Modifiers<'a>) -> Parsed<()> {
        let is_opposite = peek(modifiers) == Some(&ModifierKind::Flag(Flag::Antisymmetric));
        let keyword = take(modifiers);
        let [(var, length)] = rows.body.items.iter().filter_map(matrix_line).collect::<Vec<_>>()[..] else {
            return mistake(keyword, "each row of a matrix has one array or one word", HINT);
        };
        if !may_be_equal(length, &rows.extent) {
            return mistake(keyword, "this matrix is not square", HINT);
        }

        if is_opposite && !self.variables[var].spellings.is_empty() {
            return mistake(keyword, "the words of a set have no opposites", "use numbers, or `string(N, …)`");
        }
        let mut diagonal = None;
        if let Some(ModifierKind::Diagonal(written)) = peek(modifiers) {
            take(modifiers);
            diagonal = Some(self.diagonal(var, rows.first_var, written)?);
        }
        if is_opposite && diagonal.is_none() {
            return mistake(keyword, "an antisymmetric matrix must say its diagonal", "add `diagonal 0`");
        }
        self.variables[var].symmetry = Some(Symmetry { is_opposite, diagonal });
        rows.matrix = Some(var);
        Ok(())
    }

    fn diagonal(&mut self, var: VarId, first_var: VarId, written: &'a Expression) -> Parsed<Expr> {
        let variable = &self.variables[var];
        if variable.kind == Kind::Word || !variable.spellings.is_empty() {
            return self.quoted_diagonal(var, written);
        }
        let scale = variable.scale;
        let value = self.quantity(written)?;
        if value.scale > scale {
            return mistake(value.span, "the diagonal has more decimal places than the matrix", "round it");
        }
        if !value.expr.is_known_before(first_var) {
            return mistake(value.span, "the diagonal is not known before the first row", "use a constant");
        }
        Ok(value.rounded_down(scale))
    }

    fn quoted_diagonal(&self, var: VarId, Expression { node, span }: &Expression) -> Parsed<Expr> {
        let ExpressionKind::Text(text) = node else {
            return self.unexpected(span, "a character in quotes", "write it as in `diagonal \"0\"`");
        };
        let text = text.as_bytes();
        let variable = &self.variables[var];
        match text {
            [character] if variable.kind == Kind::Word && character.is_ascii_graphic() => {
                Ok(Expr::Const((*character).into()))
            }
            _ if variable.kind == Kind::Word => {
                mistake(span.clone(), "the diagonal is one visible character", "write it as in `diagonal \"0\"`")
            }
            _ => match variable.spellings.iter().find(|(_, word)| word == text) {
                Some(&(code, _)) => Ok(Expr::Const(code)),
                None => mistake(span.clone(), "this word is not in the matrix's set", "add it there"),
            },
        }
    }
}
