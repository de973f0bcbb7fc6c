//! What each stage of a run has to try, and how it is run.

use super::constants::Suggestions;
use super::fed::{guided_by_choices, traced_generators};
use super::guided::guided;
use super::killers::Killers;
use super::plan::{Stage, Stock, Work};
use super::round::{Hit, Round, Supply};
use super::schedule::Schedule;
use super::search::Search;
use super::slowest::slowest;
use super::tally::Progress;
use crate::exec::Pool;
use crate::search::choices::TracedGenerator;
use crate::task::Inputs;
use anyhow::Result;
use generators::{Model, Size};
use std::time::{Duration, Instant};

/// With fewer in all, the guided search would not get past its opening draws, and is not worth its build.
const LEAST_CASES_FOR_FEEDBACK: u64 = 2000;
/// A shorter run with a generator is not worth two builds.
const LEAST_TIME_FOR_CHOICES: Duration = Duration::from_secs(8);
/// Past any case of the first stage.
const FIRST_FURTHER_SEED: u64 = 1_000_000_000;

pub struct Stages<'a> {
    schedule: &'a Schedule<'a>,
    /// `None` where the user asked for a size, or a generator decides.
    aims: Option<Aims<'a>>,
    /// Built only when their stage has come.
    traced_generators: Vec<(usize, TracedGenerator)>,
}

struct Aims<'a> {
    model: &'a dyn Model,
    killers: Killers,
    suggestions: Suggestions<'a>,
}

impl<'a> Stages<'a> {
    pub fn new(schedule: &'a Schedule<'a>, pool: &Pool) -> Stages<'a> {
        let submission = schedule.submission;
        let aims = match &submission.problem.inputs {
            Inputs::Described(model) if schedule.plan.size.is_none() => Some(Aims {
                model: &**model,
                killers: Killers::new(model.families(), pool.source(submission.solution).map(|source| source.runtime)),
                suggestions: Suggestions::new(&**model, schedule, pool),
            }),
            _ => None,
        };
        Stages { schedule, aims, traced_generators: Vec::new() }
    }

    pub fn list(&self) -> Vec<Stage> {
        let plan = self.schedule.plan;
        let has_generators = !self.schedule.submission.problem.generators().is_empty();
        match &self.aims {
            Some(aims) => plan.with_a_model(|work| self.stock(aims, work)),
            None if has_generators && self.is_worth_guiding() => plan.with_generators(),
            None if has_generators => plan.only(Size::Tiny),
            None => plan.only(plan.size.unwrap_or(Size::Tiny)),
        }
    }

    fn is_worth_guiding(&self) -> bool {
        let plan = self.schedule.plan;
        plan.cases.is_none_or(|cases| cases >= LEAST_CASES_FOR_FEEDBACK)
            && plan.duration.is_none_or(|duration| duration >= LEAST_TIME_FOR_CHOICES)
            && plan.size.is_none()
            && !plan.seeks_the_slowest
            && !self.schedule.submission.solution.is_function()
    }

    /// The stage as it can be run.
    pub fn prepare(&mut self, stage: Stage, pool: &mut Pool) -> Stage {
        if stage.work != Work::Guided || self.aims.is_some() {
            return stage;
        }
        self.traced_generators = traced_generators(self.schedule, pool);
        if self.traced_generators.is_empty() { Stage { work: Work::FurtherSeeds, ..stage } } else { stage }
    }

    fn stock(&self, aims: &Aims, work: Work) -> Stock {
        let (plan, hardest) = (self.schedule.plan, aims.model.hardest().len() as u64);
        match work {
            Work::Draw(Size::Min | Size::Tiny) => Stock::endless(plan.shard.count),
            Work::Draw(Size::Small | Size::Medium) => Stock::endless(1),
            Work::Draw(Size::Large) => Stock::endless(0),
            Work::Draw(Size::Max) if plan.cases.is_some() => Stock { cases: hardest, at_least: hardest },
            Work::Draw(Size::Max) => Stock::endless(hardest),
            Work::FurtherSeeds => Stock::NONE,
            Work::Killers => aims.killers.small_stock(),
            // A built-in solver runs inside harness: it has no source, no trace and no time of its own.
            _ if self.schedule.submission.solution.is_function() => Stock::NONE,
            Work::KillersAtTheBounds => aims.killers.stock_at_the_bounds(),
            Work::Constants => aims.suggestions.small_stock(),
            Work::LargeConstants => aims.suggestions.large_stock(),
            Work::Guided if plan.cases.is_some_and(|cases| cases < LEAST_CASES_FOR_FEEDBACK) => Stock::NONE,
            Work::Slowest if plan.ignores_timeouts => Stock::NONE,
            Work::Guided | Work::Slowest => Stock::endless(0),
        }
    }

    pub fn run(
        &self,
        stage: &Stage,
        deadline: Option<Instant>,
        pool: &mut Pool,
        progress: &mut Progress,
    ) -> Result<Option<Hit>> {
        let schedule = self.schedule;
        let name = match stage.work {
            Work::Draw(size) => &format!("{} cases", schedule.grid.label(size)),
            Work::Killers | Work::KillersAtTheBounds => "known killers",
            Work::Constants | Work::LargeConstants => "constants",
            Work::Guided => "guided search",
            Work::FurtherSeeds => "further seeds",
            Work::Slowest => "slow inputs",
        };
        pool.events().phase(name, schedule.plan.cases.map(|_| stage.stock.cases.div_ceil(schedule.plan.shard.count)));
        let search = Search { schedule, most_cases: stage.stock.cases, deadline, least_time: stage.least_time };
        let mut round = |supply: Supply| Round::new(schedule, supply, stage.stock, deadline).run(pool, progress);
        match (stage.work, &self.aims) {
            (Work::Draw(size), _) => round(&|runner, number| schedule.case(runner, size, number)),
            (Work::FurtherSeeds, _) => {
                round(&|runner, number| schedule.case(runner, Size::Tiny, FIRST_FURTHER_SEED + number))
            }
            (Work::Guided, None) => guided_by_choices(search, &self.traced_generators, pool, progress),
            (_, None) => Ok(None),
            (Work::Killers, Some(aims)) => round(&|_, number| aims.killers.small(schedule, number)),
            (Work::KillersAtTheBounds, Some(aims)) => round(&|_, number| aims.killers.at_the_bounds(schedule, number)),
            (Work::Constants, Some(aims)) => round(&|_, number| aims.suggestions.small(schedule, number)),
            (Work::LargeConstants, Some(aims)) => round(&|_, number| aims.suggestions.large(schedule, number)),
            (Work::Guided, Some(aims)) => guided(search, aims.model, &aims.suggestions.constants, pool, progress),
            (Work::Slowest, Some(aims)) => slowest(search, aims.model, &aims.suggestions.constants, pool, progress),
        }
    }
}
