//! How large a described input is drawn.

use super::Drawer;
use super::conditions::narrow;
use super::family::Style;
use super::fullest::{Counter, Fullest};
use crate::language::expr::Expr;
use crate::language::schema::{Extent, Item, Rows, Schema, VarId};
use crate::language::walk::State;
use crate::random::{Draws, Random};
use crate::{Case, Size};
use rand::Rng;

/// A large count is lowered by less than this where a block cannot be mended, since the rule may need it to be even.
const NUDGES: i128 = 6;
/// A count up to this one is not halved; it is unlikely to be the cause.
const SMALL_COUNT: i128 = 12;
/// After every so many failed attempts a small cap grows, since a condition may need more elements.
const GROW_EVERY: usize = 16;
/// The cap stops growing here, so that a small case stays within a brute's reach.
const MOST_GROWN_CAP: i128 = 64;
/// After every so many failed attempts the halvings are forgotten, since they may have hit the wrong count.
const FORGET_EVERY: usize = 128;
/// A count may go this far above its lower bound when that bound is already over the cap.
const SLACK_OVER_CAP: i128 = 2;
/// Above the tiny size a count is at least its cap divided by this, so as not to repeat the smaller sizes.
const CAP_TO_LEAST: i128 = 3;
/// One large grid in so many is not square, since a single row or column is its own kind of hard.
const OBLONG_ONE_IN: u32 = 5;
/// So many vertices have about 250 000 pairs, which a usual bound on edges nearly fills.
const DENSE_VERTICES: i128 = 700;
/// A smaller dense graph has so many times the cap in edges, and so many times its root in vertices.
const DENSE_FACTOR: i128 = 3;

/// Only these fill the limit on values where the bounds allow more, since such an input takes seconds to draw.
const FULLEST_STYLES: [Style; 2] = [Style::High, Style::Uniform];

/// Hinted counts may multiply to this at any size, which leaves room for a few long words.
const HINTED_PRODUCT: i128 = 50_000;

/// A scale keeps the sizes of one case across its attempts.
pub struct Scale {
    size: Size,
    /// No one count should be more than this.
    count_cap: i128,
    /// Counts that multiply should come to no more than this.
    product_cap: i128,
    /// Each variable has a cap, learnt from attempts that failed.
    ceilings: Vec<i128>,
    /// A figure whose count the input does not state has this learnt cap.
    figure_ceiling: i128,
    /// Each count was last drawn with this value.
    drawn: Vec<i128>,
    /// This count left too little of a total for the others.
    pub count_to_halve: Option<VarId>,
    /// If set, the latest attempt went past the limit on values.
    pub is_too_large: bool,
    /// If set, some attempt went past that limit.
    has_overflowed: bool,
    /// If set, a ceiling has held back a count in the latest attempt.
    pub is_held_back: bool,
    /// If set, a count has been halved on the mere chance that it helps.
    pub has_halved_blindly: bool,
    /// So many blocks in a row could not be mended.
    unmended: i128,
}

impl Scale {
    pub fn new(schema: &Schema, case: &Case, fullest: Option<&Fullest>, random: &mut Random) -> Scale {
        let longest = fullest.map_or(0, Fullest::longest);
        let (count_cap, product_cap) = match (case.cap, case.size) {
            (Some(cap), _) => (cap as i128, 2 * cap as i128),
            (_, Size::Min) => (0, 0),
            (_, Size::Tiny) => (random.pick(&[3, 4, 5, 6, 8, 10]), 24),
            (_, Size::Small) => (random.pick(&[12, 16, 20, 30, 60]), 400),
            (_, Size::Medium) => (random.pick(&[150, 400, 1000, 2000]), 20_000),
            (_, Size::Large) => (2_000_000, 1_000_000),
            (_, Size::Max) => (longest.max(10_000_000), longest.max(4_000_000)),
        };
        let count = schema.variables.len();
        Scale {
            size: case.size,
            count_cap,
            product_cap,
            ceilings: vec![i128::MAX; count],
            figure_ceiling: i128::MAX,
            drawn: vec![1; count],
            count_to_halve: None,
            is_too_large: false,
            has_overflowed: false,
            is_held_back: false,
            has_halved_blindly: false,
            unmended: 0,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn note_mending(&mut self, succeeded: bool) {
        self.unmended = if succeeded { 0 } else { self.unmended + 1 };
    }

    /// Learns from a failed attempt: large inputs get smaller, and small ones get room.
    pub fn adapt(&mut self, schema: &Schema, latest: &[i128], attempt: usize, halves: bool) {
        let counts = (0..latest.len()).filter(|&var| schema.variables[var].is_count);
        let is_due = |every: usize| attempt % every == every - 1;
        self.has_overflowed |= self.is_too_large;
        self.has_halved_blindly |= halves && !self.is_too_large && self.count_to_halve.is_none();
        let must_shrink = std::mem::take(&mut self.is_too_large) || halves;
        let largest = if must_shrink {
            counts.filter(|&var| latest[var] > SMALL_COUNT).max_by_key(|&var| latest[var])
        } else {
            None
        };
        if let Some(var) = self.count_to_halve.take().or(largest) {
            self.ceilings[var] = latest[var] / 2;
        }
        if is_due(GROW_EVERY) && self.count_cap < MOST_GROWN_CAP {
            self.count_cap += 1 + self.count_cap / 4;
            self.product_cap = self.product_cap.max(2 * self.count_cap);
        }
        if is_due(FORGET_EVERY) {
            self.ceilings.fill(i128::MAX);
            self.figure_ceiling = i128::MAX;
        }
    }

    /// Draws a count within `low..=high`, as near to `cap` as the size wants.
    fn up_to(&self, cap: i128, low: i128, high: i128, random: &mut Random) -> i128 {
        // A count that must be above the cap still varies a little.
        let top = cap.max(low.saturating_add(if cap < low { self.count_cap.min(SLACK_OVER_CAP) } else { 0 })).min(high);
        match self.size {
            Size::Min => random.uniform(low, top),
            Size::Tiny => random.uniform(low, top).max(random.uniform(low, top)),
            Size::Large if random.random() => top,
            Size::Max => top,
            _ => random.uniform(low.max(top / CAP_TO_LEAST).min(top), top),
        }
    }
}

impl Drawer<'_> {
    pub(super) fn count(&mut self, schema: &Schema, var: VarId, low: i128, high: i128) -> i128 {
        let variable = &schema.variables[var];
        let Scale { size, count_cap, product_cap, .. } = *self.scale;
        let earlier = variable.partners.iter().filter(|&&other| other < var);
        let used = earlier.fold(1_i128, |product, &other| product.saturating_mul(self.scale.drawn[other].max(1)));
        let room = if variable.partners.is_empty() { count_cap } else { product_cap / used };
        let later = variable.partners.iter().find(|&&other| other > var);
        // The sides of a grid are defined together; a test's size is defined inside the tests.
        let is_grid = later.is_some_and(|&other| is_beside(schema, var, other));
        let fullest = self.fullest_count(schema, var);
        let filled = |share: i128| match fullest {
            Some((count, true)) => count,
            Some((count, false)) => share.max(count),
            None => share,
        };
        let share = match (later, self.style) {
            _ if variable.partners.contains(&var) => filled(room.isqrt()),
            (None, Style::Sparse) if schema.has_graph => {
                self.scale.drawn[..var].iter().copied().max().filter(|&most| most > 1).unwrap_or(room)
            }
            (None, _) => filled(room),
            // The one huge test is a whole grid, while a grid that is the whole input is a single row.
            (_, Style::OneHuge) if is_grid && variable.partners.iter().any(|&other| other < var) => filled(low),
            (_, Style::OneHuge) => low,
            (_, Style::ManySmall) => room.max(filled(room)),
            _ if is_grid && (size < Size::Large || !self.random.one_in(OBLONG_ONE_IN)) => filled(room.isqrt() + 1),
            _ if size <= Size::Small => self.random.pick(&[low, 2, 3, 5]),
            _ => {
                let some = self.random.log_uniform(1, room.max(1));
                let share = self.random.pick(&[low, low, some, room]);
                if self.style == Style::Low { share } else { filled(share) }
            }
        };
        let count_cap = if self.style == Style::Dense && schema.has_graph { self.dense_cap(var) } else { count_cap };
        self.scale.is_held_back |= self.scale.ceilings[var].max(low) < share.min(count_cap).min(high);
        let value = self.scale.up_to(share.min(count_cap).min(self.scale.ceilings[var]), low, high, self.random);
        let value = self.apart.as_ref().map_or(value, |apart| apart.count(var, low, value, self.random));
        let hinted_count = self.hinted_count(schema, var, value, &self.scale.drawn).map(|hinted_count| {
            let room = if variable.partners.is_empty() { hinted_count } else { product_cap.max(HINTED_PRODUCT) / used };
            hinted_count.min(room).min(self.scale.ceilings[var]).clamp(low, high)
        });
        let nudge = if size >= Size::Large { self.scale.unmended % NUDGES } else { 0 };
        let value = hinted_count.unwrap_or(value).saturating_sub(nudge).max(low);
        self.scale.drawn[var] = value;
        value
    }

    /// Says what a count is in the fullest input, and whether it should be no more. Gives `None` if an earlier count
    /// has taken more than its part of that input.
    fn fullest_count(&self, schema: &Schema, var: VarId) -> Option<(i128, bool)> {
        let fullest = self.fullest_to_draw()?;
        let partners = &schema.variables[var].partners;
        let count_of = |var: VarId| fullest.count(Counter::Stated(var));
        let took_more = |&other: &VarId| other < var && count_of(other).is_some_and(|it| self.scale.drawn[other] > it);
        let is_exact = fullest.is_exact && FULLEST_STYLES.contains(&self.style);
        if partners.iter().any(took_more) { None } else { Some((count_of(var)?, is_exact)) }
    }

    fn fullest_to_draw(&self) -> Option<&Fullest> {
        self.fullest.filter(|fullest| !fullest.is_cut || FULLEST_STYLES.contains(&self.style))
    }

    /// Holds the next attempts to the most rows that there is room for, where halving would lose the full size.
    pub(super) fn hold_to(&mut self, state: &State, rows: &Rows, most: usize) {
        let Extent::Exactly(count) = &rows.extent else {
            self.scale.figure_ceiling = most as i128;
            return;
        };
        let Some(var) = count.variables().pop() else { return };
        let formula = count.formula(&Expr::Var(var), &state.values);
        let fits = |value| formula.at(value).is_some_and(|count| count <= most as i128);
        if let Some((_, ceiling)) = narrow(0, state.values.latest[var].max(0), fits) {
            self.scale.ceilings[var] = ceiling;
        }
    }

    /// Caps a dense graph's counts so that it has few vertices, taken to be the first count, and many edges.
    fn dense_cap(&self, var: VarId) -> i128 {
        match self.scale.drawn[..var].iter().any(|&count| count > 1) {
            true => self.scale.count_cap.saturating_mul(DENSE_FACTOR),
            false if self.scale.size >= Size::Large => DENSE_VERTICES,
            false => self.scale.count_cap.min(DENSE_FACTOR * self.scale.count_cap.isqrt()),
        }
    }

    pub(super) fn unwritten_count(&mut self, rows: &Rows, low: usize, high: usize) -> usize {
        let used = self.frames.iter().fold(1_i128, |product, frame| product.saturating_mul(frame.count.max(1) as i128));
        let room = self.scale.product_cap / used;
        let nests = rows.body.items.iter().any(|item| matches!(item, Item::Rows(_) | Item::Word(_)));
        let cap = if nests { room.isqrt() } else { room }.min(self.scale.count_cap);
        let fullest = self.fullest_to_draw().and_then(|fullest| fullest.count(Counter::Unwritten(rows.span.start)));
        let cap = cap.max(if self.scale.has_overflowed { 0 } else { fullest.unwrap_or(0) });
        let cap = if rows.figure.is_some() { cap.min(self.scale.figure_ceiling) } else { cap };
        self.scale.up_to(cap, low as i128, high as i128, self.random) as usize
    }
}

/// Says whether two counts are defined with no block opening between them.
pub fn is_beside(schema: &Schema, first: VarId, second: VarId) -> bool {
    schema.variables[first].blocks_before == schema.variables[second].blocks_before
}
