//! Random inputs often have small answers, or one that stands for "none". This climbs on the answer at a small size, and
//! carries the best patterns over to the bounds.

use super::Search;
use super::admit::add_for_its_own_sake;
use super::builds::Builds;
use super::matrix::{KillMatrix, Target};
use super::shares::Phase;
use super::supply::Supply;
use super::test_case::TestCase;
use crate::exec::{Pool, Timer};
use crate::system::order::SharedSort;
use crate::task::{AnswerSpread, Gist, Verdict};
use anyhow::Result;
use generators::steer::{Climb, Constants, Pattern};
use generators::{Case, Model, Size};
use std::cmp::Reverse;

const MOST_STARTS: usize = 96;
const GENERATIONS: u64 = 40;
const GENERATION: u64 = 24;
/// So many families are made at the bounds beside the climb's best.
const BEST_FAMILIES: usize = 2;
/// A new test must have so many times the largest answer, or the size of the largest test with a telling one.
const GAIN: u128 = 2;

struct AnswerHunt<'a> {
    supply: Supply<'a>,
    model: &'a dyn Model,
    degenerate: Option<String>,
    timer: Timer,
}

struct Scored {
    pattern: Pattern,
    test_case: TestCase,
    /// It is 0 for the degenerate answer.
    score: u128,
}

pub fn hunt(search: &mut Search, builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
    if search.task.problem.is_interactive() {
        return Ok(());
    }
    let (whole, subtasks) = (search.task.timer_for(Phase::Answers), matrix.subtasks());
    for (done, &subtask) in subtasks.iter().rev().enumerate() {
        let tests = Vec::from_iter(matrix.entries.iter().filter(|entry| matrix.guards(entry, subtask)));
        let gists = Vec::from_iter(tests.iter().map(|entry| Gist::of(&entry.test_case.answer)));
        let spread = AnswerSpread::of(gists.iter());
        if spread.numbers.is_none() && spread.degenerate().is_none() {
            continue;
        }
        let sources = search.sources.of(subtask, pool)?;
        let Some((source, model)) = sources.first().and_then(|it| Some((it, &**it.description()?))) else { continue };
        pool.events().phase(&format!("looking for other answers in subtask {subtask}"), None);
        let (supply, timer) = (search.task.supply(subtask, source)?, whole.turn(subtasks.len() - done));
        let hunt = AnswerHunt { supply, model, degenerate: spread.degenerate().cloned(), timer };
        let scores = Vec::from_iter(gists.iter().map(|gist| hunt.score(gist)));
        let telling = tests.iter().zip(&scores).filter(|(_, score)| **score > 0);
        let most_bytes = telling.map(|(entry, _)| entry.test_case.input.len() as u128).max().unwrap_or(0);
        let best_score = scores.into_iter().max().unwrap_or(0);

        let like = Case { subtask: source.subtask, ..Case::new(search.task.seed, Size::Max, 0) };
        let finalists = hunt.finalists(like, pool)?;
        let bytes = |it: &&Scored| it.test_case.input.len() as u128;
        let highest =
            finalists.iter().max_by_key(|it| it.score).filter(|it| it.score > best_score.saturating_mul(GAIN));
        let largest = finalists.iter().filter(|it| it.score > 0 && hunt.degenerate.is_some()).max_by_key(bytes);
        let largest = largest.filter(|it| bytes(it) > most_bytes * GAIN);
        let highest = highest.filter(|it| it.score > 1);
        for (target, found) in [(Target::LargeAnswer, highest), (Target::UncommonAnswer, largest)] {
            let Some(Scored { test_case: found, .. }) = found else { continue };
            if let Some(same) = matrix.entries.iter_mut().find(|it| it.is_added && it.test_case.input == found.input) {
                same.kills.insert(target, Verdict::WrongAnswer);
            } else if let Some(mut entry) = search.admit(&found.input, &found.origin, subtask, pool)? {
                entry.kills.insert(target, Verdict::WrongAnswer);
                add_for_its_own_sake(entry, builds, pool, matrix)?;
            }
        }
    }
    Ok(())
}

impl AnswerHunt<'_> {
    fn score(&self, gist: &Gist) -> u128 {
        if gist.constant.is_some() && gist.constant == self.degenerate { 0 } else { gist.magnitude().saturating_add(1) }
    }

    fn scored<I: Sync>(
        &self,
        items: &[I],
        timer: &Timer,
        pool: &mut Pool,
        make: impl Fn(&I) -> Option<(Pattern, Vec<u8>)> + Sync,
    ) -> Result<Vec<Scored>> {
        let scored = pool.map(items, |item, runner| {
            let Some((pattern, input)) = Some(item).filter(|_| !timer.is_up()).and_then(&make) else { return Ok(None) };
            let test_case = self.supply.vetted(&input, "sought for its answer".into(), runner)?;
            Ok(test_case.map(|test_case| Scored {
                pattern,
                score: self.score(&Gist::of(&test_case.answer)),
                test_case,
            }))
        })?;
        Ok(scored.into_iter().flatten().collect())
    }

    /// Gives the best small input, and the best patterns at the bounds.
    fn finalists(&self, like: Case, pool: &mut Pool) -> Result<Vec<Scored>> {
        let (constants, climbing) = (Constants::default(), &self.timer.turn(2));
        let mut climb = Climb::new(self.model, &constants);
        let mut families = Pattern::of_each_family(self.model, &like, 0);
        families.truncate(MOST_STARTS);
        let mut latest = self.scored(&families, climbing, pool, |family| climb.start(family))?;
        latest.order_by_key(|it| Reverse(it.score));
        let best_families = Vec::from_iter(latest.iter().take(BEST_FAMILIES).map(|it| Pattern::of(it.pattern.case)));
        let mut best: Option<Scored> = None;
        for generation in 0..GENERATIONS {
            latest.iter().for_each(|it| climb.note_score(&it.pattern, it.score.try_into().unwrap_or(u64::MAX)));
            best = latest.into_iter().chain(best).max_by_key(|it| it.score);
            let cases =
                Vec::from_iter((0..GENERATION).map(|nth| Case { number: generation * GENERATION + nth, ..like }));
            latest = self.scored(&cases, climbing, pool, |case| climb.propose(case))?;
        }
        let patterns = [best_families, climb.champions()].concat();
        let large = self.scored(&patterns, &self.timer, pool, |it| Some((it.clone(), it.input(self.model, None)?)))?;
        Ok(large.into_iter().chain(best).collect())
    }
}
