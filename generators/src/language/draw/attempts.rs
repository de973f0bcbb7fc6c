//! Draws a case again and again, with other styles and sizes, until an input keeps every rule.

use super::counts::Scale;
use super::repair::Lean;
use super::{Aim, Drawer, Style};
use crate::family::FamilyEnum;
use crate::language::error::SpannedError;
use crate::language::ranges::widest_values;
use crate::language::read::reads_back;
use crate::language::schema::{Kind, Schema, Variable};
use crate::language::walk::{MAX_CELLS, Walk};
use crate::language::write::{Written, write};
use crate::scanner::Complaint;
use crate::{Case, DrawError, Seed, Size, SizeHints};

/// So many attempts are enough for a condition that holds once in a few hundred draws.
const MOST_ATTEMPTS: usize = 3000;
/// The attempts of one series at a case may waste so many steps together.
const MOST_WASTED_STEPS: usize = 12_000_000;
/// So many attempts keep the case's style and size hints. A style can contradict a condition, as `Equal` does
/// `require A[1] < A[2]`.
const STYLED_ATTEMPTS: usize = 8;
/// The later attempts take these in turn; they rule out the fewest inputs.
const FALLBACK_STYLES: [Style; 3] = [Style::Mixed, Style::Uniform, Style::SmallValues];
/// An attempt at a small input gets so many steps, so that one that runs away ends soon.
const SMALL_FUEL: usize = 200_000;
/// So many steps are enough for the largest input, whose rows and retries take steps too.
const FULL_FUEL: usize = 3 * MAX_CELLS;
/// One attempt in so many has full fuel at any size, since a description may allow no small input.
const FULL_FUEL_EVERY: usize = 64;
/// With repairs no count is halved before this attempt, so that each lean has met each fallback style.
const FULL_SIZE_REPAIRS: usize = STYLED_ATTEMPTS + Lean::TURNS.len() * FALLBACK_STYLES.len();
/// A magnitude gets so many attempts before it is thought too narrow. They reach past the case's own style.
const LEAST_PATIENCE: usize = 48;
/// A magnitude gets so many more attempts for each that a free draw needed, or a rare condition would widen it.
const PATIENCE_PER_ATTEMPT: usize = 8;
/// After every so many failed attempts the largest count is halved: most conditions hold more often on less.
const HALVE_EVERY: usize = 4;
/// Luck that has failed so often, and for so many steps, gives way to mending even if no count was halved.
const HOPELESS_ATTEMPTS: usize = 32;
const HOPELESS_STEPS: usize = 3_000_000;
/// Mending overrides a style anyway, so it keeps the case's own for fewer attempts.
const STYLED_MENDINGS: usize = 4;
/// Mending leaves less to luck, so it gets fewer attempts.
const MOST_MENDINGS: usize = 200;
/// After so many attempts at mending, or so many steps, each further one halves the largest count.
const FULL_SIZE_MENDINGS: usize = 16;
const FULL_SIZE_MENDING_STEPS: usize = 16_000_000;
const MOST_MENDING_STEPS: usize = 60_000_000;
/// So many cases stand in for one that cannot be drawn at any size.
const STAND_INS: u64 = 4;

struct Drawn {
    written: Written,
    attempts: usize,
    /// Its tape has so many cells.
    cells: usize,
    /// If set, the input is smaller than its size asks for, on the chance that this helps.
    is_halved: bool,
}

struct Undrawn {
    error: DrawError,
    /// If set, the last attempt went past a limit on inputs, which no other means would help.
    is_too_large: bool,
}

/// The conditions that follow a list are met by one of these means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Means {
    /// The input is drawn again. This is where a description with no rule on elements starts.
    Luck,
    /// Single elements are replaced as they are drawn.
    Repair,
    /// Whole blocks are changed too. This is slow, so it takes over only where the others would halve a count.
    Mending,
}

#[derive(Clone, Copy)]
struct Effort {
    means: Means,
    attempts: usize,
    /// If set, the attempts give up before settling for a smaller input.
    keeps_size: bool,
}

/// Draws tapes until one can be written and read back. Where a rule is met only on small inputs, the case is a small
/// one.
pub fn draw(schema: &Schema, case: &Case, aim: Aim) -> Result<Written, DrawError> {
    let error = match at_its_size(schema, case, aim) {
        Ok(drawn) => return Ok(drawn.written),
        Err(Undrawn { error, is_too_large: true }) => return Err(error),
        Err(Undrawn { error, .. }) => error,
    };
    let sizes = [Size::Medium, Size::Small, Size::Tiny].into_iter().filter(|&size| size < case.size);
    let smaller = sizes.map(|size| (Case { size, cap: None, ..*case }, Aim { fullest: None, ..aim }));
    // These are the same for every case, so either every case of a run can be drawn or its first already fails.
    let plain = Aim { style: Style::Mixed, size_hints: &SizeHints::default(), fullest: None, ..aim };
    let stand_in = |number| (Case { subtask: case.subtask, ..Case::new(Seed(0), Size::Tiny, number) }, plain);
    for (case, aim) in smaller.chain((0..STAND_INS).map(stand_in)) {
        match at_its_size(schema, &case, aim) {
            Ok(drawn) => return Ok(drawn.written),
            Err(Undrawn { is_too_large: true, .. }) => break,
            Err(_) => {}
        }
    }
    Err(error)
}

fn at_its_size(schema: &Schema, case: &Case, aim: Aim) -> Result<Drawn, Undrawn> {
    let has_element_rules = schema.variables.iter().any(|variable| !variable.element_rules.is_empty());
    let means = if has_element_rules { Means::Repair } else { Means::Luck };
    let run = |magnitude, effort| attempt_up_to(effort, schema, &Case { magnitude, ..*case }, aim);
    let freely = |means, keeps_size| {
        let attempts = if means == Means::Mending { MOST_MENDINGS } else { MOST_ATTEMPTS };
        run(None, Effort { means, attempts, keeps_size })
    };
    let unmended = |keeps_size| freely(means, keeps_size);
    let by_any_means = || {
        let is_small = case.size <= Size::Small;
        let undrawn = match unmended(!is_small) {
            Err(undrawn) if !undrawn.is_too_large => undrawn,
            settled => return settled,
        };
        match freely(Means::Mending, false) {
            mended if is_small => mended.map_err(|_| undrawn),
            Ok(mended) if !mended.is_halved => Ok(mended),
            Ok(mended) => Ok(unmended(false).ok().filter(|other| other.cells >= mended.cells).unwrap_or(mended)),
            Err(_) => unmended(false),
        }
    };

    let within = |magnitude, attempts| run(Some(magnitude), Effort { means, attempts, keeps_size: false });
    let Some(magnitude) = case.magnitude else { return by_any_means() };
    if let Ok(drawn) = within(magnitude, LEAST_PATIENCE) {
        return Ok(drawn);
    }
    Ok(narrowest(magnitude, widest_values(schema), by_any_means()?, within))
}

/// Draws within `magnitude`, or else within the fewest doublings of it that give an input, or else gives the `free`
/// draw. `draw` takes a magnitude and the most attempts.
fn narrowest(
    magnitude: u128,
    widest: u128,
    free: Drawn,
    draw: impl Fn(u128, usize) -> Result<Drawn, Undrawn>,
) -> Drawn {
    let patience = (LEAST_PATIENCE + PATIENCE_PER_ATTEMPT * free.attempts).min(MOST_ATTEMPTS);
    if let Ok(drawn) = draw(magnitude, patience) {
        return drawn;
    }
    let mut best = free;
    let doubled = |times: u32| magnitude.saturating_add(1).saturating_mul(1 << times) - 1;
    let (mut too_few, mut enough) = (0, (widest / magnitude.max(1)).max(1).ilog2() + 1);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        match draw(doubled(middle), patience) {
            Ok(drawn) => (best, enough) = (drawn, middle),
            Err(_) => too_few = middle,
        }
    }
    best
}

fn attempt_up_to(
    Effort { means, attempts, keeps_size }: Effort,
    schema: &Schema,
    case: &Case,
    aim: Aim,
) -> Result<Drawn, Undrawn> {
    let mut random = case.random(aim.style.name());
    let no_size_hints = SizeHints::default();
    let mut scale = Scale::new(schema, case, aim.fullest, &mut random);
    let mut wasted = 0;
    let mut overflowing_counts = Vec::new();
    let mut last = Complaint::new(0, &"an input that reads back", &"none");

    let mut is_too_large = false;
    let (styled_attempts, most_wasted) = match means {
        Means::Mending if case.size >= Size::Large => (STYLED_MENDINGS, MOST_MENDING_STEPS),
        Means::Mending => (STYLED_MENDINGS, MOST_WASTED_STEPS),
        Means::Luck | Means::Repair => (STYLED_ATTEMPTS, MOST_WASTED_STEPS),
    };
    for attempt in 0..attempts {
        let fallback =
            Aim { style: FALLBACK_STYLES[attempt % FALLBACK_STYLES.len()], size_hints: &no_size_hints, ..aim };
        let aim = if attempt < styled_attempts { aim } else { fallback };
        let may_be_large = case.size >= Size::Medium || attempt % FULL_FUEL_EVERY == styled_attempts;
        let fuel = if may_be_large { FULL_FUEL } else { SMALL_FUEL };
        scale.is_held_back = false;
        let mut drawer = Drawer::new(schema, case, aim, &mut scale, &mut random);
        drawer.mends = means == Means::Mending;
        if means != Means::Luck {
            drawer.repair = Some(Lean::TURNS[attempt % Lean::TURNS.len()]);
        }
        let mut walk = Walk::new(schema, drawer, fuel);
        let outcome = walk.run();
        let is_halved = walk.source.scale.is_held_back && walk.source.scale.has_halved_blindly;
        let is_hopeless = attempt >= HOPELESS_ATTEMPTS && wasted > HOPELESS_STEPS;
        if keeps_size && (is_halved || is_hopeless) {
            is_too_large = false;
            break;
        }
        match outcome {
            Ok(()) => {
                if let Some(written) = write(schema, &walk.state.tape, false)
                    && reads_back(schema, &written.text)
                {
                    let attempts = attempt + 1;
                    let cells = walk.state.tape.len();

                    return Ok(Drawn { written, attempts, cells, is_halved });
                }
            }
            Err(complaint) => last = complaint,
        }
        wasted += fuel - walk.fuel;
        let met_fixed_limit = walk.met_fixed_limit;
        if met_fixed_limit {
            wasted += walk.fixed_pieces;
        }
        // Halving a word's own length does nothing if the input states it.
        let is_idle = |it: &Variable| means == Means::Mending && it.kind == Kind::Word && !it.has_free_length;
        let count = |(it, value): (&Variable, i128)| if it.is_count && !is_idle(it) { value } else { 0 };
        let counts: Vec<i128> = schema.variables.iter().zip(walk.state.values.latest).map(count).collect();
        let overflowed = walk.fuel == 0 && fuel > MAX_CELLS;
        is_too_large = met_fixed_limit || overflowed;
        let tried_other_styles = attempt > styled_attempts;
        let cannot_shrink = overflowed && counts == overflowing_counts;
        if wasted > most_wasted && (tried_other_styles || cannot_shrink) {
            break;
        }
        if overflowed {
            (scale.is_too_large, overflowing_counts) = (true, counts.clone());
        }
        scale.is_too_large |= met_fixed_limit;
        let turn = if means == Means::Repair && attempt < FULL_SIZE_REPAIRS { 0 } else { attempt };
        let halves = match means {
            Means::Mending => attempt >= FULL_SIZE_MENDINGS || wasted > FULL_SIZE_MENDING_STEPS,
            Means::Luck | Means::Repair => turn % HALVE_EVERY == HALVE_EVERY - 1,
        };
        scale.adapt(schema, &counts, turn, halves);
    }
    let end = last.at + schema.source[last.at..].find([',', ';', '\n', '{', '}']).unwrap_or(0);
    let mistake = SpannedError {
        span: last.at..end,
        message: format!("no input could be drawn: expected {}, found {}", last.expected, last.found),
        hint: "check that this can hold; if it holds only rarely, state it through the ranges, or draw with --gen"
            .into(),
    };
    let error = DrawError(mistake.render(&schema.source, schema.condition_at).to_string());
    Err(Undrawn { error, is_too_large })
}
