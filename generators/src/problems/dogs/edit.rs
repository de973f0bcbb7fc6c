//! Smaller kennels. Removing a dog from a cycle silences it, so a dog can also be spliced out.

use super::{Dogs, MAX_SECONDS, MAX_WAIT};
use crate::minimize::{Editable, Input, List, Scalar, Tactics};
use crate::problems::number;
use crate::shapes::{pairs, renumbered, swapping};
use crate::writer::Writer;
use std::ops::Range;

const FEW_DOGS: usize = 16;

impl Dogs {
    fn dropping(&self, gone: Range<usize>) -> Dogs {
        let kept = |&(a, b): &(u32, u32)| Some((renumbered(a, &gone)?, renumbered(b, &gone)?));
        Dogs {
            waits: [&self.waits[..gone.start], &self.waits[gone.end..]].concat(),
            pairs: self.pairs.iter().filter_map(kept).collect(),
            seconds: self.seconds,
        }
    }

    /// Each dog that goes is replaced by one that it hears; with `pass_wait` its listeners wait that much longer.
    fn splicing(&self, gone: Range<usize>, pass_wait: bool) -> Dogs {
        let mut spliced = self.clone();
        for dog in gone.start as u32..gone.end as u32 {
            let Some(&(heard, _)) = spliced.pairs.iter().find(|&&(a, b)| b == dog && a != dog) else { continue };
            let wait = if pass_wait { spliced.waits[dog as usize] } else { 0 };
            for (barker, listener) in spliced.pairs.iter_mut().filter(|(barker, _)| *barker == dog) {
                *barker = heard;
                spliced.waits[*listener as usize] = (spliced.waits[*listener as usize] + wait).min(MAX_WAIT as u32);
            }
        }
        spliced.pairs.retain(|(a, b)| a != b);
        spliced.dropping(gone)
    }

    fn merging(&self, kept: usize, gone: usize) -> Dogs {
        let moved = |dog: u32| if dog as usize == gone { kept as u32 } else { dog };
        let pairs = self.pairs.iter().map(|&(a, b)| (moved(a), moved(b))).filter(|(a, b)| a != b).collect();
        Dogs { pairs, ..self.clone() }.dropping(gone..gone + 1)
    }
}

impl Tactics for Dogs {}

impl<'a> Editable<'a> for Dogs {
    fn text(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.line([self.waits.len()]);
        self.waits.iter().for_each(|&wait| writer.line([wait]));
        writer.line([self.pairs.len()]);
        self.pairs.iter().for_each(|&(barker, listener)| writer.line([barker + 1, listener + 1]));
        writer.line([self.seconds]);
        writer.bytes
    }

    fn lists(&self) -> Vec<List> {
        vec![List { len: self.waits.len() - 1, least: 1, ways: 3 }, List { len: self.pairs.len(), least: 1, ways: 1 }]
    }

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'a>> {
        let dogs = range.start + 1..range.end + 1;
        let smaller = match (list, way) {
            (0, 0) => self.dropping(dogs),
            (0, _) => self.splicing(dogs, way == 2),
            _ => Dogs { pairs: [&self.pairs[..range.start], &self.pairs[range.end..]].concat(), ..self.clone() },
        };
        Some(smaller.into_input())
    }

    fn numbers(&self) -> Vec<Scalar> {
        let waits = self.waits.iter().map(|&wait| number(wait, 1, MAX_WAIT, 1));
        let ends =
            self.pairs.iter().flat_map(|&(a, b)| [a, b]).map(|dog| number(dog, 0, self.waits.len() as u64 - 1, 2));
        std::iter::once(number(self.seconds, 1, MAX_SECONDS, 0)).chain(waits).chain(ends).collect()
    }

    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'a>> {
        let mut changed = self.clone();
        let ends = changed.pairs.iter_mut().flat_map(|(a, b)| [a, b]);
        let mut slots: Vec<_> = std::iter::once(&mut changed.seconds).chain(&mut changed.waits).chain(ends).collect();
        for &(place, value) in changes {
            **slots.get_mut(place)? = u16::try_from(value).ok()?.into();
        }
        Some(changed.into_input())
    }

    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'a>> + '_> {
        let few = if self.waits.len() <= FEW_DOGS { self.waits.len() } else { 0 };
        let sorted = std::iter::once_with(|| {
            let mut sorted = self.clone();
            sorted.pairs.sort_unstable();
            sorted
        });
        // Another dog starts, and the first is gone: for a bug that shows only further down the street.
        let later_start = (1..few).map(|dog| self.relabelled(swapping(0, dog)).dropping(dog..dog + 1));
        let all = later_start
            .chain(pairs(few).map(|(a, b)| self.merging(a, b)))
            .chain(sorted)
            .chain(pairs(few).map(|(a, b)| self.relabelled(swapping(a, b))));
        Box::new(all.map(Dogs::into_input))
    }
}
