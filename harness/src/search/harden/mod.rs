//! Measures a test set against wrong solutions, declared and made, and finds the tests that it lacks.

mod admit;
mod answers;
mod bounds;
mod builds;
mod cover;
mod cross_check;
mod declared;
mod fingerprint;
mod goals;
mod hunt;
mod last_elements;
mod learnt_bounds;
mod matrix;
mod measure;
mod outcome;
mod reach;
mod shape;
mod shares;
mod sources;
mod subject;
mod supply;
mod test_case;

pub use bounds::Untouched;
pub use goals::DeclaredFailure;
pub use matrix::{Entry, Target};
pub use outcome::Hardening;
pub use subject::Subject;

use crate::exec::{Pool, Timer};
use crate::load::hardened::Searched;
use crate::task::{Declared, Problem, Program, TestSet};
use anyhow::Result;
use builds::Builds;
use cross_check::CrossChecker;
use generators::{Described, Model, Rules, Seed};
use matrix::KillMatrix;
use shape::{Flat, Shape};
use shares::Phase;
use sources::InputSources;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct HardenJob<'a> {
    pub problem: &'a Problem,
    pub set: &'a TestSet,
    /// The statement describes the input so, and every test fits that. A validator may be laxer.
    pub stated: Option<&'a Described>,
    /// The mutants are made of this.
    pub subject: Option<&'a Subject>,
    /// Each of them compiles.
    pub solutions: &'a [(Program, Declared)],
    /// Otherwise only the right ones among those are used, for cross-checks.
    pub hunts_solutions: bool,
    pub seed: Seed,
    /// Each search tries so many inputs, and then depends on no clock unless there is a duration too.
    pub cases: Option<u64>,
    pub duration: Option<Duration>,
    /// It is up at the end of that duration.
    pub timer: &'a Timer,
    pub earlier: Option<&'a Searched>,
}

impl HardenJob<'_> {
    fn breaks_the_statement(self, input: &[u8]) -> bool {
        self.stated.is_some_and(|stated| stated.validate(input, Rules::default()).is_err())
    }
}

/// Every step of a search needs these.
struct Search<'a> {
    task: HardenJob<'a>,
    sources: InputSources<'a>,
    cross_checker: CrossChecker<'a>,
    shape: Option<Shape>,
}

impl Search<'_> {
    fn flat_in(&self, input: &[u8]) -> Flat {
        self.shape.as_ref().map(|shape| shape.flat_in(input)).unwrap_or_default()
    }
}

/// If it is cancelled, the outcome has what was found until then. It fails with `TimeIsUp` if the set cannot be judged in
/// time.
pub fn harden<'a>(task: HardenJob<'a>, pool: &mut Pool) -> Result<Hardening<'a>> {
    let mut outcome = Hardening::new(task, pool.within(task.timer, |pool| KillMatrix::of(task, pool))?);
    match work(task, pool, &mut outcome) {
        Err(error) if !pool.is_cancelled() => return Err(error),
        result => outcome.is_interrupted = result.is_err(),
    }
    if outcome.is_interrupted {
        outcome.matrix.drop_needless_additions();
    }
    let is_a_new_search = !outcome.is_interrupted && !outcome.was_searched_before;
    outcome.searched = is_a_new_search.then(|| fingerprint::of_search(task, &outcome.matrix));
    Ok(outcome)
}

fn work(task: HardenJob, pool: &mut Pool, outcome: &mut Hardening) -> Result<()> {
    let matrix = &mut outcome.matrix;
    let mut search =
        Search { task, sources: InputSources::new(task), cross_checker: CrossChecker::new(task), shape: None };
    let is_searched = task.earlier.is_some_and(|earlier| earlier.covers(&fingerprint::of_search(task, matrix)));
    outcome.was_searched_before = is_searched;
    outcome.goals = pool.within(task.timer, |pool| goals::goals(task, pool, matrix))?;
    if !is_searched {
        cross_check::of_the_trusted_solution(&mut search, pool)?;
        declared::hunt(&mut search, pool, matrix, &outcome.goals)?;
    }
    if let Some(&widest) = matrix.subtasks().last() {
        search.shape = Shape::of(task.problem, widest, &mut search.sources, pool)?;
        let flat = pool.map(&matrix.entries, |entry, _| Ok(search.flat_in(&entry.test_case.input)))?;
        matrix.entries.iter_mut().zip(flat).for_each(|(entry, flat)| entry.flat = flat);
    }
    let mut builds = Builds::default();
    if let Some(subject) = task.subject {
        builds = Builds::of(subject, pool, matrix, &task.timer_for(Phase::Building))?;
        outcome.not_compiling = builds.not_compiling;
        measure::measure(&builds, pool, matrix, &task.timer_for(Phase::Measuring))?;
    }
    outcome.unheeded = last_elements::unheeded(task, pool, matrix, &task.timer_for(Phase::LastElements))?;
    if !is_searched {
        hunt::hunt(&mut search, &builds, pool, matrix)?;
        last_elements::hunt(&mut search, &builds, pool, matrix, &outcome.unheeded)?;
        if task.subject.is_some() {
            answers::hunt(&mut search, &builds, pool, matrix)?;
            bounds::hunt(&mut search, &builds, pool, matrix)?;
        }
    } else {
        // A subtask for which nothing can be drawn is worth a warning on every run.
        hunt::grounds(&mut search, pool, matrix)?;
    }
    matrix.drop_needless_additions();
    outcome.untouched = bounds::untouched(&search, pool, matrix)?;
    outcome.learnt = search.shape.filter(|it| it.learnt_bounds.is_some()).map(|it| it.model.summary().into());
    if let Some(subject) = task.subject {
        outcome.unreached = reach::unreached(subject, pool, matrix, &task.timer_for(Phase::Reach))?;
    }
    measure::fill_in(&builds, pool, matrix, &task.timer_for(Phase::Table))
}
