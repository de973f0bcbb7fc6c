//! Sample inputs as lines of tokens.

use std::collections::BTreeSet;

/// So many rows show what kind of values a column has.
pub(super) const GLANCE: usize = 2000;
/// So many first tokens are more than tags are, and so many widths more than kinds of line.
const TOO_MANY_KINDS: usize = super::lines::MOST_TAGS + 1;

pub struct Samples<'a> {
    pub(super) joined: &'a [u8],
    pub(super) all: Vec<Sample<'a>>,
}

pub(super) struct Sample<'a> {
    /// Only the lines that have tokens are kept.
    pub lines: Vec<Tokens<'a>>,
    /// Landmarks are the first line of each width and of each first token, up to a few in each glance's worth of lines.
    /// They stand for the rest, so that a rare kind of query is seen without a look at every row.
    pub landmarks: Vec<usize>,
}

/// This holds the tokens of one line. The default stands for the end of a sample.
#[derive(Clone, Copy, Default)]
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    pub width: usize,
}

impl<'a> Samples<'a> {
    /// `joined` has the samples, of these lengths, with one line end between each two.
    pub fn new(joined: &'a [u8], lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut start = 0;
        let next = |length: usize| {
            let text = &joined[start..start + length];
            start += length + 1;
            Sample::new(text)
        };
        Samples { joined, all: lengths.into_iter().map(next).collect() }
    }
}

impl<'a> Sample<'a> {
    fn new(text: &'a [u8]) -> Self {
        let all = text.split(|&byte| byte == b'\n').map(|text| Tokens { text, width: crate::tokens(text).count() });
        let lines: Vec<Tokens> = all.filter(|tokens| tokens.width > 0).collect();
        let mut landmarks = Vec::new();
        for (glance, start) in lines.chunks(GLANCE).zip((0..).step_by(GLANCE)) {
            let mut widths = BTreeSet::new();
            let mut firsts = BTreeSet::new();
            for (place, line) in glance.iter().enumerate() {
                let has_new_width = widths.len() < TOO_MANY_KINDS && widths.insert(line.width);
                let has_new_first = firsts.len() < TOO_MANY_KINDS && firsts.insert(line.get(0));
                if has_new_width || has_new_first {
                    landmarks.push(start + place);
                }
            }
        }
        Sample { lines, landmarks }
    }
}

impl<'a> Tokens<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        crate::tokens(self.text)
    }

    pub fn get(self, place: usize) -> Option<&'a [u8]> {
        self.iter().nth(place)
    }

    pub fn without_first(self) -> Self {
        let skipped = self.get(0).map_or(0, <[u8]>::len);
        Tokens { text: &self.text.trim_ascii_start()[skipped..], width: self.width.saturating_sub(1) }
    }
}
