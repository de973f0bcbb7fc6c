//! Remembers what a checker has said. On one test, most solutions print the same.

use super::executor::Request;
use crate::task::{Program, Run};
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

#[derive(Default)]
pub struct CheckerMemo {
    hasher: RandomState,
    runs: Mutex<HashMap<u64, Arc<Mutex<Option<Run>>>>>,
}

impl CheckerMemo {
    /// A worker that asks what another is asking waits for that one's answer.
    pub(super) fn run_once(
        &self,
        checker: &Program,
        request: Request,
        run: impl FnOnce() -> Result<Run>,
    ) -> Result<Run> {
        let key = self.hasher.hash_one((checker.id, request.input, request.files, request.flags));
        let entry = Arc::clone(self.runs.lock().entry(key).or_default());
        let mut known = entry.lock();
        let run = known.clone().map_or_else(run, Ok)?;
        Ok(known.insert(run).clone())
    }
}
