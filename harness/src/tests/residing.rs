use super::setting::*;
use super::stressing::{cases, stressed};
use crate::exec::Start;
use crate::exec::fake::{Call, after, ends, prints};
use crate::search::campaign::Plan;
use crate::task::{Ending, Verdict};
use generators::Size;
use std::sync::Mutex;

fn resident(solution: impl Behaviour) -> Setting {
    let setting = Setting::new(solution);
    setting.fake.give_resident(&setting.solution);
    setting
}

fn tiny(count: u64) -> Plan<'static> {
    Plan { size: Some(Size::Tiny), ..cases(count) }
}

fn runs_by(setting: &Setting, start: Start) -> usize {
    setting.fake.starts(&setting.solution).into_iter().filter(|&made| made == start).count()
}

fn verdict(setting: &Setting, plan: Plan) -> Option<Verdict> {
    stressed(setting, plan, 1).0.unwrap().map(|hit| hit.confirmed.failure.verdict())
}

#[test]
fn a_declined_run_is_made_in_a_fork_and_the_resident_stays() {
    let setting = resident(|call: &Call| match call.start {
        Start::Resident if call.earlier % 10 == 9 => None,
        _ => sum(call),
    });
    assert_eq!((verdict(&setting, tiny(1000)), setting.fake.warnings()), (None, String::new()));
    assert!(runs_by(&setting, Start::Resident) >= 990 && runs_by(&setting, Start::Forked) > 50);
}

#[test]
fn a_resident_that_always_declines_is_seldom_asked_and_hides_no_failure() {
    let setting = resident(|call: &Call| match call.start {
        Start::Resident => None,
        _ if call.earlier > 3000 => wrong(),
        _ => sum(call),
    });
    assert_eq!(verdict(&setting, tiny(5000)), Some(Verdict::WrongAnswer));
    assert!(runs_by(&setting, Start::Resident) < 20);
}

#[test]
fn a_program_steps_down_only_as_far_as_it_must() {
    for (lowest_wrong, way) in [(Start::Resident, "forks"), (Start::Forked, "fresh processes")] {
        let setting = resident(move |call: &Call| if call.start <= lowest_wrong { wrong() } else { sum(call) });
        assert_eq!(verdict(&setting, tiny(100)), None);
        let warnings = setting.fake.warnings();
        assert!(warnings.lines().count() == 1 && warnings.ends_with(&format!("with {way} for it")), "{warnings}");
    }
}

#[test]
fn a_leak_that_a_new_resident_does_not_have_is_no_chance() {
    // Only runs of the worker's own resident pass: the one after a fresh run is an audit's new resident.
    let last_start = Mutex::new(Start::Resident);
    let setting = resident(move |call: &Call| {
        let before = std::mem::replace(&mut *last_start.lock().unwrap(), call.start);
        if (before, call.start) == (Start::Resident, Start::Resident) { sum(call) } else { wrong() }
    });
    assert_eq!(verdict(&setting, tiny(1)), Some(Verdict::WrongAnswer));
}

#[test]
fn a_resident_neither_passes_a_slow_run_nor_fails_a_large_one() {
    let slow = resident(|call: &Call| match call.start {
        _ if call.earlier < 40 => sum(call),
        Start::Resident => after(0.9, sum(call)),
        _ => after(100.0, sum(call)),
    });
    assert_eq!(verdict(&slow, tiny(38)), Some(Verdict::TimeLimit));
    let large =
        resident(|call: &Call| if call.start == Start::Resident { ends(Ending::OutOfMemory) } else { sum(call) });
    assert_eq!((verdict(&large, tiny(50)), large.fake.warnings()), (None, String::new()));
}

#[test]
fn all_cases_since_a_start_modes_last_good_audit_run_again_however_seldom_it_was_used() {
    // Forks get every tenth run, so their audits are far apart. One case early in such a gap is wrong when fresh.
    let hidden = Mutex::new(None);
    let setting = resident(move |call: &Call| {
        let mut hidden = hidden.lock().unwrap();
        if call.start == Start::Forked && call.earlier >= 1700 && list(call).len() > 3 {
            hidden.get_or_insert(list(call));
        }
        match call.start {
            Start::Resident if call.earlier % 10 == 9 || *hidden == Some(list(call)) => None,
            Start::Fresh if *hidden == Some(list(call)) => wrong(),
            Start::Forked if call.earlier >= 1800 => prints(format!(" {}", list(call).iter().sum::<i64>())),
            _ => sum(call),
        }
    });
    assert_eq!(verdict(&setting, tiny(4000)), Some(Verdict::WrongAnswer));
}

#[test]
fn what_an_audit_sees_of_a_random_program_is_judged() {
    // Every fast run has a lucky hash seed, and every fourth process an unlucky one.
    let setting = resident(|call: &Call| match call.start {
        Start::Fresh if call.earlier % 4 == 1 => wrong(),
        _ => sum(call),
    });
    assert_eq!(verdict(&setting, tiny(100)), Some(Verdict::WrongAnswer));
}

#[test]
fn the_time_to_start_counts_although_fast_runs_are_spared_it() {
    let with_work = |seconds: f64| {
        let rare = Mutex::new(None);
        resident(move |call: &Call| {
            let mut rare = rare.lock().unwrap();
            if call.earlier >= 50 && list(call).len() > 3 {
                rare.get_or_insert(list(call));
            }
            let work = if *rare == Some(list(call)) { seconds } else { 0.0 };
            after(work + if call.start == Start::Fresh { 1.2 } else { 0.001 }, sum(call))
        })
    };
    assert_eq!(verdict(&with_work(1.0), tiny(60)), Some(Verdict::TimeLimit));
    let (hit, progress) = stressed(&with_work(0.0), tiny(60), 1);
    assert!(hit.unwrap().is_none() && progress.evidence.slowest.as_secs_f64() > 1.1);
}
