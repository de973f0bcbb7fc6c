//! Reads clues from the bank: the lines that its cases reach, their sizes, and the tokens that are wrong.

use super::RepairJob;
use super::bank::{Bank, Case};
use super::pace::Extent;
use crate::assess::largest_number;
use crate::exec::{Pool, Runner, Streams};
use crate::search::copies::{Copies, Variant};
use crate::search::mutants::fixes::{Clues, Spectrum};
use crate::search::mutants::{lines_reached, with_marks};
use crate::task::{Assessment, Failure, Limits, Program, Verdict};
use anyhow::Result;
use generators::{count_tokens, tokens};
use std::collections::BTreeSet;
use std::time::Duration;

/// Watching the lines takes this part of the time.
const SHARE: f64 = 0.08;
/// Below this a slip has nothing to do with size.
const HUGE: Extent = Extent { tokens: 200, largest_number: 1 << 15 };
/// From here on a type, or an array of a fixed size, may be too small.
const SIZABLE: Extent = Extent { tokens: 20, largest_number: 20 };
/// So many passing cases show that small inputs are no trouble.
const MANY_PASSING: usize = 20;
const MOST_WRONG_TOKENS: usize = 8;
const MOST_INPUT_TOKENS: usize = 32;
const LONGEST_TOKEN: usize = 200;

/// It is built while the bank is gathered.
pub fn begin_marked_copy(drafts: &Copies, pool: &Pool) -> Program {
    let copy = drafts.template.with_text(&with_marks(drafts.syntax).0);
    pool.meanwhile().add(std::slice::from_ref(&copy), 1);
    copy
}

pub fn of(job: RepairJob, bank: &Bank, marked: &Program, pool: &mut Pool) -> Result<Clues> {
    let RepairJob { submission, failure, .. } = job;
    let failing: Vec<&Case> = bank.cases().iter().filter(|case| case.has_failed).collect();
    let extent = |case: &&Case| {
        let of_the_input = Extent::of(&case.input.load()?);
        let in_the_answer = case.load_answer()?.map_or(0, |answer| largest_number(&answer));
        Ok(Extent { largest_number: of_the_input.largest_number.max(in_the_answer), ..of_the_input })
    };
    let extents = failing.iter().map(extent).collect::<Result<Vec<_>>>()?;
    let all_reach =
        |least: Extent| extents.iter().all(|it| it.tokens >= least.tokens || it.largest_number >= least.largest_number);
    let has_crashed = failure.verdict() == Verdict::RuntimeError;
    let counts = submission.problem.model().map(|model| model.counts(&failure.input)).unwrap_or_default();
    Ok(Clues {
        wrong_tokens: wrong_tokens(job, &failing, pool)?,
        input: tokens(&failure.input).take(MOST_INPUT_TOKENS).filter_map(word).collect(),
        length: count_tokens(&failure.input),
        bounds: counts.iter().filter_map(|count| count.bound).map(i128::from).collect(),
        modulus: submission.problem.stated.modulus,
        needs_large_inputs: all_reach(HUGE) && bank.counts().passing >= MANY_PASSING,
        may_lack_room: all_reach(SIZABLE) || has_crashed,
        has_crashed,
        has_run_out_of_stack: failure.run.crash().is_some_and(|crash| crash.exception == "RecursionError"),
        blamed_lines: job.blamed_lines.into(),
        spectrum: spectrum(job, bank, marked, pool)?,
    })
}

fn word(token: &[u8]) -> Option<String> {
    String::from_utf8(token.into()).ok().filter(|word| word.len() <= LONGEST_TOKEN)
}

/// The longest answers show the most of a string that is mistyped.
fn wrong_tokens(job: RepairJob, failing: &[&Case], pool: &mut Pool) -> Result<Vec<[String; 2]>> {
    let pair = |failure: &Failure| {
        let difference = failure.difference()?;
        let expected = &failure.expected()?[difference.in_answer.clone()];
        Some([word(&failure.run.output[difference.in_output.clone()])?, word(expected)?])
    };
    let solution = &Variant::whole(job.submission.solution);
    let timer = pool.timer(Some(job.time.mul_f64(SHARE)));
    let others = pool.map(&failing[1..], |case, runner| {
        let is_due = !case.is_large && !timer.is_up();
        let assessment = if is_due { case.assess(solution, case.problem.limits.time, runner)? } else { None };
        Ok(assessment.and_then(Assessment::failure).as_ref().and_then(pair))
    })?;
    let longest_last: BTreeSet<(usize, [String; 2])> =
        others.into_iter().flatten().map(|it| (it[1].len(), it)).collect();
    let others = longest_last.into_iter().rev().map(|(_, pair)| pair);
    Ok(pair(job.failure).into_iter().chain(others).take(MOST_WRONG_TOKENS).collect())
}

/// It is empty if the marked copy does not work.
fn spectrum(job: RepairJob, bank: &Bank, marked: &Program, pool: &mut Pool) -> Result<Spectrum> {
    let mut spectrum = Spectrum::default();
    pool.meanwhile().wait_for(std::slice::from_ref(marked), Duration::MAX);
    if !pool.can_build(marked) {
        return Ok(spectrum);
    }
    let watch = |case: &Case, runner: &mut Runner| {
        let streams = Streams { keeps_all_errors: true, ..Streams::default() };
        let limits = Limits { time: case.problem.limits.time, ..case.problem.trusted_limits() };
        let run = case.run(marked, limits, streams, &mut runner.unaudited())?;
        let lines: BTreeSet<usize> = lines_reached(&run.errors).into_iter().collect();
        anyhow::Ok(Some(lines).filter(|lines| !lines.is_empty() && !run.timed_out()))
    };
    // The first run may have a runtime to start, which is not counted.
    let Some(first) = watch(bank.failure(), &mut pool.solo())? else { return Ok(spectrum) };
    spectrum.add(true, first);
    let timer = pool.timer(Some(job.time.mul_f64(SHARE)));
    let runner = &mut pool.solo();
    // Failing and passing cases take turns.
    let [mut failing, mut passing] =
        [true, false].map(|has_failed| bank.cases()[1..].iter().filter(move |case| case.is_known_to(has_failed)));
    let turns =
        std::iter::from_fn(|| Some([failing.next(), passing.next()]).filter(|pair| pair.iter().any(Option::is_some)));
    for case in turns.flatten().flatten().take_while(|_| !timer.is_up()) {
        watch(case, runner)?.into_iter().for_each(|lines| spectrum.add(case.has_failed, lines));
    }
    Ok(spectrum)
}
