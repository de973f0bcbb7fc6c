mod arguments;

pub use arguments::StressArgs;

use super::attempt::Attempt;
use super::exit::Status;
use crate::load::same_program::Sameness;
use crate::load::statement::Looking;
use crate::search::campaign::Plan;
use crate::search::inputless::with_empty_inputs;
use crate::search::packaged::with_useful_generators;
use crate::search::report::Work;
use crate::search::stress::Stress;
use crate::task::Program;
use crate::view::summary;
use anyhow::Result;
use arguments::{is_aimed, plan};

pub fn run(arguments: &StressArgs) -> Result<Status> {
    let (mut attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Content, Looking::Yes)?;
    let subtask = arguments.selection.subtask(&attempt.problem)?;
    attempt.subtask = subtask;
    attempt.is_verbose = arguments.verbose;
    attempt.heed(&arguments.budget);
    attempt.problem = with_empty_inputs(attempt.problem.within(subtask)?);
    if attempt.problem.generators().iter().any(Program::is_from_a_package) && arguments.selection.family.is_none() {
        attempt.problem = with_useful_generators(&attempt.problem, &mut pool)?;
    }
    let Attempt { problem, events, .. } = &attempt;
    let stress = Stress { submission: attempt.submission(), budget: arguments.budget.work() };
    if problem.has_packaged_tests() && problem.families().is_empty() {
        return attempt.present(stress.run_only_its_tests(subtask, &mut pool)?, &mut pool);
    }
    let plan = plan(arguments, stress.submission)?;
    let rivals = &arguments.checks.rivals(&attempt)?;
    attempt.prepare(&mut pool, &[problem.generators(), rivals].concat())?;
    let checks = arguments.checks.checks(&attempt, rivals, &pool);
    let plan = Plan { checks: (!plan.seeks_the_slowest()).then_some(&checks), ..plan };
    if plan.seeks_the_slowest() && !(is_aimed(arguments, stress.submission) && problem.generators().is_empty()) {
        events.warn("with a generator, --size or --family, --slowest only times the inputs that are drawn");
    }
    if arguments.seed.is_none() {
        events.note(&format!("seed {}", plan.seed.0));
        if plan.shard.count > 1 {
            events.warn("shards split one run only if they all get the same --seed");
        }
    }
    if plan.size.is_some() && !problem.generators().is_empty() {
        events.warn("--size has no effect: a generator decides its own sizes");
    }
    let report = stress.run(&plan, attempt.corpus.cases()?, &mut pool)?;
    if let Work::Search(searched) = &report.work {
        summary::acceptance(problem, &searched.progress).iter().for_each(|note| events.note(note));
    }
    attempt.present(report, &mut pool)
}
