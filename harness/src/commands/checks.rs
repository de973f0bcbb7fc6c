//! The flags for the self-checks of `stress` and `replay`.

use super::attempt::Attempt;
use crate::exec::Pool;
use crate::search::self_checks::SelfChecks;
use crate::task::{Program, Role};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Show where these other solutions differ from it; none of them is trusted
    #[arg(long, value_name = "PROG", num_args = 1..)]
    against: Vec<String>,
    /// Do not hold the solution against its checked build, its twins and its own tests apart
    #[arg(long)]
    no_self_checks: bool,
}

impl CheckArgs {
    pub fn rivals(&self, attempt: &Attempt) -> Result<Vec<Program>> {
        let rivals: Vec<Program> = self.against.iter().map(|name| Program::here(Role::Rival, name)).collect();
        ensure!(
            rivals.is_empty() || !attempt.problem.is_interactive(),
            "two right dialogues may differ, so leave out --against"
        );
        for rival in &rivals {
            ensure!(
                !rival.has_the_path_of(attempt.submission().solution),
                "`{}` is the solution itself; give another to --against",
                rival.name
            );
        }
        Ok(rivals)
    }

    /// The solution and its rivals must be built.
    pub fn checks<'a>(&self, attempt: &'a Attempt, rivals: &'a [Program], pool: &Pool) -> SelfChecks<'a> {
        match self.no_self_checks {
            true => SelfChecks::only_against(attempt.submission(), rivals),
            false => SelfChecks::new(attempt.submission(), rivals, attempt.samples(), pool),
        }
    }
}
