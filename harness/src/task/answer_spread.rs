//! How varied the answers of a set are.

use crate::system::files::hash_of;
use std::collections::{BTreeMap, HashSet};

/// A longer line is no stock answer such as `-1` or `IMPOSSIBLE`.
const LONGEST_CONSTANT: usize = 24;
/// Fewer tests say nothing of a spread.
const LEAST_TESTS: usize = 8;
/// One answer is degenerate from this share on. Where there are only two, one is bound to have half.
const DEGENERATE_SHARE: f64 = 0.6;
const DEGENERATE_SHARE_OF_TWO: f64 = 0.8;

/// This is what matters here of one answer.
#[derive(Clone)]
pub struct Gist {
    pub hash: u64,
    /// All of its lines are this.
    pub constant: Option<String>,
    /// Each of its lines is one whole number, and these are the least and the greatest.
    pub numbers: Option<[i128; 2]>,
}

impl Gist {
    pub fn of(answer: &[u8]) -> Gist {
        let lines = || answer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let constant = lines().next().filter(|first| first.len() <= LONGEST_CONSTANT && lines().all(|it| it == *first));
        let number = |line: &[u8]| str::from_utf8(line).ok()?.parse::<i128>().ok().map(|number| [number; 2]);
        Gist {
            hash: hash_of(answer),
            constant: constant.map(|line| String::from_utf8_lossy(line).into_owned()),
            numbers: span(lines().map(number)),
        }
    }

    /// Says how far from 0 its numbers get.
    pub fn magnitude(&self) -> u128 {
        self.numbers.map_or(0, |[least, most]| least.unsigned_abs().max(most.unsigned_abs()))
    }
}

/// Gives `None` if any is missing.
fn span(mut all: impl Iterator<Item = Option<[i128; 2]>>) -> Option<[i128; 2]> {
    let first = all.next()??;
    all.try_fold(first, |[least, most], next| next.map(|next| [least.min(next[0]), most.max(next[1])]))
}

#[derive(Clone, Debug, PartialEq)]
pub struct AnswerSpread {
    pub tests: usize,
    pub different: usize,
    /// This constant is the answer of the most tests, and of so many.
    pub commonest: Option<(String, usize)>,
    /// This spans the answers that are numbers.
    pub numbers: Option<[i128; 2]>,
}

impl AnswerSpread {
    pub fn of<'a>(gists: impl Iterator<Item = &'a Gist> + Clone) -> AnswerSpread {
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        gists.clone().flat_map(|gist| &gist.constant).for_each(|constant| *counts.entry(constant).or_default() += 1);
        let commonest = counts.into_iter().max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 1);
        AnswerSpread {
            tests: gists.clone().count(),
            different: gists.clone().map(|gist| gist.hash).collect::<HashSet<_>>().len(),
            commonest: commonest.map(|(constant, count)| (constant.clone(), count)),
            numbers: span(gists.map(|gist| gist.numbers).filter(Option::is_some)),
        }
    }

    /// Gives the answer that most tests have, so that they show little else.
    pub fn degenerate(&self) -> Option<&String> {
        let (constant, count) = self.commonest.as_ref()?;
        let share = if self.different <= 2 { DEGENERATE_SHARE_OF_TWO } else { DEGENERATE_SHARE };
        (self.tests >= LEAST_TESTS && *count as f64 >= share * self.tests as f64).then_some(constant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(answers: &[(&str, usize)]) -> AnswerSpread {
        let gists = answers.iter().flat_map(|&(answer, count)| vec![Gist::of(answer.as_bytes()); count]);
        AnswerSpread::of(Vec::from_iter(gists).iter())
    }

    #[test]
    fn an_answer_is_degenerate_if_it_crowds_out_the_others() {
        let crowded = spread(&[("-1\n", 4), ("-1\n-1\n", 3), ("-1\n5\n", 2), ("2 7\n", 1)]);
        assert_eq!((crowded.degenerate(), crowded.numbers), (Some(&"-1".into()), Some([-1, 5])));
        assert_eq!(spread(&[("NO\n", 7), ("YES\n", 3)]).degenerate(), None);
        assert_eq!(spread(&[("NO\n", 9), ("YES\n", 1)]).degenerate(), Some(&"NO".into()));
        assert_eq!(spread(&[("NO\n", 3)]).degenerate(), None);
        assert_eq!(spread(&[("", 9)]).degenerate(), None);
    }
}
