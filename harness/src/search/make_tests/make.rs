//! Makes one test, and sees that its input is valid.

use super::answer::{Answered, answer};
use super::listed::Earlier;
use super::orders::{Order, OrderedInput};
use super::packaged;
use crate::assess::{brute_confirms, refusal};
use crate::exec::Runner;
use crate::search::draw::{draw, generate};
use crate::system::files;
use crate::task::{Gist, Problem, SAMPLES, TestFlags, TestOverrides, parts_of};
use anyhow::{Result, bail};
use generators::{Rules, Size, Volume};

/// This is one test, with its bytes as the caller chose to keep them.
pub struct Made<K> {
    pub name: String,
    /// 0 for a sample.
    pub subtask: usize,
    pub origin: String,
    pub input: K,
    pub answer: K,
    pub input_hash: String,
    pub answer_hash: String,
    pub gist: Gist,
    pub checked_by_brute: bool,
    pub own: TestOverrides,
    /// This says whether it is what an earlier release drew, and would be another input today.
    pub is_of_an_earlier_release: bool,
    /// These are the sizes of its lists, if it is drawn at the bounds.
    pub(super) volumes: Vec<Volume>,
}

/// Gives `None` if there is no fitting input, or no answer to it. What goes into the set comes from fresh processes.
pub fn make<K>(
    problem: &Problem,
    runner: &mut Runner,
    order: &Order,
    earlier: Option<Earlier>,
    keep: &dyn Fn(Vec<u8>) -> Result<K>,
) -> Result<Option<Made<K>>> {
    let problem = &problem.within((order.subtask != SAMPLES).then_some(order.subtask))?;
    let input = input(problem, &mut runner.fresh(), order.source)?;
    let stored = match earlier {
        Some(set) => set.stored_input(problem, &mut runner.fresh(), order, input.as_deref())?,
        None => None,
    };
    let is_of_an_earlier_release = stored.is_some();
    let input = stored.or(input);
    let (made, own) = match order.source {
        OrderedInput::Packaged(test) => {
            let problem = problem.under(test.own.test_flags.as_ref().unwrap_or(&problem.test_flags), problem.worth);
            let (input, mut answered, asked) = packaged::make(&problem, &mut runner.fresh(), test)?;
            if asked.is_some() && test.answerer.is_none() {
                answered.checked_by_brute |= brute_confirms(&problem, runner, &input, &answered.answer, true)?;
            }
            let is_confirmed = answered.checked_by_brute || test.hashes[1].is_some();
            let own = TestOverrides { answered_by: asked.filter(|_| !is_confirmed).cloned(), ..test.own.clone() };
            (Some((input, answered)), own)
        }
        OrderedInput::Hardened(test) => (planned(problem, runner, order, input)?, test.own.clone()),
        _ => (planned(problem, runner, order, input)?, TestOverrides::default()),
    };
    let Some((input, Answered { answer, checked_by_brute })) = made else { return Ok(None) };
    let volumes = match (order.source, problem.model()) {
        (OrderedInput::Drawn { case, .. }, Some(model)) if case.size == Size::Max => {
            model.volumes(&input, case.subtask)
        }
        _ => Vec::new(),
    };
    Ok(Some(Made {
        name: order.label(),
        subtask: order.subtask,
        origin: order.origin(),
        input_hash: files::sha256(&input),
        answer_hash: files::sha256(&answer),
        gist: Gist::of(&answer),
        checked_by_brute,
        own,
        is_of_an_earlier_release,
        volumes,
        input: keep(input)?,
        answer: keep(answer)?,
    }))
}

fn planned(
    problem: &Problem,
    runner: &mut Runner,
    order: &Order,
    input: Option<Vec<u8>>,
) -> Result<Option<(Vec<u8>, Answered)>> {
    let Some(input) = input else { return Ok(None) };
    if let Some(objection) = objection_of_a_subtask(problem, &mut runner.fresh(), order.subtask, &input)? {
        bail!(objection);
    }
    Ok(answer(problem, runner, order.source, &input)?.map(|answered| (input, answered)))
}

/// A test must fit the description of its own subtask, and be valid in every other that it counts for.
pub fn objection_of_a_subtask(
    problem: &Problem,
    runner: &mut Runner,
    own: usize,
    input: &[u8],
) -> Result<Option<String>> {
    let by_model = |rules| problem.model()?.validate(input, rules).err().map(|error| error.to_string());
    if let Some(complaint) = by_model(Rules { subtask: (own != SAMPLES).then_some(own), strict: true }) {
        return Ok(Some(complaint));
    }
    let includes_it = |&number: &usize| number != own && parts_of(&problem.suite.subtasks, number).contains(&own);
    for number in (1..=problem.suite.subtasks.len()).filter(includes_it) {
        let by_validator = refusal(&problem.within(Some(number))?, runner, input)?;
        if let Some(complaint) = by_model(Rules::of(Some(number))).or(by_validator) {
            return Ok(Some(format!(
                "{} includes it, but {complaint}",
                problem.suite.subtasks[number - 1].label(number)
            )));
        }
    }
    Ok(None)
}

fn input(problem: &Problem, runner: &mut Runner, source: OrderedInput) -> Result<Option<Vec<u8>>> {
    match source {
        // Only the validator may know which subtasks a saved case is in.
        OrderedInput::Saved(given) if problem.test_flags != TestFlags::default() => {
            Ok(refusal(problem, runner, &given.input)?.is_none().then(|| given.input.clone()))
        }
        OrderedInput::Sample(given)
        | OrderedInput::File(given)
        | OrderedInput::Written(given)
        | OrderedInput::Saved(given) => {
            given.note.iter().for_each(|note| runner.events().warn(note));
            if let Some(refusal) = refusal(problem, runner, &given.input)? {
                bail!("{}: {refusal}", given.name);
            }
            Ok(Some(given.input.clone()))
        }
        OrderedInput::Hardened(test) => {
            let input = problem.cleaned(files::read(&test.input)?, &test.input.display())?;
            refusal(problem, runner, &input)?.map_or(Ok(Some(input)), |refusal| bail!(refusal))
        }
        OrderedInput::Packaged(_) => Ok(None),
        OrderedInput::Drawn { case, .. } => Ok(draw(problem, None, runner, &case)?.input),
        // There is no other seed to try, so a refusal is the setter's mistake.
        OrderedInput::Generated { case, generator } if !generator.takes_seed => {
            let input = problem.cleaned(generate(problem, generator, runner, &case)?, generator)?;
            if let Some(refusal) = refusal(problem, runner, &input)? {
                bail!("{}: {refusal}", generator.name);
            }
            Ok(Some(input))
        }
        OrderedInput::Generated { case, generator } => {
            let input = draw(problem, Some(generator), runner, &case)?.input;
            input.map(|input| problem.cleaned(input, generator)).transpose()
        }
    }
}
