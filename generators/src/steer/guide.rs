//! Changes the kept inputs within a model's rules.

use super::constants::Constants;
use super::mutate::{resized, toward, varied};
use super::pool::{InputPool, MOST_BYTES, Mutation, is_drawn_anew};
use super::suggest::Suggested;
use super::trace::Trace;
use crate::random::Random;
use crate::{Case, Model};

/// Many changes break a rule.
const TRIES: usize = 6;

pub struct Guide<'m> {
    model: &'m dyn Model,
    constants: &'m Constants,
    pool: InputPool<Vec<u8>>,
}

impl<'m> Guide<'m> {
    /// It changes no longer input.
    pub const LONGEST_INPUT: usize = MOST_BYTES;

    pub fn new(model: &'m dyn Model, constants: &'m Constants) -> Guide<'m> {
        Guide { model, constants, pool: InputPool::new() }
    }

    /// `None` asks for the case to be drawn as it is.
    pub fn propose(&self, case: &Case) -> Option<Suggested> {
        let random = &mut case.random("guide");
        if is_drawn_anew(case, random) {
            return None;
        }
        (0..TRIES).find_map(|_| self.changed(case, random).filter(|changed| changed.input.len() <= 2 * MOST_BYTES))
    }

    fn changed(&self, case: &Case, random: &mut Random) -> Option<Suggested> {
        let (parent, change) = self.pool.pick(random)?;
        let editable = self.model.editable(parent, case.subtask)?;
        let input = match change {
            Mutation::Toward { sides } => toward(editable, parent, sides.map(Into::into), random),
            Mutation::Resize { donor } => resized(editable, donor, random),
            Mutation::Vary => varied(editable, &self.constants.numbers, random),
        };
        Some(Suggested { input: input?, how: change.how() })
    }

    /// Says whether the input did something new.
    pub fn note(&mut self, input: &[u8], trace: Option<&Trace>) -> bool {
        self.pool.note(input.into(), input.len(), trace)
    }
}
