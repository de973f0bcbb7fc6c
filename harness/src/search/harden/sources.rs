//! Where new inputs for a subtask may come from. Each is one whose inputs are known to be valid there.

use super::{HardenJob, learnt_bounds};
use crate::assess::refusal;
use crate::exec::Pool;
use crate::search::draw::generate_if_it_can;
use crate::search::learn::from_tests;
use crate::search::packaged::with_useful_generators;
use crate::task::{Doubt, Inputs, Planned, Problem, Program, TestSource};
use anyhow::Result;
use generators::{Bound, Case, Model, Size};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_SMALL_BYTES: usize = 32 << 10;

pub struct InputSource {
    /// The problem is under the subtask's flags, and has this source's inputs.
    pub problem: Problem,
    /// Its cases are drawn for this subtask. A description that was learnt from a subtask's tests knows of no subtasks.
    pub subtask: Option<usize>,
    /// This is set for a description that was learnt from tests. The validator keeps these of its bounds.
    pub learnt_bounds: Option<Vec<Bound>>,
    /// This is true only of generators, which cannot be asked for small inputs.
    pub is_large: bool,
}

impl InputSource {
    pub fn is_inferred(&self) -> bool {
        self.learnt_bounds.is_some()
    }

    pub fn description(&self) -> Option<&Arc<dyn Model>> {
        self.problem.model().filter(|_| self.is_described())
    }

    pub fn is_described(&self) -> bool {
        matches!(self.problem.inputs, Inputs::Described(_))
    }
}

/// A generator decides its own sizes, so where all sources are large, those have to do.
pub fn smallest(sources: &[InputSource]) -> Vec<&InputSource> {
    let are_all_large = sources.iter().all(|source| source.is_large);
    sources.iter().filter(|source| !source.is_large || are_all_large).collect()
}

/// They are worked out when they are first needed.
pub struct InputSources<'a> {
    task: HardenJob<'a>,
    common: Option<Common>,
    by_subtask: BTreeMap<usize, Arc<[InputSource]>>,
}

struct Common {
    generators: Vec<Program>,
    /// This says whether a validator can say that an input is in a subtask.
    is_told_by_validator: bool,
}

impl<'a> InputSources<'a> {
    pub fn new(task: HardenJob<'a>) -> InputSources<'a> {
        InputSources { task, common: None, by_subtask: BTreeMap::new() }
    }

    pub fn of(&mut self, subtask: usize, pool: &mut Pool) -> Result<Arc<[InputSource]>> {
        if let Some(known) = self.by_subtask.get(&subtask) {
            return Ok(Arc::clone(known));
        }
        let common = match &mut self.common {
            Some(common) => common,
            empty => empty.insert(Common::of(self.task, pool)?),
        };
        let sources: Arc<[InputSource]> = common.sources(self.task, subtask, pool)?.into();
        if sources.is_empty() {
            let label = self.task.problem.suite.subtasks[subtask - 1].label(subtask);
            pool.events().doubt(Doubt::NoInputsFor { subtask: label });
        }
        self.by_subtask.insert(subtask, Arc::clone(&sources));
        Ok(sources)
    }
}

impl Common {
    fn of(task: HardenJob, pool: &mut Pool) -> Result<Common> {
        let problem = task.problem;
        let generators = if problem.has_packaged_tests() {
            with_useful_generators(problem, pool)?.generators().to_vec()
        } else {
            distinct(problem.generators().iter().chain(problem.suite.plan.iter().filter_map(Planned::generator)))
        };
        Ok(Common { generators, is_told_by_validator: problem.has_validator() && validator_tells_apart(task, pool)? })
    }

    /// Says whether every input that is not refused for a subtask belongs in it. A setter may keep a subtask small by
    /// its tests alone, and write its limits nowhere.
    fn are_limits_known(&self, problem: &Problem, subtask: usize) -> bool {
        let is_drawn_in_full = |line: &Planned| {
            line.subtask == subtask && matches!(line.source, TestSource::Family { size, .. } if size >= Size::Large)
        };
        let has_no_more_limits =
            subtask == problem.suite.subtasks.len() || problem.suite.plan.iter().any(is_drawn_in_full);
        let is_described = !problem.suite.subtasks[subtask - 1].condition.is_empty() || has_no_more_limits;
        problem.suite.subtasks.len() == 1 || self.is_told_by_validator || problem.model().is_some() && is_described
    }

    fn sources(&self, task: HardenJob, subtask: usize, pool: &mut Pool) -> Result<Vec<InputSource>> {
        let (problem, mut sources) = (task.problem.within(Some(subtask))?, Vec::new());
        let (model, are_limits_known) = (problem.model().cloned(), self.are_limits_known(&problem, subtask));
        let mut add = |inputs, learnt_bounds: Option<Vec<Bound>>, is_large| {
            let problem = Problem { inputs, ..problem.clone() };
            sources.push(InputSource {
                problem,
                subtask: learnt_bounds.is_none().then_some(subtask),
                learnt_bounds,
                is_large,
            });
        };
        let own_lines = problem.suite.plan.iter().filter(|line| line.subtask == subtask);
        let generators =
            if are_limits_known { self.generators.clone() } else { distinct(own_lines.filter_map(Planned::generator)) };
        if let Some(model) = model.as_ref().filter(|_| are_limits_known) {
            add(Inputs::Described(Arc::clone(model)), None, false);
        } else if problem.has_validator() && are_limits_known {
            let tests = task.set.members(subtask).into_iter().map(|place| task.set.tests[place].input.shared());
            let tests: Vec<_> = tests.collect::<Result<_>>()?;
            if let Some(inferred) = from_tests(tests.clone(), pool)? {
                let bounds = learnt_bounds::confirmed(task, &problem, &inferred.model, &tests, pool)?;
                for model in [inferred.model].into_iter().chain(inferred.loose) {
                    add(
                        Inputs::Described(Arc::new(learnt_bounds::with_bounds(model, &bounds))),
                        Some(bounds.clone()),
                        false,
                    );
                }
            }
        }
        if !generators.is_empty() {
            let case = Case::new(task.seed, Size::Tiny, 0);
            let inputs = pool.map(&distinct(generators.iter()), |generator, runner| {
                generate_if_it_can(&problem, generator, runner, &case)
            })?;
            let is_large = inputs.iter().flatten().all(|input| input.len() > MOST_SMALL_BYTES);
            add(Inputs::Generated { generators, model }, None, is_large);
        }
        Ok(sources)
    }
}

/// Gives the generators that print another input for another seed.
fn distinct<'p>(generators: impl Iterator<Item = &'p Program>) -> Vec<Program> {
    let seeded = generators.filter(|generator| generator.takes_seed);
    seeded.map(|generator| (&generator.name, generator)).collect::<BTreeMap<_, _>>().into_values().cloned().collect()
}

/// A validator may ignore the subtask that it is told. One that does not will refuse the largest test of another.
fn validator_tells_apart(HardenJob { problem, set, .. }: HardenJob, pool: &mut Pool) -> Result<bool> {
    let numbers = 1..=problem.suite.subtasks.len();
    for other in numbers.clone().rev() {
        let inputs = set.tests.iter().filter(|test| test.subtask == other).map(|test| test.input.shared());
        let Some(largest) = inputs.collect::<Result<Vec<_>>>()?.into_iter().max_by_key(|input| input.len()) else {
            continue;
        };
        for number in numbers.clone().filter(|&number| number != other) {
            if refusal(&problem.within(Some(number))?, &mut pool.fresh(), &largest)?.is_some() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
