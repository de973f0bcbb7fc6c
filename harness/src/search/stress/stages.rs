//! What each stage of a run has to try, and how it is run.

use super::constants::Suggestions;
use super::guided::guided;
use super::killers::Killers;
use super::plan::{Stage, Stock, Work};
use super::round::{Hit, Round, Supply};
use super::schedule::Schedule;
use super::search::Search;
use super::slowest::slowest;
use super::tally::Progress;
use crate::exec::Pool;
use crate::task::Inputs;
use anyhow::Result;
use generators::{Model, Size};
use std::time::Instant;

/// With fewer in all, the guided search would not get past its opening draws, and is not worth its build.
const LEAST_CASES_FOR_FEEDBACK: u64 = 2000;

pub struct Stages<'a> {
    schedule: &'a Schedule<'a>,
    /// `None` where the whole run is one stage: the user asked for a size, or a generator decides.
    aims: Option<Aims<'a>>,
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
        Stages { schedule, aims }
    }

    pub fn list(&self) -> Vec<Stage> {
        let plan = self.schedule.plan;
        match &self.aims {
            Some(aims) => plan.stages(|work| self.stock(aims, work)),
            None => plan.only(
                plan.size.filter(|_| self.schedule.submission.problem.generators().is_empty()).unwrap_or(Size::Tiny),
            ),
        }
    }

    fn stock(&self, aims: &Aims, work: Work) -> Stock {
        let (plan, hardest) = (self.schedule.plan, aims.model.hardest().len() as u64);
        match work {
            Work::Draw(Size::Min | Size::Tiny) => Stock::endless(plan.shard.count),
            Work::Draw(Size::Small | Size::Medium) => Stock::endless(1),
            Work::Draw(Size::Large) => Stock::endless(0),
            Work::Draw(Size::Max) if plan.cases.is_some() => Stock { cases: hardest, at_least: hardest },
            Work::Draw(Size::Max) => Stock::endless(hardest),
            Work::Killers => aims.killers.small_stock(),
            // A built-in solver runs inside harness: it has no source, no trace and no time of its own.
            _ if self.schedule.submission.solution.is_function() => Stock::NONE,
            Work::KillersAtTheBounds => aims.killers.stock_at_the_bounds(),
            Work::Constants => aims.suggestions.small_stock(),
            Work::LargeConstants => aims.suggestions.large_stock(),
            Work::Guided if plan.cases.is_some_and(|cases| cases < LEAST_CASES_FOR_FEEDBACK) => Stock::NONE,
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
            Work::Slowest => "slow inputs",
        };
        pool.events().phase(name, schedule.plan.cases.map(|_| stage.stock.cases.div_ceil(schedule.plan.shard.count)));
        let search = Search { schedule, most_cases: stage.stock.cases, deadline, least_time: stage.least_time };
        let mut round = |supply: Supply| Round::new(schedule, supply, stage.stock, deadline).run(pool, progress);
        match (stage.work, &self.aims) {
            (Work::Draw(size), _) => round(&|runner, number| schedule.case(runner, size, number)),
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
