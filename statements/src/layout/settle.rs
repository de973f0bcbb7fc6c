//! Walks the samples along a layout. They settle where the lines break, and whether characters stand apart.

use super::{BlankLine, Block, Branch, Item, Layout, Shape, Sort};
use crate::Sample;
use std::collections::{BTreeMap, BTreeSet};

/// This is what the samples hold for one variable.
#[derive(Clone, Default)]
pub struct Seen {
    pub least_and_most: Option<(i128, i128)>,
    pub has_words: bool,
    pub decimals: usize,
    pub characters: BTreeSet<char>,
    pub longest: usize,
    /// Each of these earlier values has been its length every time.
    pub lengths: Option<BTreeSet<usize>>,
}

/// It says whether the values of a repeat are the characters of one word.
type Gluing<'a> = &'a dyn Fn(&Layout, usize) -> bool;

struct Walk<'a> {
    layout: &'a Layout,
    /// Each token says whether it ends its line.
    tokens: Vec<(&'a str, bool)>,
    at: usize,
    /// These tokens come after a blank line.
    after_blanks: BTreeSet<usize>,
    /// Each test says whether it is its sample's first, and whether a blank line comes before it.
    starts: BTreeSet<(bool, bool)>,
    values: Vec<Option<i128>>,
    seen: Vec<Seen>,
    /// Each item, by its block and its place, has whether a line has ended after it.
    breaks: BTreeMap<(Block, usize), BTreeSet<bool>>,
    steps: usize,
}

/// Rows that take no token could be walked for ever.
const MOST_STEPS: usize = 4 << 20;

const MOST_LINES_TO_SPLIT: usize = 200;

/// Gives the layout as it is if the samples do not fit it.
pub fn settle(told: &Layout, samples: &[Sample]) -> Layout {
    let sort = |layout: &Layout, repeat: usize| layout.repeats[repeat].only_value().map(|it| layout.variables[it].sort);
    let gluings: [Gluing; 5] = [
        &|layout, repeat| layout.repeats[repeat].is_glued,
        &|_, _| false,
        &|layout, repeat| layout.lists_around(layout.repeats[repeat].block).next().is_some(),
        &|layout, repeat| sort(layout, repeat) != Some(Some(Sort::Integer)),
        &|_, _| true,
    ];
    let layouts = gluings.iter().map(|is_glued| glued(told, is_glued));
    let mut layouts = layouts.chain(std::iter::once_with(|| glued(&with_one_to_a_row(told), gluings[0])));
    layouts.find_map(|layout| walked(layout, samples)).unwrap_or_else(|| glued(told, gluings[0]))
}

/// Cuts a text after the first line at which an input may end. What is left is its answer.
pub fn split(told: &Layout, text: &str) -> Option<Sample> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let whole = |lines: &[&str]| lines.iter().flat_map(|line| [*line, "\n"]).collect::<String>();
    let cut = |at: usize| Sample { input: whole(&lines[..at]), answer: Some(whole(&lines[at..])) };
    let fits = |sample: &Sample| {
        walked(glued(told, &|layout, it| layout.repeats[it].is_glued), std::slice::from_ref(sample)).is_some()
    };
    (1..lines.len().min(MOST_LINES_TO_SPLIT)).map(cut).find(fits)
}

/// "The next n lines have n numbers" may mean so many in all.
fn with_one_to_a_row(told: &Layout) -> Layout {
    let mut layout = told.clone();
    for (nth, inner) in told.repeats.iter().enumerate() {
        let (Some(only), Some(row)) = (inner.only_value(), inner.block) else { continue };
        if told.items(inner.block).len() == 1 && told.repeats[row.repeat].last == inner.last {
            layout.items_mut(inner.block)[0].shape = Shape::Value(only);
            layout.variables[only].block = inner.block;
            layout.repeats[nth].bodies = vec![Vec::new()];
        }
    }
    layout
}

fn glued(told: &Layout, is_glued: Gluing) -> Layout {
    let mut layout = told.clone();
    for (nth, repeat) in told.repeats.iter().enumerate().filter(|&(nth, it)| it.is_an_array() && is_glued(told, nth)) {
        let Some(only) = repeat.only_value() else { continue };
        let variable = &mut layout.variables[only];
        (variable.sort, variable.block, variable.spelt_length) = (Some(Sort::Word), repeat.block, Some(repeat.count()));
        layout.repeats[nth].bodies = vec![Vec::new()];
        let items = layout.items_mut(repeat.block).iter_mut();
        items.filter(|item| item.shape == Shape::Repeat(nth)).for_each(|item| item.shape = Shape::Value(only));
    }
    layout
}

fn walked(mut layout: Layout, samples: &[Sample]) -> Option<Layout> {
    let count = layout.variables.len();
    let (values, seen) = (vec![None; count], vec![Seen::default(); count]);
    let mut walk = Walk {
        layout: &layout,
        tokens: Vec::new(),
        at: 0,
        after_blanks: BTreeSet::new(),
        starts: BTreeSet::new(),
        values,
        seen,
        breaks: BTreeMap::new(),
        steps: 0,
    };
    for sample in samples {
        (walk.at, walk.tokens, walk.after_blanks) = (0, Vec::new(), BTreeSet::new());
        for line in sample.input.lines() {
            walk.after_blanks.extend(line.trim().is_empty().then_some(walk.tokens.len()));
            walk.tokens.extend(tokens_of(line));
        }
        walk.block(None).filter(|()| walk.at == walk.tokens.len())?;
    }
    let Walk { seen, breaks, starts, .. } = walk;
    let blank_line = match Vec::from_iter(starts)[..] {
        [(true, true)] | [(false, true), (true, true)] => Some(BlankLine::BeforeEach),
        [(false, true), (true, false)] => Some(BlankLine::Between),
        _ => None,
    };
    layout.repeats.iter_mut().filter(|it| it.are_tests).for_each(|tests| tests.blank_line = blank_line);
    layout.variables.iter_mut().zip(seen).for_each(|(variable, seen)| variable.seen = seen);
    for ((block, place), ends_line) in breaks.into_iter().filter(|(_, ends_line)| ends_line.len() == 1) {
        layout.items_mut(block)[place].ends_line = ends_line.contains(&true);
    }
    Some(layout)
}

fn tokens_of(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let count = line.split_whitespace().count();
    line.split_whitespace().zip(1..).map(move |(token, nth)| (token, nth == count))
}

impl Walk<'_> {
    /// The gap after the last item is noted only if another row follows.
    fn block(&mut self, block: Block) -> Option<()> {
        let items = self.layout.items(block);
        let mut follows_a_token = false;
        for (place, item) in items.iter().enumerate() {
            let start = self.at;
            self.item(item)?;
            // Beside an empty list, the end of a line tells nothing.
            if follows_a_token && self.at > start {
                self.note_the_gap((block, place - 1), start);
            }
            follows_a_token = self.at > start;
        }
        Some(())
    }

    fn note_the_gap(&mut self, after: (Block, usize), next_token: usize) {
        if next_token < self.tokens.len() {
            self.breaks.entry(after).or_default().insert(self.tokens[next_token - 1].1);
        }
    }

    fn next(&mut self) -> Option<&str> {
        self.at += 1;
        self.tokens.get(self.at - 1).map(|&(token, _)| token)
    }

    fn item(&mut self, item: &Item) -> Option<()> {
        match &item.shape {
            Shape::Literal(text) => (self.next()? == text).then_some(()),
            Shape::Value(variable) => self.value(*variable),
            &Shape::Repeat(repeat) => {
                let own = &self.layout.repeats[repeat];
                let count = own.count().value(&|name| self.values[self.layout.counter(name, own.block)?])?;
                for row in 1..=count {
                    let (start, tag) =
                        (self.at, self.tokens.get(self.at).map(|&(token, _)| Shape::Literal(token.into())));
                    let nth = own
                        .bodies
                        .iter()
                        .position(|body| body.first().map(|it| &it.shape) == tag.as_ref())
                        .unwrap_or(0);
                    let body = Some(Branch { repeat, nth });
                    self.starts.extend(own.are_tests.then(|| (row == 1, self.after_blanks.contains(&start))));
                    self.steps += 1;
                    self.block(body).filter(|()| self.steps < MOST_STEPS)?;
                    if row < count && self.at > start {
                        self.note_the_gap((body, own.bodies[nth].len() - 1), self.at);
                    }
                }
                Some(())
            }
        }
    }

    fn value(&mut self, variable: usize) -> Option<()> {
        let own = &self.layout.variables[variable];
        let length = own
            .spelt_length
            .as_ref()
            .and_then(|it| it.value(&|name| self.values[self.layout.counter(name, own.block)?]));
        let token = self.next()?.to_string();
        let (value, seen) = (token.parse::<i128>().ok(), &mut self.seen[variable]);
        let fraction = token.split_once('.').filter(|_| token.parse::<f64>().is_ok());
        seen.least_and_most = value
            .map(|it| seen.least_and_most.map_or((it, it), |(least, most)| (it.min(least), it.max(most))))
            .or(seen.least_and_most);
        seen.has_words |= value.is_none() && fraction.is_none();
        seen.decimals = seen.decimals.max(fraction.map_or(0, |(_, digits)| digits.len()));
        seen.characters.extend(token.chars());
        seen.longest = seen.longest.max(token.len());
        let lengths = seen.lengths.get_or_insert_with(|| (0..variable).collect());
        lengths.retain(|&it| self.values[it] == Some(token.len() as i128));
        self.values[variable] = value;
        length.is_none_or(|length| length == token.len() as i128).then_some(())
    }
}
