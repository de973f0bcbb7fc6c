//! Finds the cheapest layout that fits every sample: a best-first search that explains one more line, or one
//! more run of rows, at each step.

use super::lines::{self, Counter, Priced, SampleLine};
use super::shape::{Count, Cursor, Node, Record, Sample, Slot};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// The search looks at so many samples, or fewer if they are long; the result is checked on all.
const SEARCH_SAMPLES: usize = 100;
const SEARCH_LINES: usize = 20_000;
/// Lines that the search may look at before it gives up.
const MOST_WORK: usize = 12_000_000;
/// Costs this close say nothing: N - 1 edges and Q queries are as many lines as N and Q - 1.
const TIE: u32 = 15;
const MOST_LAYOUTS: usize = 4;
/// Only so many of the layouts that have reached one place go on. Equal constants make a great many.
const BEAM: usize = 8;
const MOST_SLOTS: usize = 60;

/// A `repeat` of several lines whose body is not known yet. The search runs on its first round.
#[derive(Clone)]
struct OpenRepeat<'s, 'a> {
    count: Count,
    before: Vec<Node>,
    cursors: Vec<Cursor<'s, 'a>>,
    counters: usize,
}

#[derive(Clone)]
struct Partial<'s, 'a> {
    nodes: Vec<Node>,
    open: Vec<OpenRepeat<'s, 'a>>,
    cursors: Vec<Cursor<'s, 'a>>,
    counters: Vec<Counter>,
    next_slot: Slot,
    cost: u32,
    finished: bool,
}

/// The cheapest layout, and the few that cost about the same.
pub fn learn<'a>(samples: &[Sample<'a>]) -> Vec<(Vec<Node>, Record<'a>)> {
    let mut lines = 0;
    let few = samples.iter().take(SEARCH_SAMPLES).enumerate().take_while(|(index, sample)| {
        lines += sample.len();
        *index < 4 || lines < SEARCH_LINES
    });
    let cursors = few.map(|(_, sample)| Cursor::new(sample)).collect();
    let start =
        Partial { nodes: vec![], open: vec![], cursors, counters: vec![], next_slot: 0, cost: 0, finished: false };
    let mut partials = vec![Some(start)];
    let mut cheapest = BinaryHeap::from([Reverse((0, 0))]);
    let mut work = 0;
    let mut visits: BTreeMap<_, usize> = BTreeMap::new();
    let (mut layouts, mut most_cost) = (Vec::new(), u32::MAX);
    while let Some(Reverse((cost, index))) = cheapest.pop().filter(|_| work < MOST_WORK && layouts.len() < MOST_LAYOUTS)
    {
        let Some(partial) = partials[index].take().filter(|_| cost <= most_cost) else { break };
        if partial.finished {
            let mut record = Record::default();
            if samples.iter().all(|sample| record.add(&partial.nodes, sample)) {
                most_cost = most_cost.min(cost + TIE);
                layouts.push((partial.nodes, record));
            }
            work += samples.iter().map(Vec::len).sum::<usize>();
            continue;
        }
        let lines_left = |cursors: &[Cursor]| cursors.iter().map(|cursor| cursor.lines.len()).sum::<usize>();
        let open: Vec<usize> = partial.open.iter().map(|repeat| lines_left(&repeat.cursors)).collect();
        let visit = visits.entry((lines_left(&partial.cursors), open)).or_default();
        *visit += 1;
        if *visit > BEAM {
            continue;
        }
        for next in partial.successors(&mut work) {
            cheapest.push(Reverse((next.cost, partials.len())));
            partials.push(Some(next));
        }
    }
    layouts
}

impl<'s, 'a> Partial<'s, 'a> {
    fn successors(&self, work: &mut usize) -> Vec<Self> {
        let mut all = Vec::from_iter(self.closed());
        if self.cursors.iter().all(|cursor| cursor.lines.is_empty()) {
            let cost = self.cost + self.counters.iter().map(Counter::idle_cost).sum::<u32>();
            all.extend(self.open.is_empty().then(|| Partial { cost, finished: true, ..self.clone() }));
            return all;
        }
        if self.next_slot > MOST_SLOTS {
            return all;
        }
        let next_lines: Vec<SampleLine> = self.cursors.iter().map(|cursor| seen(cursor, 0)).collect();
        all.extend(
            lines::explanations(&next_lines, &self.counters, self.next_slot, false)
                .into_iter()
                .filter_map(|node| self.with(node)),
        );
        for (count, cost) in self.row_counts() {
            let rows = |cursor: &Cursor| {
                if count == Count::Open { Some(cursor.lines.len()) } else { count.of(&cursor.values) }
            };
            let Some(rows): Option<Vec<usize>> =
                self.cursors.iter().map(|cursor| rows(cursor).filter(|&rows| rows <= cursor.lines.len())).collect()
            else {
                continue;
            };
            *work += rows.iter().sum::<usize>();
            for body in self.one_row_bodies(count, &rows) {
                let cost = 100 + cost + body.cost + self.doubt_about_two_rows(count, &body.what);
                all.extend(self.with(Priced {
                    what: Node::Repeat(count, vec![body.what]),
                    cost,
                    next_slot: body.next_slot,
                }));
            }
            all.extend(self.opened(count, cost, &rows));
        }
        *work += 10 * self.cursors.len() * (1 + all.len());
        all
    }

    fn row_counts(&self) -> Vec<(Count, u32)> {
        let mut counts = lines::counts(&self.counters);
        let left: BTreeSet<usize> = self.cursors.iter().map(|cursor| cursor.lines.len()).collect();
        if self.open.is_empty() {
            counts.push(
                left.first().filter(|_| left.len() == 1).map_or((Count::Open, 1500), |&rows| (Count::Fixed(rows), 800)),
            );
        }
        counts
    }

    /// With `n k` and k always 2, two arrays that follow are more likely `a` and `b` than a matrix.
    fn doubt_about_two_rows(&self, count: Count, body: &Node) -> u32 {
        let by_chance = |counter: &Counter| {
            count.slots() == [counter.slot] && counter.constant == Some(2) && !counter.alone_on_its_line
        };
        if self.counters.iter().any(by_chance) && matches!(body, Node::Line(line) if line.array.is_some()) {
            600
        } else {
            0
        }
    }

    fn one_row_bodies(&self, count: Count, rows: &[usize]) -> Vec<Priced<Node>> {
        let mut counters = self.counters.clone();
        mark_used(&Node::Repeat(count, Vec::new()), &mut counters);
        let runs = self.cursors.iter().zip(rows);
        let all: Vec<SampleLine> =
            runs.clone().flat_map(|(cursor, &rows)| (0..rows).map(move |row| seen(cursor, row))).collect();
        let mut bodies = lines::explanations(&all, &counters, self.next_slot, true);
        // One kind of query may take a second line.
        let first_tags: BTreeSet<&[u8]> =
            runs.clone().filter_map(|(cursor, _)| Some(cursor.lines.first()?[0])).collect();
        for &long in first_tags.iter().filter(|_| first_tags.len() <= 4) {
            let (mut heads, mut follow_ups) = (Vec::new(), Vec::new());
            for (cursor, &rows) in runs.clone() {
                let mut lines = (0..).map(|line| seen(cursor, line));
                for _ in 0..rows {
                    heads.extend(lines.next());
                    if heads.last().is_some_and(|head| head.tokens.first() == Some(&long)) {
                        follow_ups.extend(lines.next());
                    }
                }
            }
            bodies.extend(lines::tagged(&heads, &BTreeMap::from([(long, follow_ups)]), &counters, self.next_slot));
        }
        bodies
    }

    /// This layout with one more node, if every sample has it next.
    fn with(&self, node: Priced<Node>) -> Option<Self> {
        let cursors: Vec<Cursor> = self.cursors.iter().map(|cursor| cursor.past(&node.what)).collect::<Option<_>>()?;
        if cursors.iter().zip(&self.cursors).all(|(after, before)| after.lines.len() == before.lines.len()) {
            return None;
        }
        let mut counters = self.counters.clone();
        if let Node::Line(line) = &node.what {
            for slot in line.scalars.clone() {
                let values: BTreeSet<Option<i128>> = cursors.iter().map(|cursor| cursor.values[slot]).collect();
                if let Some(&Some(least @ 0..)) = values.first() {
                    let constant = (values.len() == 1).then_some(least);
                    counters.push(Counter {
                        slot,
                        constant,
                        used: false,
                        bounds_labels: false,
                        alone_on_its_line: line.scalars.len() == 1,
                    });
                }
            }
        }
        mark_used(&node.what, &mut counters);
        if let Node::Repeat(..) = node.what {
            let rows = self
                .cursors
                .iter()
                .zip(&cursors)
                .flat_map(|(before, after)| &before.lines[..before.lines.len() - after.lines.len()]);
            let labels: BTreeSet<i128> = rows
                .flat_map(|row| row.iter().take(2))
                .filter_map(|token| crate::scanner::parse_integer(token))
                .collect();
            let vertices = labels.last().map(|last| last.saturating_add(labels.contains(&0).into()));
            counters
                .iter_mut()
                .filter(|counter| counter.constant == vertices)
                .take(1)
                .for_each(|counter| counter.bounds_labels = true);
        }
        let nodes = [&self.nodes[..], &[node.what]].concat();
        Some(Partial {
            nodes,
            open: self.open.clone(),
            cursors,
            counters,
            next_slot: node.next_slot,
            cost: self.cost + node.cost,
            finished: false,
        })
    }

    fn opened(&self, count: Count, cost: u32, rows: &[usize]) -> Option<Self> {
        let plain = matches!(count, Count::Linear { times: 1, plus: 0, .. } | Count::Open);
        let entering = self.cursors.iter().zip(rows).filter(|(_, rows)| **rows > 0);
        let cursors: Vec<Cursor> = entering.map(|(cursor, _)| cursor.clone()).collect();
        if !plain || self.open.len() == 2 || cursors.is_empty() {
            return None;
        }
        let mut open = self.open.clone();
        open.push(OpenRepeat {
            count,
            before: self.nodes.clone(),
            cursors: self.cursors.clone(),
            counters: self.counters.len(),
        });
        // The number of tests stands alone on its line. What counts them counts nothing inside them.
        let is_unlikely = |counter: &Counter| {
            count.slots() == [counter.slot] && counter.constant.is_some() && !counter.alone_on_its_line
        };
        let cost = cost + if self.counters.iter().any(is_unlikely) { 300 } else { 0 };
        let counters = self.counters.iter().map(|&counter| match count.slots().contains(&counter.slot) {
            true if counter.constant.is_some() => Counter { constant: Some(0), used: true, ..counter },
            _ => counter,
        });
        Some(Partial {
            nodes: Vec::new(),
            open,
            cursors,
            counters: counters.collect(),
            cost: self.cost + cost + 300,
            ..*self
        })
    }

    /// Ends the innermost open `repeat` here, if all its rounds fit the first.
    fn closed(&self) -> Option<Self> {
        let (repeat, outer) = self.open.split_last().filter(|_| self.nodes.len() > 1)?;
        let (kept, inner) = self.counters.split_at(repeat.counters);

        let outside = Partial {
            nodes: repeat.before.clone(),
            open: outer.to_vec(),
            cursors: repeat.cursors.clone(),
            counters: kept.to_vec(),
            ..*self
        };
        outside.with(Priced {
            what: Node::Repeat(repeat.count, self.nodes.clone()),
            cost: inner.iter().map(Counter::idle_cost).sum(),
            next_slot: self.next_slot,
        })
    }
}

fn seen<'c, 'a>(cursor: &'c Cursor<'_, 'a>, line: usize) -> SampleLine<'c, 'a> {
    SampleLine { tokens: cursor.lines.get(line).map_or(&[], Vec::as_slice), values: &cursor.values }
}

fn mark_used(node: &Node, counters: &mut [Counter]) {
    let count = match node {
        Node::Line(line) => line.array,
        Node::Either(_) => None,
        Node::Repeat(count, body) => {
            body.iter().for_each(|inner| mark_used(inner, counters));
            Some(*count)
        }
    };
    let slots = count.map(Count::slots).unwrap_or_default();
    counters.iter_mut().for_each(|counter| counter.used |= slots.contains(&counter.slot));
}
