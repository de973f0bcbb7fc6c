//! Takes a failing input to a smallest one that fails the same way. Knows nothing of processes.
//!
//! Passes propose candidates; one gate lets through those that are smaller, valid and new, and keeps the ones
//! that the oracle says still fail. The result does not depend on how many candidates run at once.

mod delete;
mod fresh;
mod gate;
mod lower;
mod paired;
mod rewrite;
mod scattered;
mod tactics;

pub(crate) use gate::Gate;
pub(crate) use tactics::Tactics;

use crate::random::Random;
use crate::{Case, Seed};
use std::ops::Range;
use std::rc::Rc;

/// Rounds that only lower digits can go on for ever, when a failure is scattered over a wide range.
const MOST_SAME_LENGTH_ROUNDS: usize = 6;
/// An input of so many tokens is short. Up to here the bold edits of values are cheap enough to go before any deletion.
const SHORT_INPUT: usize = 200;
/// Lists are first cut into at most so many parts, so that every pass gets a turn after a few runs.
const FIRST_PARTS: usize = 8;
/// Cuts get this much finer when a round is stuck. Each round repeats the coarser cuts, so rounds should be few.
const REFINEMENT: usize = 4;

/// A trial is what running one candidate showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It passes, fails in another way, or cannot be judged.
    Passes,
    Fails {
        /// The output first goes wrong at this token, if at any.
        token: Option<usize>,
    },
    /// The search must end now.
    Stop,
}

pub trait Oracle {
    /// Gives one trial for each input; they may run at once.
    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial>;

    /// Says how many inputs are worth passing to `test` together.
    fn width(&self) -> usize {
        1
    }

    /// It is asked between candidates too, since making them can take longer than running them.
    fn wants_to_stop(&mut self) -> bool {
        false
    }

    /// The input is the smallest failure so far.
    fn improved(&mut self, _input: &[u8], _pass: &'static str) {}
}

/// A scope says where else a small failure may be looked for.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// Only edits of this input are tried, which guards against a slip into another bug.
    ThisInput,
    /// Newly drawn inputs are tried too. `rarity` is how many cases it took to meet the failure.
    /// Their values keep to `magnitude`, where larger ones are beyond the brute.
    AnyInput { seed: Seed, rarity: u64, magnitude: Option<u128> },
    /// Only a few halvings are tried, for failures that are costly to repeat.
    Halving,
}

#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// This much work is allowed, in estimated microseconds. Work counts, not the clock, so that a search repeats.
    pub budget: u64,
    /// The search also ends after this much work in which the input's length has not halved.
    pub patience: u64,
    /// One run on an empty input takes this much work, and each KiB of input that much more.
    pub run_cost: u64,
    pub kib_cost: u64,
    pub scope: Scope,
    pub subtask: Option<usize>,
    /// The starting input's output first goes wrong at this token.
    pub token: Option<usize>,
}

impl Search {
    /// This is what usual programs take to read a KiB, and to do a little with it.
    pub const USUAL_KIB_COST: u64 = 50;
}

#[derive(Clone, Debug)]
pub struct Minimized {
    pub input: Vec<u8>,
    /// So many runs decided something; look-ahead that was thrown away is not counted.
    pub runs: u64,
    pub out_of_budget: bool,
}

/// Gives the key that orders inputs: fewer tokens, then fewer bytes, then the earlier text.
pub fn simplicity(text: &[u8]) -> (usize, usize, &[u8]) {
    (crate::count_tokens(text), text.len(), text)
}

/// A list is a sequence whose elements can be deleted.
#[derive(Clone, Copy)]
pub(crate) struct List {
    pub len: usize,
    /// It must keep at least so many elements.
    pub least: usize,
    /// The rest can be mended in so many ways after a deletion.
    pub ways: usize,
}

/// A scalar is a value that can be changed.
#[derive(Clone, Copy)]
pub(crate) struct Scalar {
    pub value: i128,
    pub low: i128,
    pub high: i128,
    /// Values of one kind, such as the elements of an array, share a group.
    pub group: usize,
}

impl Scalar {
    fn simplest(&self) -> i128 {
        crate::random::simplest(self.low, self.high)
    }

    fn distance(&self) -> i128 {
        self.value.saturating_sub(self.simplest()).saturating_abs()
    }

    /// Gives the value at a distance from the simplest one, on this value's side.
    fn at(&self, distance: i128) -> i128 {
        self.simplest() + if self.value < self.simplest() { -distance } else { distance }
    }
}

/// An input may be of any model. The passes take this and no type parameter, so that they are compiled only once.
pub(crate) type Input<'a> = Rc<dyn Editable<'a>>;

/// The passes see an input through this trait. Edits may return invalid inputs; the gate drops those. `'a` is the life
/// of what the input and its edits borrow, such as a schema.
pub(crate) trait Editable<'a>: Tactics + 'a {
    fn text(&self) -> Vec<u8>;

    /// The outermost list comes first.
    fn lists(&self) -> Vec<List>;

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'a>>;

    fn numbers(&self) -> Vec<Scalar>;

    /// Changes values, named by their place in `numbers`.
    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'a>>;

    /// Gives the edits that only this kind of input has, the boldest first.
    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'a>> + '_>;

    /// Gives the input with a few rows repeated over others. Only `steer` asks for this, and for `spliced`.
    fn tiled(&self, _random: &mut Random) -> Option<Input<'a>> {
        None
    }

    /// Gives the input with so many copies of some row added, or for 0 with a row replaced. The row may be one of the
    /// donor's.
    fn spliced(&self, _donor: &[u8], _copies: usize, _random: &mut Random) -> Option<Input<'a>> {
        None
    }

    fn into_input(self) -> Input<'a>
    where
        Self: Sized,
    {
        Rc::new(self)
    }
}

/// The minimizer needs these from a model, beside edits.
pub(crate) struct Space<'a> {
    pub valid: &'a dyn Fn(&[u8]) -> bool,
    pub draw: &'a dyn Fn(&Case) -> Option<Input<'a>>,
    /// At least so many runs are spent on newly drawn inputs.
    pub fresh_runs: u64,
}

pub(crate) fn minimize<'a>(
    start: Input<'a>,
    space: Space<'a>,
    search: &'a Search,
    oracle: &'a mut dyn Oracle,
) -> Minimized {
    let mut gate = Gate::new(start, space.valid, search, oracle);
    if let Scope::Halving = search.scope {
        delete::chunks(&mut gate, delete::HALVES);
        return gate.finish();
    }
    gate.current().prepare(&mut gate, search);
    let mut fresh = fresh::Fresh::new(space, search);
    // On a short input the boldest edits come first: once values are alike, most deletions give the same text.
    if gate.tokens() <= SHORT_INPUT {
        lower::groups(&mut gate, false);
        rewrite::up_to(&mut gate, 1);
    }
    // Coarse edits of every kind come before fine ones of any: one stubborn list must not eat the budget.
    let mut parts = FIRST_PARTS;
    let mut same_length_rounds = 0;
    while !gate.is_closed() {
        let before = gate.successes();
        let bytes = gate.bytes();
        delete::chunks(&mut gate, parts);
        let size = gate.current().numbers().len().max(gate.current().lists().iter().map(|list| list.len).sum());
        let finest = size <= parts;
        lower::groups(&mut gate, true);
        rewrite::up_to(&mut gate, if finest { usize::MAX } else { parts });
        // These take runs for each value, so they wait until the cuts are nearly as fine.
        if size <= REFINEMENT * parts {
            paired::equal_values(&mut gate);
            lower::each(&mut gate);
            paired::neighbours(&mut gate);
        }
        same_length_rounds = if gate.bytes() == bytes { same_length_rounds + 1 } else { 0 };
        if gate.successes() > before && same_length_rounds < MOST_SAME_LENGTH_ROUNDS {
            continue;
        }
        if finest && (delete::adjacent_pairs(&mut gate) || delete::any_two(&mut gate) || scattered::values(&mut gate)) {
            continue;
        }
        if !fresh.search(&mut gate, finest) && finest {
            break;
        }
        parts *= REFINEMENT;
    }
    gate.finish()
}
