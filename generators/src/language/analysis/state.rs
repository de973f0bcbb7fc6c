//! Running state: `let`, the lines that change it, and the questions about a collection.

use super::expressions::op_of;
use super::{Analyser, MAX_NAMES};
use crate::language::collection::KEY_PARTS;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::Expr;
use crate::language::schema::{Change, Item, Kind, Slot, Update};
use crate::language::syntax::{Expression, ExpressionKind, Name, Operator};

/// A slot holds one of these kinds of state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Number,
    /// `parts` is known from the first member that is named.
    Collection {
        has_copies: bool,
        parts: Option<usize>,
    },
    /// The slot holds a `prev` with no value for the first row. The slot `first_row` is 1 in that row.
    Previous {
        first_row: usize,
    },
}

impl<'a> Analyser<'a> {
    pub(super) fn new_slot(&mut self, slot: Slot, holding: Holding, span: Span) -> Parsed<usize> {
        if self.slots.len() == MAX_NAMES {
            return mistake(span, format_args!("more than {MAX_NAMES} uses of `let` and `prev`"), "use fewer");
        }
        self.slots.push(slot);
        self.holdings.push(holding);
        Ok(self.slots.len() - 1)
    }

    /// Analyses `let K = 0`, `let S = set` or `let S = multiset`.
    pub(super) fn declaration(&mut self, name: &Name, value: &'a Expression, span: Span) -> Parsed<Item> {
        let word = if let ExpressionKind::Name(word) = &value.node { word.node.as_str() } else { "" };
        let (holding, change) = if matches!(word, "set" | "multiset") && self.find(self.visible, word).is_none() {
            (Holding::Collection { has_copies: word == "multiset", parts: None }, Change::Clear)
        } else {
            (Holding::Number, Change::Assign(self.integer(value)?))
        };
        let slot = self.new_slot(Slot { name: name.node.clone(), scale: 0 }, holding, name.span.clone())?;
        self.define(name, Kind::State(slot))?;
        Ok(Item::Update(Update { slot, change, span }))
    }

    /// Analyses `K = X`, `K += X` or `K -= X`.
    pub(super) fn assignment(
        &mut self,
        name: &Name,
        step: Option<Operator>,
        value: &'a Expression,
        span: Span,
    ) -> Parsed<Item> {
        let text = &name.node;
        let slot = match self.find(self.visible, text).map(|var| self.variables[var].kind) {
            Some(Kind::State(slot)) if self.holdings[slot] == Holding::Number => slot,
            _ => {
                let hint =
                    format!("a value of the input is `{text}: 1..100`; a running one starts with `let {text} = 0`");
                return mistake(name.span.clone(), format_args!("`{text}` is not a running number"), hint);
            }
        };
        let value = self.integer(value)?;
        let value = match step {
            Some(step) => op_of(step).of(Expr::Running(slot), value),
            None => value,
        };
        Ok(Item::Update(Update { slot, change: Change::Assign(value), span }))
    }

    /// Analyses `add X to S` or `remove (X, Y) from S`.
    pub(super) fn collection_update(
        &mut self,
        is_removal: bool,
        member: &'a [Expression],
        collection: &Name,
        span: Span,
    ) -> Parsed<Item> {
        self.operators = 0;
        let (slot, key) = self.key_in_collection(member, collection)?;
        self.refuse_missing_first_row(&key, span.clone())?;
        let change = match self.holdings[slot] {
            _ if is_removal => Change::Remove(key),
            Holding::Collection { has_copies: true, .. } => Change::AddCopy(key),
            _ => Change::Include(key),
        };
        Ok(Item::Update(Update { slot, change, span }))
    }

    pub(super) fn is_in_collection(&mut self, member: &'a [Expression], collection: &Name) -> Parsed<Expr> {
        self.needs_seeking |= member.len() == 1;
        self.key_in_collection(member, collection).map(|(slot, key)| Expr::Member(slot, key))
    }

    /// Gives the collection's slot, and the member's whole key.
    fn key_in_collection(&mut self, member: &'a [Expression], name: &Name) -> Parsed<(usize, Vec<Expr>)> {
        if let Some(extra) = member.get(KEY_PARTS) {
            return mistake(extra.span.clone(), format!("a member has at most {KEY_PARTS} values"), "combine some");
        }
        let parts = member.iter().map(|part| self.typed(part)?.whole()).collect::<Parsed<Vec<_>>>()?;
        let slot = self.state_slot(name)?;
        let Some((slot, Holding::Collection { parts: known, .. })) = slot.map(|slot| (slot, &mut self.holdings[slot]))
        else {
            let hint = "start one with `let S = set`, and fill it with `add X to S`";
            return mistake(name.span.clone(), format_args!("`{}` is not a set or a multiset", name.node), hint);
        };
        if *known.get_or_insert(parts.len()) != parts.len() {
            let message = format!("the members of `{}` have another number of values", name.node);
            return mistake(name.span.clone(), message, "keep each kind in a set of its own");
        }
        Ok((slot, [vec![Expr::Const(0); KEY_PARTS - parts.len()], parts].concat()))
    }

    /// Gives the slot of a name, if it is that of a `let`.
    pub(super) fn state_slot(&self, name: &Name) -> Parsed<Option<usize>> {
        let Kind::State(slot) = self.variables[self.resolve(name)?].kind else { return Ok(None) };
        if name.span.start >= self.condition_at {
            let message = format!("`{}` is not a value of the input", name.node);
            return mistake(name.span.clone(), message, "a subtask cannot limit running state");
        }
        Ok(Some(slot))
    }
}
