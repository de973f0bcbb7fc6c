//! The loop: draw, run and compare, size by size, until something fails.

mod grid;
mod pace;
mod plan;
mod round;
mod schedule;
mod tally;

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
use round::Round;
use schedule::Schedule;

/// `progress` is kept up to date, also when this ends in an error.
pub fn stress(submission: Submission, pool: &mut Pool, plan: &Plan, progress: &mut Progress) -> Result<Option<Hit>> {
    let problem = submission.problem;
    warn_of_unrepeatable_generators(problem, pool, plan)?;
    let started = pool.now();
    let schedule = Schedule::new(submission, plan, pool);
    for stage in plan.stages(&problem.inputs) {
        pool.audit_anew();
        let size = schedule.grid.label(stage.size);
        pool.events().phase(&format!("{size} cases"), plan.cases.map(|_| stage.cases.div_ceil(plan.shard.count)));
        let now = pool.now();
        let deadline = plan.duration.map(|duration| now + duration.saturating_sub(now - started).mul_f64(stage.share));
        let hit = Round::new(&schedule, &stage, deadline).run(pool, progress);
        progress.seconds = (pool.now() - started).as_secs_f64();
        progress.evidence.note_usage(pool.audited_peak(submission.solution));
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
    Ok(None)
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
