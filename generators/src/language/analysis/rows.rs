//! Everything that repeats: `repeat` and arrays, and what they share with graphs.

use super::lines::put_on_one_line;
use super::previous::Recalls;
use super::sets::FIRST_LONG_WORD;
use super::{Analyser, Modifiers, accept, peek, take};
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Block, Extent, Figure, Item, Kind, Rows, VarId};
use crate::language::syntax::{Domain, Flag, Line, Located, ModifierKind, Name, RowCount};

/// Gives the last of `count` labels that start at `first`.
pub fn last_label(count: &Expr, first: i128) -> Expr {
    if first == 1 { count.clone() } else { Op::Add.of(count.clone(), Expr::Const(first - 1)) }
}

impl<'a> Analyser<'a> {
    /// Makes rows with an empty body. Their count stays on `enclosing_counts` until `close_rows`.
    pub(super) fn open_rows(&mut self, extent: Extent, span: Span) -> Rows {
        let counts = self.learn_count(extent.high());
        self.enclosing_counts.push(counts);
        self.recalls.push(Recalls::of_rows_from(self.variables.len()));
        self.ambiguous |= matches!(extent, Extent::Between(..));
        Rows {
            extent,
            body: Block::default(),
            index: None,
            array: None,
            distinct: Vec::new(),
            sorted: Vec::new(),
            descending: false,
            graph: None,
            figure: None,
            matrix: None,
            carries: Vec::new(),
            first_var: self.variables.len(),
            inline: false,
            least_fixed_bytes: 0,
            span,
        }
    }

    pub(super) fn close_rows(&mut self, mut rows: Rows) -> Parsed<Item> {
        rows.carries = self.carries(&rows)?;
        rows.least_fixed_bytes = rows.body.least_fixed_bytes();
        self.enclosing_counts.pop();
        self.learn_distinct(&rows);
        Ok(Item::Rows(Box::new(rows)))
    }

    /// `start` is that of the keyword or of the array's name.
    fn rows_head(&mut self, start: usize, count: &'a RowCount) -> Parsed<Rows> {
        let (name, range) = match count {
            RowCount::Plain(amount) => {
                let extent = self.extent(amount)?;
                return Ok(self.open_rows(extent, start..amount.ends()[1].span.end));
            }
            RowCount::Indexed(name, range) => (name, range),
        };
        let (first, last) = (self.integer(&range.low)?, self.integer(&range.high)?);
        let count = Op::Max.of(Op::Sub.of(last, Op::Sub.of(first.clone(), Expr::Const(1))), Expr::Const(0));
        let mut rows = self.open_rows(Extent::Exactly(count), start..range.high.span.end);
        let index = self.define(name, Kind::Index)?;
        self.variables[index].is_position = true;
        rows.index = Some((index, first));
        Ok(rows)
    }

    pub(super) fn repeat(
        &mut self,
        start: usize,
        count: &'a RowCount,
        body: &'a [Line],
        mut modifiers: Modifiers<'a>,
    ) -> Parsed<Item> {
        let modifiers = &mut modifiers;
        let outside = self.visible;
        let mut rows = self.rows_head(start, count)?;
        rows.body = self.block(body)?;
        self.row_options(&mut rows, modifiers)?;
        match peek(modifiers) {
            Some(ModifierKind::Flag(Flag::Symmetric | Flag::Antisymmetric)) => self.symmetry(&mut rows, modifiers)?,
            Some(ModifierKind::Disjoint(range)) => {
                rows.figure = Some(Figure::Disjoint(self.intervals(&rows, range, take(modifiers))?));
            }
            Some(ModifierKind::Polygon(names)) => {
                rows.figure = Some(Figure::Polygon(self.polygon(&rows, names, modifiers)?))
            }
            Some(ModifierKind::Flag(Flag::Convex | Flag::Simple)) => {
                let hint = "write `polygon (X, Y)` or `polygon (X, Y) convex`";
                return mistake(take(modifiers), "`polygon` comes first", hint);
            }
            _ => {}
        }
        self.row_options(&mut rows, modifiers)?;
        self.refuse_the_rest(modifiers)?;
        self.hide(outside, rows.first_var);
        self.close_rows(rows)
    }

    /// Takes `distinct`, `sorted` and `inline` after a `repeat`.
    fn row_options(&mut self, rows: &mut Rows, modifiers: &mut Modifiers) -> Parsed<()> {
        self.ordering(rows, None, modifiers)?;
        if peek(modifiers) == Some(&ModifierKind::Flag(Flag::Inline)) {
            put_on_one_line(rows, take(modifiers))?;
        }
        self.ordering(rows, None, modifiers)
    }

    /// Takes `distinct` and `sorted`. An array orders its `own` values; other rows name their columns.
    fn ordering(&mut self, rows: &mut Rows, own: Option<VarId>, modifiers: &mut Modifiers) -> Parsed<()> {
        while let Some(option @ (ModifierKind::Distinct(names) | ModifierKind::Sorted(names))) = peek(modifiers) {
            let word = &self.source[self.keyword(&take(modifiers))];
            let columns = own.map_or_else(|| self.columns(rows, names), |var| Ok(vec![var]))?;
            let sorts = matches!(option, ModifierKind::Sorted(_));
            let given = if sorts { &mut rows.sorted } else { &mut rows.distinct };
            if !given.is_empty() {
                return mistake(rows.span.clone(), format!("`{word}` is given twice"), "name several as in `(X, Y)`");
            }
            let has_long_words =
                |&var: &VarId| self.variables[var].spellings.iter().any(|&(code, _)| code >= FIRST_LONG_WORD);
            if sorts && columns.iter().any(has_long_words) {
                return mistake(rows.span.clone(), "the words of a set have no order", "single characters have one");
            }
            *given = columns;
            rows.descending |= sorts && accept(modifiers, Flag::Descending);
        }
        Ok(())
    }

    pub(super) fn columns(&self, rows: &Rows, names: &[Name]) -> Parsed<Vec<VarId>> {
        let mut columns = Vec::new();
        for name in names {
            let var = self.resolve(name)?;
            let is_a_value = matches!(self.variables[var].kind, Kind::Number | Kind::Word);
            if var < rows.first_var || !is_a_value || columns.contains(&var) {
                let hint = "name each value in the block once";
                return mistake(name.span.clone(), "this is not a column of these rows", hint);
            }
            columns.push(var);
        }
        Ok(columns)
    }

    pub(super) fn array(
        &mut self,
        name: &Name,
        length: &'a RowCount,
        domain: &'a Located<Domain>,
        modifiers: &mut Modifiers<'a>,
    ) -> Parsed<Item> {
        let outside = self.visible;
        let mut rows = self.rows_head(name.span.start, length)?;
        let permutes = domain.node == Domain::Permutation;
        let element = if permutes {
            self.permutation(name, &rows, modifiers)?
        } else {
            self.value(name, Kind::Array, domain, modifiers)?
        };
        let var = self.variables.len() - 1;
        rows.array = matches!(element, Item::Number(_)).then_some(var);
        rows.body.items = vec![element];
        rows.inline = true;
        // The options may come in any order.
        let mut untaken = usize::MAX;
        while modifiers.len() < untaken {
            untaken = modifiers.len();
            self.ordering(&mut rows, Some(var), modifiers)?;
            if peek(modifiers) == Some(&ModifierKind::Flag(Flag::Covering)) {
                self.covering_array(&rows, &domain.node, take(modifiers))?;
            }
            if let Item::Word(word) = &rows.body.items[0] {
                let conditions = self.word_filters(word, modifiers)?;
                rows.body.items.extend(conditions);
            } else {
                self.filters(var, rows.index.as_ref().map(|&(index, _)| index), modifiers)?;
            }
        }
        if permutes {
            rows.distinct = vec![var];
        }
        // The array outlives its index; a list of words has no use outside.
        self.previous[var] = outside;
        self.visible = rows.array.or(outside);
        self.close_rows(rows)
    }

    fn permutation(&mut self, name: &Name, rows: &Rows, modifiers: &mut Modifiers) -> Parsed<Item> {
        let Extent::Exactly(count) = &rows.extent else {
            return mistake(rows.span.clone(), "a permutation needs a fixed length", "write `P[N]: permutation`");
        };
        let mut first = 1;
        if let Some(&ModifierKind::From(label)) = peek(modifiers) {
            take(modifiers);
            first = label.into();
        }
        let var = self.define(name, Kind::Array)?;
        Ok(Item::Number(self.number(var, Expr::Const(first), last_label(count, first), 0)))
    }
}
