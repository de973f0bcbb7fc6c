//! Inputs in which a program's constants appear: as values, sums, counts and words, and as the makings of a hash.

use super::constants::Constants;
use super::mutate::{ColumnValue, cells, shifted};
use crate::editable::{Assignment, ColumnKind, EditableInput};
use crate::killers::collisions::{Polynomial, colliding};
use crate::killers::recipe::Recipe;
use crate::killers::reserved::Table;
use crate::killers::{tables, words};
use crate::number_theory::is_prime;
use crate::random::{Draws, Random};
use crate::size_hints::Length;
use crate::{Case, Model, Seed, Size, SizeHints};
use rand::Rng;
use rand::seq::IndexedRandom;
use std::sync::PoisonError;

/// A count up to this one is tried among the small cases, in many styles. A larger one is tried a few times.
const SMALL_COUNT: i128 = 300;
/// A smaller modulus gives collisions at random.
const LEAST_MODULUS: u64 = 100_000;
/// A hash that just overflows has this modulus. Where the source has a prime, one case in so many is for that.
const WRAPPING: u64 = 1 << 32;
const WRAPS_ONE_IN: u32 = 6;
/// An array is made up to so much longer than a round bound.
const MOST_SLACK: u64 = 20;
const SMALL_BASE_WEIGHT: usize = 4;
/// A table's size has at least so many multiples in the range of the values, or its chains stay short.
const LEAST_CHAIN: i128 = 300;

pub struct Suggested {
    pub input: Vec<u8>,
    /// A phrase such as "1000000007 as a sum" says how the constant was used.
    pub how: String,
}

#[derive(Clone, Copy)]
enum Use {
    Value,
    ManyValues,
    Multiple,
    Sum,
    Difference,
    Product,
    WithOthers,
    Count,
}

/// Gives `None` where the constant that this case is about finds no place.
pub fn suggest(model: &dyn Model, constants: &Constants, case: &Case) -> Option<Suggested> {
    let random = &mut case.random("constants");
    let mut editable = model.draw_editable(case, &SizeHints::default()).ok()?;
    if editable.has_words() {
        let hashes = possible_hashes(constants);
        let has_a_modulus = hashes.iter().any(|hash| hash.modulus != WRAPPING);
        match random.random_range(0..4) {
            0 => return with_a_word(model, constants, case, random),
            1 => return with_a_collision(model, constants, &hashes, case, random),
            2 if has_a_modulus => return with_a_collision(model, constants, &hashes, case, random),
            _ => {}
        }
    }
    let constant = *constants.numbers.choose(random)?;
    let target = constant + random.pick(&[0, 0, 0, -1, 1]);
    let uses = [
        Use::Value,
        Use::Value,
        Use::ManyValues,
        Use::Multiple,
        Use::Sum,
        Use::Sum,
        Use::Difference,
        Use::Product,
        Use::WithOthers,
        Use::Count,
    ];
    let (changes, role) = match random.pick(&uses) {
        Use::Count if target <= SMALL_COUNT => {
            return Some(Suggested {
                input: with_counts(model, case, target as usize)?.into_text(),
                how: format!("{target} as a count"),
            });
        }
        how => placed(&editable, how, target, &constants.numbers, random)?,
    };
    editable.change(&changes).then(|| Suggested { input: editable.into_text(), how: format!("{target} as {role}") })
}

fn placed(
    editable: &EditableInput,
    how: Use,
    target: i128,
    others: &[i128],
    random: &mut Random,
) -> Option<(Vec<Assignment>, &'static str)> {
    let mut all = cells(editable);
    all.retain(|cell| cell.column.is_numeric());
    let target = if all.iter().any(|cell| cell.column.low < 0) && random.one_in(3) { -target } else { target };
    let holding = |value: i128| all.iter().filter(move |cell| cell.column.holds(value)).collect::<Vec<_>>();
    let first = *all.choose(random)?;
    let own: Vec<ColumnValue> = all.iter().copied().filter(|cell| std::ptr::eq(cell.column, first.column)).collect();
    let next = all.iter().filter(|cell| cell.place > first.place).min_by_key(|cell| cell.place);
    let second = *random.mostly(next).or(all.choose(random))?;
    Some(match how {
        Use::Value | Use::Count => (vec![(holding(target).choose(random)?.place, target)], "a value"),
        Use::ManyValues => {
            let spares_one_in = random.pick(&[2, u32::MAX]);
            let chosen = own.iter().filter(|cell| cell.column.holds(target) && !random.one_in(spares_one_in));
            (
                Some(chosen.map(|cell| (cell.place, target)).collect::<Vec<_>>()).filter(|some| !some.is_empty())?,
                "many values",
            )
        }
        Use::Multiple => {
            let multiple = target * random.log_uniform(1, (first.column.high / target.abs()).max(1));
            (vec![(holding(multiple).choose(random)?.place, multiple)], "a divisor")
        }
        Use::Sum => {
            let prefix = random.random_range(1..=own.len());
            let terms = [&own[..], &own[..prefix], &[first, second]][random.random_range(0..3)].to_vec();
            let sum = terms.iter().try_fold(0_i128, |sum, cell| sum.checked_add(cell.value))?;
            let gap = if random.one_in(3) { -sum.rem_euclid(target) } else { target.checked_sub(sum)? };
            (shifted(&terms, gap)?, "a sum")
        }
        Use::Difference => {
            let [low, high] = if random.one_in(2) { [first, second] } else { [second, first] };
            let value = low.value.min(high.column.high.saturating_sub(target)).max(low.column.low);
            let other = value.checked_add(target).filter(|&other| high.column.holds(other))?;
            (vec![(low.place, value), (high.place, other)], "a difference")
        }
        Use::Product => {
            let factor = (2..=random.log_uniform(2, 1000)).rfind(|factor| target % factor == 0)?;
            let fits = first.column.holds(factor) && second.column.holds(target / factor);
            (fits.then(|| vec![(first.place, factor), (second.place, target / factor)])?, "a product")
        }
        Use::WithOthers => {
            let mut changes: Vec<Assignment> = Vec::new();
            for cell in &all {
                changes.extend(
                    others.choose(random).filter(|&&other| cell.column.holds(other)).map(|&other| (cell.place, other)),
                );
            }
            changes.push((holding(target).choose(random)?.place, target));
            (changes, "a value, among other constants")
        }
    })
}

/// Every count is at `count` where its bounds allow; in a built-in problem, one is.
fn with_counts<'m>(model: &'m dyn Model, case: &Case, count: usize) -> Option<EditableInput<'m>> {
    [1, 4].into_iter().find_map(|factor| {
        let editable = model
            .draw_editable(&Case { size: Size::Max, cap: Some(count * factor), ..*case }, &SizeHints::one_test())
            .ok()?;
        let lists = editable.editor.lists();
        if lists.iter().any(|list| list.len == count) {
            return Some(editable);
        }
        let longer = lists.iter().position(|list| list.len > count && list.least <= count)?;
        model.editable(&editable.editor.without(longer, count..lists[longer].len)?, case.subtask)
    })
}

fn with_a_word(model: &dyn Model, constants: &Constants, case: &Case, random: &mut Random) -> Option<Suggested> {
    let word = constants.words.choose(random)?;
    let length = Length::Exactly((word.len() + random.pick(&[0, 0, 1, 2, word.len()])) as i128);
    let mut editable = model.draw_editable(case, &SizeHints { lengths: vec![length], ..SizeHints::default() }).ok()?;
    let mut changes = Vec::new();
    for column in
        editable.columns.iter().filter(|column| column.kind == ColumnKind::Letters && column.len() >= word.len())
    {
        let letter = |character| editable.alphabets[&column.variable].iter().position(|known| known == character);
        let Some(letters) = word.iter().map(letter).collect::<Option<Vec<_>>>() else { continue };
        if changes.is_empty() || random.one_in(2) {
            let places = &column.places[random.random_range(0..=column.len() - word.len())..];
            changes.extend(places.iter().zip(letters).map(|(&place, letter)| (place, letter as i128)));
        }
    }
    let how = format!("\"{}\" in a word", String::from_utf8_lossy(word));
    (!changes.is_empty() && editable.change(&changes)).then(|| Suggested { input: editable.into_text(), how })
}

/// Pairs each base with each modulus. Other numbers are bounds, lengths of arrays, or parts of a modulus.
fn possible_hashes(constants: &Constants) -> Vec<Polynomial> {
    let numbers = || constants.numbers.iter().filter_map(|&number| u64::try_from(number).ok());
    let may_be_a_base =
        |&number: &u64| number % 10 != 0 && (number < LEAST_MODULUS || number % 100 > MOST_SLACK || is_prime(number));
    let bases: Vec<u64> = numbers().filter(may_be_a_base).collect();
    let moduli = numbers().filter(|&number| number >= LEAST_MODULUS && is_prime(number)).chain([WRAPPING]);
    let hashes = |modulus| {
        let smaller = bases.iter().filter(move |&&base| base < modulus);
        smaller.map(move |&base| Polynomial { base, modulus, is_rising: false })
    };
    moduli.flat_map(hashes).collect()
}

/// The words mostly collide under two hashes at once, which also serves a program that has only one of them.
fn with_a_collision(
    model: &dyn Model,
    constants: &Constants,
    possible: &[Polynomial],
    case: &Case,
    random: &mut Random,
) -> Option<Suggested> {
    let may_wrap = random.one_in(WRAPS_ONE_IN) || possible.first()?.modulus == WRAPPING;
    // A large prime is likelier a second modulus than a base.
    let weight = |hash: &&Polynomial| match hash {
        Polynomial { modulus: WRAPPING, .. } if !may_wrap => 0,
        Polynomial { base: LEAST_MODULUS.., .. } => 1,
        _ => SMALL_BASE_WEIGHT,
    };
    let is_rising = random.one_in(3);
    let mut tickets: Vec<&Polynomial> = possible.iter().flat_map(|hash| vec![hash; weight(&hash)]).collect();
    let first = **tickets.choose(random)?;
    tickets.retain(|&&other| other != first);
    let second = tickets.choose(random).map(|&&second| Polynomial { is_rising, ..second });
    let first = Polynomial { is_rising, ..first };
    let hashes = match (random.random_range(0..6), second) {
        (0, _) => vec![first, Polynomial { is_rising: !is_rising, ..first }],
        (1, _) | (_, None) => vec![first],
        (_, Some(second)) => vec![first, second],
    };
    let blank = |case: &Case, size_hints: &SizeHints| model.draw_editable(case, size_hints);
    let mut recipe = Recipe { case, blank: &blank, random: case.random("collision") };
    let sought = (hashes.clone(), words::alphabet(&recipe).ok()?);
    let known = || constants.collisions.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = known().get(&sought).cloned();
    // With a stream of its own, a pair does not depend on which case first needed it.
    let pair =
        cached.unwrap_or_else(|| colliding(&hashes, &sought.1, &mut Case::new(Seed(0), Size::Min, 0).random("pair")));
    known().insert(sought, pair.clone());
    let named: Vec<String> = hashes.iter().map(|hash| format!("base {} modulo {}", hash.base, hash.modulus)).collect();
    let input = words::side_by_side(&mut recipe, &pair?).ok()?.into_text();
    Some(Suggested { input, how: format!("words that collide with {}", named.join(" and ")) })
}

/// Each of these uses of a constant needs a large input.
#[derive(Clone, Copy)]
pub enum LargeSuggestion {
    Count {
        count: usize,
        has_equal_values: bool,
    },
    /// The constant is a sum of more values than a small input has.
    Sum {
        sum: i128,
        count: usize,
    },
    /// Multiples collide in a table of that size.
    Multiples(i128),
    /// The constant gives a table of GCC's library its first size.
    Reserved(Table),
}

impl LargeSuggestion {
    /// Lists the suggestions, the likeliest first. `small` is any small case.
    pub fn all(model: &dyn Model, constants: &Constants, small: &Case) -> Vec<LargeSuggestion> {
        let Ok(editable) = model.draw_editable(small, &SizeHints::default()) else { return Vec::new() };
        let highest = editable
            .columns
            .iter()
            .filter(|column| column.kind == ColumnKind::Value)
            .map(|column| column.high)
            .max()
            .unwrap_or(0);
        let bound =
            i128::from(model.counts(&editable.into_text()).iter().filter_map(|count| count.bound).max().unwrap_or(0));
        let fitting = |count: i128| {
            (count > SMALL_COUNT && count < bound.min(EditableInput::MOST_COUNT as i128)).then_some(count as usize)
        };
        let count = |count, has_equal_values| fitting(count).map(|count| Self::Count { count, has_equal_values });
        let has_long_chains = |buckets: i128| highest / buckets > LEAST_CHAIN && bound > LEAST_CHAIN;
        let uses: [&dyn Fn(i128) -> Option<LargeSuggestion>; 6] = [
            &|constant| count(constant, false),
            &|constant| (constant > SMALL_COUNT && has_long_chains(constant)).then_some(Self::Multiples(constant)),
            &|constant| count(constant + 1, true),
            &|constant| count(constant - 1, false),
            &|sum| fitting(sum.checked_div(highest)? * 2).map(|count| Self::Sum { sum, count }),
            &|constant| count(2 * constant, false),
        ];
        let others = uses.iter().flat_map(|each| constants.numbers.iter().filter_map(move |&constant| each(constant)));
        let mut tables =
            constants.tables.iter().filter(|table| has_long_chains(table.buckets)).copied().map(Self::Reserved);
        // Only the first table is likely, so the rest do not hold up the other uses.
        tables.next().into_iter().chain(others).chain(tables).collect()
    }

    pub fn is_about_time(self) -> bool {
        matches!(self, Self::Multiples(_) | Self::Reserved(_))
    }

    pub fn draw(self, model: &dyn Model, case: &Case) -> Option<Suggested> {
        let (editable, how) = match self {
            Self::Count { count, has_equal_values } => {
                let mut editable = with_counts(model, case, count)?;
                editable.set_columns(|column| {
                    (has_equal_values && column.kind != ColumnKind::Vertex).then(|| vec![column.high; column.len()])
                });
                (editable, format!("{count} as a count"))
            }
            Self::Sum { sum, count } => {
                let mut editable = with_counts(model, case, count)?;
                editable.set_columns(|column| {
                    let length = column.len() as i128;
                    (column.kind == ColumnKind::Value).then(|| (0..length).map(|at| (sum + at) / length).collect())
                });
                (editable, format!("{sum} as a sum"))
            }
            Self::Multiples(of) => {
                let mut editable = model.draw_editable(case, &SizeHints::one_test()).ok()?;
                editable.set_columns(|column| {
                    (column.kind == ColumnKind::Value)
                        .then(|| tables::multiples(column, of).cycle().take(column.len()).collect())
                });
                (editable, format!("{of} as the divisor of every value"))
            }
            Self::Reserved(table) => {
                let mut editable = model.draw_editable(case, &SizeHints::one_test()).ok()?;
                editable.set_columns(|column| {
                    if column.kind == ColumnKind::Value { table.colliding_keys(column) } else { None }
                });
                (editable, format!("keys that collide in a table that starts with {} buckets", table.buckets))
            }
        };
        Some(Suggested { input: editable.into_text(), how })
    }
}
