//! The search for tests that fail a solution where it is declared to.

use super::Search;
use super::goals::DeclaredFailure;
use super::matrix::{KillMatrix, Target};
use super::shares::Phase;
use super::sources::InputSource;
use super::test_case::widened;
use crate::assess::Submission;
use crate::exec::{Pool, Timer};
use crate::search::campaign::{Focus, Plan};
use crate::search::copies::Variant;
use crate::search::stress::{Progress, Timeouts, find_failure};
use crate::task::{Doubt, Problem, Program, Verdict};
use anyhow::Result;

/// A failure that does not stand up as a test is followed by a search with another seed.
const MOST_SEEDS: u64 = 3;

pub fn hunt(search: &mut Search, pool: &mut Pool, matrix: &mut KillMatrix, goals: &[DeclaredFailure]) -> Result<()> {
    let whole = search.task.timer_for(Phase::Solutions(goals.len()));
    for (done, goal) in goals.iter().enumerate() {
        // A quick find leaves the others no more than they were to have.
        let of_the_goal = whole.turn(goals.len() - done).at_most(search.task.timer_for(Phase::Solutions(1)).left());
        let mut attempts = Vec::new();
        // The last subtask is usually the one with the fewest limits.
        for &subtask in goal.subtasks.iter().rev() {
            let sources = search.sources.of(subtask, pool)?;
            for place in 0..sources.len() {
                let can_seek_the_slowest = sources[place].is_described();
                let ways = ways_to_seek(goal).iter().filter(|&&slowest| !slowest || can_seek_the_slowest);
                attempts.extend(ways.map(|&slowest| (subtask, sources.clone(), place, slowest)));
            }
        }
        for (made, (subtask, sources, place, seeks_the_slowest)) in attempts.iter().enumerate() {
            if !goal.is_met(matrix) {
                let timer = of_the_goal.part(2.0 / (attempts.len() - made + 1) as f64);
                let attempt = Attempt {
                    goal,
                    subtask: *subtask,
                    source: &sources[*place],
                    seeks_the_slowest: *seeks_the_slowest,
                    timer,
                };
                attempt.make(search, pool, matrix, goals)?;
            }
        }
    }
    Ok(())
}

/// Says whether to seek the slowest input, in the order of the searches. The usual search does a little of that too.
fn ways_to_seek(goal: &DeclaredFailure) -> &'static [bool] {
    match goal.verdicts[..] {
        [Verdict::TimeLimit] => &[true, false],
        _ if goal.verdicts.contains(&Verdict::TimeLimit) => &[false, true],
        _ => &[false],
    }
}

struct Attempt<'a> {
    goal: &'a DeclaredFailure,
    subtask: usize,
    source: &'a InputSource,
    seeks_the_slowest: bool,
    timer: Timer,
}

impl Attempt<'_> {
    fn make(&self, search: &Search, pool: &mut Pool, matrix: &mut KillMatrix, goals: &[DeclaredFailure]) -> Result<()> {
        let (solution, _): &(Program, _) = &search.task.solutions[self.goal.solution];
        let problem = &Problem { limits: widened(self.source.problem.limits), ..self.source.problem.clone() };
        for round in 0..MOST_SEEDS {
            if self.timer.is_up() || self.goal.is_met(matrix) {
                break;
            }
            let focus = if self.seeks_the_slowest { Focus::Slowest } else { Focus::AnyFailure };
            let plan = Plan {
                insists_on_the_bounds: search.task.duration.is_none(),
                ranks_by_time: self.seeks_the_slowest && search.task.cases.is_none(),
                ..search.task.plan(focus, self.source, round + 1, &self.timer)
            };
            let submission = Submission::new(problem, solution);
            let Some(hit) = find_failure(submission, pool, &plan, Timeouts::EndTheSearch, &mut Progress::default())?
            else {
                break;
            };
            self.add(
                &hit.confirmed.failure.input,
                &format!("a search against {}", solution.name),
                search,
                pool,
                matrix,
                goals,
            )?;
        }
        pool.check_cancelled()
    }

    /// The test is tried on all that must fail in its subtask, so that few are needed.
    fn add(
        &self,
        input: &[u8],
        origin: &str,
        search: &Search,
        pool: &mut Pool,
        matrix: &mut KillMatrix,
        goals: &[DeclaredFailure],
    ) -> Result<()> {
        let Some(mut entry) = search.admit(input, origin, self.subtask, pool)? else { return Ok(()) };
        let concerned: Vec<&DeclaredFailure> =
            goals.iter().filter(|goal| goal.subtasks.iter().any(|&number| matrix.guards(&entry, number))).collect();
        for goal in concerned {
            let ((solution, _), test_case) = (&search.task.solutions[goal.solution], &entry.test_case);
            let limits = test_case.problem.limits;
            let Some(verdict) = test_case.kills_clearly(&Variant::whole(solution), &mut pool.solo(), limits)? else {
                continue;
            };
            if !goal.verdicts.contains(&verdict) {
                pool.events().doubt(Doubt::UndeclaredVerdict { solution: solution.to_string(), verdict });
            }
            entry.kills.insert(Target::Solution(goal.solution), verdict);
        }
        matrix.entries.push(entry);
        Ok(())
    }
}
