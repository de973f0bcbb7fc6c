use super::setting::*;
use crate::exec::fake::{Call, Fake, after, ends, prints};
use crate::load::ProblemSpec;
use crate::search::make_tests::{Made, make_tests};
use crate::task::{Ending, Role};
use anyhow::Result;
use generators::{Described, Seed};
use std::sync::Arc;

/// At the bound, even the shortest input is past what a brute always gets its whole time for.
const BOUND: usize = 12_000;

/// Makes the default set of a list, and gives each test as its length.
fn set_of(fake: &Fake, trusted: impl Behaviour, brute: impl Behaviour) -> Result<Vec<Made<usize>>> {
    let spec = ProblemSpec {
        model: Some(Arc::new(Described::new(&format!("N: 1..{BOUND}; A[N]: 0..500000"), &[""]).unwrap())),
        trusted: Some(fake.program(Role::Trusted, trusted)),
        brute: Some(fake.program(Role::Brute, brute)),
        ..ProblemSpec::default()
    };
    make_tests(&spec.into_problem()?, &mut fake.pool(1), Seed(1), &[], |bytes| Ok(bytes.len()))
}

fn is_at_the_bound(call: &Call) -> bool {
    list(call).len() == BOUND
}

fn linear(call: &Call) -> Option<crate::task::Run> {
    after(0.3 * list(call).len() as f64 / BOUND as f64, sum(call))
}

#[test]
fn a_linear_brute_finds_the_overflow_of_a_trusted_solution() {
    let in_32_bits = |call: &Call| prints(list(call).iter().sum::<i64>() as i32);
    let error = set_of(&Fake::new(), in_32_bits, linear).err().unwrap();
    assert!(format!("{error:#}").contains("disagrees with the brute"), "{error:#}");
}

#[test]
fn a_brute_that_has_run_out_on_some_large_tests_still_checks_the_others() {
    let ran_out = Arc::new(std::sync::atomic::AtomicUsize::new(0));
    let brute = move |call: &Call| {
        let is_stuck = is_at_the_bound(call) && ran_out.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 5;
        if is_stuck { after(9.0, sum(call)) } else { linear(call) }
    };
    let tests = set_of(&Fake::new(), sum, brute).unwrap();
    let large: Vec<bool> =
        tests.iter().filter(|test| test.input > 2 * BOUND).map(|test| test.checked_by_brute).collect();
    assert!(large.len() > 8 && large.contains(&false) && large[6..].iter().all(|&checked| checked), "{large:?}");
}

#[test]
fn a_quadratic_brute_is_not_waited_for_on_every_large_test() {
    let fake = Fake::new();
    let quadratic = |call: &Call| after(0.01 + 2e-7 * (list(call).len() as f64).powi(2), sum(call));
    let unchecked = set_of(&fake, sum, quadratic).unwrap().iter().filter(|test| !test.checked_by_brute).count();
    assert!(unchecked > 8 && fake.seconds() < 0.6 * unchecked as f64, "{unchecked} in {} s", fake.seconds());
}

#[test]
fn a_brute_that_is_not_written_for_the_bounds_does_not_stop_the_set() {
    let fake = Fake::new();
    let brute = |call: &Call| if is_at_the_bound(call) { ends(Ending::Exit(1)) } else { sum(call) };
    assert!(set_of(&fake, sum, brute).unwrap().iter().any(|test| !test.checked_by_brute));
    assert!(fake.warnings().contains("on a large test"), "{}", fake.warnings());
}
