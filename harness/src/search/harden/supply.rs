//! New inputs for a subtask, with their answers.

use super::HardenJob;
use super::sources::InputSource;
use super::test_case::TestCase;
use crate::assess::{Fault, Reply};
use crate::exec::{Runner, Timer};
use crate::search::campaign::{Focus, Plan, Trial};
use crate::search::draw::{Drawn, vetted};
use crate::task::{Layer, Origin, Problem};
use anyhow::Result;
use generators::{DrawError, Seed};
use std::sync::Arc;

/// The seeds of the searches differ from this bit up, so that they do not draw the set's own tests again.
const SEED_SHIFT: u32 = 32;

pub struct Supply<'a> {
    /// This is the real problem, under the subtask's flags.
    pub problem: Arc<Problem>,
    pub source: &'a InputSource,
}

impl HardenJob<'_> {
    pub(super) fn supply(self, subtask: usize, source: &InputSource) -> Result<Supply<'_>> {
        Ok(Supply { problem: Arc::new(self.problem.within(Some(subtask))?), source })
    }

    /// Each `attempt` has a seed of its own. Only rich cases can do with the first, which may be that of the set.
    pub(super) fn plan(self, focus: Focus, source: &InputSource, attempt: u64, timer: &Timer) -> Plan<'static> {
        let seed = Seed(self.seed.0.wrapping_add(attempt << SEED_SHIFT));
        Plan { cases: self.cases, duration: timer.left(), subtask: source.subtask, ..Plan::new(seed, focus) }
    }
}

impl Supply<'_> {
    /// Gives a campaign's case, if it is valid and within the reach of the campaign's reference.
    pub fn input_of(&self, trial: &Trial, runner: &mut Runner) -> Result<Option<(Vec<u8>, Reply)>> {
        let Some(input) = self.accepted(trial.draw(runner))? else { return Ok(None) };
        let reply = trial.ask(runner, &input).or_else(|error| Reply::of_an_overrun(error, runner))?;
        Ok((reply.answer.is_some() || self.problem.reference().is_none()).then_some((input, reply)))
    }

    /// Says where a campaign's case came from, for people.
    pub fn origin_of(&self, trial: &Trial) -> String {
        match trial.candidate.origin(&self.source.problem) {
            Origin::Aimed { layer: Layer::Feedback, .. } => "guided by the branches of the right solution".into(),
            Origin::Aimed { how, .. } => how,
            _ if self.source.is_inferred() => "drawn from the shape of the tests".into(),
            Origin::Drawn { case, family } => format!("family {}, size {}", family.name, case.size),
            origin => origin.to_string(),
        }
    }

    /// Validates and answers an input that the source's model takes.
    pub fn vetted(&self, input: &[u8], origin: String, runner: &mut Runner) -> Result<Option<TestCase>> {
        let input = self.accepted(vetted(&self.source.problem, runner, input))?;
        input.map_or(Ok(None), |input| TestCase::answered(&self.problem, input, origin, runner))
    }

    /// A guessed description may give what a validator was never meant to read.
    fn accepted(&self, drawn: Result<Drawn>) -> Result<Option<Vec<u8>>> {
        match drawn {
            Err(error) if error.is::<DrawError>() || self.source.is_inferred() && error.is::<Fault>() => Ok(None),
            drawn => Ok(drawn?.input),
        }
    }
}
