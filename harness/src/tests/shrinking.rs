use super::setting::*;
use crate::exec::fake::{Call, Fake, after, ends, numbers, prints};
use crate::search::bisect::{GivenTest, bisect};
use crate::search::finding::{Finding, Obstacle};
use crate::search::shrink::{Shrinking, shrink};
use crate::task::{Confirmed, Ending, Origin, Standing};
use generators::minimize::Scope;
use std::sync::{Arc, OnceLock};

const HOW: Shrinking =
    Shrinking { budget: crate::search::shrink::WorkBudget::USUAL, scope: Scope::ThisInput, subtask: None };

fn shrunk(setting: &Setting, start: &[i64]) -> Finding {
    let start = Confirmed::steady(setting.failure_on(start));
    shrink(setting.submission(), &mut setting.fake.pool(2), Finding::unshrunk(start, Origin::Corpus, None), HOW)
}

fn smallest(setting: &Setting, start: &[i64]) -> Vec<i64> {
    numbers(&shrunk(setting, start).smallest.failure.input).split_off(1)
}

fn wrong_from_500(call: &Call) -> Option<crate::task::Run> {
    if list(call).iter().any(|&value| value >= 500) { wrong() } else { sum(call) }
}

#[test]
fn a_wrong_answer_comes_down_to_its_edge() {
    assert_eq!(smallest(&Setting::new(wrong_from_500), &[3, 900, 17, 650]), [500]);
}

#[test]
fn a_crash_keeps_its_signal() {
    let setting = Setting::new(|call: &Call| ends(Ending::Signal(if list(call).len() >= 3 { 11 } else { 8 })));
    assert_eq!(smallest(&setting, &[5; 40]), [0; 3]);
}

#[test]
fn the_bug_of_a_test_keeps_its_symptom() {
    let setting = Setting::new(|call: &Call| if list(call).len() >= 4 { prints(-1) } else { wrong() });
    assert_eq!(smallest(&setting, &[5; 40]), [0; 4]);
}

#[test]
fn a_candidate_that_crashes_the_brute_is_dropped() {
    let brute = |call: &Call| if list(call).len() < 2 { ends(Ending::Exit(1)) } else { sum(call) };
    assert_eq!(smallest(&Setting::with(LIST, brute, |_: &Call| wrong()), &[5; 9]), [0, 0]);
}

#[test]
fn a_program_that_cannot_be_started_is_an_error_and_no_pass() {
    let setting = Setting::new(|call: &Call| if list(call).len() < 9 { None } else { wrong() });
    assert!(
        matches!(shrunk(&setting, &[5; 9]).obstacle, Some(Obstacle::Error(error)) if error.to_string() == "cannot start it")
    );
}

#[test]
fn waiting_for_timeouts_stays_within_the_budget() {
    let setting = Setting::new(|call: &Call| after(if list(call).len() > 30 { 99.0 } else { 0.001 }, sum(call)));
    let finding = shrunk(&setting, &[999; 1000]);
    assert!(numbers(&finding.smallest.failure.input).len() < 100 && setting.fake.seconds() < 30.0);
    assert_eq!(finding.original.unwrap().failure.input, input_of(&[999; 1000]));
}

#[test]
fn cancelling_keeps_the_smallest_so_far() {
    let fake = Arc::new(OnceLock::<Fake>::new());
    let its_own = Arc::clone(&fake);
    let setting = Setting::new(move |call: &Call| {
        if list(call).len() < 20 {
            its_own.get().unwrap().cancel();
        }
        if list(call).len() < 10 { sum(call) } else { wrong() }
    });
    fake.get_or_init(|| setting.fake.clone());
    let smallest = shrunk(&setting, &[7; 1000]).smallest;
    assert!((10..1000).contains(&numbers(&smallest.failure.input)[0]) && smallest.standing == Standing::Steady);
}

#[test]
fn bisecting_finds_the_element_at_which_right_turns_wrong() {
    let setting = Setting::new(wrong_from_500);
    let input = input_of(&[&[1; 70][..], &[800], &[2; 29]].concat());
    let report = bisect(
        setting.submission(),
        &mut setting.fake.pool(1),
        GivenTest { input: &input, answer: None },
        Origin::Corpus,
        HOW,
    )
    .unwrap();
    let point = report.trail().unwrap().turning_point.as_ref().unwrap();
    assert_eq!((point.right, point.at, point.of), (70, 71, 100));
    assert_eq!(report.finding.unwrap().smallest.failure.input, b"1\n500\n");
}

#[test]
fn a_hang_is_lowered_and_a_slow_run_is_not_walked_down_to_the_limit() {
    let shrunk = |seconds: fn(i64) -> f64| {
        let solution = move |call: &Call| after(seconds(list(call)[0]), sum(call));
        let setting = Setting::with("N: 1..1; A[N]: 1..10^9", sum, solution);
        let finding = shrunk(&setting, &[987_654_321]);
        assert!(finding.effort.runs as usize <= setting.fake.starts(&setting.solution).len());
        numbers(&finding.smallest.failure.input)[1]
    };
    assert_eq!(shrunk(|value| if value >= 1000 { 99.0 } else { 0.001 }), 1000);
    assert_eq!(shrunk(|value| value as f64 / 1e8), 987_654_321);
}
