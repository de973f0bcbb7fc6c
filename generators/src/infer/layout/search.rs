//! Finds the cheapest layouts that fit every sample: a best-first search that explains one more line, or one
//! more run of rows, at each step.

use super::counters::{self, CountCandidate, mark_used};
use super::cursor::Cursor;
use super::lines::{self, Among, SeenLine};
use super::samples::{GLANCE, Samples};
use super::{Field, LineLayout, ListLength, Node, Priced};
use crate::infer::table::cost;
use crate::scanner::parse_integer;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

/// The search looks at so many samples, or fewer if they are long; a result is checked on all.
const SEARCHED_SAMPLES: usize = 100;
const SEARCHED_LINES: usize = 20_000;
const FEWEST_SEARCHED_SAMPLES: usize = 4;
/// The search gives up when it has looked at so many lines, and at every line so many times more.
const WORK_AT_ANY_SIZE: usize = 12_000_000;
const WORK_PER_LINE: usize = 50;
/// A new partial layout takes as long as so many lines, for each sample.
const WORK_PER_CURSOR: usize = 10;
/// This bounds the memory of the search, which grows with the layouts in waiting and not with the lines.
const MOST_CURSORS: usize = 1_200_000;
const MOST_LAYOUTS: usize = 4;
/// Only so many of the layouts that have reached one place go on. Equal constants make a great many.
const BEAM: usize = 8;
const MOST_SLOTS: usize = 60;
const MOST_OPEN_REPEATS: usize = 2;
/// With more kinds of first rows than this, none is tried as a tag that takes a second line.
const MOST_LONG_TAGS: usize = 4;

/// A `repeat` of several lines is open while its body is not known. The search runs on its first round.
#[derive(Clone)]
struct OpenRepeat<'s, 'a> {
    count: ListLength,
    before: Vec<Node>,
    cursors: Vec<Cursor<'s, 'a>>,
    counters: usize,
}

#[derive(Clone, Default)]
struct Partial<'s, 'a> {
    nodes: Vec<Node>,
    open: Vec<OpenRepeat<'s, 'a>>,
    cursors: Vec<Cursor<'s, 'a>>,
    counters: Vec<CountCandidate>,
    next_field: Field,
    cost: u32,
}

enum Candidate<'s, 'a> {
    /// A layout gets one more node. Most are too dear to get their turn, so only then is it tried on the samples.
    Extended(Rc<Partial<'s, 'a>>, Priced<Node>),
    Ready(Partial<'s, 'a>),
    Finished(Vec<Node>, u32),
}

impl Candidate<'_, '_> {
    fn cost(&self) -> u32 {
        match self {
            Candidate::Extended(partial, node) => partial.cost + node.cost,
            Candidate::Ready(partial) => partial.cost,
            Candidate::Finished(_, cost) => *cost,
        }
    }
}

/// Finds the cheapest layout, and the few that cost about the same.
pub fn likeliest(samples: &Samples) -> Vec<Vec<Node>> {
    let all_lines: usize = samples.all.iter().map(|sample| sample.lines.len()).sum();
    let start = Partial { cursors: searched(samples), ..Partial::default() };
    let most_candidates = MOST_CURSORS / start.cursors.len().max(WORK_PER_CURSOR);
    let mut candidates = vec![Some(Candidate::Ready(start))];
    let mut cheapest = BinaryHeap::from([Reverse((0, 0))]);
    let mut visits: HashMap<_, usize> = HashMap::new();
    let mut layouts = Vec::new();
    let mut most_cost = u32::MAX;
    let mut work = 0;
    while work < WORK_AT_ANY_SIZE + WORK_PER_LINE * all_lines
        && candidates.len() < most_candidates
        && layouts.len() < MOST_LAYOUTS
        && let Some(Reverse((cost, index))) = cheapest.pop()
        && cost <= most_cost
        && let Some(candidate) = candidates[index].take()
    {
        let partial = match candidate {
            Candidate::Extended(partial, node) => partial.with(node, &mut work),
            Candidate::Ready(partial) => Some(partial),
            Candidate::Finished(layout, _) => {
                work += all_lines;
                if samples.have(&layout) {
                    most_cost = most_cost.min(cost + cost::TIE);
                    layouts.push(layout);
                }
                None
            }
        };
        let Some(partial) = partial else { continue };
        let visit = visits.entry(partial.place()).or_default();
        *visit += 1;
        if *visit <= BEAM {
            for next in Rc::new(partial).successors(&mut work) {
                cheapest.push(Reverse((next.cost(), candidates.len())));
                candidates.push(Some(next));
            }
        }
    }
    layouts
}

fn searched<'s, 'a>(samples: &'s Samples<'a>) -> Vec<Cursor<'s, 'a>> {
    let mut cursors = Vec::new();
    for sample in samples.all.iter().take(SEARCHED_SAMPLES) {
        if cursors.len() >= FEWEST_SEARCHED_SAMPLES && lines_left(&cursors) + sample.lines.len() >= SEARCHED_LINES {
            break;
        }
        cursors.push(Cursor::new(sample));
    }
    cursors
}

fn lines_left(cursors: &[Cursor]) -> usize {
    cursors.iter().map(|cursor| cursor.lines.len()).sum()
}

fn seen<'c, 'a>(cursor: &'c Cursor<'_, 'a>, line: usize) -> SeenLine<'c, 'a> {
    SeenLine { tokens: cursor.lines.get(line).copied().unwrap_or_default(), values: &cursor.values }
}

impl<'s, 'a> Partial<'s, 'a> {
    fn place(&self) -> (usize, Vec<usize>) {
        (lines_left(&self.cursors), self.open.iter().map(|repeat| lines_left(&repeat.cursors)).collect())
    }

    fn successors(self: Rc<Self>, work: &mut usize) -> Vec<Candidate<'s, 'a>> {
        let mut all = Vec::from_iter(self.closed());
        if lines_left(&self.cursors) == 0 {
            let cost = self.cost + self.counters.iter().map(CountCandidate::idle_cost).sum::<u32>();
            all.extend(self.open.is_empty().then(|| Candidate::Finished(self.nodes.clone(), cost)));
            return all;
        }
        if self.next_field > MOST_SLOTS {
            return all;
        }
        let extended = |node| Candidate::Extended(Rc::clone(&self), node);
        let next_lines: Vec<SeenLine> = self.cursors.iter().map(|cursor| seen(cursor, 0)).collect();
        let lines = lines::explanations(&next_lines, Among::Samples, &self.counters, self.next_field);
        all.extend(lines.into_iter().map(extended));
        for (count, count_cost) in self.row_counts() {
            let rows: Option<Vec<usize>> = self.cursors.iter().map(|cursor| cursor.rows(count)).collect();
            let Some(rows) = rows else { continue };
            for body in self.one_row_bodies(count, &rows, work) {
                let cost = cost::ROWS + count_cost + body.cost + self.doubt_about_matrix(count, &body.what);
                all.push(extended(Priced { what: Node::Repeat(count, vec![body.what]), cost, ..body }));
            }
            all.extend(self.opened(count, count_cost, &rows).map(Candidate::Ready));
        }
        *work += WORK_PER_CURSOR * self.cursors.len() * (1 + all.len());
        all
    }

    fn row_counts(&self) -> Vec<(ListLength, u32)> {
        let mut counts = counters::counts(&self.counters);
        if self.open.is_empty() {
            match crate::sort::distinct(self.cursors.iter().map(|cursor| cursor.lines.len()))[..] {
                [1] => {}
                [rows] => counts.push((ListLength::Fixed(rows), cost::FIXED_NUMBER_OF_ROWS)),
                _ => counts.push((ListLength::Open, cost::ROWS_TO_THE_END)),
            }
        }
        counts
    }

    fn doubt_about_matrix(&self, count: ListLength, body: &Node) -> u32 {
        let is_matrix = matches!(body, Node::Line(line) if line.array.is_some());
        let is_two_by_chance = |counter: &CountCandidate| counter.is_doubtful_as(count) && counter.constant == Some(2);
        if is_matrix && self.counters.iter().any(is_two_by_chance) { cost::MATRIX_BY_CHANCE } else { 0 }
    }

    /// `rows` has the number of rows in each sample.
    fn one_row_bodies(&self, count: ListLength, rows: &[usize], work: &mut usize) -> Vec<Priced<Node>> {
        let mut counters = self.counters.clone();
        mark_used(&Node::Repeat(count, Vec::new()), &mut counters);
        let runs = self.cursors.iter().zip(rows);
        let telling = runs.flat_map(|(cursor, &rows)| cursor.telling_rows(rows).map(|row| seen(cursor, row)));
        let telling: Vec<SeenLine> = telling.collect();
        *work += telling.len();
        let mut bodies = lines::explanations(&telling, Among::Rows, &counters, self.next_field);
        let first_tags = crate::sort::distinct(self.cursors.iter().filter_map(|at| at.lines.first()?.get(0)));
        if first_tags.len() <= MOST_LONG_TAGS {
            bodies.extend(first_tags.into_iter().filter_map(|tag| self.with_second_line(tag, rows, &counters)));
        }
        bodies
    }

    /// Explains the lines as tagged rows, of which one kind takes a second line.
    fn with_second_line(&self, long: &[u8], rows: &[usize], counters: &[CountCandidate]) -> Option<Priced<Node>> {
        let mut firsts = Vec::new();
        let mut seconds = Vec::new();
        for (cursor, &rows) in self.cursors.iter().zip(rows) {
            let mut lines = (0..).map(|line| seen(cursor, line));
            for _ in 0..rows.min(GLANCE) {
                firsts.extend(lines.next());
                if firsts.last().is_some_and(|first| first.tokens.get(0) == Some(long)) {
                    seconds.extend(lines.next());
                }
            }
        }
        lines::tagged(&firsts, Some((long, &seconds)), counters, self.next_field, cost::TAG_WITH_SECOND_LINE)
    }

    /// Gives this layout with one more node, if every sample has it next.
    fn with(&self, node: Priced<Node>, work: &mut usize) -> Option<Self> {
        let mut cursors = self.cursors.clone();
        let fits = cursors.iter_mut().all(|cursor| cursor.pass(&node.what).is_some());
        let passed = lines_left(&self.cursors) - lines_left(&cursors);
        *work += passed;
        if !fits || passed == 0 {
            return None;
        }
        let mut counters = self.counters.clone();
        match &node.what {
            // What stands on the last line cannot have lost its rows to another count.
            Node::Line(_) if lines_left(&cursors) == 0 && self.open.is_empty() => {}
            Node::Line(line) => counters.extend(counters_of(line, &cursors)),
            Node::Repeat(..) => {
                let vertices = self.labels_up_to(&cursors);
                if let Some(counter) = counters.iter_mut().find(|counter| counter.constant == vertices) {
                    counter.bounds_labels = true;
                }
            }
            Node::Either(_) => {}
        }
        mark_used(&node.what, &mut counters);
        Some(Partial {
            nodes: [&self.nodes[..], &[node.what]].concat(),
            open: self.open.clone(),
            cursors,
            counters,
            next_field: node.next_field,
            cost: self.cost + node.cost,
        })
    }

    /// Says how many vertices there are, if the rows from here to `after` are edges.
    fn labels_up_to(&self, after: &[Cursor]) -> Option<i128> {
        let passed = self.cursors.iter().zip(after);
        let rows = passed.flat_map(|(before, after)| &before.lines[..before.lines.len() - after.lines.len()]);
        let (mut largest, mut has_zero) = (None, false);
        for label in rows.flat_map(|row| row.iter().take(2)).filter_map(parse_integer) {
            largest = largest.max(Some(label));
            has_zero |= label == 0;
        }
        Some(largest?.saturating_add(has_zero.into()))
    }

    fn opened(&self, count: ListLength, count_cost: u32, rows: &[usize]) -> Option<Self> {
        let is_plain = matches!(count, ListLength::Linear { times: 1, plus: 0, .. } | ListLength::Open);
        let entering = self.cursors.iter().zip(rows).filter(|(_, rows)| **rows > 0);
        let cursors: Vec<Cursor> = entering.map(|(cursor, _)| cursor.clone()).collect();
        if !is_plain || self.open.len() == MOST_OPEN_REPEATS || cursors.is_empty() {
            return None;
        }
        let mut open = self.open.clone();
        let (before, outside) = (self.nodes.clone(), self.cursors.clone());
        open.push(OpenRepeat { count, before, cursors: outside, counters: self.counters.len() });
        let is_doubtful = self.counters.iter().any(|counter| counter.is_doubtful_as(count));
        let doubt = if is_doubtful { cost::TESTS_COUNTED_IN_COMPANY } else { 0 };
        // A constant that counts the tests counts nothing inside them.
        let retire = |&counter: &CountCandidate| match counter.constant {
            Some(_) if count.uses(counter.field) => CountCandidate { constant: Some(0), is_used: true, ..counter },
            _ => counter,
        };
        Some(Partial {
            nodes: Vec::new(),
            open,
            cursors,
            counters: self.counters.iter().map(retire).collect(),
            cost: self.cost + cost::ROWS_OF_SEVERAL_LINES + count_cost + doubt,
            ..*self
        })
    }

    /// Ends the innermost open `repeat` here, if all its rounds fit the first.
    fn closed(&self) -> Option<Candidate<'s, 'a>> {
        if self.nodes.len() <= 1 {
            return None;
        }
        let (repeat, outer) = self.open.split_last()?;
        let (kept, inner) = self.counters.split_at(repeat.counters);
        let outside = Partial {
            nodes: repeat.before.clone(),
            open: outer.to_vec(),
            cursors: repeat.cursors.clone(),
            counters: kept.to_vec(),
            ..*self
        };
        let cost = inner.iter().map(CountCandidate::idle_cost).sum();
        let what = Node::Repeat(repeat.count, self.nodes.clone());
        Some(Candidate::Extended(Rc::new(outside), Priced { what, cost, next_field: self.next_field }))
    }
}

/// Gives the values of a line that are never negative. The cursors have just passed it.
fn counters_of(line: &LineLayout, cursors: &[Cursor]) -> Vec<CountCandidate> {
    let counter = |field: Field| {
        let values = || cursors.iter().map(|cursor| cursor.values[field]);
        let least = values().min()?.filter(|&least| least >= 0)?;
        Some(CountCandidate {
            field,
            constant: values().all(|value| value == Some(least)).then_some(least),
            is_used: false,
            bounds_labels: false,
            is_alone_on_its_line: line.scalars.len() == 1,
        })
    };
    line.scalars.clone().filter_map(counter).collect()
}
