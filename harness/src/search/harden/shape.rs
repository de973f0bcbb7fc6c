//! One description for all of a set's tests, given or learnt. It tells which of them are degenerate.

use super::sources::{InputSource, InputSources};
use crate::exec::Pool;
use crate::task::Problem;
use anyhow::Result;
use generators::{Bound, Model, Spread};
use std::collections::BTreeSet;
use std::sync::Arc;

/// These variables have nothing but 0, or nothing but their least value, in an input.
pub type Flat = BTreeSet<String>;

pub struct Shape {
    pub model: Arc<dyn Model>,
    /// This is set if the description is learnt.
    pub learnt_bounds: Option<Vec<Bound>>,
}

impl Shape {
    /// Without a description, the loosest that is learnt from the widest subtask has to do.
    pub fn of(problem: &Problem, widest: usize, sources: &mut InputSources, pool: &mut Pool) -> Result<Option<Shape>> {
        if let Some(model) = problem.model() {
            return Ok(Some(Shape { model: Arc::clone(model), learnt_bounds: None }));
        }
        if !problem.has_validator() {
            return Ok(None);
        }
        let learnt = |source: &InputSource| {
            Some(Shape { model: Arc::clone(source.description()?), learnt_bounds: source.learnt_bounds.clone() })
        };
        Ok(sources.of(widest, pool)?.iter().rev().find_map(learnt))
    }

    pub fn flat_in(&self, input: &[u8]) -> Flat {
        let is_flat = |Spread { allowed, seen, .. }: &Spread| {
            allowed[0] < allowed[1] && seen[0] == seen[1] && [0, allowed[0]].contains(&seen[0])
        };
        self.model.spreads(input, None).into_iter().filter(is_flat).map(|spread| spread.name).collect()
    }
}
