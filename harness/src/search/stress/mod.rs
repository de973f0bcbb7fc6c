//! The loop: draw, run and compare, stage by stage, until something fails.

mod constants;
mod edge;
mod fed;
mod grid;
mod guided;
mod killers;
mod pace;
mod plan;
mod ration;
mod round;
mod schedule;
mod search;
mod slowest;
mod stages;
mod tally;
mod vetting;

pub use plan::{Plan, Shard};
pub use round::Hit;
pub use tally::Progress;

use super::draw::{generate, warn_of_repeats};
use super::silence::{answers_go_to_a_file, ensure_answers_are_printed};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Problem, Verdict};
use anyhow::Result;
use generators::Size;
use schedule::Schedule;
use stages::Stages;

/// `progress` is kept up to date, also when this ends in an error.
pub fn stress(submission: Submission, pool: &mut Pool, plan: &Plan, progress: &mut Progress) -> Result<Option<Hit>> {
    let problem = submission.problem;
    warn_of_unrepeatable_generators(problem, pool, plan)?;
    let started = pool.now();
    let schedule = Schedule::new(submission, plan, pool);
    let mut stages = Stages::new(&schedule, pool);
    for stage in stages.list() {
        let stage = stages.prepare(stage, pool);
        pool.audit_anew();
        let (now, cases_before) = (schedule.clock(pool.now()), progress.total(|tally| tally.cases));
        let deadline = plan.duration.map(|duration| now + duration.saturating_sub(now - started).mul_f64(stage.share));
        schedule.begin_stage(pool.now());
        let hit = stages.run(&stage, deadline, pool, progress);
        let cases = progress.total(|tally| tally.cases) - cases_before;
        *progress.layers.entry(stage.work.layer()).or_default() += cases;
        progress.seconds = (schedule.clock(pool.now()) - started).as_secs_f64();
        progress.evidence.note_usage(pool.audited_peak(submission.solution));
        progress.vetting = schedule.vetting().clone();
        warn_of_repeats(&progress.input_hashes, pool.events());
        if let Some(hit) = hit? {
            if hit.confirmed.failure.verdict() == Verdict::WrongAnswer {
                ensure_answers_are_printed(problem, pool)?;
            }
            return Ok(Some(hit));
        }
        if answers_go_to_a_file(problem, pool) {
            ensure_answers_are_printed(problem, pool)?;
        }
    }
    ensure_answers_are_printed(problem, pool)?;
    schedule.take_edge().settle(submission, pool, &mut progress.evidence)
}

fn warn_of_unrepeatable_generators(problem: &Problem, pool: &mut Pool, plan: &Plan) -> Result<()> {
    for generator in problem.generators() {
        let twice = [plan.case(Size::Tiny, 0); 2];
        let inputs = pool.map(&twice, |case, runner| generate(problem, generator, &mut runner.fresh(), case))?;
        if inputs[0] != inputs[1] {
            pool.events().warn(&format!(
                "{generator} is not repeatable: one seed gave two different inputs; a failing input is saved all the same"
            ));
        }
    }
    Ok(())
}
