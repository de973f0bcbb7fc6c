use super::setting::*;
use crate::exec::fake::{Call, after};
use crate::search::score::{Scored, score};
use crate::task::Verdict::{Accepted, TimeLimit, WrongAnswer};
use crate::task::{Content, Declared, Expectation, Scoring, Subtask, Test, TestOverrides, TestSet};

/// The tests hold 0 to 6: a sample, and then three in each of two subtasks.
fn scored(solution: impl Behaviour, declared: &str, jobs: usize) -> Scored {
    scored_in([30.0, 70.0].map(Subtask::worth), solution, declared, jobs)
}

fn scored_in(subtasks: [Subtask; 2], solution: impl Behaviour, declared: &str, jobs: usize) -> Scored {
    let test = |value: i64| Test {
        name: value.to_string(),
        subtask: (value as usize).div_ceil(3),
        input: Content::from(input_of(&[value])),
        answer: Some(Content::from(value.to_string().into_bytes())),
        own: TestOverrides::default(),
    };
    let set = TestSet {
        tests: (0..=6).map(test).collect(),
        subtasks: subtasks.into(),
        has_problem_subtasks: true,
        limits: None,
    };
    let expected: Vec<_> = declared.split_whitespace().map(|word| Expectation::parse(word).unwrap()).collect();
    let setting = Setting::new(solution);
    score(setting.submission(), &mut setting.fake.pool(jobs), &set, &Declared::by_subtask(expected)).unwrap()
}

fn wrong_on(value: i64) -> impl Behaviour {
    move |call: &Call| if list(call) == [value] { wrong() } else { sum(call) }
}

#[test]
fn a_subtask_is_earned_by_all_its_tests() {
    let result = scored(wrong_on(5), "", 2);
    assert_eq!((result.verdict, result.score, result.as_expected), (WrongAnswer, 30.0, None));
    let (index, failure) = result.first_failure.unwrap();
    assert_eq!((index, failure.input), (5, input_of(&[5])));
}

#[test]
fn a_timeout_skips_the_rest_of_its_subtask_only() {
    for jobs in [1, 3] {
        let result = scored(|call: &Call| after(if list(call) == [2] { 9.0 } else { 0.0 }, sum(call)), "", jobs);
        let verdicts: Vec<_> = result.tests.iter().map(|test| test.verdict).collect();
        assert_eq!(
            (&verdicts[1..5], result.score),
            (&[Some(Accepted), Some(TimeLimit), None, Some(Accepted)][..], 70.0)
        );
    }
}

#[test]
fn a_timeout_beside_other_runs_is_decided_alone() {
    let result = scored(|call: &Call| after(if call.earlier == 1 { 9.0 } else { 0.0 }, sum(call)), "", 2);
    assert!(result.tests.iter().all(|test| test.verdict == Some(Accepted)));
}

#[test]
fn declarations_are_held_by_subtask_or_as_a_whole() {
    for (declared, is_met) in
        [("AC WA", true), ("WA", true), ("AC FAIL", true), ("AC", false), ("WA AC", false), ("TLE", false)]
    {
        assert_eq!(scored(wrong_on(5), declared, 1).as_expected, Some(is_met), "{declared}");
    }
}

#[test]
fn a_solution_that_declares_no_failure_may_not_fail_a_sample() {
    assert_eq!(
        ["AC", "AC AC", "AC ANY"].map(|declared| scored(wrong_on(0), declared, 1).as_expected),
        [false, false, true].map(Some)
    );
}

#[test]
fn the_second_subtask_may_depend_on_the_first_or_include_it_or_score_each_test() {
    let second = Subtask::worth(60.0);
    let each = Subtask { scoring: Scoring::Each, ..second.clone() };
    let rows = [
        (second.clone(), 2, 60.0),
        (Subtask { depends_on: vec![1], ..second.clone() }, 2, 0.0),
        (Subtask { depends_on: vec![0], ..second.clone() }, 0, 0.5),
        (Subtask { includes: vec![1], ..second }, 2, 0.0),
        (each.clone(), 5, 40.5),
        (Subtask { includes: vec![1], ..each.clone() }, 2, 50.0),
        (Subtask { depends_on: vec![1], ..each }, 2, 0.0),
    ];
    for (row, (second, wrong_test, score)) in rows.into_iter().enumerate() {
        assert_eq!(scored_in([Subtask::worth(0.5), second], wrong_on(wrong_test), "", 1).score, score, "row {row}");
    }
}

#[test]
fn a_timeout_skips_no_test_that_has_points_of_its_own() {
    let subtasks = [Subtask::worth(0.0), Subtask { scoring: Scoring::Each, ..Subtask::worth(60.0) }];
    let solution = |call: &Call| after(if list(call) == [4] { 9.0 } else { 0.0 }, sum(call));
    assert_eq!(scored_in(subtasks, solution, "", 2).score, 40.0);
}
