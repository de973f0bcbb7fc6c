//! Allows for a machine that is slower than the judge, or faster.

use super::executor::{Executor, Request};
use crate::build::Artifact;
use crate::task::{Limits, Role, Run};
use anyhow::Result;

/// It takes limits and gives times in the judge's seconds, so nothing above it knows of the factor.
pub struct InJudgesSeconds<E> {
    pub executor: E,
    /// A run takes so many times as long here.
    pub factor: f64,
}

impl<E: Executor> Executor for InJudgesSeconds<E> {
    fn run(&mut self, artifact: &Artifact, request: Request) -> Result<Run> {
        // The other programs are not held to the problem's limit, and their time is the user's wait.
        if !matches!(artifact.program.role, Role::Solution | Role::Trusted | Role::Rival) {
            return self.executor.run(artifact, request);
        }
        let limits = Limits { time: request.limits.time.mul_f64(self.factor), ..request.limits };
        let run = self.executor.run(artifact, Request { limits, ..request })?;
        Ok(Run { cpu: run.cpu.div_f64(self.factor), ..run })
    }
}
