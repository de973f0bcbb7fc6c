//! Tries damaged copies of a few small tests on the validators, and damaged copies of their answers on the checker.

use crate::assess::{Fault, Outputs, checkers_word, refusal_by};
use crate::exec::{Pool, Runner};
use crate::search::score::problem_of;
use crate::system::order::SharedSort;
use crate::task::Damage::{self, *};
use crate::task::{Problem, Program, Remark, TestSet};
use anyhow::Result;
use generators::{Rules, count_tokens};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A damaged test may be valid by luck, so a damage counts as accepted only if it is on so many.
const TESTS_TRIED: usize = 3;
/// A test with fewer tokens, such as `NO`, shows little of a program.
const ENOUGH_TOKENS: usize = 3;
/// A program that takes longer on one small test hangs, and is not waited for again.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Any of these may happen to be allowed, so only a crash on them is worth a word.
const ONLY_FOR_CRASHES: [Damage; 5] = [HugeFirst, LargeLast, NegativeFirst, NegativeLast, Binary];
/// No input may have these.
const OF_AN_INPUT: [Damage; 8] =
    [Empty, NoLastLine, NoLastToken, FurtherLine, Word, LeadingZero, LeadingBlank, EmptyLine];
/// An output that is cut off is what a crash or a forgotten flush leaves.
const OF_AN_OUTPUT: [Damage; 3] = [Empty, NoLastLine, NoLastToken];
const OTHERS_OF_AN_OUTPUT: [Damage; 2] = [FurtherLine, Word];

struct SmallTest {
    name: String,
    problem: Problem,
    input: Vec<u8>,
    answer: Vec<u8>,
}

enum Outcome {
    Accepted,
    Refused,
    /// The text is the program's fate.
    Crashed(String),
}

/// Each tried damage comes with its test and what became of it.
type Trials<'a> = Vec<(Damage, &'a SmallTest, Outcome)>;
type Ask<'a> = dyn Fn(&SmallTest, &[u8], &mut Runner) -> Result<Outcome> + Sync + 'a;

pub fn remarks(problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<Vec<Remark>> {
    pool.events().phase("trying damaged tests", None);
    let mut remarks = of_the_validators(problem, set, pool)?;
    // What follows an interactor reads only what that has written.
    if let Some(checker) = problem.checker_program().filter(|_| !problem.is_interactive()) {
        remarks.extend(of_the_checker(problem, checker, set, pool)?);
    }
    Ok(remarks)
}

fn of_the_validators(problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<Vec<Remark>> {
    if !problem.has_validator() {
        return Ok(Vec::new());
    }
    let small_tests = small_tests(problem, set, input_of)?;
    let by_description = |small: &SmallTest, input: &[u8], _: &mut Runner| {
        let rules = Rules { subtask: None, strict: true };
        let is_refused = small.problem.model().is_some_and(|model| model.validate(input, rules).is_err());
        Ok(if is_refused { Outcome::Refused } else { Outcome::Accepted })
    };
    let mut accepted =
        always_accepted(&tried(&small_tests, input_of, &OF_AN_INPUT, pool, &by_description)?, &OF_AN_INPUT);
    let mut remarks = Vec::new();
    for (index, validator) in problem.validators.iter().enumerate() {
        let ask = |small: &SmallTest, input: &[u8], runner: &mut Runner| match refusal_by(
            index,
            &small.problem,
            runner,
            input,
        ) {
            Ok(refusal) => Ok(refusal.map_or(Outcome::Accepted, |_| Outcome::Refused)),
            Err(error) => crash_of(validator, error),
        };
        let trials = tried(&small_tests, input_of, &[&OF_AN_INPUT[..], &ONLY_FOR_CRASHES].concat(), pool, &ask)?;
        remarks.extend(first_crash(validator, &trials));
        accepted = always_accepted(&trials, &accepted);
    }
    if !accepted.is_empty() {
        remarks.push(Remark::AcceptsDamagedInputs { test: small_tests[0].name.clone(), damages: accepted });
    }
    Ok(remarks)
}

fn of_the_checker(problem: &Problem, checker: &Program, set: &TestSet, pool: &mut Pool) -> Result<Vec<Remark>> {
    let ask = |small: &SmallTest, output: &[u8], runner: &mut Runner| {
        let outputs = Outputs { input: &small.input, output, answer: Some(&small.answer) };
        match checkers_word(&small.problem, checker, runner, outputs) {
            Ok(is_accepted) => Ok(if is_accepted { Outcome::Accepted } else { Outcome::Refused }),
            Err(error) => crash_of(checker, error),
        }
    };
    let mut small_tests = small_tests(problem, set, answer_of)?;
    // An answer file may hold something else than a right output.
    let on_answers = pool.map(&small_tests, |small, runner| ask(small, &small.answer, &mut runner.fresh()))?;
    let mut are_outputs = on_answers.iter().map(|outcome| matches!(outcome, Outcome::Accepted));
    small_tests.retain(|_| are_outputs.next() == Some(true));
    let damages = [&OF_AN_OUTPUT[..], &OTHERS_OF_AN_OUTPUT, &ONLY_FOR_CRASHES].concat();
    let trials = tried(&small_tests, answer_of, &damages, pool, &ask)?;
    let mut remarks = Vec::from_iter(first_crash(checker, &trials));
    let damages = always_accepted(&trials, &OF_AN_OUTPUT);
    if !damages.is_empty() {
        remarks.push(Remark::AcceptsDamagedOutputs {
            checker: checker.to_string(),
            test: small_tests[0].name.clone(),
            damages,
        });
    }
    Ok(remarks)
}

fn input_of(small: &SmallTest) -> &[u8] {
    &small.input
}

fn answer_of(small: &SmallTest) -> &[u8] {
    &small.answer
}

fn crash_of(program: &Program, error: anyhow::Error) -> Result<Outcome> {
    let fault: Fault = error.downcast()?;
    Ok(Outcome::Crashed(fault.what.trim_start_matches(&program.to_string()).trim_start().into()))
}

/// Gives the smallest tests whose texts differ, and have enough tokens if any do.
fn small_tests(problem: &Problem, set: &TestSet, text: fn(&SmallTest) -> &[u8]) -> Result<Vec<SmallTest>> {
    let mut tests = set.tests.iter().map(|test| Ok((test.input.load()?.len(), test))).collect::<Result<Vec<_>>>()?;
    tests.order_by_key(|&(bytes, _)| bytes);
    let (mut rich, mut poor): (Vec<SmallTest>, Vec<SmallTest>) = (Vec::new(), Vec::new());
    for (_, test) in tests {
        let answer = test.answer.as_ref().map(|answer| answer.load()).transpose()?.unwrap_or_default().into_owned();
        let (name, problem) = (test.name.clone(), problem_of(problem, set, test));
        let small = SmallTest { name, problem, input: test.input.load()?.into_owned(), answer };
        let chosen = if count_tokens(text(&small)) >= ENOUGH_TOKENS { &mut rich } else { &mut poor };
        if chosen.len() < TESTS_TRIED && chosen.iter().all(|known| text(known) != text(&small)) {
            chosen.push(small);
        }
        if rich.len() == TESTS_TRIED {
            break;
        }
    }
    Ok(if rich.is_empty() { poor } else { rich })
}

fn tried<'a>(
    small_tests: &'a [SmallTest],
    text: fn(&SmallTest) -> &[u8],
    damages: &[Damage],
    pool: &mut Pool,
    ask: &Ask,
) -> Result<Trials<'a>> {
    let has_hung = AtomicBool::new(false);
    let jobs = Vec::from_iter(small_tests.iter().flat_map(|small| damages.iter().map(move |&damage| (damage, small))));
    let trials = pool.map(&jobs, |&(damage, small), runner| {
        let Some(copy) = damaged(text(small), damage).filter(|_| !has_hung.load(Relaxed)) else { return Ok(None) };
        let timer = runner.timer(Some(LONGEST_WAIT));
        let outcome = ask(small, &copy, &mut runner.fresh())?;
        has_hung.fetch_or(timer.is_up(), Relaxed);
        Ok(Some((damage, small, outcome)))
    })?;
    Ok(trials.into_iter().flatten().collect())
}

fn always_accepted(trials: &Trials, damages: &[Damage]) -> Vec<Damage> {
    let is_accepted = |wanted: &Damage| {
        let mut outcomes = trials.iter().filter(|(damage, ..)| damage == wanted).peekable();
        // The remark names the first test.
        let is_tried = outcomes.peek().is_some_and(|(_, small, _)| small.name == trials[0].1.name);
        is_tried && outcomes.all(|(.., outcome)| matches!(outcome, Outcome::Accepted))
    };
    damages.iter().copied().filter(is_accepted).collect()
}

fn first_crash(program: &Program, trials: &Trials) -> Option<Remark> {
    trials.iter().find_map(|(damage, small, outcome)| {
        let Outcome::Crashed(fate) = outcome else { return None };
        Some(Remark::Crashes {
            program: program.to_string(),
            fate: fate.clone(),
            test: small.name.clone(),
            damage: *damage,
        })
    })
}

/// Gives `None` where the damage does not apply, or another one does the same.
fn damaged(text: &[u8], damage: Damage) -> Option<Vec<u8>> {
    let body = text.trim_ascii_end();
    let start_of_last = |is_a_break: fn(&u8) -> bool| body.iter().rposition(is_a_break);
    let cut_at = |end: usize| [body[..end].trim_ascii_end(), b"\n"].concat();
    let with = |place: Range<usize>, new: &[u8]| [&text[..place.start], new, &text[place.end..]].concat();
    let (first, last) = (numbers(text).next(), numbers(text).last());
    Some(match damage {
        _ if body.is_empty() => return None,
        Empty => Vec::new(),
        NoLastLine => cut_at(start_of_last(|&byte| byte == b'\n')?),
        NoLastToken => cut_at(start_of_last(u8::is_ascii_whitespace).filter(|&at| body[at] != b'\n')?),
        FurtherLine => [text, b"? junk 1\n"].concat(),
        Word => with(first?, b"x?"),
        HugeFirst => with(first?, &[b'9'; 30]),
        LargeLast => with(last?, b"2147483647"),
        NegativeFirst => with(first?, b"-1000000000"),
        NegativeLast => with(last?, b"-1000000000"),
        LeadingZero => {
            with(first.filter(|place| text[place.start] != b'-').map(|place| place.start..place.start)?, b"0")
        }
        LeadingBlank => with(0..0, b" "),
        EmptyLine => [text, b"\n"].concat(),
        Binary => (0..=u8::MAX).rev().collect(),
    })
}

/// Gives the places of the tokens that are whole numbers. One with a leading zero, or too long for any type, is a word.
fn numbers(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_a_number = |token: &[u8]| {
        str::from_utf8(token).is_ok_and(|token| token.parse::<i64>().is_ok_and(|number| number.to_string() == token))
    };
    let tokens = text.split(u8::is_ascii_whitespace).scan(0, |start, token| {
        let place = *start..*start + token.len();
        *start = place.end + 1;
        Some(place)
    });
    tokens.filter(move |place| is_a_number(&text[place.clone()]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_damage_changes_the_text_in_its_own_way_or_does_not_apply() {
        let rows = [
            ("2\n5 7\n", NoLastLine, Some("2\n")),
            ("2\n5 7\n", NoLastToken, Some("2\n5\n")),
            ("2\n5\n", NoLastToken, None),
            ("5 7\n", NoLastLine, None),
            ("a 007 -3 4 b\n", NegativeFirst, Some("a 007 -1000000000 4 b\n")),
            ("a 007 -3 4 b\n", LargeLast, Some("a 007 -3 2147483647 b\n")),
            ("YES\n", Word, None),
            ("\n", Empty, None),
        ];
        for (text, damage, expected) in rows {
            assert_eq!(damaged(text.as_bytes(), damage), expected.map(Vec::from), "{text:?} {damage}");
        }
    }
}
