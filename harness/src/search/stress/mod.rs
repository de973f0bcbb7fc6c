//! The loop: draw, run and compare, size by size, until something fails.

mod brute_pace;
mod plan;
mod round;
mod tally;

pub use plan::{Plan, Shard};
pub use round::Hit;
pub use tally::Progress;

use super::draw::{generate, warn_of_repeats};
use super::silence::{answers_go_to_a_file, ensure_answers_are_printed};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Inputs, Problem, Verdict};
use anyhow::Result;
use brute_pace::BrutePace;
use generators::Size;
use round::Round;
use tally::Tally;

/// `progress` is kept up to date, also when this ends in an error.
pub fn stress(submission: Submission, pool: &mut Pool, plan: &Plan, progress: &mut Progress) -> Result<Option<Hit>> {
    let problem = submission.problem;
    warn_of_unrepeatable_generators(problem, pool, plan)?;
    let started = pool.now();
    let mut is_past_the_brute = false;
    for stage in plan.stages(&problem.inputs) {
        pool.audit_anew();
        let size = if let Inputs::Described(_) = problem.inputs { stage.size.name() } else { "generated" };
        pool.events().phase(&format!("{size} cases"), plan.cases.map(|_| stage.cases.div_ceil(plan.shard.count)));
        let now = pool.now();
        let deadline = plan.duration.map(|duration| now + duration.saturating_sub(now - started).mul_f64(stage.share));
        let pace = BrutePace::new(problem, is_past_the_brute);
        let mut tally = Tally::new(size);
        let hit = Round::new(submission, plan, &stage, deadline, &pace).run(pool, &mut tally);
        progress.seconds = (pool.now() - started).as_secs_f64();
        warn_of_repeats(&tally.input_hashes, pool.events());
        progress.evidence.add(std::mem::take(&mut tally.evidence));
        progress.tallies.push(tally);
        is_past_the_brute = pace.is_hopeless();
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
