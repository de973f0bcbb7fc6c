use super::setting::*;
use crate::exec::fake::{Call, after};
use crate::search::score::{Scored, Timing, score, score_and_time};
use crate::task::Verdict::{Accepted, TimeLimit, WrongAnswer};
use crate::task::{Content, Declared, Expectation, Role, Scoring, Subtask, Test, TestOverrides, TestSet};

/// The tests hold 0 to 6: a sample, and then three in each of two subtasks.
fn scored(solution: impl Behaviour, declared: &str, jobs: usize) -> Scored {
    scored_in([30.0, 70.0].map(Subtask::worth), solution, declared, jobs)
}

fn set_of(subtasks: [Subtask; 2], values: impl Iterator<Item = i64>) -> TestSet {
    let test = |value: i64| Test {
        name: value.to_string(),
        subtask: (value as usize).div_ceil(3),
        input: Content::from(input_of(&[value])),
        answer: Some(Content::from(value.to_string().into_bytes())),
        own: TestOverrides::default(),
    };
    TestSet { tests: values.map(test).collect(), subtasks: subtasks.into(), has_problem_subtasks: true, limits: None }
}

fn declaring(words: &str) -> Declared {
    Declared::by_subtask(words.split_whitespace().map(|word| Expectation::parse(word).unwrap()).collect())
}

fn scored_in(subtasks: [Subtask; 2], solution: impl Behaviour, declared: &str, jobs: usize) -> Scored {
    let setting = Setting::new(solution);
    score(setting.submission(), &mut setting.fake.pool(jobs), &set_of(subtasks, 0..=6), &declaring(declared)).unwrap()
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

/// Each solution takes so many seconds on the last test, under a limit of 2.
fn timed(right: f64, slow: f64, jobs: usize) -> (Vec<Scored>, Timing) {
    let taking = |seconds: f64| move |call: &Call| after(if list(call) == [6] { seconds } else { 0.0 }, sum(call));
    let setting = Setting::new(taking(right));
    let slow = setting.fake.program(Role::Solution, taking(slow));
    let declared = ["AC", "AC TLE"].map(declaring);
    let solutions = [(&setting.solution, &declared[0]), (&slow, &declared[1])];
    let set = set_of([30.0, 70.0].map(Subtask::worth), 0..=6);
    score_and_time(&setting.problem, &mut setting.fake.pool(jobs), &set, &solutions).unwrap()
}

#[test]
fn both_margins_are_measured_past_the_limit_and_a_limit_is_suggested() {
    let rows = [
        (0.4, 60.0, [false, false], Some(1.0)),
        (1.8, 2.2, [true, true], None),
        (0.4, 2.2, [false, true], Some(1.0)),
        (0.55, 1.7, [false, true], Some(1.1)),
        (3.0, 60.0, [true, false], Some(6.0)),
        (3.0, 8.0, [true, false], None),
    ];
    for (right, slow, misses, suggested) in rows {
        for jobs in [1, 2] {
            let (scored, timing) = timed(right, slow, jobs);
            let verdict = |seconds| if seconds > 2.0 { TimeLimit } else { Accepted };
            assert_eq!([scored[0].verdict, scored[1].verdict], [right, slow].map(verdict));
            assert_eq!([timing.misses_below(), timing.misses_above()], misses, "{right} and {slow}");
            assert_eq!(timing.suggestion().map(|limit| limit.as_secs_f64()), suggested, "{right} and {slow}");
            assert!(!timing.has_failed(), "nothing demands these margins");
        }
    }
}

#[test]
fn a_right_solution_that_a_neighbour_has_slowed_misses_no_margin() {
    let setting = Setting::new(|call: &Call| after(if call.earlier < 7 { 1.5 } else { 0.1 }, sum(call)));
    let (set, right) = (set_of([30.0, 70.0].map(Subtask::worth), 0..=6), declaring("AC"));
    let (_, timing) =
        score_and_time(&setting.problem, &mut setting.fake.pool(2), &set, &[(&setting.solution, &right)]).unwrap();
    assert!(!timing.misses_below());
}

#[test]
fn a_test_that_two_subtasks_have_runs_once_and_counts_in_both() {
    let mut set = set_of([30.0, 70.0].map(Subtask::worth), [1, 2, 2, 4, 2].into_iter());
    set.tests[4].subtask = 2;
    let setting = Setting::new(wrong_on(2));
    let result = score(setting.submission(), &mut setting.fake.pool(1), &set, &Declared::default()).unwrap();
    assert_eq!((result.score, setting.fake.starts(&setting.solution).len()), (0.0, 4));
}
