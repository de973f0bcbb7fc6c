//! The ways to explain one line, or one run of rows, across all samples at once, each with a cost.
//! Costs rank explanations that all fit: the one that a contestant most likely meant is the cheapest.

use super::shape::{Count, Line, Node, Slot};
use crate::scanner::parse_integer;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SCALARS: usize = 10;
const MOST_TAGS: usize = 8;

/// One line of one sample, and the integers read before it. `tokens` is empty at the end of the sample.
#[derive(Clone, Copy)]
pub struct SampleLine<'s, 'a> {
    pub tokens: &'s [&'a [u8]],
    pub values: &'s [Option<i128>],
}

/// A slot that may count something.
#[derive(Clone, Copy)]
pub struct Counter {
    pub slot: Slot,
    /// Its value, if that is the same in every sample. Such a slot can fit by coincidence.
    pub constant: Option<i128>,
    pub used: bool,
    /// Whether it is the largest label in some rows, as the number of vertices is.
    pub bounds_labels: bool,
    pub alone_on_its_line: bool,
}

impl Counter {
    /// A constant with no purpose is suspect: it may have lost its rows to another that fits by chance.
    pub fn idle_cost(&self) -> u32 {
        if self.used || self.bounds_labels || self.constant <= Some(2) { 0 } else { 300 }
    }
}

#[derive(Clone)]
pub struct Priced<T> {
    pub what: T,
    pub cost: u32,
    pub next_slot: Slot,
}

/// Every count that the counters can make.
pub fn counts(counters: &[Counter]) -> Vec<(Count, u32)> {
    let mut counts = Vec::new();
    for (rank, counter) in
        counters.iter().enumerate().filter(|(_, counter)| counter.constant.is_none_or(|value| value > 1))
    {
        let (doubt, reuse) = if counter.constant.is_some() { (600, 20) } else { (60, 0) };
        // Equal constants count their lists in the order in which they are given.
        let jumps_queue = counters[..rank]
            .iter()
            .any(|earlier| !earlier.used && earlier.constant.is_some() && earlier.constant == counter.constant);
        let base = rank as u32 + if counter.used { reuse } else { 16 * u32::from(jumps_queue) };
        for (times, plus, cost) in
            [(1, 0, 0), (1, -1, 30), (1, 1, doubt / 2), (2, 0, doubt), (1, -2, doubt), (3, 0, doubt + 99)]
        {
            counts.push((Count::Linear { slot: counter.slot, times, plus }, base + cost));
        }
        counts.extend(counters[..=rank].iter().map(|other| (Count::Product(other.slot, counter.slot), base + doubt)));
    }
    counts
}

/// `in_rows` says that the lines are all the rows of a `repeat`.
pub fn explanations(seen: &[SampleLine], counters: &[Counter], first: Slot, in_rows: bool) -> Vec<Priced<Node>> {
    let plain = untagged(seen, counters, first, in_rows).into_iter();
    let mut all: Vec<_> =
        plain.map(|line| Priced { what: Node::Line(line.what), cost: line.cost, next_slot: line.next_slot }).collect();
    let widths: BTreeSet<usize> = seen.iter().map(|line| line.tokens.len()).collect();
    if let Some(tags) =
        tags(seen).filter(|tags| (in_rows || widths.len() > 1) && looks_tagged(seen, tags, widths.len(), counters))
    {
        // `1 x` and `2 l r` also read as a count and its values. As tags they stay valid either way.
        let cost = if tags.len() <= 3 || all.is_empty() || widths.len() == 1 { 90 } else { 400 };
        all.extend(tagged(seen, &BTreeMap::new(), counters, first).map(|either| Priced { cost, ..either }));
    }
    all
}

fn tags<'a>(seen: &[SampleLine<'_, 'a>]) -> Option<BTreeSet<&'a [u8]>> {
    let mut tags = BTreeSet::new();
    for line in seen {
        tags.insert(*line.tokens.first()?);
        if tags.len() > MOST_TAGS {
            return None;
        }
    }
    (tags.len() > 1 && tags.iter().all(|tag| super::quoted(tag).is_some())).then_some(tags)
}

fn looks_tagged(seen: &[SampleLine], tags: &BTreeSet<&[u8]>, widths: usize, counters: &[Counter]) -> bool {
    let numbers: Vec<i128> = tags.iter().filter_map(|tag| parse_integer(tag)).collect();
    let second: BTreeSet<&[u8]> = seen.iter().take(2000).filter_map(|line| line.tokens.get(1).copied()).collect();
    let is_index = numbers.len() > 2 && counters.iter().any(|counter| counter.constant == Some(numbers.len() as i128));
    let small = !is_index && numbers.iter().all(|tag| (0..=4).contains(tag)) && second.len() > tags.len() + 1;
    widths > 1 || !second.is_empty() && (numbers.is_empty() || small)
}

/// One branch per first token. `follow_ups` holds the second lines of the tags that have one.
pub fn tagged(
    seen: &[SampleLine],
    follow_ups: &BTreeMap<&[u8], Vec<SampleLine>>,
    counters: &[Counter],
    first: Slot,
) -> Option<Priced<Node>> {
    let mut next_slot = first;
    let mut cheapest = |seen: &[SampleLine]| {
        let line =
            untagged(seen, counters, next_slot, true).into_iter().filter(|line| line.what.array != Some(Count::Open));
        line.min_by_key(|line| line.cost).inspect(|line| next_slot = line.next_slot).map(|line| line.what)
    };
    let mut branches = Vec::new();
    for tag in tags(seen)? {
        let own = seen.iter().filter(|line| line.tokens[0] == tag);
        let rests: Vec<SampleLine> = own.map(|line| SampleLine { tokens: &line.tokens[1..], ..*line }).collect();
        let mut lines = vec![Line { tag: Some(tag.to_vec()), ..cheapest(&rests)? }];
        if let Some(second) = follow_ups.get(tag) {
            lines.push(cheapest(second)?);
        }
        branches.push(lines);
    }
    Some(Priced { what: Node::Either(branches), cost: 300, next_slot })
}

fn untagged(seen: &[SampleLine], counters: &[Counter], first: Slot, in_rows: bool) -> Vec<Priced<Line>> {
    let mut options = Vec::new();
    let mut offer = |scalars: usize, array: Option<Count>, cost: u32| {
        let line = Line { tag: None, scalars: first..first + scalars, array };
        // Rows of several values, such as queries, are ordinary.
        let per_value = (0..scalars).map(|value| if in_rows && value > 1 { 25 } else { 100 });
        options.push(Priced { next_slot: line.next_slot(), what: line, cost: cost + per_value.sum::<u32>() });
    };
    let Some(width) = seen.first().map(|line| line.tokens.len()) else { return options };
    let same_width = seen.iter().all(|line| line.tokens.len() == width);
    match (same_width, width) {
        (true, 0..=MOST_SCALARS) => offer(width, None, 0),
        (true, _) => offer(0, Some(Count::Fixed(width)), 1100),
        (false, _) if in_rows && is_triangle(seen.iter().map(|line| line.tokens.len())) => {
            offer(0, Some(Count::Open), 80)
        }
        (false, _) => offer(0, Some(Count::Open), 1200),
    }
    for (count, cost) in counts(counters) {
        let length = |line: &SampleLine| count.of(line.values);
        // An empty array leaves no line to look at.
        if seen
            .iter()
            .all(|line| length(line).is_some_and(|length| length == line.tokens.len() || length == 0 && !in_rows))
        {
            let fresh = counters.iter().any(|counter| count.slots() == [counter.slot] && !counter.used);
            let by_chance = match width {
                _ if !same_width => false,
                ..=3 => !(fresh && (!in_rows || width == 3 && columns_alike(seen))),
                4..=6 => in_rows && !columns_alike(seen),
                _ => false,
            };
            offer(0, Some(count), 150 + cost + if by_chance { 600 } else { 0 });
        }
        if !same_width && seen.iter().all(|line| length(line).is_some_and(|length| length + 1 == line.tokens.len())) {
            offer(1, Some(count), 150 + cost);
        }
    }
    for (scalars, own) in (1..=3).flat_map(|scalars| (0..scalars).map(move |own| (scalars, own))) {
        for times in [1, 2] {
            let length = |line: &SampleLine| parse_integer(line.tokens.get(own)?)?.checked_mul(times);
            let fits = |line: &SampleLine| {
                line.tokens.len() >= scalars && length(line) == Some((line.tokens.len() - scalars) as i128)
            };
            if seen.iter().all(fits) && (!same_width || width >= scalars + 4) {
                offer(scalars, Some(Count::Linear { slot: first + own, times, plus: 0 }), 150);
            }
        }
    }
    options
}

/// Whether rows grow by one from a single value to three or more, in each sample anew.
pub fn is_triangle(mut widths: impl Iterator<Item = usize>) -> bool {
    let (mut previous, mut widest) = (0, 0);
    let grows = widths.all(|width| {
        widest = widest.max(width);
        [1, std::mem::replace(&mut previous, width) + 1].contains(&width)
    });
    grows && widest > 2
}

/// Whether all columns average about the same, as a matrix's do and those of `u v w` or `l r x` mostly do not.
fn columns_alike(seen: &[SampleLine]) -> bool {
    let column = |at: usize| seen.iter().map(move |line| parse_integer(line.tokens[at]).unwrap_or(0) as f64);
    let spread = column(0).fold(f64::MIN, f64::max) - column(0).fold(f64::MAX, f64::min);
    let mean = |at: usize| column(at).sum::<f64>() / seen.len() as f64;
    (1..seen[0].tokens.len()).all(|at| (mean(at) - mean(0)).abs() <= spread / 8.0)
}
