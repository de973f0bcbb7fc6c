//! An analysed description, with its names resolved and with what drawing needs to know. Arrays, permutations, trees and
//! graphs are all `Rows`, so one walk serves them all.

pub use super::error::Span;
use super::expr::{Expr, Values};
use crate::shapes::graph::GraphRules;
use crate::shapes::guarantees::Guarantees;
use crate::shapes::polygon::PolygonRules;

/// Limits are the least and the most that something can be. They may be loose, but are never too tight.
pub type Limits = (i128, i128);

/// Variables are numbered in the order of their definitions.
pub type VarId = usize;

pub struct Schema {
    /// The source is the description, followed by the subtask's condition if there is one.
    pub source: String,
    /// That condition starts at this byte.
    pub condition_at: usize,
    pub variables: Vec<Variable>,
    pub totals: Vec<Total>,
    pub slots: Vec<Slot>,
    pub root: Block,
    /// If set, the same tokens could be read in another way than they were drawn.
    pub ambiguous: bool,
    pub has_graph: bool,
}

#[derive(Default)]
pub struct Block {
    pub items: Vec<Item>,
    /// These totals start afresh each time the block is entered.
    pub totals: Vec<usize>,
}

pub enum Item {
    Number(Number),
    Word(Word),
    Literal(Vec<u8>),
    Rows(Box<Rows>),
    Either(Vec<Block>),
    Glue(Block),
    Require(Condition),
    Update(Update),
    LineEnd,
}

pub struct Number {
    pub var: VarId,
    pub low: Expr,
    pub high: Expr,
    /// The number is padded with zeros to so many digits.
    pub width: usize,
}

pub struct Word {
    pub var: VarId,
    pub length: Extent,
    /// The characters are sorted, except that a balanced word's opening character comes first.
    pub alphabet: Vec<u8>,
    /// The description lists the same characters in this order.
    pub as_written: Vec<u8>,
    pub balanced: bool,
    pub letters: LetterRules,
}

/// These rules hold among the letters of one word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LetterRules {
    pub distinct: bool,
    pub sorted: bool,
    pub descending: bool,
}

pub enum Extent {
    Exactly(Expr),
    /// The count is not written in the input.
    Between(Expr, Expr),
}

#[derive(Clone)]
pub struct Condition {
    pub holds: Expr,
    pub span: Span,
}

/// A slot holds running state.
#[derive(Default)]
pub struct Slot {
    /// A complaint shows this name. It is empty if the description does not name the slot.
    pub name: String,
    pub scale: u32,
}

pub struct Update {
    pub slot: usize,
    pub change: Change,
    pub span: Span,
}

pub enum Change {
    Assign(Expr),
    Clear,
    /// Adds to a set, which has each member once.
    Include(Vec<Expr>),
    AddCopy(Vec<Expr>),
    Remove(Vec<Expr>),
}

/// A carry is a slot that one row leaves to the next.
pub struct Carry {
    pub slot: usize,
    /// The first row finds this value there.
    pub first: Expr,
    pub next: Expr,
}

/// A pace makes a value that uses up its own room, as a rising time does, leave enough for the rows to come.
pub struct Pace {
    pub rises: bool,
    /// So many values of each row share the room.
    pub sharers: i128,
    /// Each row takes at least this much room.
    pub least_step: Expr,
    /// The last row may get this far. Without a budget, it may get to the end of the value's own range.
    pub budget: Option<Expr>,
}

pub struct Rows {
    pub extent: Extent,
    pub body: Block,
    /// Rows may have an index variable, which starts at this value.
    pub index: Option<(VarId, Expr)>,
    /// This variable keeps every row's value.
    pub array: Option<VarId>,
    pub distinct: Vec<VarId>,
    pub sorted: Vec<VarId>,
    pub descending: bool,
    pub graph: Option<GraphRows>,
    pub figure: Option<Figure>,
    /// The lines of this array or word make a symmetric matrix.
    pub matrix: Option<VarId>,
    pub carries: Vec<Carry>,
    /// Variables from this one on change from row to row.
    pub first_var: VarId,
    /// If set, the rows share one line.
    pub inline: bool,
    /// Each row has at least so many fixed bytes.
    pub least_fixed_bytes: usize,
    pub span: Span,
}

pub struct GraphRows {
    pub vertices: Expr,
    pub first_label: i128,
    pub rules: GraphRules,
    pub guarantees: Guarantees<Expr>,
    pub ends: [VarId; 2],
}

/// A figure is what the rows make together, on a line or in the plane.
pub enum Figure {
    Disjoint(Intervals),
    Polygon(PolygonRows),
}

/// Each row has an interval, with both ends included.
pub struct Intervals {
    pub start: Expr,
    pub end: Expr,
    /// This column moves an interval, as L does `L..R`.
    pub anchor: VarId,
    /// This column stretches an interval. There is none if all are equally long.
    pub stretch: Option<VarId>,
}

pub struct PolygonRows {
    pub rules: PolygonRules,
    pub coordinates: [VarId; 2],
}

/// A symmetry says how the entries of a matrix up to its diagonal follow from the rows above.
pub struct Symmetry {
    /// If set, an entry is as far from one end of its range, or alphabet, as its mirror image is from the other.
    pub is_opposite: bool,
    /// The diagonal has this number or character. The range and the conditions of the other entries do not apply to it.
    pub diagonal: Option<Expr>,
}

/// A cover names values that must all occur in an array or a word. It is known before the first element.
pub struct Cover {
    /// Both ends of each range are included.
    pub ranges: Vec<(Expr, Expr)>,
    /// Each value occurs at least so often.
    pub copies: Expr,
    /// If set, `covering` states it. Otherwise a later `require` does, and the cover only steers draws.
    pub is_a_rule: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Kind {
    #[default]
    Number,
    Array,
    Word,
    Index,
    /// The variable is the name of a `let`, and has this slot.
    State(usize),
}

#[derive(Default)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    /// The value has so many decimal places, and is kept multiplied by ten to this power.
    pub scale: u32,

    /// So many `either` branches enclose the variable.
    pub branch_depth: usize,
    /// So many blocks in braces open before the variable.
    pub blocks_before: usize,
    /// A variable is a count if the size of something depends on it.
    pub is_count: bool,
    /// A variable is a position if a count bounds it, so that it may be an index.
    pub is_position: bool,
    /// A variable is an index if it is small whenever the counts are, as `L: 1..N` is and `X: N..10^9` is not.
    pub is_index: bool,
    /// The value never leaves these limits.
    pub limits: Limits,
    /// If set, the range looks at running state, so that an end of the limits may be unknown.
    pub follows_state: bool,
    /// An array or a word never has more elements than this.
    pub longest: i128,
    /// If set, the variable is an array or a word whose length the input does not state.
    pub has_free_length: bool,
    /// If set, the variable counts from 0 when it is an index.
    pub from_zero: bool,
    /// If set, a later value starts at this one, as `R: L..N` does at L.
    pub opens_range: bool,
    /// These counts multiply with this one, as those of a grid's rows and columns do.
    pub partners: Vec<VarId>,
    /// These conditions can be met while the value is drawn.
    pub hints: Vec<Hint>,
    /// A count must meet these for an equation between sums or counts to have a solution.
    pub balances: Vec<Hint>,
    /// Later conditions put these rules on each element of an array or a word.
    pub element_rules: Vec<ElementRule>,
    /// Every valid value meets this beyond its range. Draws seek such values, and edits are mended to them.
    pub demand: Option<Expr>,
    pub cover: Option<Cover>,
    /// If set, values are looked up in the finished array or word, so a sorted copy of it is kept.
    pub is_searched: bool,
    pub pace: Option<Pace>,
    pub symmetry: Option<Symmetry>,
    /// If the variable is a choice among words, a number stands for each word.
    pub spellings: Vec<(i128, Vec<u8>)>,
    /// These conditions are checked at each value: the variable's own, and a subtask's.
    pub checks: Vec<Condition>,
    /// The variable enters totals through these terms.
    pub terms: Vec<TotalTerm>,
}

#[derive(Clone)]
pub struct Hint {
    pub holds: Expr,
    /// If set, the values that satisfy the hint lie at one end of the range.
    pub monotone: bool,
    /// A hint about an array may apply at this index only.
    pub at: Option<Expr>,
}

/// The rule holds for `count` values of `index`, from `first` on. `Expr::Unknown` is the array's length.
pub struct ElementRule {
    pub holds: Expr,
    /// If set, the values that satisfy the rule lie at one end of the range.
    pub monotone: bool,
    /// The rule looks at the elements with these indexes.
    pub places: Vec<Expr>,
    pub index: VarId,
    pub first: Expr,
    pub count: Expr,
    /// The rule comes from the `require` that stands here.
    pub span: Span,
}

#[derive(Clone)]
pub struct TotalTerm {
    pub total: usize,
    pub value: Expr,
    /// If set, this variable is the last that the term needs, and so adds it.
    pub completes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    Gcd,
    /// A count is a sum of truth values.
    Count,
}

pub struct Total {
    pub fold: Fold,
    /// So many `Rows` enclose the block in which the total starts afresh.
    pub depth: usize,
    pub at_most: Option<Expr>,
    pub at_least: Option<Expr>,
}

impl Item {
    /// Counts the bytes that it writes whatever the values are, apart from those of the items inside it.
    #[inline]
    pub fn fixed_bytes(&self) -> usize {
        match self {
            Item::Literal(text) => text.len() + 1,
            Item::Number(number) => number.width,
            Item::LineEnd | Item::Glue(_) => 1,
            Item::Word(_) | Item::Rows(_) | Item::Either(_) | Item::Require(_) | Item::Update(_) => 0,
        }
    }
}

impl Block {
    /// Lists the parts of the block's own `require`s.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        let parts = self.items.iter().filter_map(|item| match item {
            Item::Require(condition) => Some(condition.holds.conjuncts()),
            _ => None,
        });
        parts.flatten().collect()
    }

    /// Line ends are left out, since the block may yet turn out to continue a line.
    pub fn least_fixed_bytes(&self) -> usize {
        let least = |item: &Item| match item {
            Item::LineEnd => 0,
            Item::Glue(parts) => parts.least_fixed_bytes(),
            Item::Either(branches) => branches.iter().map(Block::least_fixed_bytes).min().unwrap_or(0),
            Item::Rows(rows) => match rows.extent {
                Extent::Exactly(Expr::Const(count)) | Extent::Between(Expr::Const(count), _) => {
                    usize::try_from(count).unwrap_or(0).saturating_mul(rows.least_fixed_bytes)
                }
                _ => 0,
            },
            _ => item.fixed_bytes(),
        };
        self.items.iter().map(least).fold(0, usize::saturating_add)
    }
}

impl Variable {
    pub fn obeys_magnitude(&self) -> bool {
        !self.is_count && !self.is_index && self.spellings.is_empty()
    }

    pub fn spelling(&self, value: i128) -> Option<&[u8]> {
        self.spellings.iter().find(|(code, _)| *code == value).map(|(_, word)| &word[..])
    }

    /// Spells a value as the input has it.
    pub fn shown(&self, value: i128) -> String {
        match self.spelling(value) {
            Some(word) => String::from_utf8_lossy(word).into_owned(),
            None => super::numeral::shown(value, self.scale),
        }
    }
}

impl Cover {
    pub fn ranges_at(&self, values: &Values) -> Option<Vec<(i128, i128)>> {
        self.ranges.iter().map(|(low, high)| Some((low.eval(values)?, high.eval(values)?))).collect()
    }
}

impl GraphRows {
    /// Gives the guarantees with vertices numbered from 0, or `None` if an end of the route is no vertex.
    pub fn guarantees(&self, values: &Values, vertices: usize) -> Option<Guarantees> {
        self.guarantees.try_map(|label| {
            let vertex = label.eval(values)?.checked_sub(self.first_label)?;
            (0..vertices as i128).contains(&vertex).then_some(vertex as u32)
        })
    }
}

impl Figure {
    pub fn columns(&self) -> Vec<VarId> {
        match self {
            Figure::Disjoint(intervals) => [intervals.anchor].into_iter().chain(intervals.stretch).collect(),
            Figure::Polygon(polygon) => polygon.coordinates.into(),
        }
    }

    /// Gives the present row's interval or point.
    pub fn pair(&self, values: &Values) -> Option<[i128; 2]> {
        match self {
            Figure::Disjoint(intervals) => intervals.ends(values),
            Figure::Polygon(polygon) => Some(polygon.coordinates.map(|var| values.latest[var])),
        }
    }
}

impl Intervals {
    pub fn ends(&self, values: &Values) -> Option<[i128; 2]> {
        Some([self.start.eval(values)?, self.end.eval(values)?])
    }
}

impl Extent {
    pub fn high(&self) -> &Expr {
        let (Extent::Exactly(high) | Extent::Between(_, high)) = self;
        high
    }

    /// Gives a word's length by what decides it: the earlier values, or else the word itself.
    pub fn of_word(&self, word: VarId) -> Expr {
        match self {
            Extent::Exactly(length) => length.clone(),
            Extent::Between(..) => Expr::Var(word),
        }
    }
}

impl Rows {
    /// Finds the definition of a variable that each row has exactly once.
    pub fn column(&self, var: VarId) -> Option<&Number> {
        self.columns().find(|number| number.var == var)
    }

    pub fn columns(&self) -> impl Iterator<Item = &Number> {
        self.body.items.iter().filter_map(|item| if let Item::Number(number) = item { Some(number) } else { None })
    }
}
