//! Draws a case again and again, with other styles and sizes, until an input keeps every rule.

use super::counts::Scale;
use super::repair::Lean;
use super::{Aim, Drawer, Style};
use crate::family::FamilyEnum;
use crate::language::ast::{Description, Variable};
use crate::language::error::SpannedError;
use crate::language::ranges::widest_values;
use crate::language::walk::{MAX_CELLS, Walk};
use crate::scanner::Complaint;
use crate::{Case, DrawError, Size, Wishes};

/// Enough for a condition that holds once in a few hundred draws.
const MOST_ATTEMPTS: usize = 3000;
/// The steps that all attempts at one case may waste together.
const MOST_WASTED_STEPS: usize = 12_000_000;
/// The attempts that keep the case's style and wishes. A style can contradict a condition, as `Equal` does
/// `require A[1] < A[2]`.
const STYLED_ATTEMPTS: usize = 8;
/// The later attempts take these in turn; they rule out the fewest inputs.
const FALLBACK_STYLES: [Style; 3] = [Style::Mixed, Style::Uniform, Style::SmallValues];
/// The steps of an attempt at a small input, so that one that runs away ends soon.
const SMALL_FUEL: usize = 200_000;
/// Enough steps for the largest input, whose rows and retries take steps too.
const FULL_FUEL: usize = 3 * MAX_CELLS;
/// One attempt in so many has full fuel at any size, since a description may allow no small input.
const FULL_FUEL_EVERY: usize = 64;
/// With repairs no count is halved before this attempt, so that each lean has met each fallback style.
const FULL_SIZE_REPAIRS: usize = STYLED_ATTEMPTS + Lean::TURNS.len() * FALLBACK_STYLES.len();
/// The attempts at one magnitude before it is thought too narrow. They reach past the case's own style.
const LEAST_PATIENCE: usize = 48;
/// A magnitude gets so many more attempts for each that a free draw needed, or a rare condition would widen it.
const PATIENCE_PER_ATTEMPT: usize = 8;

struct Drawn<T> {
    accepted: T,
    attempts: usize,
    /// The length of its tape.
    cells: usize,
    /// Whether it is smaller than its size asks for, after attempts that broke an element rule.
    shrank_for_elements: bool,
}

/// How the element rules are met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Elements {
    ByLuck,
    ByRepair,
}

/// Draws tapes until `accept` takes one.
pub fn draw<T>(
    description: &Description,
    case: &Case,
    aim: Aim,
    accept: impl Fn(&[i128]) -> Option<T>,
) -> Result<T, DrawError> {
    let has_element_rules = description.variables.iter().any(|variable| !variable.element_rules.is_empty());
    let run = |magnitude, attempts, elements| {
        attempt_up_to(attempts, elements, description, &Case { magnitude, ..*case }, aim, &accept)
    };
    let within = |magnitude: Option<u128>, attempts| {
        if !has_element_rules {
            return run(magnitude, attempts, Elements::ByLuck);
        }
        if magnitude.is_some() {
            return run(magnitude, attempts, Elements::ByRepair);
        }
        // Luck goes first because seeds keep their cases: repairs take over only where it falls short.
        match run(None, attempts, Elements::ByLuck) {
            Ok(lucky) if case.size <= Size::Small || !lucky.shrank_for_elements => Ok(lucky),
            Ok(lucky) => match run(None, attempts, Elements::ByRepair) {
                Ok(repaired) if repaired.cells > lucky.cells => Ok(repaired),
                _ => Ok(lucky),
            },
            Err(error) => run(None, attempts, Elements::ByRepair).map_err(|_| error),
        }
    };
    let drawn = match case.magnitude {
        Some(magnitude) => narrowest(magnitude, widest_values(description), within),
        None => within(None, MOST_ATTEMPTS),
    };
    drawn.map(|drawn| drawn.accepted)
}

/// Draws within `magnitude`, or else within the fewest doublings of it that give an input, or else freely.
/// `draw` takes a magnitude and the most attempts.
fn narrowest<T>(
    magnitude: u128,
    widest: u128,
    draw: impl Fn(Option<u128>, usize) -> Result<Drawn<T>, DrawError>,
) -> Result<Drawn<T>, DrawError> {
    if let Ok(drawn) = draw(Some(magnitude), LEAST_PATIENCE) {
        return Ok(drawn);
    }
    let mut best = draw(None, MOST_ATTEMPTS)?;
    let patience = (LEAST_PATIENCE + PATIENCE_PER_ATTEMPT * best.attempts).min(MOST_ATTEMPTS);
    if let Ok(drawn) = draw(Some(magnitude), patience) {
        return Ok(drawn);
    }
    let doubled = |times: u32| magnitude.saturating_add(1).saturating_mul(1 << times) - 1;
    let (mut too_few, mut enough) = (0, (widest / magnitude.max(1)).max(1).ilog2() + 1);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        match draw(Some(doubled(middle)), patience) {
            Ok(drawn) => (best, enough) = (drawn, middle),
            Err(_) => too_few = middle,
        }
    }
    Ok(best)
}

fn is_about_elements(description: &Description, complaint: &Complaint) -> bool {
    let mut rules = description.variables.iter().flat_map(|variable| &variable.element_rules);
    rules.any(|rule| rule.span.start == complaint.at)
}

fn attempt_up_to<T>(
    most_attempts: usize,
    elements: Elements,
    description: &Description,
    case: &Case,
    aim: Aim,
    accept: impl Fn(&[i128]) -> Option<T>,
) -> Result<Drawn<T>, DrawError> {
    let mut random = case.random(aim.style.name());
    let no_wishes = Wishes::default();
    let mut scale = Scale::new(description, case, aim.fullest, &mut random);
    let (mut wasted, mut overflowing_counts) = (0, Vec::new());
    let mut last = Box::new(Complaint { at: 0, expected: "an input that reads back".into(), found: "none".into() });
    let mut broke_element_rule = false;
    for attempt in 0..most_attempts {
        let fallback = Aim { style: FALLBACK_STYLES[attempt % FALLBACK_STYLES.len()], wishes: &no_wishes, ..aim };
        let aim = if attempt < STYLED_ATTEMPTS { aim } else { fallback };
        let may_be_large = case.size >= Size::Medium || attempt % FULL_FUEL_EVERY == STYLED_ATTEMPTS;
        let fuel = if may_be_large { FULL_FUEL } else { SMALL_FUEL };
        scale.is_held_back = false;
        let mut drawer = Drawer::new(description, case, aim, &mut scale, &mut random);
        if elements == Elements::ByRepair {
            drawer.repair = Some(Lean::TURNS[attempt % Lean::TURNS.len()]);
        }
        let mut walk = Walk::new(description, drawer, fuel);
        match walk.run() {
            Ok(()) => {
                if let Some(accepted) = accept(&walk.state.tape) {
                    let (attempts, cells) = (attempt + 1, walk.state.tape.len());
                    let shrank_for_elements = broke_element_rule && scale.is_held_back;
                    return Ok(Drawn { accepted, attempts, cells, shrank_for_elements });
                }
            }
            Err(complaint) => {
                broke_element_rule |= is_about_elements(description, &complaint);
                last = complaint;
            }
        }
        wasted += fuel - walk.fuel;
        let met_fixed_limit = walk.met_fixed_limit;
        if met_fixed_limit {
            wasted += walk.fixed_pieces;
        }
        let count = |(variable, value): (&Variable, i128)| if variable.is_count { value } else { 0 };
        let counts: Vec<i128> = description.variables.iter().zip(walk.state.values.latest).map(count).collect();
        let overflowed = walk.fuel == 0 && fuel > MAX_CELLS;
        let tried_other_styles = attempt > STYLED_ATTEMPTS;
        let cannot_shrink = overflowed && counts == overflowing_counts;
        if wasted > MOST_WASTED_STEPS && (tried_other_styles || cannot_shrink) {
            break;
        }
        if overflowed {
            (scale.is_too_large, overflowing_counts) = (true, counts.clone());
        }
        scale.is_too_large |= met_fixed_limit;
        let keeps_size = elements == Elements::ByRepair && attempt < FULL_SIZE_REPAIRS;
        scale.adapt(description, &counts, if keeps_size { 0 } else { attempt });
    }
    let end = last.at + description.source[last.at..].find([',', ';', '\n', '{', '}']).unwrap_or(0);
    let mistake = SpannedError {
        span: last.at..end,
        message: format!("no input could be drawn: expected {}, found {}", last.expected, last.found),
        hint: "check that this can hold; if it holds only rarely, state it through the ranges, or draw with --gen"
            .into(),
    };
    Err(DrawError(mistake.render(&description.source, description.condition_at).to_string()))
}
