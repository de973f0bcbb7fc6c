//! The one walk over a description. Reading, drawing and writing differ only in where the values come from,
//! so every rule is checked here, once, for all three.
//!
//! A walk records a tape: each number, each character, each `either` choice and each unwritten count, in order.

mod contents;
mod matrix;
mod require;
mod rows;
mod source;
mod updates;

pub use source::Source;

use super::expr::{Expr, Op, Values};
use super::numeral;
use super::schema::{Block, Extent, Fold, Item, Kind, Number, Schema, Span, VarId, Variable, Word};
use crate::scanner::{Complaint, Scanned};
use std::fmt::Display;

/// One input has at most so many values, characters and rows.
pub const MAX_CELLS: usize = 20_000_000;
/// So many steps are enough to go through any input that exists, whose rows and updates take steps too.
pub const FUEL_FOR_ANY_INPUT: usize = 4 * MAX_CELLS;

/// One input has at most so many bytes that no value pays for: literals, padding, `glue` and line ends.
/// `MAX_CELLS` values take about as much memory.
pub const MAX_FIXED_BYTES: usize = 200_000_000;
/// Past so many bytes, a complaint lists no further branches.
const LONG_COMPLAINT: usize = 200;

pub struct State<'d> {
    pub schema: &'d Schema,
    pub values: Values,
    pub tape: Vec<i128>,
    /// The present word starts with these, whatever its alphabet, if it is a row of a symmetric matrix.
    pub given_characters: Vec<u8>,
}

pub struct Walk<'d, S> {
    pub state: State<'d>,
    pub source: S,
    saved_totals: Vec<i128>,
    /// Each variable that makes a matrix has its rows so far here.
    matrices: Vec<matrix::RowStarts>,
    /// The journal has the changes of slots since the outermost open attempt began.
    journal: Vec<(usize, updates::Undo)>,
    open_attempts: usize,
    /// If set, the latest complaint is about running state.
    broke_state_rule: bool,
    /// So many steps are left. Running out also ends rows that hold nothing, and retries that get nowhere.
    pub fuel: usize,
    /// So many bytes have counted towards `MAX_FIXED_BYTES` so far.
    fixed_bytes: usize,
    /// Those bytes came in so many pieces, undone ones too. They take time but no fuel.
    pub fixed_pieces: usize,
    /// If set, that limit has refused something.
    pub met_fixed_limit: bool,
    /// The innermost rows stand here, and get the blame for going over that limit.
    rows_span: &'d Span,
    /// This complaint ended the latest rows without a count. If what follows fails sooner, it was the real mistake.
    pub last_row: Option<Box<Complaint>>,
}

impl<'d> State<'d> {
    pub fn new(schema: &'d Schema) -> Self {
        let count = schema.variables.len();
        let values = Values {
            latest: vec![0; count],
            lists: vec![Vec::new(); count],
            tallies: vec![Vec::new(); count],
            sorted_lists: vec![None; count],
            first_index: vec![1; count],
            totals: vec![0; schema.totals.len()],
            running: vec![0; schema.slots.len()],
            collections: schema.slots.iter().map(|_| Default::default()).collect(),
            ..Values::default()
        };
        State { schema, values, tape: Vec::new(), given_characters: Vec::new() }
    }

    /// Appends the latest values of some columns, in a form that compares like the rows.
    pub fn key(&self, columns: &[VarId], key: &mut Vec<i128>) {
        for &var in columns {
            match self.schema.variables[var].kind {
                Kind::Word => key.extend(self.values.lists[var].iter().chain(&[0])),
                _ => key.push(self.values.latest[var]),
            }
        }
    }
}

impl<'d, S: Source> Walk<'d, S> {
    pub fn new(schema: &'d Schema, source: S, fuel: usize) -> Self {
        Walk {
            state: State::new(schema),
            source,
            saved_totals: Vec::new(),
            matrices: vec![Default::default(); schema.variables.len()],
            journal: Vec::new(),
            open_attempts: 0,
            broke_state_rule: false,
            fuel,
            fixed_bytes: 0,
            fixed_pieces: 0,
            met_fixed_limit: false,
            rows_span: &(0..0),
            last_row: None,
        }
    }

    pub fn run(&mut self) -> Scanned<()> {
        self.block(&self.state.schema.root)
    }

    #[cold]
    fn broken<T>(&self, span: &Span, expected: impl Display, found: impl Display) -> Scanned<T> {
        Err(Complaint::new(self.source.position(span), &expected, &found))
    }

    #[inline]
    fn eval(&self, expr: &Expr, span: &Span) -> Scanned<i128> {
        expr.eval(&self.state.values).map_or_else(|| self.no_value(span), Ok)
    }

    #[cold]
    fn no_value<T>(&self, span: &Span) -> Scanned<T> {
        let expected = format!("values with which `{}` can be worked out", &self.state.schema.source[span.clone()]);
        self.broken(span, expected, "an overflow, a division by zero or an index out of range")
    }

    #[inline]
    fn spend(&mut self, steps: usize, span: &Span) -> Scanned<()> {
        if steps > self.fuel || self.state.tape.len() > MAX_CELLS {
            self.fuel = 0;
            return self.broken(span, format_args!("at most {MAX_CELLS} values"), "more");
        }
        self.fuel -= steps;
        Ok(())
    }

    #[inline]
    fn add_fixed(&mut self, bytes: usize) -> Scanned<()> {
        self.fixed_bytes += bytes;
        self.fixed_pieces += 1;
        if self.is_overlong() { self.too_much_fixed(self.rows_span) } else { Ok(()) }
    }

    fn is_overlong(&self) -> bool {
        self.fixed_bytes > MAX_FIXED_BYTES
    }

    #[cold]
    fn too_much_fixed(&mut self, span: &Span) -> Scanned<()> {
        self.met_fixed_limit = true;
        self.broken(span, format_args!("at most {MAX_FIXED_BYTES} bytes of literals, padding and line ends"), "more")
    }

    #[inline]
    fn block(&mut self, block: &'d Block) -> Scanned<()> {
        S::block(self, block)
    }

    pub fn items(&mut self, block: &'d Block) -> Scanned<()> {
        self.begin_block(block);
        block.items.iter().try_for_each(|item| self.item(item))
    }

    #[inline]
    pub fn begin_block(&mut self, block: &Block) {
        for &total in &block.totals {
            self.state.values.totals[total] = match self.state.schema.totals[total].fold {
                Fold::Sum | Fold::Gcd | Fold::Count => 0,
                Fold::Min => i128::MAX,
                Fold::Max => i128::MIN,
            };
        }
    }

    #[inline]
    pub fn item(&mut self, item: &'d Item) -> Scanned<()> {
        match item {
            Item::Number(number) => self.number(number)?,
            Item::Word(word) => self.word(word)?,
            Item::Literal(text) => self.source.literal(text)?,
            Item::LineEnd => self.source.line_end()?,
            Item::Rows(rows) => self.rows(rows)?,
            Item::Either(branches) => self.either(branches)?,
            Item::Require(condition) => self.require(condition)?,
            Item::Update(update) => self.update(update)?,
            Item::Glue(parts) => {
                self.source.glue(true)?;
                self.block(parts)?;
                self.source.glue(false)?;
            }
        }
        match item.fixed_bytes() {
            0 => Ok(()),
            bytes => self.add_fixed(bytes),
        }
    }

    #[inline]
    fn number(&mut self, number: &Number) -> Scanned<()> {
        let variable = &self.state.schema.variables[number.var];
        let (low, high) = (self.eval(&number.low, &variable.span)?, self.eval(&number.high, &variable.span)?);
        if low > high {
            let [low, high] = [low, high].map(|end| numeral::shown(end, variable.scale));
            let expected = format!("values that leave {} a range", variable.name);
            self.broke_state_rule = variable.follows_state;
            return self.broken(&variable.span, expected, format_args!("the empty range {low}..{high}"));
        }
        match &variable.symmetry {
            Some(symmetry) => self.matrix_number(number, symmetry, (low, high)),
            None => self.free_number(number, low, high),
        }
    }

    #[inline]
    fn free_number(&mut self, number: &Number, low: i128, high: i128) -> Scanned<()> {
        let value = self.source.number(&mut self.state, number, low, high)?;
        self.state.tape.push(value);
        self.spend(1, &self.state.schema.variables[number.var].span)?;
        self.defined(number.var, value)
    }

    fn extent(&self, extent: &Extent, span: &Span) -> Scanned<(usize, usize)> {
        let (low, high) = match extent {
            Extent::Exactly(count) => self.eval(count, span).map(|count| (count, count))?,
            Extent::Between(low, high) => (self.eval(low, span)?.max(0), self.eval(high, span)?),
        };
        if low < 0 || low > high {
            return self.broken(span, "a count that is possible", high);
        }
        if low > MAX_CELLS as i128 {
            return self.broken(span, format_args!("at most {MAX_CELLS} values"), format_args!("a count of {low}"));
        }
        Ok((low as usize, high.min(MAX_CELLS as i128) as usize))
    }

    fn word(&mut self, word: &Word) -> Scanned<()> {
        let Variable { span, symmetry, .. } = &self.state.schema.variables[word.var];
        let (low, high) = self.extent(&word.length, span)?;
        self.spend(low, span)?;
        self.state.values.lists[word.var].clear();
        self.state.values.tallies[word.var].clear();
        self.state.values.sorted_lists[word.var] = None;
        if let Some(symmetry) = symmetry {
            self.begin_matrix_word(word, symmetry)?;
            let taken = self.source.word(&mut self.state, word, low, high);
            let given = std::mem::take(&mut self.state.given_characters);
            taken?;
            self.check_matrix_word(word.var, symmetry, &given)?;
        } else {
            self.source.word(&mut self.state, word, low, high)?;
        }
        self.state.values.tally(word.var);
        let State { values, tape, .. } = &mut self.state;
        let characters = &values.lists[word.var];
        let length = characters.len();
        tape.extend(matches!(word.length, Extent::Between(..)).then_some(length as i128));
        tape.extend(characters);
        if word.balanced && !is_balanced(characters.iter().map(|&c| c == word.alphabet[0].into())) {
            return self.broken(span, "a balanced word", "one that is not");
        }
        self.check_letters(word, span)?;
        self.finish_list(word.var, span)?;
        self.spend(length - low, span)?;
        self.defined(word.var, length as i128)
    }

    #[inline]
    fn defined(&mut self, var: VarId, value: i128) -> Scanned<()> {
        self.add_to_totals(var, value)?;
        self.state.schema.variables[var].checks.iter().try_for_each(|check| self.require(check))
    }

    #[inline]
    fn add_to_totals(&mut self, var: VarId, value: i128) -> Scanned<()> {
        let schema = self.state.schema;
        let variable = &schema.variables[var];
        self.state.values.latest[var] = value;
        for term in variable.terms.iter().filter(|term| term.completes) {
            let value = self.eval(&term.value, &variable.span)?;
            let before = self.state.values.totals[term.total];
            self.state.values.totals[term.total] = match schema.totals[term.total].fold {
                Fold::Gcd => Op::Gcd.apply(before, value).map_or_else(|| self.no_value(&variable.span), Ok)?,
                Fold::Sum | Fold::Count => {
                    before.checked_add(value).map_or_else(|| self.no_value(&variable.span), Ok)?
                }
                Fold::Min => before.min(value),
                Fold::Max => before.max(value),
            };
        }
        Ok(())
    }

    /// Runs `step`, and undoes it if it fails.
    pub fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Scanned<()>) -> Scanned<()> {
        let mark = self.source.mark();
        let cells = self.state.tape.len();
        let saved = self.saved_totals.len();
        self.saved_totals.extend(&self.state.values.totals);
        let (fixed_bytes, rows_span) = (self.fixed_bytes, self.rows_span);
        let updates = self.journal.len();
        self.open_attempts += 1;
        let outcome = step(self);
        self.open_attempts -= 1;
        if outcome.is_err() {
            self.undo_updates(updates);
            // Going over the limit is final, or retries would fill the input up to it.
            if !self.is_overlong() {
                (self.fixed_bytes, self.rows_span) = (fixed_bytes, rows_span);
            }
            self.source.rewind(mark);
            self.state.tape.truncate(cells);
            self.state.values.totals.copy_from_slice(&self.saved_totals[saved..]);
        }
        self.saved_totals.truncate(saved);
        if self.open_attempts == 0 {
            self.journal.clear();
        }
        outcome
    }

    fn either(&mut self, branches: &'d [Block]) -> Scanned<()> {
        let (first, tries) = self.source.branches(&self.state, branches.len());
        // A branch whose tag fits but whose state does not gets as far as the others, and is the one to report.
        let mut furthest: Option<(Box<Complaint>, bool)> = None;
        for choice in (first..first + tries).map(|choice| choice % branches.len()) {
            self.broke_state_rule = false;
            let tried = self.attempt(|walk| {
                walk.state.tape.push(choice as i128);
                walk.block(&branches[choice])
            });
            let Err(complaint) = tried else {
                self.source.end_branch(&self.state);
                return Ok(());
            };
            let reach = (complaint.at, self.broke_state_rule);
            match &mut furthest {
                Some((known, of_state)) if (known.at, *of_state) > reach => {}
                Some((known, of_state)) if (known.at, *of_state) == reach && known.expected.len() < LONG_COMPLAINT => {
                    known.expected.extend([" or ", &complaint.expected]);
                }
                _ => furthest = Some((complaint, self.broke_state_rule)),
            }
        }
        furthest.map_or(Ok(()), |(complaint, _)| Err(complaint))
    }
}

pub fn is_balanced(mut opens: impl Iterator<Item = bool>) -> bool {
    opens.try_fold(0_usize, |depth, open| if open { Some(depth + 1) } else { depth.checked_sub(1) }) == Some(0)
}
