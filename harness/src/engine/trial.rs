//! One input through the trusted program, the solution and the checker.

use super::Bench;
use crate::exec::{Request, Runner};
use crate::task::compare::{Comparison, Difference};
use crate::task::{Checker, Ending, Limits, Problem, Program, Role, Run, Verdict};
use anyhow::{Result, anyhow};
use generators::CrossCheck;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub run: Run,
    pub difference: Option<Difference>,
    /// What the checker said.
    pub remark: Option<String>,
}

pub enum Judged {
    Compared(Run),
    /// There was no answer to compare with; these other checks held.
    Unanswered(Vec<&'static str>),
    Failed(Box<Failure>),
}

/// A trusted program's fault, which is never the solution's.
#[derive(Debug)]
pub struct Fault {
    pub what: String,
    pub errors: Vec<u8>,
    pub input: Option<Vec<u8>>,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.what)
    }
}

impl std::error::Error for Fault {}

pub fn fault(program: &Program, run: Run, input: Option<&[u8]>) -> anyhow::Error {
    anyhow!(Fault { what: format!("{program} {}", run.ending), errors: run.errors, input: input.map(Vec::from) })
}

impl Failure {
    /// Whether two failures are the same kind: the verdict, and for a crash the signal.
    pub fn is_like(&self, other: &Failure) -> bool {
        let signal =
            |failure: &Failure| if let Ending::Signal(signal) = failure.run.ending { Some(signal) } else { None };
        self.verdict == other.verdict && signal(self) == signal(other)
    }

    pub fn wrong_token(&self) -> Option<usize> {
        self.difference.as_ref().map(|difference| difference.token)
    }
}

impl Judged {
    pub fn failure(self) -> Option<Failure> {
        if let Judged::Failed(failure) = self { Some(*failure) } else { None }
    }
}

/// A trusted program's answer, or `None` if it is a brute and cannot afford the input within `brute_time`.
pub fn answer(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Vec<u8>>> {
    let is_brute = program.role == Role::Brute;
    let limits = problem.trusted_limits();
    let run = runner
        .run(program, Request::new(input, if is_brute { Limits { time: brute_time, ..limits } } else { limits }))?;
    let exhausted = ["RecursionError", "MemoryError", "StackOverflowError", "std::bad_alloc"];
    match run.ending {
        Ending::Exit(0) => Ok(Some(run.output)),
        _ if is_brute && (run.timed_out() || run.ending == Ending::OutOfMemory || run.complained_of(&exhausted)) => {
            Ok(None)
        }
        _ => Err(fault(program, run, Some(input))),
    }
}

/// `Some` with what is wrong with an output.
pub fn check(
    problem: &Problem,
    runner: &mut Runner,
    [input, output, answer]: [&[u8]; 3],
) -> Result<Option<(Option<Difference>, Option<String>)>> {
    let checker = match &problem.checker {
        Checker::Compare(comparison) => {
            return Ok(comparison.difference(answer, output).map(|difference| (Some(difference), None)));
        }
        Checker::Program(checker) => checker,
    };
    let run = runner.run(
        checker,
        Request {
            files: &[("input", input), ("output", output), ("answer", answer)],
            ..Request::new(b"", problem.trusted_limits())
        },
    )?;
    // An uncaught exception exits with 1 too, which testlib's codes would read as a wrong answer.
    let crashed = run.complained_of(&["Traceback (most recent call last)", "Exception in thread"]);
    match run.ending {
        Ending::Exit(0) => Ok(None),
        Ending::Exit(1 | 2 | 4 | 7 | 8) if !crashed => {
            let said = if run.errors.trim_ascii().is_empty() { &run.output } else { &run.errors };
            Ok(Some((
                Comparison::Lines.difference(answer, output),
                Some(String::from_utf8_lossy(said.trim_ascii()).into_owned()),
            )))
        }
        _ => Err(fault(checker, run, Some(input))),
    }
}

impl Bench<'_> {
    pub fn answer(&self, runner: &mut Runner, input: &[u8], brute_time: Duration) -> Result<Option<Vec<u8>>> {
        self.reference.map_or(Ok(None), |reference| answer(self.problem, reference, runner, input, brute_time))
    }

    /// The whole way, under the problem's own limits.
    pub fn try_input(&self, runner: &mut Runner, input: &[u8]) -> Result<Judged> {
        let answer = self.answer(runner, input, self.problem.brute_time())?;
        self.judge(runner, input, answer.as_deref(), self.problem.limits)
    }

    pub fn judge(&self, runner: &mut Runner, input: &[u8], answer: Option<&[u8]>, limits: Limits) -> Result<Judged> {
        let run = runner.run(self.solution, Request::new(input, limits))?;
        // With no trusted program at all, a checker can still tell whether the output is possible.
        let checks_alone = matches!(self.problem.answers, crate::task::Answers::CheckerAlone);
        let (verdict, (difference, remark)) =
            match (Verdict::of(run.ending), answer.or(checks_alone.then_some(&run.output))) {
                (Verdict::Accepted, None) => return self.cross_check(runner, input, run),
                (Verdict::Accepted, Some(answer)) => match check(self.problem, runner, [input, &run.output, answer])? {
                    None => return Ok(Judged::Compared(run)),
                    Some(wrong) => (Verdict::WrongAnswer, wrong),
                },
                (verdict, _) => (verdict, (None, None)),
            };
        Ok(Judged::Failed(Box::new(Failure {
            verdict,
            input: input.into(),
            answer: answer.map(Vec::from),
            run,
            difference,
            remark,
        })))
    }

    /// What can be checked of a built-in solver past its brute's reach.
    fn cross_check(&self, runner: &mut Runner, input: &[u8], run: Run) -> Result<Judged> {
        let (Some(model), Some(solver), Some(brute)) =
            (self.problem.model(), self.solution.as_function(), self.reference.and_then(Program::as_function))
        else {
            return Ok(Judged::Unanswered(Vec::new()));
        };
        let mut held = Vec::new();
        for check in model.cross_checks(input, &run.output) {
            let (name, holds) = match check {
                CrossCheck::Direct { name, holds } => (name, holds),
                CrossCheck::Twin { name, input, answer } => (name, solver(&input) == Some(answer)),
                CrossCheck::Easier { name, input } => {
                    let Some(answer) = brute(&input) else { continue };
                    match self.judge(&mut runner.fresh(), &input, Some(&answer), self.problem.limits)? {
                        failed @ Judged::Failed(_) => return Ok(failed),
                        _ => (name, true),
                    }
                }
            };
            if !holds {
                let remark = Some(format!("the answer fails the check by {name}"));
                let failure = Failure {
                    verdict: Verdict::WrongAnswer,
                    input: input.into(),
                    answer: None,
                    run,
                    difference: None,
                    remark,
                };
                return Ok(Judged::Failed(Box::new(failure)));
            }
            held.push(name);
        }
        Ok(Judged::Unanswered(held))
    }
}
