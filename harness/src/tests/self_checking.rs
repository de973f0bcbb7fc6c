//! With no brute, a solution is held against its own tests apart, and against other solutions.

use super::setting::*;
use super::stressing::cases;
use crate::assess::Checks;
use crate::exec::fake::{Call, ends, prints};
use crate::search::campaign::Plan;
use crate::search::report::{Conclusion, Report};
use crate::search::self_checks::SelfChecks;
use crate::search::shrink::WorkBudget;
use crate::search::stress::Stress;
use crate::task::{Answers, Assessment, Check, Checker, Dismissal, Ending, Judging, Program, Role, Sample, Verdict};

const TESTS: &str = "T: 1..50; repeat T { X: 0..100 }";

fn without_a_brute(description: &str, solution: impl Behaviour) -> Setting {
    let mut setting = Setting::with(description, sum, solution);
    setting.problem.answers = Answers::None;
    setting
}

fn checked(setting: &Setting, rivals: &[Program], samples: Vec<Sample>) -> Report {
    let pool = &mut setting.fake.pool(1);
    let checks = SelfChecks::new(setting.submission(), rivals, samples, pool);
    let stress = Stress { submission: setting.submission(), budget: WorkBudget::USUAL };
    stress.run(&Plan { checks: Some(&checks), ..cases(600) }, Vec::new(), pool).unwrap()
}

fn smallest(report: &Report) -> String {
    let input = &report.finding.as_ref().expect("it must fail").smallest.failure.input;
    String::from_utf8_lossy(input).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each test gets a line, from its number and the values up to its own.
fn line_by_line(line: fn(usize, &[i64]) -> String) -> impl Behaviour {
    move |call: &Call| {
        let values = list(call);
        prints(Vec::from_iter((1..=values.len()).map(|count| line(count, &values[..count]))).join("\n"))
    }
}

fn running_sum() -> impl Behaviour {
    line_by_line(|_, values| values.iter().sum::<i64>().to_string())
}

#[test]
fn state_that_is_left_over_is_found_and_minimized() {
    let report = checked(&without_a_brute(TESTS, running_sum()), &[], Vec::new());
    assert_eq!(report.conclusion(), Conclusion::Failed(Verdict::WrongAnswer));
    assert_eq!((smallest(&report).as_str(), report.finding.unwrap().check()), ("2 1 0", Some(Check::Independence)));
    let labelled = line_by_line(|number, values| format!("Case #{number}: {}", values.iter().max().unwrap()));
    assert_eq!(smallest(&checked(&without_a_brute(TESTS, labelled), &[], Vec::new())), "2 1 0");
}

#[test]
fn labels_headings_totals_and_chance_are_no_dependence() {
    let own = |values: &[i64]| Vec::from_iter(values.iter().map(i64::to_string)).join("\n");
    let right: [Box<dyn Behaviour>; 5] = [
        Box::new(line_by_line(|number, values| format!("Case #{number}: {}", values[number - 1]))),
        Box::new(line_by_line(|number, values| format!("{number} {}", values[number - 1]))),
        Box::new(move |call: &Call| prints(format!("RESULTS\n{}", own(&list(call))))),
        Box::new(|call: &Call| prints(list(call).iter().max().unwrap())),
        Box::new(move |call: &Call| prints(own(&list(call)) + &format!(" {}", call.earlier % 3))),
    ];
    for (nth, solution) in right.into_iter().enumerate() {
        let report = checked(&without_a_brute(TESTS, solution), &[], Vec::new());
        assert!(report.finding.is_none() && report.conclusion() == Conclusion::Inconclusive, "{nth}");
        assert_eq!(report.checking.that_held() == [Check::Independence], nth < 2, "{nth}");
    }
}

#[test]
fn tests_may_depend_on_each_other_where_a_sample_the_brute_or_their_name_says_so() {
    let sample = Sample { name: "1".into(), input: b"2\n3\n4\n".into(), answer: Some(b"3\n7\n".into()), note: None };
    let queries = "Q: 1..50; repeat Q { N: 1..1; A[N]: 0..100 }";
    let of_queries = |call: &Call| {
        let values: Vec<i64> = list(call).into_iter().skip(1).step_by(2).collect();
        prints(
            Vec::from_iter((1..=values.len()).map(|count| values[..count].iter().sum::<i64>().to_string())).join("\n"),
        )
    };
    for report in [
        checked(&without_a_brute(TESTS, running_sum()), &[], vec![sample]),
        checked(&Setting::with(TESTS, running_sum(), running_sum()), &[], Vec::new()),
        checked(&without_a_brute(queries, of_queries), &[], Vec::new()),
    ] {
        assert!(report.finding.is_none());
        assert_eq!(report.checking.outcomes[0].dismissal, Some(Dismissal::TestsMayDepend));
    }
}

fn misses_sevens(call: &Call) -> Option<crate::task::Run> {
    prints(list(call).iter().filter(|&&value| value != 7).sum::<i64>())
}

#[test]
fn a_difference_from_another_solution_blames_nobody() {
    let setting = without_a_brute(LIST, sum);
    let crashes = setting.fake.program(Role::Rival, |_| ends(Ending::Exit(1)));
    let report = checked(&setting, &[crashes, setting.fake.program(Role::Rival, misses_sevens)], Vec::new());
    assert_eq!((report.conclusion(), smallest(&report).as_str()), (Conclusion::Inconclusive, "1 7"));
    assert_eq!(report.finding.unwrap().smallest.failure.verdict(), Verdict::Difference);
    assert!(setting.fake.warnings().contains("has no say on those"));
}

#[test]
fn the_brute_decides_a_difference_once_it_can_afford_the_input() {
    let slow_brute = |call: &Call| if list(call).len() > 40 { ends(Ending::OutOfTime) } else { sum(call) };
    let on_long_lists = |call: &Call| if list(call).len() >= 40 { wrong() } else { sum(call) };
    let setting = Setting::with("N: 39..1000; A[N]: 0..1000", slow_brute, sum);
    let report = checked(&setting, &[setting.fake.program(Role::Rival, on_long_lists)], Vec::new());
    assert!(report.finding.is_none());
    assert!(setting.fake.warnings().contains("is wrong by the brute"));
}

#[test]
fn a_checker_that_breaks_down_on_a_second_output_does_not_end_the_run() {
    let mut setting = Setting::with(LIST, sum, |_| prints(0));
    let checker = |call: &Call| match call.request.files {
        [_, (_, b"garbage\n"), _] => ends(Ending::Exit(3)),
        [_, (_, output), (_, answer)] => ends(Ending::Exit((output != answer).into())),
        _ => None,
    };
    setting.problem.judging = Judging::Batch(Checker::Program(setting.fake.program(Role::Checker, checker)));
    let rivals = [setting.fake.program(Role::Rival, |_| prints("garbage"))];
    let checks = SelfChecks::only_against(setting.submission(), &rivals);
    let unanswered = Assessment::Unanswered { run: prints(0).unwrap(), checks: Vec::new() };
    let pool = &mut setting.fake.pool(1);
    let examined = checks.routine_of_rivals().examine(&mut pool.fresh(), &input_of(&[5]), None, unanswered);
    assert_eq!(examined.unwrap().failure().unwrap().verdict(), Verdict::WrongAnswer);
}

#[test]
fn tagged_queries_are_no_tests_whatever_their_count_is_named() {
    let queries = "T: 1..50; repeat T { either { 1, X: 0..100 } or { 2, X: 0..100 } }";
    let totals = |call: &Call| {
        let values: Vec<i64> = list(call).into_iter().skip(1).step_by(2).collect();
        prints(Vec::from_iter((1..=values.len()).map(|n| values[..n].iter().sum::<i64>().to_string())).join("\n"))
    };
    assert!(checked(&without_a_brute(queries, totals), &[], Vec::new()).finding.is_none());
}
