//! A problem whose answer is the sum of a list, and programs for it.

use crate::assess::Submission;
use crate::exec::fake::{Call, Fake, prints};
use crate::load::ProblemSpec;
use crate::task::{Failure, Problem, Program, Role, Run};
use generators::Described;
use std::sync::Arc;

pub const LIST: &str = "N: 1..1000; A[N]: 0..1000";

pub struct Setting {
    pub fake: Fake,
    pub problem: Problem,
    pub solution: Program,
}

pub trait Behaviour: Fn(&Call) -> Option<Run> + Send + Sync + 'static {}
impl<F: Fn(&Call) -> Option<Run> + Send + Sync + 'static> Behaviour for F {}

pub fn list(call: &Call) -> Vec<i64> {
    call.numbers().split_off(1)
}

pub fn sum(call: &Call) -> Option<Run> {
    prints(list(call).iter().sum::<i64>())
}

pub fn wrong() -> Option<Run> {
    prints(i64::MAX)
}

pub fn input_of(list: &[i64]) -> Vec<u8> {
    format!("{}\n{}\n", list.len(), list.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")).into_bytes()
}

impl Setting {
    pub fn new(solution: impl Behaviour) -> Setting {
        Setting::with(LIST, sum, solution)
    }

    pub fn with(description: &str, brute: impl Behaviour, solution: impl Behaviour) -> Setting {
        let fake = Fake::new();
        let spec = ProblemSpec {
            model: Some(Arc::new(Described::new(description, &[""]).unwrap())),
            brute: Some(fake.program(Role::Brute, brute)),
            ..ProblemSpec::default()
        };
        Setting { problem: spec.into_problem().unwrap(), solution: fake.program(Role::Solution, solution), fake }
    }

    pub fn submission(&self) -> Submission<'_> {
        Submission::new(&self.problem, &self.solution)
    }

    /// Gives the solution's failure on a list, in its first run.
    pub fn failure_on(&self, list: &[i64]) -> Failure {
        let assessment = self.submission().assess(&mut self.fake.pool(1).fresh(), &input_of(list));
        assessment.unwrap().failure().expect("it must fail")
    }
}
