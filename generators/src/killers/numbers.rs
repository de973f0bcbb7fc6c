//! Numbers with a rare property. Each function gives one that is at most `top`, and near it where it can.

use super::recipe::Recipe;
use crate::SizeHints;
use crate::editable::{ColumnKind, EditableInput};
use crate::model::DrawError;
use crate::number_theory::{HIGHLY_COMPOSITE, is_prime, prime_up_to, root};
use crate::random::{Draws, Random};
use rand::Rng;
use std::collections::HashMap;

/// A variable takes at most so many different numbers, since finding one can take a fraction of a millisecond.
const PALETTE: usize = 200;
/// A number near the top is within this part of it.
const NEAR_ONE_IN: u64 = 8;
/// These are the least composites that pass Fermat's test, or Miller-Rabin for the first few primes as bases, or for
/// 2, 7 and 61, for 31 and 73, for 2, 13, 23 and 1662803, or for 2, 3, 7, 61 and 24251.
pub const PSEUDOPRIMES: [u64; 17] = [
    341,
    561,
    1105,
    1729,
    2047,
    29_341,
    1_373_653,
    9_080_191,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    1_122_004_669_633,
    2_152_302_898_747,
    3_474_749_660_383,
    46_856_248_255_981,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];
/// Two neighbouring primes have these exponents in a square, a product, a cube, and a square times the other.
pub const EXPONENTS: [[u32; 2]; 4] = [[2, 0], [1, 1], [3, 0], [2, 1]];
const MODULI_AND_SENTINELS: [u64; 8] =
    [1_000_000_007, 998_244_353, 1_000_000_009, 1_000_003, 0x3f3f_3f3f, 0x7f7f_7f7f, 987_654_321, (1 << 61) - 1];
/// The integer types, and the exact part of the floating ones, end at so many bits.
const TYPE_BITS: [u32; 9] = [7, 8, 15, 16, 24, 31, 32, 53, 63];

pub fn with_special_values<'m>(
    recipe: &mut Recipe<'m, '_>,
    special: fn(u64, &mut Random) -> u64,
) -> Result<EditableInput<'m>, DrawError> {
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    let is_textbook = recipe.is_textbook(1);
    let random = &mut recipe.random;
    let stays_at_the_top = is_textbook || random.one_in(2);
    let shades = if is_textbook { PALETTE } else { random.pick(&[1, 2, PALETTE, PALETTE]) };
    let mut palettes: HashMap<usize, Option<Vec<i128>>> = HashMap::new();
    editable.set_columns(|column| {
        // With another variable left as it was drawn, the two also differ in kind.
        let is_spared = !is_textbook && !palettes.is_empty() && random.one_in(3);
        let palette = palettes.entry(column.variable).or_insert_with(|| (!is_spared).then(Vec::new)).as_mut()?;
        let may_be_negative = column.low < 0 && !is_textbook && random.one_in(4);
        let value = |_| {
            if palette.len() == shades {
                return random.pick(palette);
            }
            let top = if stays_at_the_top { column.high } else { random.log_uniform(column.low.max(1), column.high) };
            let number = i128::from(special(top.try_into().unwrap_or(u64::MAX), random));
            palette.push(if may_be_negative && random.one_in(2) { -number } else { number });
            palette[palette.len() - 1]
        };
        (column.kind == ColumnKind::Value && column.high > 1).then(|| (0..column.len()).map(value).collect())
    });
    Ok(editable)
}

/// Draws a number a little below the top, and now and then the top itself.
fn near(top: u64, random: &mut Random) -> u64 {
    top - random.log_uniform(0, (top / NEAR_ONE_IN).into()) as u64
}

fn with_neighbours(number: u64, top: u64, random: &mut Random) -> u64 {
    number.saturating_add_signed(random.pick(&[-1, 0, 1])).min(top)
}

pub fn big_prime(top: u64, random: &mut Random) -> u64 {
    prime_up_to(near(top, random))
}

/// Each of the forms first has a case to itself, since a brute may afford only a few such numbers.
pub fn semiprimes<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let Some(exponents) = single(recipe, &EXPONENTS) else { return with_special_values(recipe, semiprime) };
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    editable.set_columns(|column| {
        let top = u64::try_from(column.high).unwrap_or(u64::MAX);
        let larger = prime_up_to(root(top, exponents[0] + exponents[1]));
        let product = i128::from(larger).pow(exponents[0]) * i128::from(prime_up_to(larger - 1)).pow(exponents[1]);
        (column.kind == ColumnKind::Value && column.holds(product)).then(|| vec![product; column.len()])
    });
    Ok(editable)
}

/// Picks the one of these that a case with a single value stands for.
fn single<T: Copy>(recipe: &Recipe, all: &[T]) -> Option<T> {
    if recipe.case.cap == Some(1) { all.get(recipe.case.number as usize).copied() } else { None }
}

fn semiprime(top: u64, random: &mut Random) -> u64 {
    let degree = random.pick(&[2, 2, 3]);
    let prime = big_prime(root(top, degree), random);
    match random.random_range(0..5) {
        0 | 1 => prime.pow(degree),
        2 | 3 => prime.pow(degree - 1) * big_prime(top / prime.pow(degree - 1), random),
        _ => 2 * big_prime(top / 2, random),
    }
}

pub fn with_many_divisors(top: u64, random: &mut Random) -> u64 {
    let fitting = HIGHLY_COMPOSITE.partition_point(|&number| number <= top);
    let record = HIGHLY_COMPOSITE[fitting.saturating_sub(random.pick(&[1, 1, 1, 2, 3]))];
    let most_primes = (2..).filter(|&number| is_prime(number));
    if random.one_in(8) { product_up_to(top, most_primes) } else { record }
}

fn product_up_to(top: u64, factors: impl Iterator<Item = u64>) -> u64 {
    let within = |product: &mut u64, factor| {
        *product = product.checked_mul(factor).filter(|&next| next <= top)?;
        Some(*product)
    };
    factors.scan(1, within).last().unwrap_or(1)
}

pub fn near_exact_power(top: u64, random: &mut Random) -> u64 {
    let exact = match random.random_range(0..8) {
        0..=2 => near(root(top, 2), random).pow(2),
        3 => near(root(top, 3), random).pow(3),
        4 => {
            let degree = random.random_range(4..=9);
            near(root(top, degree), random).pow(degree)
        }
        5 => {
            let base: u64 = random.pick(&[2, 2, 3, 5, 6, 7, 10, 10]);
            base.pow(random.random_range(0..=top.max(1).ilog(base)))
        }
        6 => {
            let side = near(root(top / 2, 2) * 2, random).max(1);
            (u128::from(side) * u128::from(side - 1) / 2) as u64
        }
        _ => {
            let next = |&(a, b): &(u64, u64)| Some((b, a.checked_add(b).filter(|&sum| sum <= top)?));
            let (before, last) = std::iter::successors(Some((1, 1)), next).last().unwrap_or_default();
            return random.pick(&[before, last]);
        }
    };
    with_neighbours(exact, top, random)
}

/// Each of the known ones first has a case to itself, since a brute may afford only some.
pub fn pseudoprimes<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let Some(known) = single(recipe, &PSEUDOPRIMES) else {
        return with_special_values(recipe, pseudoprime);
    };
    let mut editable = recipe.editable(&SizeHints::one_test())?;
    editable.set_columns(|column| {
        (column.kind == ColumnKind::Value && column.holds(known.into())).then(|| vec![known.into(); column.len()])
    });
    Ok(editable)
}

fn pseudoprime(top: u64, random: &mut Random) -> u64 {
    let known = &PSEUDOPRIMES[..PSEUDOPRIMES.partition_point(|&number| number <= top).max(1)];
    // Chernick's form is a Carmichael number whose factors are all large, so that no base shares one.
    let factors = |k: u64| [6 * k + 1, 12 * k + 1, 18 * k + 1];
    let most = root(top / (6 * 12 * 18), 3).saturating_sub(1);
    let carmichael = |most| (1..=most).rev().map(factors).find(|three| three.iter().all(|&factor| is_prime(factor)));
    match random.one_in(3).then(|| carmichael(near(most, random))).flatten() {
        Some(three) => three.iter().product(),
        None => random.pick(known),
    }
}

pub fn round_number(top: u64, random: &mut Random) -> u64 {
    let powers = TYPE_BITS.iter().map(|bits| 1 << bits).chain((1..=18).map(|digits| 10_u64.pow(digits)));
    let fitting = |numbers: &mut dyn Iterator<Item = u64>| numbers.filter(|&number| number <= top).collect::<Vec<_>>();
    let powers = fitting(&mut { powers });
    let moduli = fitting(&mut MODULI_AND_SENTINELS.into_iter());
    let choices = if moduli.is_empty() || random.one_in(2) { powers } else { moduli };
    let round = if choices.is_empty() { top } else { random.pick(&choices) };
    match random.random_range(0..4) {
        0 => with_neighbours(round, top, random),
        1 => round * random.log_uniform(1, (top / round.max(1)).max(1).into()) as u64,
        _ => round,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number_theory::power;

    #[test]
    fn the_pseudoprimes_are_composite_and_fool_a_test() {
        for number in PSEUDOPRIMES {
            assert!(!is_prime(number) && [2, 31].iter().any(|&base| power(base, number - 1, number) == 1), "{number}");
        }
    }
}
