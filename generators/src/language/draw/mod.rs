//! Takes a walk's values from a random stream, meeting conditions by construction where it can and by trying
//! again where it cannot.

mod apart;
mod attempts;
mod balances;
mod checklist;
mod columns;
mod conditions;
mod counts;
mod covers;
mod demanded;
mod family;
mod fullest;
mod intervals;
mod letters;
mod magnitude;
mod members;
mod mend;
mod polygons;
mod repair;
mod size_hints;
mod stateful;
mod style;
mod ties;
mod words;

pub use attempts::draw;
pub use family::Style;
pub use fullest::{Fullest, ListId};

use super::anatomy::Counted;
use super::schema::{Block, Condition, Extent, Figure, Kind, Number, Rows, Schema, Span, VarId, Word};
use super::walk::{MAX_CELLS, Source, State, Walk};
use crate::random::{Draws, Random};
use crate::scanner::{Complaint, Scanned};
use crate::{Case, Size, SizeHints};
use apart::Apart;
use checklist::Checklist;
use counts::Scale;
use mend::Replay;
use rand::Rng;
use repair::Lean;
use std::collections::HashSet;
use std::fmt::Display;
use style::Distribution;

/// A row gets so many tries, and half follow the plan. A try is far cheaper than a new attempt at the whole input.
const ROW_TRIES: usize = 12;
/// A row that has been drawn again more often than this gives up its style, which may be why it fails.
const STYLED_RETRIES: usize = 2;
/// A row that still repeats an earlier one after so many tries needs more room than the magnitude leaves.
const CROWDED_RETRIES: usize = 5;
/// Nested rows up to this many are cheap to draw, so the limit on values is not checked ahead for them.
const FEW_ROWS: usize = 1000;
/// One small case in so many lets lone numbers take their whole range, to meet overflows early.
const WHOLE_RANGE_ONE_IN: u32 = 5;
/// One case in so many has a favourite branch: some bugs need a long run of one kind of query.
const FAVOURITE_ONE_IN: u32 = 5;
/// One row in so many ignores the favourite, so that the run is also observed by other queries.
const OTHER_BRANCH_ONE_IN: u32 = 6;
/// This number is divisible by 1 to 6, so that up to six branches are equally likely to be the favourite.
const FAVOURITES: usize = 60;

/// An aim says what kind of input is asked for.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub style: Style,
    pub size_hints: &'a SizeHints,
    /// Each count counts some kind of thing, which says which size hint is about it.
    pub counted: &'a [Counted],
    /// The fullest input is given if the largest size is asked for.
    pub fullest: Option<&'a Fullest>,
}

/// A frame stands for one `Rows` that is being drawn.
#[derive(Default)]
struct Frame {
    count: usize,
    row: usize,
    /// Variables from this one on change from row to row.
    first_var: VarId,
    /// The count of the rows depends on this variable.
    counted_by: Option<VarId>,
    /// The rows so far are kept where they must differ and could not be planned.
    distinct_rows: Option<HashSet<Vec<i128>>>,
    /// This sorted column could not be planned. The flag says whether it descends.
    unplanned_sort: Option<(VarId, bool)>,
    order: Option<Sorting>,
    /// If set, the plan is one of distinct values in any order, so that two of them may trade places.
    may_swap: bool,
    /// Each element must meet these rules, if this is an array that is repaired as it is drawn.
    checklist: Option<Box<Checklist>>,
    /// The present row last tried this branch first. It is noted only if there is running state.
    first_branch: Option<usize>,
    /// If the rows are disjoint intervals, the fences say how far each may stretch.
    fences: Option<Box<intervals::Fences>>,
}

#[derive(Clone, Copy)]
struct Sorting {
    descends: bool,
    is_strict: bool,
}

struct Drawer<'r> {
    random: &'r mut Random,
    style: Style,
    size_hints: &'r SizeHints,
    counted: &'r [Counted],
    fullest: Option<&'r Fullest>,
    scale: &'r mut Scale,
    distributions: Vec<Distribution>,
    /// Only the style of that name has this.
    apart: Option<Box<Apart>>,
    /// A variable's plan has its values for the rows that it stands in.
    plans: Vec<Vec<i128>>,
    frames: Vec<Frame>,
    /// If set, lone numbers stay within so much of their simplest value, since a brute may loop over them.
    lone_number_reach: Option<i128>,
    /// The case's magnitude lets each variable be this far from its simplest value.
    reaches: Vec<Option<i128>>,
    /// If set, most rows take this branch, modulo the branches that there are.
    favourite_branch: Option<usize>,
    /// If set, each word starts as a copy of the one before: random words share no prefix and match nowhere.
    previous_word: Option<Vec<i128>>,
    /// The present row has been drawn again so many times. A style that keeps failing gives way to uniform draws.
    retries: usize,
    /// If set, elements that break an element rule are replaced.
    repair: Option<Lean>,
    /// If set, a block that breaks a condition after its lists is mended.
    mends: bool,
    /// While such a block is played back, its values come from here.
    replay: Option<Box<Replay>>,
}

fn impossible<T>(span: &Span, expected: impl Display, found: impl Display) -> Scanned<T> {
    Err(Complaint::new(span.start, &expected, &found))
}

impl<'r> Drawer<'r> {
    fn new(schema: &Schema, case: &Case, aim: Aim<'r>, scale: &'r mut Scale, random: &'r mut Random) -> Self {
        let Aim { style, size_hints, counted, fullest } = aim;
        let keeps_to_style = case.size == Size::Max || random.random();
        let distributions = schema
            .variables
            .iter()
            .map(|variable| Distribution::choose(style, variable, keeps_to_style, random))
            .collect();
        let lone_number_reach = match case.size {
            _ if case.magnitude.is_some() => None,
            Size::Min | Size::Tiny if !random.one_in(WHOLE_RANGE_ONE_IN) => Some(random.pick(&[5, 10, 20, 50])),
            Size::Small if !random.one_in(WHOLE_RANGE_ONE_IN) => Some(random.pick(&[20, 100, 1000])),
            _ => None,
        };
        let favourite_branch = random.one_in(FAVOURITE_ONE_IN).then(|| random.random_range(0..FAVOURITES));
        let reaches = magnitude::reaches(schema, case.magnitude, random);
        let plans = vec![Vec::new(); schema.variables.len()];
        let previous_word = (style != Style::Uniform && random.random()).then(Vec::new);
        Drawer {
            random,
            style,
            size_hints,
            counted,
            fullest,
            scale,
            distributions,
            apart: (style == Style::Apart).then(|| Box::new(Apart::new(schema, counted, case))),
            plans,
            frames: Vec::new(),
            lone_number_reach,
            reaches,
            favourite_branch,
            previous_word,
            retries: 0,
            repair: None,
            mends: false,
            replay: None,
        }
    }

    #[inline]
    fn styled(&mut self, schema: &Schema, var: VarId, low: i128, high: i128) -> i128 {
        if schema.variables[var].is_count || self.is_hinted_as_a_count(var) {
            return self.count(schema, var, low, high);
        }
        let (low, high) = self.affordable_range(schema, var, low, high);
        if self.retries <= STYLED_RETRIES
            && let Some(value) = self.value_apart(var, (low, high))
        {
            return value;
        }
        self.distribution_of(var).value(low, high, self.random)
    }

    /// Gives the part of a range that a small case keeps to, for the brute's sake.
    #[inline]
    fn affordable_range(&self, schema: &Schema, var: VarId, low: i128, high: i128) -> (i128, i128) {
        let variable = &schema.variables[var];
        match self.lone_number_reach {
            Some(reach) if variable.kind == Kind::Number && variable.scale == 0 => {
                Distribution::Small(reach).window(low, high)
            }
            _ => self.within_reach(var, low, high),
        }
    }

    #[inline]
    fn distribution_of(&self, var: VarId) -> Distribution {
        if self.retries > STYLED_RETRIES { Distribution::Uniform } else { self.distributions[var] }
    }

    fn free_branch(&mut self, count: usize) -> usize {
        if let (Some(branches), Some(frame)) = (&self.size_hints.branches, self.frames.last()) {
            return branches.at(frame.row, frame.count, count);
        }
        if let Some(branch) = self.branch_apart(count) {
            return branch;
        }
        match self.favourite_branch {
            Some(favourite) if !self.random.one_in(OTHER_BRANCH_ONE_IN) => favourite % count,
            _ => self.random.random_range(0..count),
        }
    }

    /// Gives the range that keeps a sorted column sorted, with room left for the rows to come.
    fn sorted_range(&self, state: &State, var: VarId, low: i128, high: i128) -> (i128, i128) {
        let Some(frame) = self.frames.last() else { return (low, high) };
        let descends = match frame.unplanned_sort {
            Some((column, descends)) if column == var => descends,
            _ => return (low, high),
        };
        let previous = state.values.latest[var].clamp(low, high);
        let (near_low, near_high) = self.within_reach(var, low, high);
        let (low, high) = match (frame.row, descends) {
            (0, _) => (near_low, near_high),
            (_, true) => (low, previous),
            (_, false) => (previous, high),
        };
        let room = high.min(near_high).saturating_sub(low.max(near_low));
        let stride = room / (frame.count - frame.row).div_ceil(2) as i128;
        let stride = stride.max(1).min(high.saturating_sub(low));
        if descends { (high - stride, high) } else { (low, low + stride) }
    }
}

impl Source for Drawer<'_> {
    type Mark = usize;

    #[inline]
    fn block<'d>(walk: &mut Walk<'d, Self>, block: &'d Block) -> Scanned<()> {
        if walk.source.mends && walk.source.replay.is_none() {
            Self::mended_block(walk, block)
        } else {
            walk.items(block)
        }
    }

    fn row_tries(&self) -> usize {
        if self.replay.is_some() { 1 } else { ROW_TRIES }
    }

    fn note_breach(&mut self, state: &State, condition: &Condition) {
        if let Some(replay) = &mut self.replay {
            replay.note_breach(state, condition);
        }
    }

    fn mark(&self) -> usize {
        self.frames.len()
    }

    fn rewind(&mut self, frames: usize) {
        self.frames.truncate(frames);
        self.retries += 1;
    }

    fn position(&self, span: &Span) -> usize {
        span.start
    }

    #[inline]
    fn number(&mut self, state: &mut State, number: &Number, low: i128, high: i128) -> Scanned<i128> {
        if let Some(replay) = &mut self.replay {
            return Ok(replay.number(state, number, low, high));
        }
        let follows_plan = self.retries < ROW_TRIES / 2;
        let planned = match self.frames.last() {
            Some(frame) if follows_plan => self.plans[number.var].get(frame.row).copied(),
            _ => None,
        };
        let whole_range = (low, high);
        let (low, high) = self.sorted_range(state, number.var, low, high);
        let (low, high) = self.fenced_range(state, number.var, (low, high));
        let variable = &state.schema.variables[number.var];
        let (planned, (low, high)) = match &variable.pace {
            Some(pace) => (None, self.paced_range(state, number.var, pace, (low, high))),
            None => (planned, (low, high)),
        };
        let value = if demanded::is_sought(state.schema, number.var) {
            self.demanded(state, number.var, planned, (low, high))?
        } else if variable.hints.is_empty() && variable.terms.is_empty() && !variable.is_count {
            planned.unwrap_or_else(|| self.styled(state.schema, number.var, low, high))
        } else {
            self.conditioned(state, number.var, planned, low, high)?
        };
        if self.repair.is_some() { self.repaired(state, value, whole_range) } else { Ok(value) }
    }

    fn given_number(&mut self, _state: &mut State, _number: &Number, value: i128) -> Scanned<i128> {
        Ok(self.replay.as_mut().map_or(value, |replay| replay.take(value, value)))
    }

    fn word(&mut self, state: &mut State, word: &Word, low: usize, high: usize) -> Scanned<()> {
        if let Some(replay) = &mut self.replay {
            replay.word(state, word, low, high);
            return Ok(());
        }
        let length = match word.length {
            Extent::Between(..) => self.conditioned(state, word.var, None, low as i128, high as i128)? as usize,
            Extent::Exactly(_) => low,
        };
        state.values.latest[word.var] = length as i128;
        state.values.lists[word.var] = self.characters(word, length);
        // Arranging first leaves little to arrange afterwards, which could undo the mending.
        self.arrange_letters(state, word);
        self.mend_word(state, word);
        self.repair_word(state, word);
        self.arrange_letters(state, word);
        let given = state.values.lists[word.var].iter_mut().zip(&state.given_characters);
        given.for_each(|(character, &given)| *character = given.into());
        Ok(())
    }

    fn branches(&mut self, state: &State, count: usize) -> (usize, usize) {
        if let Some(replay) = &mut self.replay {
            return replay.branches(count);
        }
        if state.schema.slots.is_empty() {
            return (self.free_branch(count), count);
        }
        let first = self.stateful_branch(count).unwrap_or_else(|| self.free_branch(count));
        if let Some(frame) = self.frames.last_mut() {
            frame.first_branch = Some(first);
        }
        (first, count)
    }

    fn begin_rows(&mut self, state: &mut State, rows: &Rows, low: usize, high: usize) -> Scanned<Option<usize>> {
        if let Some(replay) = &mut self.replay {
            return Ok(Some(replay.begin_rows(rows, low, high)));
        }
        let least = if low < high { covers::least_count(state, rows, low, high) } else { low };
        let count = if least < high { self.unwritten_count(rows, least, high) } else { least };
        // Rows that the outer ones cannot change multiply with them; refuse now, not millions of values later.
        let is_fixed = |frame: &&Frame| rows.extent.high().is_known_before(frame.first_var);
        let outer = self
            .frames
            .iter()
            .rev()
            .take_while(|frame| count.saturating_mul(frame.count) > FEW_ROWS)
            .take_while(is_fixed);
        let planned_rows = outer.fold(count, |product, frame| product.saturating_mul(frame.count));
        if planned_rows > MAX_CELLS {
            self.scale.is_too_large = true;
            return impossible(
                &rows.span,
                format_args!("at most {MAX_CELLS} values"),
                format_args!("{planned_rows} rows"),
            );
        }
        let mut frame = self.plan(state, rows, count)?;
        self.plan_cover(state, rows, count);
        frame.checklist = self.begin_repairs(state, rows, count);
        self.frames.push(frame);
        Ok(Some(count))
    }

    fn begin_row(&mut self, _state: &State, row: usize) {
        if let Some(replay) = &mut self.replay {
            return replay.begin_row();
        }
        self.retries = 0;
        if let Some(frame) = self.frames.last_mut() {
            (frame.row, frame.first_branch) = (row, None);
        }
    }

    fn end_row(&mut self, state: &State, rows: &Rows) -> Scanned<()> {
        let frame = if self.replay.is_none() { self.frames.last_mut() } else { None };
        let Some(seen) = frame.and_then(|frame| frame.distinct_rows.as_mut()) else { return Ok(()) };
        let mut key = Vec::new();
        state.key(&rows.distinct, &mut key);
        if seen.insert(key) {
            return Ok(());
        }
        // The style has run out of new rows.
        rows.distinct.iter().for_each(|&var| self.distributions[var] = Distribution::Uniform);
        self.lone_number_reach = None;
        if self.retries >= CROWDED_RETRIES {
            rows.distinct.iter().for_each(|&var| self.double_reach(var));
        }
        impossible(&rows.span, "enough distinct rows", "repeats")
    }

    fn end_rows(&mut self, _state: &State) {
        if self.replay.is_none() {
            self.frames.pop();
        }
    }

    fn vouches_for(&self, rows: &Rows, pairs: &[[i128; 2]]) -> bool {
        let Some(Figure::Polygon(polygon)) = &rows.figure else { return false };
        let [across, up] = polygon.coordinates.map(|var| &self.plans[var]);
        across.iter().zip(up).map(|(&x, &y)| [x, y]).eq(pairs.iter().copied())
    }
}
