//! Inputs that hold several tests. Joining their tapes packs many tests into one input, and cutting one takes them apart.

use super::anatomy::Counted;
use super::draw::{Aim, draw};
use super::read::{read, reads_back};
use super::schema::{Extent, Item, Schema, VarId};
use super::write::write;
use super::{Described, expr::Expr};
use crate::{Case, Model, SizeHints};

/// A count with one of these names is that of the tests, even if they have no lists.
const USUAL_NAMES: [&str; 5] = ["t", "tc", "tests", "cases", "testcases"];
/// A packed input has no more values than this, so that it is made in about a second.
const MOST_CELLS: usize = 5_000_000;

/// The description is a header of lone numbers, and then one list of tests.
pub struct Tests<'m> {
    model: &'m Described,
    schema: &'m Schema,
    count: VarId,
    /// The count is in this cell of a tape, and the tests start at that one.
    count_cell: usize,
    first_cell: usize,
    /// Each row starts with a choice of its kind, as queries do.
    is_tagged: bool,
}

pub struct Packed {
    pub input: Vec<u8>,
    /// So many inputs went into it.
    pub parts: usize,
}

/// This is an input with some of another's tests.
pub struct Part {
    pub input: Vec<u8>,
    pub tests_before: usize,
}

impl<'m> Tests<'m> {
    pub(super) fn of(model: &'m Described, schema: &'m Schema) -> Option<Tests<'m>> {
        let has_cells =
            |item: &&Item| !matches!(item, Item::Literal(_) | Item::LineEnd | Item::Require(_) | Item::Update(_));
        let items: Vec<&Item> = schema.root.items.iter().filter(has_cells).collect();
        let (Item::Rows(rows), header) = items.split_last()? else { return None };
        let Extent::Exactly(Expr::Var(count)) = rows.extent else { return None };
        let number = |item: &&Item| if let Item::Number(number) = item { Some(number.var) } else { None };
        let header: Vec<VarId> = header.iter().map(number).collect::<Option<_>>()?;
        let variable = &schema.variables[count];
        let are_tests = model.counted[count] == Counted::Tests || USUAL_NAMES.contains(&&*variable.name.to_lowercase());
        let count_cell = header.iter().position(|&var| var == count)?;
        (are_tests && variable.limits.1 > 1).then_some(Tests {
            model,
            schema,
            count,
            count_cell,
            first_cell: header.len(),
            is_tagged: matches!(rows.body.items.first(), Some(Item::Either(_))),
        })
    }

    /// An input never has more tests than this.
    pub fn most(&self) -> usize {
        self.schema.variables[self.count].limits.1.try_into().unwrap_or(usize::MAX)
    }

    /// Otherwise they may also be queries, or sets that have one answer together.
    pub fn are_plainly_tests(&self) -> bool {
        let has_a_usual_name = USUAL_NAMES.contains(&&*self.schema.variables[self.count].name.to_lowercase());
        self.first_cell == 1 && has_a_usual_name && !self.is_tagged
    }

    /// Cuts an input into at most so many parts. Gives `None` for one test, and where a part is not valid by itself.
    pub fn split(&self, input: &[u8], most_parts: usize) -> Option<Vec<Part>> {
        let tape = read(self.schema, input, false).ok().filter(|tape| tape[self.count_cell] > 1)?;
        let outline = write(self.schema, &tape, true)?.outline?;
        let tests = outline.sequences.iter().find(|sequence| sequence.parent.is_none())?;
        let parts = most_parts.min(tests.len());
        let part = |nth: usize| {
            let own = nth * tests.len() / parts..(nth + 1) * tests.len() / parts;
            let mut cut = [&tape[..self.first_cell], &tape[tests.cells(own.clone())]].concat();
            cut[self.count_cell] = own.len() as i128;
            let written = write(self.schema, &cut, false).filter(|written| written.tape == cut)?;
            reads_back(self.schema, &written.text).then_some(Part { input: written.text, tests_before: own.start })
        };
        (0..parts).map(part).collect()
    }

    /// Draws one test for each case, in the case's own style, and packs as many as the rules allow.
    pub fn drawn(&self, cases: &[Case]) -> Option<Packed> {
        let size_hints = &SizeHints { single: Some(self.count), ..SizeHints::default() };
        let tape = |case: &Case| {
            let style = *self.model.styles.get(self.model.family_of(case))?;
            let aim = Aim { style, size_hints, counted: &self.model.counted, fullest: None };
            Some(draw(self.schema, case, aim).ok()?.tape)
        };
        let tapes: Vec<Vec<i128>> = cases.iter().take(self.most()).filter_map(tape).collect();
        self.packed(&tapes.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// Repeats an input's tests as often as the rules allow, and at most so many times.
    pub fn repeated(&self, input: &[u8], most: usize) -> Option<Packed> {
        let tape = read(self.schema, input, false).ok()?;
        self.packed(&vec![&tape[..]; most.min(self.most()).min(MOST_CELLS / tape.len())])
    }

    /// Gives `None` if no two fit. The parts double, since a total that allows no second test is common.
    fn packed(&self, tapes: &[&[i128]]) -> Option<Packed> {
        let mut best = None;
        let mut parts = 1;
        while parts < tapes.len() {
            parts = tapes.len().min(2 * parts);
            let Some(input) = self.joined(&tapes[..parts]) else { break };
            best = Some(Packed { input, parts });
        }
        best
    }

    /// The header is that of the first. Writing mends the values that depend on another one.
    fn joined(&self, tapes: &[&[i128]]) -> Option<Vec<u8>> {
        let mut joined = tapes[0].to_vec();
        for tape in &tapes[1..] {
            joined[self.count_cell] += tape[self.count_cell];
            joined.extend(&tape[self.first_cell..]);
        }
        let written = write(self.schema, &joined, false)?;
        let has_all = written.tape[self.count_cell] == joined[self.count_cell];
        (has_all && reads_back(self.schema, &written.text)).then_some(written.text)
    }
}
