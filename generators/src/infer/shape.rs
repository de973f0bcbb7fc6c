//! The layout of an input with no rules on its values, and how a sample is matched against it.

use crate::scanner::parse_integer;
use std::ops::Range;

/// One place for a value in a layout. Slots are numbered in the order in which they are read.
pub type Slot = usize;

/// The tokens of each line that has any.
pub type Sample<'a> = Vec<Vec<&'a [u8]>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Linear {
        slot: Slot,
        times: i128,
        plus: i128,
    },
    Product(Slot, Slot),
    Fixed(usize),
    /// Until the end of the line, or of the input.
    Open,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub tag: Option<Vec<u8>>,
    pub scalars: Range<Slot>,
    /// Its slot comes right after the scalars.
    pub array: Option<Count>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Line(Line),
    /// Each branch is one or two lines, and the first has a tag.
    Either(Vec<Vec<Line>>),
    Repeat(Count, Vec<Node>),
}

impl Count {
    pub fn of(self, values: &[Option<i128>]) -> Option<usize> {
        let value = |slot: Slot| values.get(slot).copied().flatten();
        let count = match self {
            Count::Linear { slot, times, plus } => value(slot)?.checked_mul(times)?.checked_add(plus)?,
            Count::Product(a, b) => value(a)?.checked_mul(value(b)?)?,
            Count::Fixed(count) => count as i128,
            Count::Open => return None,
        };
        u32::try_from(count).ok().map(|count| count as usize)
    }

    pub fn slots(self) -> Vec<Slot> {
        match self {
            Count::Linear { slot, .. } => vec![slot],
            Count::Product(a, b) => vec![a, b],
            Count::Fixed(_) | Count::Open => Vec::new(),
        }
    }
}

impl Line {
    pub fn next_slot(&self) -> Slot {
        self.scalars.end + usize::from(self.array.is_some())
    }
}

/// One value of a slot.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub token: &'a [u8],
    /// Grows with every token of every sample.
    pub time: usize,
    /// Which run of the innermost array or rows it is part of, and where in that run.
    pub group: usize,
    pub row: usize,
}

#[derive(Default)]
pub struct Record<'a> {
    pub slots: Vec<Vec<Observation<'a>>>,
    time: usize,
    groups: usize,
}

/// A place in one sample, with the integers read so far.
#[derive(Clone)]
pub struct Cursor<'s, 'a> {
    pub lines: &'s [Vec<&'a [u8]>],
    pub values: Vec<Option<i128>>,
}

impl<'a> Record<'a> {
    fn note(&mut self, slot: Slot, token: &'a [u8], (group, row): (usize, usize)) {
        self.slots.resize_with(self.slots.len().max(slot + 1), Vec::new);
        self.slots[slot].push(Observation { token, time: self.time, group, row });
        self.time += 1;
    }

    fn new_group(record: &mut Option<&mut Record>) -> usize {
        record.as_mut().map_or(0, |record| {
            record.groups += 1;
            record.groups
        })
    }

    /// False if the sample does not have this layout.
    pub fn add(&mut self, layout: &[Node], sample: &Sample<'a>) -> bool {
        let mut cursor = Cursor::new(sample);
        let mut record = Some(self);
        let place = (Record::new_group(&mut record), 0);
        cursor.nodes(layout, place, &mut record).is_some() && cursor.lines.is_empty()
    }
}

impl<'s, 'a> Cursor<'s, 'a> {
    pub fn new(sample: &'s Sample<'a>) -> Self {
        Cursor { lines: sample, values: Vec::new() }
    }

    pub fn past(&self, node: &Node) -> Option<Self> {
        let mut cursor = self.clone();
        cursor.nodes(std::slice::from_ref(node), (0, 0), &mut None).map(|()| cursor)
    }

    fn nodes(&mut self, nodes: &[Node], place: (usize, usize), record: &mut Option<&mut Record<'a>>) -> Option<()> {
        for node in nodes {
            match node {
                Node::Line(line) => self.line(line, place, record)?,
                Node::Either(branches) => {
                    let first = self.lines.first()?[0];
                    let branch = branches.iter().find(|lines| lines[0].tag.as_deref() == Some(first))?;
                    branch.iter().try_for_each(|line| self.line(line, place, record))?;
                }
                Node::Repeat(count, body) => {
                    let rows = if *count == Count::Open { self.lines.len() } else { count.of(&self.values)? };
                    let group = Record::new_group(record);
                    if rows > self.lines.len() {
                        return None;
                    }
                    for row in 0..rows {
                        if *count != Count::Open || !self.lines.is_empty() {
                            self.nodes(body, (group, row), record)?;
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn line(&mut self, line: &Line, place: (usize, usize), record: &mut Option<&mut Record<'a>>) -> Option<()> {
        let head = usize::from(line.tag.is_some());
        if head + line.scalars.len() == 0 && line.array.and_then(|count| count.of(&self.values)) == Some(0) {
            return Some(());
        }
        let (tokens, later) = self.lines.split_first()?;
        let (scalars, elements) = tokens[head..].split_at_checked(line.scalars.len())?;
        self.values.resize(self.values.len().max(line.scalars.end), None);
        line.scalars.clone().zip(scalars).for_each(|(slot, token)| self.values[slot] = parse_integer(token));
        let count = line.array.unwrap_or(Count::Fixed(0));
        if count != Count::Open && count.of(&self.values)? != elements.len() {
            return None;
        }
        self.lines = later;
        let group = Record::new_group(record);
        if let Some(record) = record {
            line.scalars.clone().zip(scalars).for_each(|(slot, token)| record.note(slot, token, place));
            elements.iter().enumerate().for_each(|(row, token)| record.note(line.scalars.end, token, (group, row)));
        }
        Some(())
    }
}
