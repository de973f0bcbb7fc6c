use super::setting::*;
use crate::exec::fake::{Call, after, ends, prints};
use crate::exec::{Pool, Start};
use crate::search::campaign::{Focus, Plan, Shard};
use crate::search::stress::{Hit, Progress, Timeouts, find_failure};
use crate::task::{Ending, Layer};
use anyhow::Result;
use generators::{Seed, Size};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub const TEN_SECONDS: Plan = Plan {
    duration: Some(Duration::from_secs(10)),
    insists_on_the_bounds: true,
    ..Plan::new(Seed(1), Focus::AnyFailure)
};

pub fn cases(count: u64) -> Plan<'static> {
    Plan { cases: Some(count), duration: None, ..TEN_SECONDS }
}

pub fn stressed(setting: &Setting, plan: Plan, jobs: usize) -> (Result<Option<Hit>>, Progress) {
    let mut progress = Progress::default();
    (
        find_failure(setting.submission(), &mut setting.fake.pool(jobs), &plan, Timeouts::EndTheSearch, &mut progress),
        progress,
    )
}

#[test]
fn a_run_by_the_clock_takes_its_time_and_reaches_every_size() {
    let setting = Setting::new(sum);
    let (hit, progress) = stressed(&setting, TEN_SECONDS, 1);
    assert!(hit.unwrap().is_none() && (10.0..10.1).contains(&setting.fake.seconds()));
    let sizes: Vec<_> = progress.tallies.iter().filter(|tally| tally.compared > 0).map(|tally| tally.size).collect();
    assert_eq!(sizes, ["tiny", "small", "medium", "large", "max"]);
}

#[test]
fn the_bounds_are_tried_even_when_time_is_up() {
    let setting = Setting::new(|call: &Call| if list(call).len() == 1000 { wrong() } else { after(1.9, sum(call)) });
    let plan = Plan { duration: Some(Duration::from_secs(1)), ..TEN_SECONDS };
    assert!(stressed(&setting, plan, 1).0.unwrap().is_some());
}

#[test]
fn the_same_failure_is_found_with_any_number_of_jobs() {
    let found = [1, 2, 5].map(|jobs| {
        let setting =
            Setting::new(|call: &Call| if list(call).iter().sum::<i64>() % 997 == 105 { wrong() } else { sum(call) });
        let (hit, progress) = stressed(&setting, cases(5000), jobs);
        (hit.unwrap().unwrap().confirmed.failure.input, progress.total(|tally| tally.cases))
    });
    assert!(found[0].1 > 5 && found.iter().all(|each| *each == found[0]), "{found:?}");
}

#[test]
fn only_the_known_killers_catch_a_solution_that_is_wrong_on_one() {
    let echo = |call: &Call| prints(call.numbers()[0]);
    let solution = move |call: &Call| if call.numbers() == [3_215_031_751] { wrong() } else { echo(call) };
    let setting = Setting::with("X: 1..10^10", echo, solution);
    let found =
        |without| stressed(&setting, Plan { without, ..cases(1000) }, 1).0.unwrap().map(|hit| hit.origin.layer());
    assert_eq!((found(&[]), found(&[Layer::Killers])), (Some(Some(Layer::Killers)), None));
}

#[test]
fn shards_share_the_cases() {
    let run = |index| stressed(&Setting::new(sum), Plan { shard: Shard { index, count: 3 }, ..cases(1000) }, 2).1;
    assert_eq!((0..3).map(|index| run(index).total(|tally| tally.cases)).sum::<u64>(), 1000);
}

#[test]
fn past_a_slow_brute_the_solution_still_runs_and_the_time_is_kept() {
    let brute = |call: &Call| if list(call).len() > 10 { after(99.0, sum(call)) } else { sum(call) };
    let crashes_on =
        |length| move |call: &Call| if list(call).len() == length { ends(Ending::Signal(11)) } else { sum(call) };
    let right = Setting::with(LIST, brute, crashes_on(0));
    assert!(stressed(&right, TEN_SECONDS, 1).0.unwrap().is_none() && right.fake.seconds() < 12.0);
    let hit = stressed(&Setting::with(LIST, brute, crashes_on(1000)), TEN_SECONDS, 1).0.unwrap().unwrap();
    assert!(hit.confirmed.failure.answer.is_none());
}

#[test]
fn a_brute_that_crashes_is_at_fault() {
    let setting = Setting::with(LIST, |_: &Call| ends(Ending::Exit(3)), sum);
    assert_eq!(stressed(&setting, cases(9), 2).0.err().unwrap().to_string(), "the brute `fake` exited with code 3");
}

#[test]
fn a_program_that_only_passes_when_forked_steps_down_alone() {
    // The plain runs of the first cases pass.
    let passes = |call: &Call| call.start == Start::Forked || call.earlier < 8;
    let setting = Setting::new(move |call: &Call| if passes(call) { sum(call) } else { wrong() });
    assert!(stressed(&setting, cases(1000), 1).0.unwrap().is_some());
    assert!(setting.fake.warnings().contains("the solution `fake` behaves differently"));
    assert!(!setting.fake.warnings().contains("brute"));
}

#[test]
fn the_cases_since_the_last_good_audit_run_again() {
    // From its 300th run on it is seen to differ, but only the input of its 290th is wrong when fresh.
    let hidden = Mutex::new(None);
    let setting = Setting::new(move |call: &Call| {
        let mut hidden = hidden.lock().unwrap();
        if call.earlier >= 290 && list(call).len() > 3 {
            hidden.get_or_insert(list(call));
        }
        match call.start {
            Start::Fresh if *hidden == Some(list(call)) => wrong(),
            Start::Fresh if call.earlier >= 300 => prints(format!(" {}", list(call).iter().sum::<i64>())),
            _ => sum(call),
        }
    });
    let plan = Plan { size: Some(Size::Tiny), ..cases(1000) };
    assert!(stressed(&setting, plan, 1).0.unwrap().is_some());
}

#[test]
fn a_random_program_keeps_its_fork_server() {
    for outcomes in [2, 1000] {
        let setting = Setting::new(move |call: &Call| {
            let blanks = BuildHasherDefault::<DefaultHasher>::default().hash_one(call.earlier) % outcomes;
            prints(" ".repeat(blanks as usize) + &list(call).iter().sum::<i64>().to_string())
        });
        assert!(stressed(&setting, cases(5000), 1).0.unwrap().is_none());
        let fresh = setting.fake.starts(&setting.solution).into_iter().filter(|&start| start == Start::Fresh).count();
        assert!(setting.fake.warnings().is_empty() && fresh < 250, "{outcomes}: {fresh} fresh runs");
    }
}

#[test]
fn a_program_that_stalls_again_and_again_is_flaky() {
    let setting = Setting::new(|call: &Call| if call.earlier % 100 == 99 { ends(Ending::Stalled) } else { sum(call) });
    let pool = &mut Pool::new(
        Arc::new(setting.fake.clone()),
        Arc::new(crate::exec::Events::to(setting.fake.clone())),
        1,
        Start::Fresh,
    );
    let hit = find_failure(setting.submission(), pool, &cases(1000), Timeouts::EndTheSearch, &mut Progress::default());
    assert!(hit.unwrap().unwrap().confirmed.is_flaky());
}
