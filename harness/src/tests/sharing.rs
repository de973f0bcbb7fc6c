//! Each strategy gets its share of a run, and the kinds of input that real bugs need come up in it.

use super::setting::*;
use super::stressing::{TEN_SECONDS, cases, stressed};
use crate::exec::Start;
use crate::exec::fake::{Call, after, ends, prints};
use crate::search::campaign::Plan;
use crate::task::{Ending, Role};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const DEFAULT_RUN: Plan = Plan { duration: Some(Duration::from_secs(18)), ..TEN_SECONDS };
const LONG_LIST: &str = "N: 1..20000; A[N]: 0..10^9";

/// A program that is quick on short inputs, and takes so many seconds on long ones.
fn slow_when_long(seconds: f64) -> impl Behaviour {
    move |call: &Call| after(if list(call).len() > 5000 { seconds } else { 0.001 }, sum(call))
}

#[test]
fn the_first_cases_are_plain_runs() {
    let setting = Setting::new(sum);
    assert!(stressed(&setting, cases(9), 1).0.unwrap().is_none());
    assert_eq!(setting.fake.starts(&setting.solution)[..9], [&[Start::Fresh; 8][..], &[Start::Forked]].concat());
}

#[test]
fn slow_large_cases_leave_the_small_ones_their_time_and_the_run_its_length() {
    let setting = Setting::with(LONG_LIST, slow_when_long(0.3), slow_when_long(0.3));
    let progress = stressed(&setting, DEFAULT_RUN, 1).1;
    let small: u64 = progress.tallies.iter().take(2).map(|tally| tally.cases).sum();
    assert!(small > 1500 && setting.fake.seconds() < 22.0, "{small} small cases in {} s", setting.fake.seconds());
}

#[test]
fn a_duration_starts_no_program_on_a_large_input_once_it_is_over() {
    for seconds in 2..8 {
        let setting = Setting::with(LONG_LIST, slow_when_long(0.3), slow_when_long(1.9));
        let plan = Plan { duration: Some(Duration::from_secs(seconds)), insists_on_the_bounds: false, ..TEN_SECONDS };
        assert!(stressed(&setting, plan, 1).0.unwrap().is_none());
        // A run that is near its limit is made twice, in a fork and then fresh.
        assert!(setting.fake.seconds() < seconds as f64 + 2.0 * 1.9, "{} s of {seconds}", setting.fake.seconds());
    }
}

#[test]
fn quick_programs_get_many_full_inputs() {
    let is_full_and_uniform =
        |list: &[i64]| list.len() == 1000 && list.iter().filter(|&&value| value % 100 == 37).count() > 18;
    let setting = Setting::new(move |call: &Call| if is_full_and_uniform(&list(call)) { wrong() } else { sum(call) });
    assert!(stressed(&setting, DEFAULT_RUN, 1).0.unwrap().is_some());
}

#[test]
fn many_tiny_tests_share_one_start() {
    let has_many_short_tests = |call: &Call| call.numbers()[0] >= 40 && call.numbers().len() < 700;
    let solution = move |call: &Call| if has_many_short_tests(call) { wrong() } else { prints(0) };
    let setting = Setting::with("T: 1..100; repeat T { N: 1..99; A[N]: 1..9 }", |_: &Call| prints(0), solution);
    let hit = stressed(&setting, cases(60), 1).0.unwrap().unwrap();
    assert!(hit.origin.to_string().contains("48 small tests in one input"), "{}", hit.origin);
}

#[test]
fn long_inputs_are_drawn_like_those_that_the_validator_accepts() {
    let is_convex = |list: &[i64]| list.windows(3).all(|three| three[0] + three[2] > 2 * three[1]);
    let long_inputs = Arc::new(AtomicUsize::new(0));
    let seen = Arc::clone(&long_inputs);
    let mut setting = Setting::with("N: 3..10^5; A[N]: 0..10^12", sum, move |call: &Call| {
        seen.fetch_add((list(call).len() > 500).into(), Relaxed);
        sum(call)
    });
    let validator = move |call: &Call| ends(Ending::Exit((!is_convex(&list(call))).into()));
    setting.problem.validators.push(setting.fake.program(Role::Validator, validator));
    assert!(stressed(&setting, cases(3000), 1).0.unwrap().is_none());
    // Luck brings one such input in some fifty large cases.
    assert!(long_inputs.load(Relaxed) >= 12, "{long_inputs:?}");
}
