//! Mends a block whose lists break a condition that follows them, such as `require sum(A) == sum(B)`. Drawing again
//! would meet that only on a handful of elements.
//!
//! The block is drawn without those conditions. Then one column at a time is changed, and the block is played back to
//! see how far it gets and by how much it misses. So the walk alone says what is valid, whatever the condition is.

mod breach;
mod moves;
mod replay;

pub use replay::Replay;

use super::Drawer;
use crate::language::schema::{Block, Extent, Item};
use crate::language::walk::Walk;
use crate::scanner::{Complaint, Scanned};
use breach::Breach;
use moves::{Move, Path, TapeColumn};

/// A larger block takes gigabytes to mend, and has fuel for too few playbacks.
const MOST_CELLS: usize = 5_000_000;
/// A block gets at most so many playbacks, which is enough to mend a count of each letter.
const MOST_PLAYBACKS: usize = 600;
/// So many conditions are mended by small changes. With more of them, a new column is likely to meet all at once.
const GENTLE_ROUNDS: usize = 3;
/// Up to so many halvings take back part of a change which went further than it had to.
const STEPS_BACK: usize = 5;
/// A path is given up once so many of its probes have broken an earlier rule.
const MOST_SETBACKS: usize = 8;

impl<'r> Drawer<'r> {
    pub(super) fn mended_block<'d>(walk: &mut Walk<'d, Self>, block: &'d Block) -> Scanned<()> {
        let Some(first_list) = block.items.iter().position(|item| has_list(item) && !is_a_check(item)) else {
            return walk.items(block);
        };
        if !block.items[first_list..].iter().any(is_a_check) {
            return walk.items(block);
        }
        let retries = walk.source.retries;
        let mut draft = None;
        let drawn = walk.attempt(|walk| {
            walk.begin_block(block);
            let mut broken = None;
            let mut values = Vec::new();
            for (place, item) in block.items.iter().enumerate() {
                let start = walk.state.tape.len();
                if place > first_list && is_a_check(item) {
                    broken = broken.or(walk.attempt(|walk| walk.item(item)).err());
                    continue;
                }
                walk.item(item).map_err(|complaint| broken.take().unwrap_or(complaint))?;
                if !is_a_check(item) {
                    values.push(start..walk.state.tape.len());
                }
            }
            let Some(complaint) = broken else { return Ok(()) };
            draft = Some(values.into_iter().flat_map(|cells| &walk.state.tape[cells]).copied().collect::<Vec<_>>());
            Err(complaint)
        });
        let Some(draft) = draft.filter(|draft| draft.len() <= MOST_CELLS) else { return drawn };
        let mended = Mender { walk, block, playbacks: 0, nearest: None }.mend(draft);
        walk.source.retries = retries;
        walk.source.scale.note_mending(mended.is_some());
        let Some(tape) = mended else { return drawn };
        walk.source.replay = Some(Box::new(Replay::new(tape, false)));
        let played = play_back(walk, block);
        walk.source.replay = None;
        played
    }
}

/// The tape lacks the branches that checks take, since other values may need other ones.
fn play_back<'d>(walk: &mut Walk<'d, Drawer>, block: &'d Block) -> Scanned<()> {
    walk.begin_block(block);
    block.items.iter().try_for_each(|item| {
        walk.source.replay.iter_mut().for_each(|replay| replay.is_checking = is_a_check(item));
        walk.item(item)
    })
}

fn has_list(item: &Item) -> bool {
    match item {
        Item::Rows(_) | Item::Word(_) => true,
        Item::Either(branches) => branches.iter().flat_map(|branch| &branch.items).any(has_list),
        _ => false,
    }
}

/// Says whether an item takes no values.
fn is_a_check(item: &Item) -> bool {
    match item {
        Item::Require(_) | Item::Update(_) => true,
        Item::Rows(rows) => matches!(rows.extent, Extent::Exactly(_)) && rows.body.items.iter().all(is_a_check),
        Item::Either(branches) => branches.iter().flat_map(|branch| &branch.items).all(is_a_check),
        _ => false,
    }
}

/// A trial is a tape for the block, with the first rule that it breaks.
struct Trial {
    tape: Vec<i128>,
    breach: Option<Breach>,
}

/// An outcome says how a changed tape compares with the one that it came from.
enum Outcome {
    /// It keeps the rule that was broken.
    Mended(Vec<i128>),
    /// It misses that rule by so much.
    Misses(i128),
    /// It breaks an earlier one.
    Setback,
}

struct Mender<'w, 'd, 'r> {
    walk: &'w mut Walk<'d, Drawer<'r>>,
    block: &'d Block,
    playbacks: usize,
    /// This tape has missed the present rule by least, and the number says by how much.
    nearest: Option<(u128, Vec<i128>)>,
}

impl Mender<'_, '_, '_> {
    fn mend(&mut self, mut tape: Vec<i128>) -> Option<Vec<i128>> {
        for round in 0.. {
            let (trial, columns) = self.play(tape, true)?;
            let Some(breach) = trial.breach else { return Some(trial.tape) };
            let schema = self.walk.state.schema;
            let random = &mut *self.walk.source.random;
            let is_gentle = breach.is_measured && round < GENTLE_ROUNDS;
            let moves = moves::all(schema, &columns, &breach, is_gentle, random);
            let mended = moves
                .into_iter()
                .find_map(|(column, change)| self.try_move(&trial.tape, &breach, &columns, &columns[column], change));
            // Where no one column can close the gap, the one that got nearest goes first and another follows.
            let nearest = self.nearest.take().filter(|(gap, _)| *gap < breach.gap.unsigned_abs());
            tape = mended.or(nearest.map(|(_, tape)| tape))?;
        }
        None
    }

    fn is_spent(&self) -> bool {
        self.playbacks >= MOST_PLAYBACKS || self.walk.fuel == 0
    }

    /// Walks through the block with a tape, and undoes that. Gives `None` once the budget is spent.
    fn play(&mut self, tape: Vec<i128>, finds_columns: bool) -> Option<(Trial, Vec<TapeColumn>)> {
        if self.is_spent() {
            return None;
        }
        self.playbacks += 1;
        self.walk.source.replay = Some(Box::new(Replay::new(tape, finds_columns)));
        let block = self.block;
        let mut broken_at = None;
        let _undone = self.walk.attempt(|walk| {
            broken_at = play_back(walk, block).err().map(|complaint| complaint.at);
            Err(Complaint::silent())
        });
        let (tape, columns, breach) = self.walk.source.replay.take()?.finish(broken_at);
        Some((Trial { tape, breach }, columns))
    }

    fn judge(&mut self, tape: Vec<i128>, before: &Breach) -> Option<Outcome> {
        let (Trial { tape, breach }, _) = self.play(tape, false)?;
        let Some(breach) = breach.filter(|breach| breach.place <= before.place) else {
            return Some(Outcome::Mended(tape));
        };
        if breach.place < before.place || breach.steps < before.steps {
            return Some(Outcome::Setback);
        }
        // In a later row of a loop, the same rule misses by an amount that cannot be compared.
        if breach.steps > before.steps {
            return Some(Outcome::Misses(before.gap));
        }
        let gap = breach.gap.unsigned_abs();
        if self.nearest.as_ref().is_none_or(|(nearest, _)| gap < *nearest) {
            self.nearest = Some((gap, tape));
        }
        Some(Outcome::Misses(breach.gap))
    }

    fn try_move(
        &mut self,
        tape: &[i128],
        breach: &Breach,
        columns: &[TapeColumn],
        column: &TapeColumn,
        change: Move,
    ) -> Option<Vec<i128>> {
        if self.is_spent() {
            return None;
        }
        let path = Path::new(tape, columns, column, change, self.walk.source.random);
        if path.length == 0 {
            return None;
        }
        if change.is_gradual() {
            return self.follow(&path, breach);
        }
        match self.judge(path.tape_at(path.length), breach)? {
            Outcome::Mended(tape) => Some(tape),
            Outcome::Misses(_) | Outcome::Setback => None,
        }
    }

    /// Looks for the point of a path at which the gap closes.
    fn follow(&mut self, path: &Path, breach: &Breach) -> Option<Vec<i128>> {
        // A sum moves exactly as far as its terms do.
        let guess = breach.gap.saturating_abs();
        if guess < path.length
            && let Outcome::Mended(tape) = self.judge(path.tape_at(guess), breach)?
        {
            return Some(tape);
        }
        let mut near = 0;
        let mut near_gap = breach.gap;
        let (mut far, mut far_gap) = match self.judge(path.tape_at(path.length), breach)? {
            Outcome::Mended(tape) => return Some(self.taken_back(path, breach, tape)),
            Outcome::Misses(gap) if gap.signum() == near_gap.signum() => return None,
            Outcome::Misses(gap) => (path.length, Some(gap)),
            Outcome::Setback => (path.length, None),
        };
        let (mut interpolates, mut setbacks) = (true, 0);
        while far - near > 1 && setbacks < MOST_SETBACKS {
            // Halving in every other step bounds the work where the gap is far from linear.
            let crossing = |far_gap| (far - near).checked_mul(near_gap)?.checked_div(near_gap.checked_sub(far_gap)?);
            let crossing = if interpolates { far_gap.and_then(crossing) } else { None };
            let probe = crossing.map_or(near.midpoint(far), |ahead| (near + ahead).clamp(near + 1, far - 1));
            interpolates = !interpolates;
            match self.judge(path.tape_at(probe), breach)? {
                Outcome::Mended(tape) => return Some(tape),
                Outcome::Misses(gap) if gap.signum() == near_gap.signum() => (near, near_gap) = (probe, gap),
                Outcome::Misses(gap) => (far, far_gap) = (probe, Some(gap)),
                Outcome::Setback => (far, far_gap, setbacks) = (probe, None, setbacks + 1),
            }
        }
        None
    }

    /// The end of a path has one value throughout, so an earlier point is preferred.
    fn taken_back(&mut self, path: &Path, breach: &Breach, mut mended: Vec<i128>) -> Vec<i128> {
        let mut too_near = 0_i128;
        let mut enough = path.length;
        for _ in 0..STEPS_BACK.min(path.length.ilog2() as usize) {
            let probe = too_near.midpoint(enough);
            match self.judge(path.tape_at(probe), breach) {
                Some(Outcome::Mended(tape)) => (mended, enough) = (tape, probe),
                _ => too_near = probe,
            }
        }
        mended
    }
}
