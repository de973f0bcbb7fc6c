//! Commands from their request to their report.

use super::setting::*;
use super::stressing::cases;
use crate::build::Toolchain;
use crate::exec::Timer;
use crate::exec::fake::{self, Call, ends, prints};
use crate::search::harden::{HardenJob, Subject, Target, harden};
use crate::search::make_tests::own_set;
use crate::search::report::{Conclusion, Report};
use crate::search::stress::Stress;
use crate::system::files::hash_of;
use crate::task::{
    Answers, Checker, Declared, Demand, Doubt, Ending, Judging, Planned, Program, Role, Run, TestSet, TestSource,
    Verdict,
};
use crate::view::shown::Presented;
use crate::view::{html, json, terminal};
use generators::{Seed, Size};
use std::sync::Arc;

fn stress(setting: &Setting) -> Report {
    let stress = Stress { submission: setting.submission(), budget: crate::search::shrink::WorkBudget::USUAL };
    stress.run(&cases(300), Vec::new(), &mut setting.fake.pool(2)).unwrap()
}

fn wrong_from_five_values_on(call: &Call) -> Option<Run> {
    if list(call).len() >= 5 { wrong() } else { sum(call) }
}

#[test]
fn a_failure_is_minimized_and_every_view_shows_it() {
    let setting = Setting::new(wrong_from_five_values_on);
    let report = stress(&setting);
    assert_eq!(report.conclusion(), Conclusion::Failed(Verdict::WrongAnswer));
    let presented = Presented::unsaved(&report, setting.submission());
    assert!(terminal::before_saving(presented).contains("  5\n  0 0 0 0 0\n"));
    assert!(html::report(presented).contains("5\n0 0 0 0 0"));
    let object = serde_json::to_value(json::report(presented)).unwrap();
    assert_eq!((&object["verdict"], &object["failure"]["tokens"]), (&"WA".into(), &6.into()));
}

#[test]
fn a_right_solution_passes_unless_the_run_could_have_shown_nothing() {
    let mut setting = Setting::new(sum);
    assert_eq!(stress(&setting).conclusion(), Conclusion::Accepted);
    setting.problem.judging = Judging::Batch(Checker::Program(setting.fake.program(Role::Checker, |_| prints(""))));
    let report = stress(&setting);
    assert_eq!(report.conclusion(), Conclusion::Inconclusive);
    assert!(matches!(report.doubts.decisive[..], [Doubt::CheckerAcceptsJunk(_)]));

    let mut setting = Setting::new(sum);
    setting.problem.answers = Answers::None;
    assert_eq!(stress(&setting).doubts.decisive, [Doubt::NoBrute]);
    let constant = Setting::with(LIST, |_: &Call| prints(7), |_: &Call| prints(7));
    assert_eq!(stress(&constant).doubts.decisive, [Doubt::SameAnswers { commonest: b"7".into(), others: 0 }]);
}

fn with_one_test(mut setting: Setting) -> Setting {
    Arc::get_mut(&mut setting.problem.suite).unwrap().plan =
        vec![Planned { subtask: 1, source: TestSource::Family { family: 0, size: Size::Min }, count: 1 }];
    setting
}

/// It has no mutants and no declared solutions.
fn job<'a>(setting: &'a Setting, set: &'a TestSet, timer: &'a Timer) -> HardenJob<'a> {
    HardenJob {
        stated: None,
        problem: &setting.problem,
        set,
        subject: None,
        solutions: &[],
        hunts_solutions: true,
        seed: Seed(1),
        cases: Some(300),
        duration: None,
        timer,
        earlier: None,
    }
}

const SOURCE: &str = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\nfor i in range(n):\n    \
                      if a[i] > 0 and total >= 0:\n        total += a[i]\nprint(max(total, 0))\n";

/// A mutant is wrong on one in 53 of the longer lists, which its text picks. A copy with a shim does not compile.
fn compiled(text: &str) -> Option<fake::SharedBehaviour> {
    let residue = (text != SOURCE).then(|| hash_of(text.as_bytes()) % 53);
    let is_wrong = move |list: Vec<i64>| list.len() > 1 && Some(list.iter().sum::<i64>() as u64 % 53) == residue;
    let behaviour = move |call: &Call| if is_wrong(list(call)) { wrong() } else { sum(call) };
    (!text.to_lowercase().contains("harness")).then(|| Arc::new(behaviour) as _)
}

#[test]
fn hardening_by_cases_kills_the_mutants_with_the_same_tests_for_any_jobs() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sum.py"), SOURCE).unwrap();
    let program = Program::file(Role::Trusted, "sum.py", folder.path().join("sum.py"), Vec::new());
    let config = folder.path().join("config.toml");
    std::fs::write(&config, "").unwrap();
    let subject = Subject::of(&program, &Toolchain::load(Some(&config), false, Default::default()).unwrap()).unwrap();
    let added = [1, 3].map(|jobs| {
        let setting = with_one_test(Setting::new(sum));
        setting.fake.give_compiler(compiled);
        let pool = &mut setting.fake.pool(jobs);
        let (set, timer) = (own_set(&setting.problem, Seed(1), pool).unwrap(), pool.timer(None));
        let task = HardenJob { subject: subject.as_ref(), cases: Some(1000), ..job(&setting, &set, &timer) };
        let outcome = harden(task, pool).unwrap();
        let killed = outcome.killed(None);
        assert!(killed.before == 0 && killed.after > 5 && outcome.survivors().count() == 0);
        outcome.matrix.added().map(|entry| entry.test_case.input.clone()).collect::<Vec<_>>()
    });
    assert!(added[0].len() > 3 && added[0] == added[1]);
}

#[test]
fn hardening_adds_the_one_test_that_fails_a_solution_which_must_fail() {
    let setting = with_one_test(Setting::new(wrong_from_five_values_on));
    let pool = &mut setting.fake.pool(2);
    let (set, timer) = (own_set(&setting.problem, Seed(1), pool).unwrap(), pool.timer(None));
    let solutions = &[(setting.solution.clone(), Declared::demanding(Demand::any_failure()))];
    let task = HardenJob { solutions, ..job(&setting, &set, &timer) };
    let outcome = harden(task, pool).unwrap();
    assert_eq!((outcome.goals.len(), outcome.unmet_goals().count()), (1, 0));
    let failing =
        outcome.matrix.added().filter(|entry| entry.kills.keys().any(|target| matches!(target, Target::Solution(_))));
    assert_eq!(failing.count(), 1);
}

#[test]
fn hardening_says_where_a_brute_has_no_room_for_an_input() {
    let brute = |call: &Call| if list(call)[0] > 12 { ends(Ending::Signal(libc::SIGSEGV)) } else { sum(call) };
    let mut setting = with_one_test(Setting::with("A: 1..1, B: 1..30", brute, sum));
    let brute = setting.problem.brute().cloned();
    setting.problem.answers = Answers::Trusted { solution: setting.fake.program(Role::Trusted, sum), brute };
    let pool = &mut setting.fake.pool(1);
    let (set, timer) = (own_set(&setting.problem, Seed(1), pool).unwrap(), pool.timer(None));
    let warned_before = setting.fake.warnings();
    harden(job(&setting, &set, &timer), pool).unwrap();
    assert_eq!(warned_before, "");
    assert!(setting.fake.warnings().contains("so has no answer to those"), "{}", setting.fake.warnings());
}
