//! A brute that holds only small inputs blames no solution past them, and hides no bug within them.

use super::setting::*;
use super::stressing::{TEN_SECONDS, stressed};
use crate::exec::fake::{Call, after, ends, numbers, prints};
use crate::search::campaign::Plan;
use crate::search::finding::Finding;
use crate::search::shrink::{Shrinking, shrink};
use crate::task::{Checker, Confirmed, Doubt, Ending, Judging, Origin, Role, Run};
use generators::minimize::Scope;
use std::time::Duration;

const FULL_BOUNDS: &str = "N: 1..200; A[N]: 0..10^9";

const SHORT_RUN: Plan = Plan { duration: Some(Duration::from_secs(4)), ..TEN_SECONDS };

type Condition = fn(&[i64]) -> bool;

/// The brute prints `garbage` where it `breaks`, and its checked build traps there.
fn with_a_brute_that(breaks: Condition, garbage: fn(&Call) -> Option<Run>, solution: impl Behaviour) -> Setting {
    let brute = move |call: &Call| if breaks(&list(call)) { garbage(call) } else { sum(call) };
    let setting = Setting::with(FULL_BOUNDS, brute, solution);
    let checked = move |call: &Call| if breaks(&list(call)) { ends(Ending::Signal(libc::SIGILL)) } else { sum(call) };
    setting.fake.give_checked_build(setting.problem.brute().unwrap(), checked);
    setting
}

fn wrong_where(is_wrong: Condition) -> impl Behaviour {
    move |call: &Call| if is_wrong(&list(call)) { wrong() } else { sum(call) }
}

#[test]
fn past_its_reach_a_brute_blames_nobody_whatever_it_does_there() {
    let garbage: [fn(&Call) -> Option<Run>; 3] = [|_| prints(-1), |_| ends(Ending::Signal(libc::SIGSEGV)), sum];
    for garbage in garbage {
        let (hit, progress) = stressed(&with_a_brute_that(|list| list.len() > 30, garbage, sum), SHORT_RUN, 1);
        let evidence = progress.evidence;
        assert!(hit.unwrap().is_none() && evidence.compared > 300 && evidence.largest.counts[0].largest == 200);
        assert!((20..=30).contains(&evidence.largest_compared.counts[0].largest));
        assert!(evidence.breakdown.unwrap().at.counts[0].largest > 30);
    }
}

#[test]
fn a_brute_that_overflows_on_large_values_blames_nobody() {
    let setting = with_a_brute_that(|list| list.iter().sum::<i64>() >= 1 << 31, |_| prints(-1), sum);
    assert!(stressed(&setting, SHORT_RUN, 1).0.unwrap().is_none());
}

#[test]
fn a_bug_within_the_reach_is_still_found() {
    let solution = wrong_where(|list| list.len() >= 25 && list.iter().sum::<i64>() % 7 == 3);
    let hit = stressed(&with_a_brute_that(|list| list.len() > 30, |_| prints(-1), solution), SHORT_RUN, 1).0;
    let hit = hit.unwrap().unwrap();
    assert!(hit.doubt.is_none() && numbers(&hit.confirmed.failure.input)[0] <= 30);
}

#[test]
fn a_fault_of_the_brute_that_no_size_explains_lets_no_wrong_solution_pass() {
    let conditions: [Condition; 3] = [|_| true, |list| list.len() == 2, |list| list.len() == 12];
    for condition in conditions {
        let hit = stressed(&with_a_brute_that(condition, sum, wrong_where(condition)), SHORT_RUN, 1).0;
        assert!(matches!(hit.unwrap().unwrap().doubt, Some(Doubt::PossiblyWrongAnswer(_))));
    }
}

#[test]
fn a_crash_of_the_brute_that_no_size_explains_is_its_fault() {
    let setting = with_a_brute_that(|list| list.len() == 12, |_| ends(Ending::Signal(libc::SIGSEGV)), sum);
    assert!(stressed(&setting, SHORT_RUN, 1).0.err().unwrap().to_string().contains("SIGSEGV"));
}

#[test]
fn shrinking_does_not_slide_into_the_brutes_fault() {
    let setting = with_a_brute_that(|list| list.len() < 3, |_| prints(-1), wrong_where(|list| list.len() >= 5));
    let found = Finding::unshrunk(Confirmed::steady(setting.failure_on(&[7; 40])), Origin::Corpus, None);
    let how = Shrinking { budget: crate::search::shrink::WorkBudget::USUAL, scope: Scope::Halving, subtask: None };
    let smallest = shrink(setting.submission(), &mut setting.fake.pool(1), found, how).smallest.failure.input;
    assert!((5..40).contains(&numbers(&smallest)[0]), "{smallest:?}");
}

fn raises(exception: &str) -> Option<Run> {
    let errors = format!("Traceback (most recent call last):\n  File \"b.py\", line 3, in f\n{exception}: no\n").into();
    Some(Run { errors, ..ends(Ending::Exit(1))? })
}

#[test]
fn a_slow_brute_that_crashes_on_a_killer_is_at_fault_unless_its_size_explains_that() {
    for (exception, is_a_fault) in [("NameError", true), ("TypeError", true), ("IndexError", false)] {
        let brute = move |call: &Call| match call.numbers()[0] {
            3_215_031_751 => raises(exception),
            number @ 1_000_000.. if number % 2 == 0 => after(99.0, prints(0)),
            number => prints(number),
        };
        let setting = Setting::with("X: 1..10^10", brute, |call: &Call| prints(call.numbers()[0]));
        assert_eq!(stressed(&setting, SHORT_RUN, 1).0.is_err(), is_a_fault, "{exception}");
    }
}

#[test]
fn a_checker_that_blames_the_brutes_garbage_does_not_end_the_run() {
    let mut setting = with_a_brute_that(|list| list.len() > 30, |_| prints(-1), sum);
    let checker = |call: &Call| match call.request.files {
        [_, _, (_, b"-1\n")] => ends(Ending::Exit(3)),
        [_, (_, output), (_, answer)] => ends(Ending::Exit((output != answer).into())),
        _ => None,
    };
    setting.problem.judging = Judging::Batch(Checker::Program(setting.fake.program(Role::Checker, checker)));
    let (hit, progress) = stressed(&setting, SHORT_RUN, 1);
    assert!(hit.unwrap().is_none() && progress.evidence.breakdown.is_some());
}
