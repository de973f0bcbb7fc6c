//! Changes the kept inputs through the random choices of the generator that printed them.

use super::constants::Constants;
use super::pool::{InputPool, Mutation, is_drawn_anew};
use super::trace::Trace;
use crate::Case;
use crate::choices::{self, Beyond, Choice, Printed};
use crate::random::{Draws, Random};
use rand::Rng;

/// One new input in so many begins with low choices. A generator of long inputs would leave nothing to keep.
const CALM_ONE_IN: u32 = 3;

/// The case says which generator made the choices, and with which seed.
struct Generated {
    case: Case,
    choices: Vec<Choice>,
}

/// A proposal says what to feed a generator.
pub struct Proposal {
    pub case: Case,
    pub choices: Vec<Choice>,
    pub beyond: Beyond,
    pub how: String,
}

pub struct ChoiceGuide<'c> {
    constants: &'c Constants,
    pool: InputPool<Generated>,
}

impl<'c> ChoiceGuide<'c> {
    pub fn new(constants: &'c Constants) -> ChoiceGuide<'c> {
        ChoiceGuide { constants, pool: InputPool::new() }
    }

    pub fn propose(&self, case: &Case) -> Proposal {
        let random = &mut case.random("guide");
        let changed = if is_drawn_anew(case, random) { None } else { self.changed(random) };
        changed.unwrap_or_else(|| {
            let state = random.random();
            let beyond = if random.one_in(CALM_ONE_IN) { Beyond::SmallAtRandom(state) } else { Beyond::Random(state) };
            Proposal { case: *case, choices: Vec::new(), beyond, how: "with new choices".into() }
        })
    }

    fn changed(&self, random: &mut Random) -> Option<Proposal> {
        let (parent, change) = self.pool.pick(random)?;
        let choices = match change {
            Mutation::Toward { sides } => choices::toward(&parent.choices, sides.map(Into::into), random),
            Mutation::Resize { donor } => choices::resized(&parent.choices, &donor.choices, random),
            Mutation::Vary => choices::varied(&parent.choices, &self.constants.numbers, random),
        };
        Some(Proposal {
            case: parent.case,
            choices: choices?,
            beyond: Beyond::Random(random.random()),
            how: change.how(),
        })
    }

    /// Says whether the input did something new.
    pub fn note(&mut self, case: Case, printed: &Printed, trace: Option<&Trace>) -> bool {
        self.pool.note(Generated { case, choices: printed.choices.clone() }, printed.text.len(), trace)
    }
}
