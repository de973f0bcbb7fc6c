use super::setting::*;
use crate::assess::confirm;
use crate::exec::Start;
use crate::exec::fake::{Call, after, ends};
use crate::task::{Checker, Confirmed, Ending, Judging, Role, Standing, Verdict};

fn confirmed(setting: &Setting) -> Option<Confirmed> {
    confirm(setting.submission(), &mut setting.fake.pool(1), setting.failure_on(&[1, 2]), Start::Forked).unwrap()
}

#[test]
fn a_failure_that_repeats_in_fresh_processes_is_steady() {
    let setting = Setting::new(|_: &Call| wrong());
    assert!(!confirmed(&setting).unwrap().is_flaky());
    assert!(setting.fake.starts(&setting.solution)[1..].iter().all(|&start| start == Start::Fresh));
}

#[test]
fn a_failure_that_also_passes_is_flaky() {
    for period in [2, 1000] {
        let setting =
            Setting::new(move |call: &Call| if call.earlier.is_multiple_of(period) { wrong() } else { sum(call) });
        assert!(confirmed(&setting).unwrap().is_flaky(), "once in {period}");
    }
}

#[test]
fn one_timeout_is_the_machines_only_if_the_run_is_slow_anyway() {
    let times_out_once =
        |seconds| Setting::new(move |call: &Call| after(if call.earlier == 0 { 9.0 } else { seconds }, sum(call)));
    let slow = times_out_once(1.5);
    assert!(confirmed(&slow).is_none() && slow.fake.warnings().contains("machine to itself"));
    let Confirmed { failure, standing } = confirmed(&times_out_once(0.001)).unwrap();
    assert_eq!((failure.verdict(), standing), (Verdict::TimeLimit, Standing::Flaky));
}

#[test]
fn a_timeout_is_repeated_only_once() {
    let setting = Setting::new(|call: &Call| after(9.0, sum(call)));
    assert_eq!(confirmed(&setting).unwrap().failure.verdict(), Verdict::TimeLimit);
    assert_eq!(setting.fake.starts(&setting.solution).len(), 2);
}

#[test]
fn a_failure_of_forks_alone_is_cleared_and_the_program_steps_down() {
    let setting =
        Setting::new(|call: &Call| if call.start == Start::Forked || call.earlier == 0 { wrong() } else { sum(call) });
    let pool = &mut setting.fake.pool(1);
    assert!(confirm(setting.submission(), pool, setting.failure_on(&[1]), Start::Forked).unwrap().is_none());
    assert!(setting.fake.warnings().contains("behaves differently"));
    assert!(setting.submission().assess(&mut pool.solo(), &input_of(&[1])).unwrap().failure().is_none());
}

#[test]
fn a_failure_in_a_fresh_process_is_not_put_down_to_forks() {
    let setting =
        Setting::new(|call: &Call| if call.start == Start::Forked || call.earlier == 0 { wrong() } else { sum(call) });
    let confirmed = confirm(setting.submission(), &mut setting.fake.pool(1), setting.failure_on(&[1]), Start::Fresh);
    assert!(confirmed.unwrap().unwrap().is_flaky());
}

#[test]
fn a_checker_that_refuses_the_answer_too_is_at_fault() {
    let mut setting = Setting::new(sum);
    setting.problem.judging =
        Judging::Batch(Checker::Program(setting.fake.program(Role::Checker, |_| ends(Ending::Exit(1)))));
    let error = confirm(setting.submission(), &mut setting.fake.pool(1), setting.failure_on(&[1]), Start::Forked)
        .err()
        .unwrap();
    assert!(error.to_string().contains("refuses the trusted answer"), "{error}");
}

#[test]
fn a_rare_overrun_of_memory_is_flaky() {
    let setting = Setting::new(|call: &Call| if call.earlier == 0 { ends(Ending::OutOfMemory) } else { sum(call) });
    let Confirmed { failure, standing } = confirmed(&setting).unwrap();
    assert_eq!((failure.verdict(), standing), (Verdict::MemoryLimit, Standing::Flaky));
}
