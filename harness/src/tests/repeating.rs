//! The seed fixes the order of a search. The machine, the jobs and the limits only say where it ends.

use super::setting::*;
use super::stressing::{TEN_SECONDS, cases, stressed};
use crate::exec::Start;
use crate::exec::fake::{Call, after};
use crate::search::campaign::{Course, Plan, Shard};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const FIVE_SECONDS: Plan = Plan { duration: Some(Duration::from_secs(5)), insists_on_the_bounds: false, ..TEN_SECONDS };

/// Gives the inputs that the solution got, where every run takes so many seconds.
fn searched(plan: Plan, seconds: f64, jobs: usize) -> (Vec<Vec<u8>>, Course) {
    let inputs = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&inputs);
    let solution = move |call: &Call| {
        if call.start == Start::Forked {
            seen.lock().unwrap().push(call.request.input.to_vec());
        }
        after(seconds, sum(call))
    };
    let setting = Setting::with("N: 1..300; A[N]: 0..1000", move |call: &Call| after(seconds, sum(call)), solution);
    let (hit, progress) = stressed(&setting, plan, jobs);
    assert!(hit.unwrap().is_none());
    let inputs = inputs.lock().unwrap().clone();
    (inputs, progress.course)
}

fn counted(inputs: Vec<Vec<u8>>) -> BTreeMap<Vec<u8>, usize> {
    let mut counts = BTreeMap::new();
    inputs.into_iter().for_each(|input| *counts.entry(input).or_default() += 1);
    counts
}

#[test]
fn a_slow_machine_runs_a_prefix_of_a_fast_ones_search() {
    // The clock may bring the second tries forward.
    let is_first_try = |inputs: &[Vec<u8>], place: usize| !inputs[..place].contains(&inputs[place]);
    let distinct = |inputs: Vec<Vec<u8>>| -> Vec<Vec<u8>> {
        (0..inputs.len()).filter(|&place| is_first_try(&inputs, place)).map(|place| inputs[place].clone()).collect()
    };
    let (fast, course) = searched(FIVE_SECONDS, 0.001, 1);
    assert!(course.length > 2000 && !course.is_steered);
    let fast = distinct(fast);
    for seconds in [0.002, 0.03, 0.2] {
        let (slow, course) = searched(FIVE_SECONDS, seconds, 1);
        let slow = distinct(slow);
        assert!(!course.is_steered && slow.len() < fast.len() && fast.starts_with(&slow), "{seconds} s");
    }
}

#[test]
fn the_length_of_a_run_by_the_clock_repeats_it_with_any_jobs() {
    let (timed, course) = searched(FIVE_SECONDS, 0.001, 1);
    let (repeated, again) = searched(cases(course.length), 0.004, 3);
    assert_eq!(again.length, course.length);
    assert!(counted(timed).into_keys().eq(counted(repeated).into_keys()));
}

#[test]
fn shards_together_try_what_one_run_would() {
    let shard = |index| searched(Plan { shard: Shard { index, count: 3 }, ..cases(1000) }, 0.001, 2).0;
    assert!(counted((0..3).flat_map(shard).collect()) == counted(searched(cases(1000), 0.001, 1).0));
}

#[test]
fn the_number_of_shards_changes_no_case() {
    let shard = |index, count| searched(Plan { shard: Shard { index, count }, ..cases(150) }, 0.001, 1).0;
    assert!(
        counted((0..50).flat_map(|index| shard(index, 50)).collect()).into_keys().eq(counted(shard(0, 1)).into_keys())
    );
    assert!(shard(0, 4_000_000_000).len() < 20);
}

#[test]
fn a_strategy_whose_cases_are_slow_does_not_take_the_others_time() {
    // The bounds are so small that medium cases are at them.
    let exponential = |call: &Call| after(0.001 + 2_f64.powi(list(call).len() as i32 - 21), sum(call));
    let setting = Setting::with("N: 1..20; A[N]: 0..1000", sum, exponential);
    let (hit, progress) = stressed(&setting, Plan { duration: Some(Duration::from_secs(30)), ..TEN_SECONDS }, 1);
    let tiny = progress.tallies[0].cases;
    assert!(hit.unwrap().is_none() && progress.course.is_steered && tiny > 500, "{tiny} tiny cases");
}

#[test]
fn a_duration_that_ends_before_the_bounds_says_so() {
    let setting = Setting::new(|call: &Call| after(0.5, sum(call)));
    let (hit, progress) = stressed(&setting, FIVE_SECONDS, 1);
    assert!(hit.unwrap().is_none() && progress.course.still_owed > 0 && setting.fake.seconds() < 6.5);
}

#[test]
fn a_brute_that_needs_most_of_its_time_at_the_bounds_gets_it_in_the_end() {
    let is_at_the_bound = |call: &Call| list(call).len() == 20_000;
    let brute = move |call: &Call| after(if is_at_the_bound(call) { 1.5 } else { 0.001 }, sum(call));
    let solution = move |call: &Call| if is_at_the_bound(call) { wrong() } else { sum(call) };
    let setting = Setting::with("N: 1..20000; A[N]: 0..9", brute, solution);
    assert!(stressed(&setting, TEN_SECONDS, 1).0.unwrap().is_some());
}

#[test]
fn a_brute_that_cannot_afford_the_bounds_does_not_delay_a_rare_small_bug() {
    let quadratic = |call: &Call| after(0.0002 + 1e-8 * (list(call).len() as f64).powi(2), sum(call));
    let solution = |call: &Call| if call.earlier > 1000 { wrong() } else { after(0.0002, sum(call)) };
    let setting = Setting::with("N: 1..50000; A[N]: 0..9", quadratic, solution);
    assert!(stressed(&setting, TEN_SECONDS, 1).0.unwrap().is_some() && setting.fake.seconds() < 1.5);
}
