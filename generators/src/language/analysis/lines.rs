//! Blocks and lines, and where the input has its line ends.

use super::Analyser;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::schema::{Block, Condition, Item, Kind, Rows, VarId};
use crate::language::syntax::{Clause, ClauseKind, Expression, Line};

pub fn writes(item: &Item) -> bool {
    !matches!(item, Item::Require(_) | Item::Update(_))
}

/// Checks that quoted text can be one token of an input.
pub fn token<'t>(text: &'t [u8], span: &Span, hint: &str) -> Parsed<&'t [u8]> {
    if text.is_empty() || text.iter().any(|&byte| byte <= b' ') {
        return mistake(span.clone(), "a token cannot be empty or hold blanks", hint);
    }
    Ok(text)
}

/// Makes a block continue the line that it stands in, instead of ending it.
fn keep_line_open(items: &mut Vec<Item>) {
    let Some(last) = items.iter().rposition(writes) else { return };
    match &mut items[last] {
        Item::LineEnd => drop(items.remove(last)),
        item => share_line(item),
    }
}

fn share_line(item: &mut Item) {
    match item {
        Item::Rows(rows) if !rows.inline => {
            rows.inline = true;
            keep_line_open(&mut rows.body.items);
        }
        Item::Either(branches) => branches.iter_mut().for_each(|branch| keep_line_open(&mut branch.items)),
        _ => {}
    }
}

/// Applies `inline`, which stands at `keyword`.
pub fn put_on_one_line(rows: &mut Rows, keyword: Span) -> Parsed<()> {
    rows.inline = true;
    keep_line_open(&mut rows.body.items);
    if rows.body.items.iter().any(|item| matches!(item, Item::LineEnd)) {
        return mistake(
            keyword,
            "`inline` makes one line, but this block has several",
            "separate its values with commas",
        );
    }
    Ok(())
}

impl<'a> Analyser<'a> {
    pub(super) fn lines(&mut self, lines: &'a [Line]) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        for line in lines {
            items.extend(self.line(Vec::new(), line)?);
        }
        Ok(items)
    }

    /// Adds the clauses to the items that a line starts with, and ends it.
    pub(super) fn line(&mut self, mut line: Vec<Item>, clauses: &'a [Clause]) -> Parsed<Vec<Item>> {
        for clause in clauses {
            self.clause(clause, &mut line)?;
        }
        let has_own_lines = match &line.iter().filter(|item| writes(item)).collect::<Vec<_>>()[..] {
            [] | [Item::Either(_)] => true,
            [Item::Rows(rows)] => !rows.inline,
            _ => false,
        };
        if !has_own_lines {
            line.iter_mut().for_each(share_line);
            line.push(Item::LineEnd);
        }
        Ok(line)
    }

    /// A block's names are left visible, for the caller to look up and then hide.
    pub(super) fn block(&mut self, lines: &'a [Line]) -> Parsed<Block> {
        self.blocks_opened += 1;
        self.open_block();
        let items = self.lines(lines)?;
        Ok(self.close_block(items))
    }

    fn clause(&mut self, Clause { node, span }: &'a Clause, line: &mut Vec<Item>) -> Parsed<()> {
        line.push(match node {
            ClauseKind::Values { heads, domain, modifiers } => return self.values(heads, domain, modifiers, line),
            ClauseKind::Numeral(text) => Item::Literal(text.clone().into_bytes()),
            ClauseKind::Text(text) => {
                Item::Literal(token(text.as_bytes(), span, "write two words as `\"a\", \"b\"`")?.into())
            }
            ClauseKind::Repeat { count, body, modifiers } => self.repeat(span.start, count, body, modifiers)?,
            ClauseKind::Graph { size, modifiers, rest } => self.graph(size, modifiers, rest)?,
            ClauseKind::Either(branches) => self.either(branches)?,
            ClauseKind::Glue(parts) => self.glue(parts, self.keyword(span))?,
            ClauseKind::Require(holds) => Item::Require(self.requirement(holds)?),
            ClauseKind::Let(name, value) => self.declaration(name, value, span.clone())?,
            ClauseKind::Assign(name, step, value) => self.assignment(name, *step, value, span.clone())?,
            ClauseKind::Collect { is_removal, member, collection } => {
                self.collection_update(*is_removal, member, collection, span.clone())?
            }
        });
        Ok(())
    }

    pub(super) fn requirement(&mut self, written: &'a Expression) -> Parsed<Condition> {
        self.needs_seeking = false;
        let holds = self.condition(written)?;
        self.learn(&holds);
        Ok(Condition { holds, span: written.span.clone() })
    }

    fn either(&mut self, written: &'a [Vec<Line>]) -> Parsed<Item> {
        let outside = self.visible;
        let mut branches = Vec::new();
        self.branch_depth += 1;
        for lines in written {
            let first_var = self.variables.len();
            branches.push(self.block(lines)?);
            self.hide(outside, first_var);
        }
        self.branch_depth -= 1;
        let tags = branches.iter().filter_map(|branch| match branch.items.first() {
            Some(Item::Literal(tag)) => Some(&tag[..]),
            _ => None,
        });
        self.ambiguous |= crate::sort::distinct(tags).len() < branches.len();
        Ok(Item::Either(branches))
    }

    fn glue(&mut self, parts: &'a [Line], keyword: Span) -> Parsed<Item> {
        if std::mem::replace(&mut self.in_glue, true) {
            return mistake(keyword, "`glue` inside `glue`", "one is enough");
        }
        let outside = self.visible;
        let mut block = self.block(parts)?;
        let own = self.chain(self.visible).take_while(|&var| Some(var) != outside);
        let values: Vec<VarId> = own.filter(|&var| !matches!(self.variables[var].kind, Kind::State(_))).collect();
        self.glued.extend(values);
        self.visible = outside;
        self.in_glue = false;
        self.ambiguous = true;
        keep_line_open(&mut block.items);
        if block.items.iter().any(|item| matches!(item, Item::LineEnd)) {
            return mistake(keyword, "`glue` makes one token, not several lines", "separate its parts with commas");
        }
        Ok(Item::Glue(block))
    }
}
