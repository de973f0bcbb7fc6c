//! Runs the traced copy of a generator, which is fed its random choices. All numbers have 64 bits.
//!
//! Its standard input begins with: whether it draws its own values; how many of the draws past the fed ones stay small;
//! the state of the stream that those come from; the most draws; and the number of fed values. Each of these follows as
//! a place and a value, sorted by place. Then comes the seed, as for any generator.
//!
//! Its standard error holds reports: a mark of 16 bytes, a number of draws, and each one's place, most and value.

use crate::exec::{Pool, Request, Runner, Streams};
use crate::system::order::SharedSort;
use crate::task::{Limits, Problem, Program, Tracing};
use generators::Case;
use generators::choices::{Beyond, Choice, Feed, Printed};
use std::time::Duration;

const MARK: &[u8] = b"\0harness-drawn-1";
/// A contest's largest inputs take about so many.
const MOST_DRAWS: usize = 1 << 20;
/// After so many small values have been refused, a loop may need a large one.
const CALM_DRAWS: u64 = 64;
/// A generator may loop for ever on choices that it never expected. It gets this, and some time for each draw.
const LEAST_TIME: Duration = Duration::from_millis(500);
const TIME_PER_DRAW: Duration = Duration::from_micros(10);

#[derive(Clone)]
pub struct TracedGenerator {
    pub copy: Program,
    limits: Limits,
}

impl TracedGenerator {
    /// Gives `None` if no copy can be built.
    pub fn new(problem: &Problem, generator: &Program, pool: &Pool) -> Option<TracedGenerator> {
        let copy = generator.traced(Tracing::Choices);
        pool.can_build(&copy).then(|| TracedGenerator { copy, limits: problem.trusted_limits() })
    }

    /// A run that is fed nothing.
    pub fn unfed(&self, runner: &mut Runner, case: &Case, beyond: Beyond) -> Option<Printed> {
        self.print(runner, case, Feed { choices: &[], beyond, most_draws: MOST_DRAWS })
    }

    /// Gives `None` if the run fails, or draws nothing that is traced. The case gives its seed.
    pub fn print(&self, runner: &mut Runner, case: &Case, feed: Feed) -> Option<Printed> {
        let seed = case.generator_seed();
        let input = [encoded(feed), format!("{seed}\n").into_bytes()].concat();
        let time = self.limits.time.min(LEAST_TIME + TIME_PER_DRAW * feed.most_draws as u32);
        let streams = Streams { keeps_all_errors: true, ..Streams::OF_A_GENERATOR };
        let request = Request { seed: Some(seed), streams, ..Request::new(&input, Limits { time, ..self.limits }) };
        // Whatever a fast start gets wrong in the draws, the text is still the generator's.
        let run = runner.unaudited().run(&self.copy, request).ok()?;
        let choices = drawn(&run.errors);
        let has_printed = run.finished() && !run.lost_a_thread() && !run.output.trim_ascii().is_empty();
        (has_printed && !choices.is_empty()).then_some(Printed { text: run.output, choices })
    }
}

fn encoded(Feed { choices, beyond, most_draws }: Feed) -> Vec<u8> {
    let [draws_its_own, calm_draws, state] = match beyond {
        Beyond::Own => [1, 0, 0],
        Beyond::Small => [0, CALM_DRAWS, 0],
        Beyond::SmallAtRandom(state) => [0, CALM_DRAWS, state],
        Beyond::Random(state) => [0, 0, state],
    };
    let mut sorted = choices.to_vec();
    sorted.order_by_key(|choice| choice.place);
    let head = [draws_its_own, calm_draws, state, most_draws as u64, sorted.len() as u64];
    let values = sorted.into_iter().flat_map(|choice| [choice.place, choice.value]);
    head.into_iter().chain(values).flat_map(u64::to_ne_bytes).collect()
}

fn drawn(mut errors: &[u8]) -> Vec<Choice> {
    let (mut choices, marks) = (Vec::new(), memchr::memmem::Finder::new(MARK));
    while let Some(at) = marks.find(errors) {
        let (words, _) = errors[at + MARK.len()..].as_chunks();
        let Some((&count, draws)) = words.split_first() else { break };
        let Some(draws) = draws.as_chunks().0.get(..u64::from_ne_bytes(count) as usize) else { break };
        let choice = |words: &[[u8; 8]; 3]| {
            let [place, most, value] = words.map(u64::from_ne_bytes);
            Choice { place, most, value }
        };
        choices.extend(draws.iter().map(choice));
        errors = &errors[at + MARK.len() + size_of_val(&count) + size_of_val(draws)..];
    }
    choices
}
