//! Matches a layout against samples.

use super::samples::{GLANCE, Sample, Samples, Tokens};
use super::{Field, LineLayout, ListLength, Node};
use crate::infer::column::SampleColumn;
use crate::scanner::parse_integer;

/// A cursor holds a place in one sample, with the last integer of each field.
#[derive(Clone)]
pub(super) struct Cursor<'s, 'a> {
    sample: &'s Sample<'a>,
    /// These lines are left to read.
    pub lines: &'s [Tokens<'a>],
    pub values: Vec<Option<i128>>,
}

/// A recorder sorts the tokens that a cursor passes into columns.
struct Recorder<'a> {
    joined: &'a [u8],
    columns: Vec<SampleColumn<'a>>,
    lists: usize,
}

impl<'a> Samples<'a> {
    pub fn have(&self, layout: &[Node]) -> bool {
        self.read(layout, &mut None)
    }

    /// Gives the tokens of each field, or `None` if a sample does not have this layout.
    pub fn columns(&self, layout: &[Node]) -> Option<Vec<SampleColumn<'a>>> {
        let mut recorder = Some(Recorder { joined: self.joined, columns: Vec::new(), lists: 0 });
        self.read(layout, &mut recorder).then_some(recorder?.columns)
    }

    fn read(&self, layout: &[Node], recorder: &mut Option<Recorder<'a>>) -> bool {
        self.all.iter().all(|sample| {
            let mut cursor = Cursor::new(sample);
            cursor.nodes(layout, new_list(recorder), recorder).is_some() && cursor.lines.is_empty()
        })
    }
}

impl<'a> Recorder<'a> {
    fn note(&mut self, field: Field, token: &'a [u8], list: usize) {
        self.columns.resize_with(self.columns.len().max(field + 1), SampleColumn::default);
        self.columns[field].push(self.joined, token, list);
    }
}

fn new_list(recorder: &mut Option<Recorder>) -> usize {
    recorder.as_mut().map_or(0, |recorder| {
        recorder.lists += 1;
        recorder.lists
    })
}

impl<'s, 'a> Cursor<'s, 'a> {
    pub fn new(sample: &'s Sample<'a>) -> Self {
        Cursor { sample, lines: &sample.lines, values: Vec::new() }
    }

    /// Picks enough of the next `rows` rows to show every kind among them.
    pub fn telling_rows(&self, rows: usize) -> impl Iterator<Item = usize> {
        let here = self.sample.lines.len() - self.lines.len();
        let landmarks = &self.sample.landmarks;
        let further = &landmarks[landmarks.partition_point(|&line| line < here + GLANCE)..];
        (0..rows.min(GLANCE)).chain(further.iter().map(move |line| line - here).take_while(move |&row| row < rows))
    }

    /// Says how many rows a count means here, if there are lines enough for them.
    pub fn rows(&self, count: ListLength) -> Option<usize> {
        let rows = if count == ListLength::Open { self.lines.len() } else { count.of(&self.values)? };
        (rows <= self.lines.len()).then_some(rows)
    }

    /// Moves past a node. If the sample does not have it next, that is `None`, and the cursor is where that showed.
    pub fn pass(&mut self, node: &Node) -> Option<()> {
        self.nodes(std::slice::from_ref(node), 0, &mut None)
    }

    fn nodes(&mut self, nodes: &[Node], list: usize, recorder: &mut Option<Recorder<'a>>) -> Option<()> {
        for node in nodes {
            match node {
                Node::Line(line) => self.line(line, list, recorder)?,
                Node::Either(branches) => {
                    let tag = self.lines.first()?.get(0);
                    let branch = branches.iter().find(|lines| lines[0].tag.as_deref() == tag)?;
                    branch.iter().try_for_each(|line| self.line(line, list, recorder))?;
                }
                Node::Repeat(count, body) => {
                    let own_list = new_list(recorder);
                    for _ in 0..self.rows(*count)? {
                        if *count == ListLength::Open && self.lines.is_empty() {
                            break;
                        }
                        self.nodes(body, own_list, recorder)?;
                    }
                }
            }
        }
        Some(())
    }

    fn line(&mut self, line: &LineLayout, list: usize, recorder: &mut Option<Recorder<'a>>) -> Option<()> {
        let tags = usize::from(line.tag.is_some());
        let before_array = tags + line.scalars.len();
        let is_blank = before_array == 0 && line.array.and_then(|count| count.of(&self.values)) == Some(0);
        if is_blank {
            return Some(());
        }
        let (tokens, later) = self.lines.split_first()?;
        let elements = tokens.width.checked_sub(before_array)?;
        let scalars = || line.scalars.clone().zip(tokens.iter().skip(tags));
        self.values.resize(self.values.len().max(line.scalars.end), None);
        scalars().for_each(|(field, token)| self.values[field] = parse_integer(token));
        let count = line.array.unwrap_or(ListLength::Fixed(0));
        if count != ListLength::Open && count.of(&self.values)? != elements {
            return None;
        }
        self.lines = later;
        let own_list = new_list(recorder);
        if let Some(recorder) = recorder {
            scalars().for_each(|(field, token)| recorder.note(field, token, list));
            tokens.iter().skip(before_array).for_each(|token| recorder.note(line.array_field(), token, own_list));
        }
        Some(())
    }
}
