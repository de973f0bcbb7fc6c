//! Changes the running state, and undoes the changes of a branch or a row that fails.

use super::{Source, Walk};
use crate::language::collection::{Collection, Key};
use crate::language::expr::Expr;
use crate::language::schema::{Change, Rows, Update};
use crate::scanner::Scanned;

/// An undo takes one change of a slot back.
pub enum Undo {
    Assign(i128),
    Restore(Box<Collection>),
    Add(Key),
    Remove(Key),
}

impl<S: Source> Walk<'_, S> {
    pub(super) fn update(&mut self, update: &Update) -> Scanned<()> {
        let Update { slot, change, span } = update;
        let key = |walk: &Self, parts: &[Expr]| walk.state.values.key(parts).map_or_else(|| walk.no_value(span), Ok);
        self.spend(1, span)?;
        let undo = match change {
            Change::Assign(value) => {
                let value = self.eval(value, span)?;
                Undo::Assign(std::mem::replace(&mut self.state.values.running[*slot], value))
            }
            Change::Clear => Undo::Restore(Box::new(std::mem::take(&mut self.state.values.collections[*slot]))),
            Change::Include(parts) | Change::AddCopy(parts) => {
                let key = key(self, parts)?;
                let collection = &mut self.state.values.collections[*slot];
                if matches!(change, Change::AddCopy(_)) {
                    collection.add(key);
                } else if !collection.include(key) {
                    return Ok(());
                }
                Undo::Remove(key)
            }
            Change::Remove(parts) => {
                let key = key(self, parts)?;
                if !self.state.values.collections[*slot].has(&key) {
                    self.broke_state_rule = true;
                    let rule = &self.state.schema.source[span.clone()];
                    let expected = format_args!("something that is there for `{rule}`");
                    return self.broken(span, expected, self.shown_values(parts));
                }
                self.state.values.collections[*slot].remove(key);
                Undo::Add(key)
            }
        };
        if self.open_attempts > 0 {
            self.journal.push((*slot, undo));
        }
        Ok(())
    }

    /// Takes back all changes but the first so many of the journal.
    pub(super) fn undo_updates(&mut self, kept: usize) {
        if self.journal.len() == kept {
            return;
        }
        let values = &mut self.state.values;
        // A collection that is restored as a whole need not lose its members one by one first.
        let mut restored_at = vec![usize::MAX; values.collections.len()];
        for (place, (slot, undo)) in self.journal[kept..].iter().enumerate().rev() {
            if matches!(undo, Undo::Restore(_)) {
                restored_at[*slot] = place;
            }
        }
        for (place, (slot, undo)) in self.journal.drain(kept..).enumerate().rev() {
            match undo {
                _ if place > restored_at[slot] => {}
                Undo::Assign(value) => values.running[slot] = value,
                Undo::Restore(collection) => values.collections[slot] = *collection,
                Undo::Add(key) => values.collections[slot].add(key),
                Undo::Remove(key) => values.collections[slot].remove(key),
            }
        }
    }

    /// Sets what the next row finds as `prev`. Only a finished row does so, and so nothing needs undoing.
    #[inline]
    pub(super) fn carry(&mut self, rows: &Rows, to_first_row: bool) -> Scanned<()> {
        for carry in &rows.carries {
            let value = self.eval(if to_first_row { &carry.first } else { &carry.next }, &rows.span)?;
            self.state.values.running[carry.slot] = value;
        }
        Ok(())
    }
}
