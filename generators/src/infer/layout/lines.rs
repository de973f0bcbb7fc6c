//! The ways to explain one line, or one run of rows, across all samples at once, each with a cost.

use super::counters::{CountCandidate, counts};
use super::samples::{GLANCE, Tokens};
use super::{Field, LineLayout, ListLength, Node, Priced};
use crate::infer::table::cost;
use crate::language::syntax::Quoted;
use crate::scanner::parse_integer;
use std::collections::BTreeSet;

const MOST_SCALARS: usize = 10;
pub(super) const MOST_TAGS: usize = 8;
/// With more kinds of line than this, each of its own width, the first token is as likely a count.
const FEW_TAGS: usize = 3;
const LARGEST_NUMERIC_TAG: i128 = 4;
const USES_OF_AN_ODD_TAG: usize = 4;
/// At most so many values stand before an array on the line that counts it.
const MOST_SCALARS_BEFORE_ARRAY: usize = 3;
/// Lines that are always this wide, or narrower, are usually separate values: `l r`, `u v w`.
const NARROW: usize = 3;
/// Up to this they are if their columns differ, as in `x1 y1 x2 y2 c`.
const MIDDLING: usize = 6;

/// One line of one sample is seen together with the integers read before it.
#[derive(Clone, Copy)]
pub(super) struct SeenLine<'s, 'a> {
    pub tokens: Tokens<'a>,
    pub values: &'s [Option<i128>],
}

/// This says what the lines to explain are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    /// They are the next line of each sample.
    Samples,
    /// They are all the rows of a `repeat`.
    Rows,
}

pub(super) fn explanations(
    seen: &[SeenLine],
    among: Among,
    counters: &[CountCandidate],
    first: Field,
) -> Vec<Priced<Node>> {
    let as_node = |Priced { what, cost, next_field }| Priced { what: Node::Line(what), cost, next_field };
    let mut all: Vec<_> = untagged(seen, among, counters, first).into_iter().map(as_node).collect();
    let is_ragged = common_width(seen).is_none();
    if let Some(tags) = tags(seen)
        && (is_ragged || among == Among::Rows && look_like_tags(&tags, seen, counters))
    {
        let may_be_counts = is_ragged && tags.len() > FEW_TAGS && !all.is_empty();
        let cost = if may_be_counts { cost::TAGS_THAT_MAY_BE_COUNTS } else { cost::LIKELY_TAGS };
        all.extend(tagged(seen, None, counters, first, cost));
    }
    all
}

fn common_width(seen: &[SeenLine]) -> Option<usize> {
    let width = seen.first()?.tokens.width;
    seen.iter().all(|line| line.tokens.width == width).then_some(width)
}

/// Gives the first tokens, if they are few, and could be meant as tags.
fn tags<'a>(seen: &[SeenLine<'_, 'a>]) -> Option<BTreeSet<&'a [u8]>> {
    let mut tags = BTreeSet::new();
    for line in seen {
        tags.insert(line.tokens.get(0)?);
        if tags.len() > MOST_TAGS {
            return None;
        }
    }
    // Any few lines would fit tags that each stand once.
    let are_in_use = seen.len() >= USES_OF_AN_ODD_TAG * tags.len();
    let is_usual = |tag: &[u8]| !tag.iter().any(u8::is_ascii_digit) || parse_integer(tag).is_some_and(is_small_tag);
    let is_tag = |tag: &&[u8]| Quoted::new(tag).is_some() && (are_in_use || is_usual(tag));
    (tags.len() > 1 && tags.iter().all(is_tag)).then_some(tags)
}

fn is_small_tag(number: i128) -> bool {
    (0..=LARGEST_NUMERIC_TAG).contains(&number)
}

/// Says whether the first tokens of rows of one width are tags, and not just small values.
fn look_like_tags(tags: &BTreeSet<&[u8]>, seen: &[SeenLine], counters: &[CountCandidate]) -> bool {
    let numbers: Vec<i128> = tags.iter().filter_map(|tag| parse_integer(tag)).collect();
    let arguments = crate::sort::distinct(seen.iter().take(GLANCE).filter_map(|line| line.tokens.get(1)));
    if numbers.is_empty() {
        return !arguments.is_empty();
    }
    let are_indexes = numbers.len() > 2 && counters.iter().any(|count| count.constant == Some(numbers.len() as i128));
    let are_small = numbers.iter().copied().all(is_small_tag);
    are_small && !are_indexes && arguments.len() > tags.len() + 1
}

/// Makes one branch per first token. `second_lines` names the tag that has a second line, and holds those lines.
pub(super) fn tagged(
    seen: &[SeenLine],
    second_lines: Option<(&[u8], &[SeenLine])>,
    counters: &[CountCandidate],
    first: Field,
    cost: u32,
) -> Option<Priced<Node>> {
    let mut next_field = first;
    let mut cheapest = |seen: &[SeenLine]| {
        let options = untagged(seen, Among::Rows, counters, next_field).into_iter();
        let line = options.filter(|line| line.what.array != Some(ListLength::Open)).min_by_key(|line| line.cost)?;
        next_field = line.next_field;
        Some(line.what)
    };
    let mut branches = Vec::new();
    for tag in tags(seen)? {
        let own = seen.iter().filter(|line| line.tokens.get(0) == Some(tag));
        let rests: Vec<SeenLine> = own.map(|line| SeenLine { tokens: line.tokens.without_first(), ..*line }).collect();
        let mut lines = vec![LineLayout { tag: Some(tag.to_vec()), ..cheapest(&rests)? }];
        if let Some((long, second)) = second_lines
            && long == tag
        {
            lines.push(cheapest(second)?);
        }
        branches.push(lines);
    }
    Some(Priced { what: Node::Either(branches), cost, next_field })
}

fn untagged(seen: &[SeenLine], among: Among, counters: &[CountCandidate], first: Field) -> Vec<Priced<LineLayout>> {
    let mut options = Vec::new();
    if seen.is_empty() {
        return options;
    }
    let mut offer = |scalars: usize, array: Option<ListLength>, array_cost: u32| {
        let line = LineLayout { tag: None, scalars: first..first + scalars, array };
        let of_value = |place| if among == Among::Rows && place > 1 { cost::FURTHER_VALUE_IN_ROW } else { cost::VALUE };
        let cost = array_cost + (0..scalars).map(of_value).sum::<u32>();
        options.push(Priced { next_field: line.next_field(), what: line, cost });
    };
    let width = common_width(seen);
    match width {
        Some(width @ 0..=MOST_SCALARS) => offer(width, None, 0),
        Some(width) => offer(0, Some(ListLength::Fixed(width)), cost::ARRAY_OF_FIXED_LENGTH),
        None if among == Among::Rows && is_triangle(seen.iter().map(|line| line.tokens.width)) => {
            offer(0, Some(ListLength::Open), cost::TRIANGLE)
        }
        None => offer(0, Some(ListLength::Open), cost::ARRAY_OF_FREE_LENGTH),
    }
    for (count, count_cost) in counts(counters) {
        // An empty array leaves no line to look at.
        let fills = |line: &SeenLine| {
            count
                .of(line.values)
                .is_some_and(|length| length == line.tokens.width || length == 0 && among != Among::Rows)
        };
        if seen.iter().all(fills) {
            let is_fresh = counters.iter().any(|counter| count.follows(counter.field) && !counter.is_used);
            let is_by_chance = width.is_some_and(|width| is_array_by_chance(seen, among, width, is_fresh));
            let doubt = if is_by_chance { cost::ARRAY_BY_CHANCE } else { 0 };
            offer(0, Some(count), cost::COUNTED_ARRAY + count_cost + doubt);
        }
        let follows_one = |line: &SeenLine| count.of(line.values).is_some_and(|length| length + 1 == line.tokens.width);
        if width.is_none() && seen.iter().all(follows_one) {
            offer(1, Some(count), cost::COUNTED_ARRAY + count_cost);
        }
    }
    for scalars in (1..=MOST_SCALARS_BEFORE_ARRAY).filter(|scalars| width.is_none_or(|width| width > scalars + NARROW))
    {
        for (own, times) in (0..scalars).flat_map(|own| [(own, 1), (own, 2)]) {
            let counts_its_array = |line: &SeenLine| {
                let length = line.tokens.get(own).and_then(parse_integer).and_then(|value| value.checked_mul(times));
                line.tokens.width.checked_sub(scalars).is_some_and(|elements| length == Some(elements as i128))
            };
            if seen.iter().all(counts_its_array) {
                offer(scalars, Some(ListLength::Linear { field: first + own, times, plus: 0 }), cost::COUNTED_ARRAY);
            }
        }
    }
    options
}

/// Says whether lines of one width equal a count only by chance. A count `is_fresh` if it has counted nothing yet.
fn is_array_by_chance(seen: &[SeenLine], among: Among, width: usize, is_fresh: bool) -> bool {
    match among {
        Among::Samples => width <= NARROW && !is_fresh,
        Among::Rows if width <= NARROW => !(is_fresh && width == NARROW && are_columns_alike(seen)),
        Among::Rows => width <= MIDDLING && !are_columns_alike(seen),
    }
}

/// Says whether rows grow by one from a single value to three or more, in each sample anew.
pub fn is_triangle(mut widths: impl Iterator<Item = usize>) -> bool {
    let (mut previous, mut widest) = (0, 0);
    let grows = widths.all(|width| {
        widest = widest.max(width);
        [1, std::mem::replace(&mut previous, width) + 1].contains(&width)
    });
    grows && widest > 2
}

/// Says whether all columns average about the same, as a matrix's do and those of `u v w` or `l r x` mostly do not.
fn are_columns_alike(seen: &[SeenLine]) -> bool {
    const SHARE_OF_SPREAD: f64 = 1.0 / 8.0;
    let rows = &seen[..seen.len().min(GLANCE)];
    let column = |at| rows.iter().map(move |line| line.tokens.get(at).and_then(parse_integer).unwrap_or(0) as f64);
    let spread = column(0).fold(f64::MIN, f64::max) - column(0).fold(f64::MAX, f64::min);
    let mean = |at| column(at).sum::<f64>() / rows.len() as f64;
    (1..rows[0].tokens.width).all(|at| (mean(at) - mean(0)).abs() <= spread * SHARE_OF_SPREAD)
}
