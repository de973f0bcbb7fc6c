//! Answers the minimizer's one question by running programs: does this input still fail the same way?

use super::trial::{Failure, Judged};
use super::{Bench, draw};
use crate::exec::{Pool, Runner};
use crate::system::interrupt;
use crate::task::compare::Kind;
use crate::task::{Ending, Limits, Verdict};
use generators::count_tokens;
use generators::minimize::{Oracle, Trial};
use serde::Serialize;
use std::time::{Duration, Instant};

/// On inputs this short no honest run is slow, so a much shorter time limit can stand in for the real one.
pub(super) const SHORT_INPUT: usize = 4096;
const SHORT_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Serialize)]
pub struct Step {
    pub pass: &'static str,
    pub tokens: usize,
    pub bytes: usize,
}

pub struct Runs<'a> {
    bench: Bench<'a>,
    pool: &'a mut Pool,
    /// `None` until an input is small enough for the brute to show a failure at all.
    pub best: Option<Failure>,
    /// The failure that the search began with.
    first: Option<Failure>,
    /// Whether a wrong answer must also be wrong in the same manner.
    keeps_symptom: bool,
    limits: Limits,
    brute_time: Duration,
    recent: Vec<Failure>,
    pub steps: Vec<Step>,
    /// Work that the minimizer cannot foresee: runs that last until a limit stops them.
    patience: Duration,
    backstop: Instant,
    pub gave_up: bool,
}

enum Seen {
    Fine,
    Slow(Duration),
    Failed(Box<Failure>),
    /// The brute could not afford it.
    Unknown,
}

impl<'a> Runs<'a> {
    pub fn new(
        bench: Bench<'a>,
        pool: &'a mut Pool,
        start: Option<&Failure>,
        keeps_symptom: bool,
        budget: Duration,
    ) -> Runs<'a> {
        let real = bench.problem.limits;
        // Timeouts and memory have no sharp edge: a candidate must overrun with a margin, so that it repeats.
        let limits = match start {
            Some(start) if start.verdict == Verdict::TimeLimit && start.input.len() <= SHORT_INPUT => Limits {
                time: real.time.min(SHORT_TIME.max(10 * pool.run_cost(bench.solution).unwrap_or_default())),
                ..real
            },
            Some(start) if start.verdict == Verdict::TimeLimit => Limits { time: real.time * 5 / 4, ..real },
            Some(start) if start.verdict == Verdict::MemoryLimit => Limits { memory: real.memory / 16 * 17, ..real },
            Some(start) => Limits { time: (start.run.cpu * 10).max(SHORT_TIME).min(real.time), ..real },
            None => real,
        };
        Runs {
            bench,
            pool,
            best: start.cloned(),
            first: start.cloned(),
            keeps_symptom,
            limits,
            brute_time: if start.is_some() { bench.problem.brute_time() } else { SHORT_TIME },
            recent: Vec::new(),
            steps: Vec::new(),
            patience: if is_timeout(start) { budget / 2 } else { budget },
            backstop: Instant::now() + 2 * budget + Duration::from_secs(10),
            gave_up: false,
        }
    }

    /// Whether a timeout's runs are so long that only a few halvings can be afforded.
    pub fn is_costly(&self) -> bool {
        is_timeout(self.first.as_ref()) && self.limits.time > self.bench.problem.limits.time
    }

    fn is_wanted(&self, failure: &Failure) -> bool {
        self.first
            .as_ref()
            .is_none_or(|first| failure.is_like(first) && (!self.keeps_symptom || symptom(failure) == symptom(first)))
    }
}

fn is_timeout(failure: Option<&Failure>) -> bool {
    failure.is_some_and(|failure| failure.verdict == Verdict::TimeLimit)
}

/// How an answer is wrong, beyond being wrong: whether it is cut short, and which side says "none" with `-1`
/// or a word. Two bugs of one solution often differ in this.
pub fn symptom(failure: &Failure) -> Option<(bool, bool, bool)> {
    let (difference, answer) =
        (failure.difference.as_ref().filter(|_| failure.remark.is_none())?, failure.answer.as_ref()?);
    let says_none = |text: &[u8]| matches!(text.trim_ascii(), b"-1" | [b'A'..=b'Z' | b'a'..=b'z', ..]);
    Some((difference.kind == Kind::Token, says_none(answer), says_none(&failure.run.output)))
}

impl Oracle for Runs<'_> {
    fn width(&self) -> usize {
        if self.bench.solution.is_function() || is_timeout(self.first.as_ref()) { 1 } else { self.pool.jobs() }
    }

    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        self.gave_up |= self.patience.is_zero() || Instant::now() > self.backstop;
        if self.gave_up || interrupt::happened() {
            return vec![Trial::Stop; inputs.len()];
        }
        let Runs { bench, limits, brute_time, .. } = *self;
        let needs_answer = self.first.as_ref().is_none_or(|first| first.answer.is_some());
        // Lowering values would only walk a slow run down to the edge of the limit.
        let most_tokens =
            self.best.as_ref().filter(|best| best.verdict == Verdict::TimeLimit).map(|best| count_tokens(&best.input));
        let look = |input: &[u8], runner: &mut Runner| -> anyhow::Result<Seen> {
            if most_tokens == Some(count_tokens(input)) || draw::refusal(bench.problem, runner, input)?.is_some() {
                return Ok(Seen::Fine);
            }
            let is_built_in = bench.solution.is_function();
            let answer = if needs_answer || is_built_in { bench.answer(runner, input, brute_time)? } else { None };
            if needs_answer && answer.is_none() && !is_built_in {
                return Ok(Seen::Unknown);
            }
            Ok(match bench.judge(runner, input, answer.as_deref(), limits)? {
                Judged::Failed(failure) => Seen::Failed(failure),
                Judged::Compared(run) if run.cpu > SHORT_TIME && most_tokens.is_some() => Seen::Slow(run.cpu),
                _ => Seen::Fine,
            })
        };
        // A candidate on which a trusted program fails is dropped: it may break a rule that nobody stated.
        let seen =
            self.pool.on_workers(inputs.len(), |index, runner| look(inputs[index], runner).unwrap_or(Seen::Fine));
        self.recent.drain(..self.recent.len().saturating_sub(self.pool.jobs()));
        let trial = |seen| {
            self.bench.events.step();
            let (waited, trial) = match seen {
                Seen::Fine => (Duration::ZERO, Trial::Passes),
                Seen::Slow(cpu) => (cpu, Trial::Passes),
                Seen::Unknown if self.first.is_none() => (brute_time, Trial::Fails { token: None }),
                Seen::Unknown => {
                    self.brute_time = (brute_time / 2).max(SHORT_TIME);
                    (brute_time, Trial::Passes)
                }
                Seen::Failed(failure) => {
                    let waited = match failure.run.ending {
                        Ending::OutOfTime => limits.time,
                        Ending::Stalled => limits.sleep(),
                        _ => Duration::ZERO,
                    };
                    let token = failure.wrong_token();
                    let wanted = self.is_wanted(&failure);
                    self.recent.extend(wanted.then_some(*failure));
                    (waited, if wanted { Trial::Fails { token } } else { Trial::Passes })
                }
            };
            self.patience = self.patience.saturating_sub(waited);
            trial
        };
        seen.into_iter().map(trial).collect()
    }

    fn improved(&mut self, input: &[u8], pass: &'static str) {
        if let Some(failure) = self.recent.drain(..).find(|failure| failure.input == input) {
            self.first.get_or_insert_with(|| failure.clone());
            self.best = Some(failure);
        }
        let step = Step { pass, tokens: count_tokens(input), bytes: input.len() };
        self.bench.events.status(&format!("down to {} tokens", step.tokens));
        self.steps.push(step);
    }
}
