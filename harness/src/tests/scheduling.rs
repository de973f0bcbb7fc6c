//! With a statement's full bounds, the time goes where the brute can answer.

use super::setting::*;
use super::stressing::{TEN_SECONDS, cases, stressed};
use crate::exec::fake::{Call, after, numbers, prints};
use crate::search::campaign::Plan;
use generators::Seed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const FULL_BOUNDS: &str = "N: 1..2000; A[N]: 0..10^9";

/// A brute that takes a microsecond for each of so many steps, after a millisecond to start.
fn brute(steps: fn(&[i64]) -> f64) -> impl Behaviour {
    move |call: &Call| after(0.001 + (steps(&list(call)) / 1e6).min(1e6), sum(call))
}

fn subsets(list: &[i64]) -> f64 {
    2_f64.powi(list.len() as i32)
}

fn up_to_the_largest(list: &[i64]) -> f64 {
    *list.iter().max().unwrap() as f64
}

fn game(list: &[i64]) -> f64 {
    10.0 * list.iter().map(|&pile| pile as f64 + 1.0).product::<f64>()
}

fn assert_found_soon(steps: fn(&[i64]) -> f64, is_wrong: fn(&[i64]) -> bool) {
    let seconds_until_found = |seed| {
        let setting = Setting::with(
            FULL_BOUNDS,
            brute(steps),
            move |call: &Call| if is_wrong(&list(call)) { wrong() } else { sum(call) },
        );
        let hit = stressed(&setting, Plan { seed: Seed(seed), ..TEN_SECONDS }, 1).0.unwrap();
        assert!(hit.is_some(), "seed {seed}");
        setting.fake.seconds()
    };
    let mean = (1..=5).map(seconds_until_found).sum::<f64>() / 5.0;
    assert!(mean < 5.0, "{mean} s of the ten");
}

#[test]
fn counts_and_values_are_learnt_apart() {
    assert_found_soon(subsets, |list| list.len() >= 13 && list.iter().sum::<i64>() > 1 << 32);
    assert_found_soon(up_to_the_largest, |list| list.len() >= 25 && list.iter().any(|&value| value > 5000));
    assert_found_soon(game, |list| list.len() >= 3 && list.iter().all(|&pile| pile >= 2));
}

#[test]
fn most_of_the_time_goes_to_cases_that_are_compared() {
    let linear = |call: &Call| after(0.001 + call.request.input.len() as f64 / 1e6, sum(call));
    for steps in [subsets, up_to_the_largest, game] {
        let setting = Setting::with(FULL_BOUNDS, brute(steps), linear);
        let default_run = Plan { duration: Some(Duration::from_secs(18)), ..TEN_SECONDS };
        let compared = stressed(&setting, default_run, 1).1.evidence.compared;
        // A try with the brute's full two seconds may begin just before the end.
        assert!(compared > 400 && setting.fake.seconds() < 20.5, "{compared} in {} s", setting.fake.seconds());
    }
}

#[test]
fn the_smallest_inputs_come_first_and_then_every_order_of_magnitude() {
    let inputs = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&inputs);
    let solution = move |call: &Call| {
        seen.lock().unwrap().push(numbers(call.request.input));
        prints(0)
    };
    let setting = Setting::with("N: 1..99; A[N]: 0..10^18", |_: &Call| prints(0), solution);
    assert!(stressed(&setting, cases(1000), 1).0.unwrap().is_none());
    let inputs = inputs.lock().unwrap();
    assert_eq!(inputs[0][0], 1);
    for digits in 0..18 {
        let has_them = |input: &&Vec<i64>| input[1..].iter().max().unwrap().checked_ilog10() == Some(digits);
        assert!(inputs.iter().filter(has_them).count() >= 2, "no values of {} digits", digits + 1);
    }
}

#[test]
fn with_a_brute_that_keeps_up_the_cases_do_not_depend_on_its_speed() {
    let tried = |seconds: f64| {
        let setting =
            Setting::with(LIST, move |call: &Call| after(seconds * list(call).len().min(9) as f64, sum(call)), sum);
        stressed(&setting, cases(500), 1).1.tallies.iter().map(|tally| tally.compared).collect::<Vec<_>>()
    };
    assert_eq!(tried(0.0001), tried(0.2));
}

#[test]
fn a_brute_that_is_slow_only_on_small_inputs_is_asked_about_large_ones() {
    let description = "either { N: 2..10, M: 1..20; A[M]: 1..9 } or { N: 11..5000, M: 1..5000; A[M]: 1..9 }";
    let is_slow = |call: &Call| call.numbers()[0] <= 10 && call.numbers()[1] > 5;
    let brute = move |call: &Call| after(if is_slow(call) { 0.3 } else { 0.001 }, sum(call));
    let setting =
        Setting::with(description, brute, |call: &Call| if list(call).len() > 4000 { wrong() } else { sum(call) });
    assert!(stressed(&setting, TEN_SECONDS, 1).0.unwrap().is_some());
}

#[test]
fn killers_that_are_hopeless_for_the_brute_do_not_take_the_time_of_those_that_are_only_slow() {
    let by_trial_division = |call: &Call| after(0.001 + (call.numbers()[0] as f64).sqrt() / 2e7, prints(0));
    let solution = |call: &Call| prints(u8::from(call.numbers()[0] == 341_550_071_728_321));
    let setting = Setting::with("X: 1..10^18", by_trial_division, solution);
    let default_run = Plan { duration: Some(Duration::from_secs(18)), ..TEN_SECONDS };
    assert!(stressed(&setting, default_run, 1).0.unwrap().is_some());
}
