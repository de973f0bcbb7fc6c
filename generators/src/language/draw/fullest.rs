//! Works out the fullest input that a description allows, without drawing it: each `repeat` is gone through once,
//! and stands for all its rows.

use super::conditions::{meets, narrow};
use crate::language::expr::Expr;
use crate::language::schema::{Block, Extent, Fold, Item, Kind, Rows, Schema, VarId};
use crate::language::seek::boundary;
use crate::language::walk::{MAX_CELLS, State};
use std::collections::{BTreeMap, HashMap};

/// An input of up to so many times the limit is drawn as large as the limit lets it be. A larger one is in no real
/// test, and more likely the description lacks a total.
const MOST_OVER_THE_LIMIT: i128 = 5;
/// Sides that share a bound, as under `N + M <= 2000`, are evened out where that holds so many times more.
const EVEN_GAIN: i128 = 2;

/// A counter says how long a list is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counter {
    Stated(VarId),
    /// Rows whose count is not written are known by where they start in the description.
    Unwritten(usize),
}

/// A word is known by its variable, and rows by where they start in the description.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListId {
    Word(VarId),
    Rows(usize),
}

type Choices = HashMap<Counter, i128>;

pub struct Fullest {
    /// The fullest input that is drawn has these counts. There are none if the limit on values is far exceeded.
    counts: Choices,
    /// If set, counts above these would give less, or too much.
    pub is_exact: bool,
    /// If set, the limit on values has lowered the counts.
    pub is_cut: bool,
    /// Each list has so many elements in all, whatever that limit is.
    pub elements: BTreeMap<ListId, i128>,
}

impl Fullest {
    pub fn of(schema: &Schema) -> Fullest {
        let lopsided = Sketch::of(schema, &roomiest(schema, false), i128::MAX);
        let even = Sketch::of(schema, &roomiest(schema, true), i128::MAX);
        let is_even = even.cells > lopsided.cells.saturating_mul(EVEN_GAIN);
        let full = if is_even { even } else { lopsided };
        let limit = MAX_CELLS as i128;
        let choices = full.choices();
        let is_cut = full.cells > limit;
        let counts = if full.cells > MOST_OVER_THE_LIMIT * limit {
            Choices::new()
        } else if is_cut {
            let fits = |ceiling| Sketch::of(schema, &choices, ceiling).cells <= limit;
            Sketch::of(schema, &choices, boundary(0, limit, fits)).choices()
        } else {
            choices
        };
        Fullest { counts, is_exact: is_even || is_cut, is_cut, elements: full.elements }
    }

    pub fn count(&self, counter: Counter) -> Option<i128> {
        self.counts.get(&counter).copied()
    }

    /// Gives the most elements of one list that are drawn, or 0 if the limit on values has lowered the counts.
    pub fn longest(&self) -> i128 {
        if self.is_cut { 0 } else { self.elements.values().copied().max().unwrap_or(0) }
    }
}

/// Raises each count that multiplies with later ones as high as it goes before one of those has to give way. With
/// `evens` the first side of a grid goes half of the rest of the way too.
fn roomiest(schema: &Schema, evens: bool) -> Choices {
    let mut choices = Choices::new();
    for place in 0.. {
        let Some(&Chosen { counter, low, value: high }) = Sketch::of(schema, &choices, i128::MAX).chosen.get(place)
        else {
            break;
        };
        let mut sketch_at = |value: i128| {
            choices.insert(counter, value);
            Sketch::of(schema, &choices, i128::MAX)
        };
        let low = low.max(1).min(high);
        let high = narrow(low, high, |value| sketch_at(value).is_possible).map_or(high, |(_, most)| most);
        let partners = match counter {
            Counter::Stated(var) => schema.variables[var].partners.iter().filter(|&&other| other > var).collect(),
            Counter::Unwritten(_) => Vec::new(),
        };
        if partners.is_empty() && matches!(counter, Counter::Stated(_)) {
            choices.insert(counter, high);
            continue;
        }
        let mut later_at = |value: i128| -> Vec<i128> {
            sketch_at(value).chosen[place + 1..].iter().map(|later| later.value).collect()
        };
        let unhindered = later_at(low);
        let leaves_room = |value| later_at(value).iter().zip(&unhindered).all(|(left, wanted)| left >= wanted);
        let most = narrow(low, high, leaves_room).map_or(low, |(_, most)| most);
        let is_a_side = matches!(counter, Counter::Stated(var)
            if partners.iter().any(|&&other| super::counts::is_beside(schema, var, other)));
        choices.insert(counter, if evens && is_a_side { most.midpoint(high) } else { most });
    }
    choices
}

#[derive(Clone, Copy)]
struct Chosen {
    counter: Counter,
    low: i128,
    value: i128,
}

/// A sketch is an input in outline. A count without a choice is as high as the earlier ones let it be.
struct Sketch<'d> {
    state: State<'d>,
    choices: Choices,
    /// Every count is held to this, as far as its range allows.
    ceiling: i128,
    /// The enclosing rows have these counts.
    repeats: Vec<i128>,
    /// Each array has so many elements.
    lengths: Vec<i128>,
    /// The chosen counts stand in the order of the description.
    chosen: Vec<Chosen>,
    elements: BTreeMap<ListId, i128>,
    /// The input's tape has so many cells.
    cells: i128,
    /// If set, each count has a value that the earlier ones allow.
    is_possible: bool,
}

impl<'d> Sketch<'d> {
    fn of(schema: &'d Schema, choices: &Choices, ceiling: i128) -> Sketch<'d> {
        let mut sketch = Sketch {
            state: State::new(schema),
            choices: choices.clone(),
            ceiling,
            repeats: Vec::new(),
            lengths: vec![0; schema.variables.len()],
            chosen: Vec::new(),
            elements: BTreeMap::new(),
            cells: 0,
            is_possible: true,
        };
        sketch.cells = sketch.block(&schema.root);
        sketch
    }

    fn choices(&self) -> Choices {
        self.chosen.iter().map(|chosen| (chosen.counter, chosen.value)).collect()
    }

    /// One element stands for its array, and what has no value is 0.
    fn eval(&self, expr: &Expr) -> i128 {
        let plain = expr.replacing(&|part| match part {
            Expr::At(var, _) if self.state.schema.variables[*var].kind == Kind::Array => Some(Expr::Var(*var)),
            Expr::Len(var) => Some(Expr::Const(self.lengths[*var])),
            _ => None,
        });
        plain.eval(&self.state.values).unwrap_or(0)
    }

    /// Counts how often the present block occurs within the rows at some depth.
    fn times(&self, depth: usize) -> i128 {
        self.repeats.iter().skip(depth).fold(1, |times, &count| times.saturating_mul(count))
    }

    /// Returns its cells.
    fn block(&mut self, block: &Block) -> i128 {
        block.items.iter().map(|item| self.item(item)).fold(0, i128::saturating_add)
    }

    fn item(&mut self, item: &Item) -> i128 {
        match item {
            Item::Number(number) => {
                self.define(number.var, &number.low, &number.high);
                1
            }
            Item::Word(word) => {
                match &word.length {
                    Extent::Exactly(length) => self.state.values.latest[word.var] = self.eval(length),
                    Extent::Between(low, high) => self.define(word.var, low, high),
                }
                self.list(ListId::Word(word.var), &word.length, self.state.values.latest[word.var].max(0), 1)
            }
            Item::Rows(rows) => self.rows(rows),
            Item::Either(branches) => {
                branches.iter().map(|branch| self.block(branch)).max().unwrap_or(0).saturating_add(1)
            }
            Item::Glue(parts) => self.block(parts),
            Item::Literal(_) | Item::Require(_) | Item::Update(_) | Item::LineEnd => 0,
        }
    }

    fn rows(&mut self, rows: &Rows) -> i128 {
        let count = match &rows.extent {
            Extent::Exactly(count) => self.eval(count),
            Extent::Between(low, high) => {
                self.choose(Counter::Unwritten(rows.span.start), self.eval(low), self.eval(high))
            }
        };
        let count = count.max(0);
        if let Some((index, first)) = &rows.index {
            // The middle row is the average one of a triangle.
            self.state.values.latest[*index] = self.eval(first).saturating_add(count / 2);
        }
        if let Some(array) = rows.array {
            self.lengths[array] = count;
        }
        self.repeats.push(count);
        let each = self.block(&rows.body);
        self.repeats.pop();
        self.list(ListId::Rows(rows.span.start), &rows.extent, count, each)
    }

    /// Notes a list whose elements take `each` cells, and returns its cells.
    fn list(&mut self, list: ListId, extent: &Extent, length: i128, each: i128) -> i128 {
        if each > 0 {
            self.elements.insert(list, self.times(0).saturating_mul(length));
        }
        length.saturating_mul(each).saturating_add(matches!(extent, Extent::Between(..)).into())
    }

    fn define(&mut self, var: VarId, low: &Expr, high: &Expr) {
        let (low, high) = (self.eval(low), self.eval(high));
        let range = self.within_hints(var, (low, high.max(low)));
        self.state.values.latest[var] = if self.state.schema.variables[var].is_count {
            let (low, high) = self.within_totals(var, range);
            self.choose(Counter::Stated(var), low, high)
        } else {
            range.1
        };
    }

    fn choose(&mut self, counter: Counter, low: i128, high: i128) -> i128 {
        let value = self.choices.get(&counter).copied().unwrap_or(high).min(self.ceiling).min(high).max(low);
        self.chosen.push(Chosen { counter, low, value });
        value
    }

    /// Only hints on plain numbers count, since no list is drawn.
    fn within_hints(&mut self, var: VarId, mut range: (i128, i128)) -> (i128, i128) {
        let variable = &self.state.schema.variables[var];
        let is_plain = |part: &&Expr| matches!(part, Expr::Const(_) | Expr::Var(_) | Expr::Binary(..));
        let hints = variable.hints.iter().filter(|hint| hint.monotone && hint.at.is_none());
        for hint in hints.filter(|hint| hint.holds.parts().iter().all(is_plain)) {
            let allowed = narrow(range.0, range.1, |value| meets(&mut self.state, var, &hint.holds, value));
            self.is_possible &= allowed.is_some() || !variable.is_count;
            range = allowed.unwrap_or((range.0, range.0));
        }
        range
    }

    /// Gives the part of a range in which each row keeps to its share of the totals.
    fn within_totals(&mut self, var: VarId, (low, mut high): (i128, i128)) -> (i128, i128) {
        let schema = self.state.schema;
        for term in &schema.variables[var].terms {
            let total = &schema.totals[term.total];
            let (Fold::Sum, Some(at_most)) = (total.fold, &total.at_most) else { continue };
            let share = self.eval(at_most) / self.times(total.depth).max(1);
            let values = &mut self.state.values;
            term.value.variables().into_iter().filter(|&later| later > var).for_each(|later| values.latest[later] = 1);
            let keeps_to_it = |value| {
                values.latest[var] = value;
                term.value.eval(values).is_some_and(|added| added <= share)
            };
            high = narrow(low, high, keeps_to_it).map_or(low, |(_, most)| most);
        }
        (low, high)
    }
}
