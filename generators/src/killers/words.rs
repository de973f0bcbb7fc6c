//! Words that hurt matching and hashing.

use super::collisions::{Pair, Polynomial, colliding};
use super::recipe::Recipe;
use crate::editable::{ColumnKind, EditableInput};
use crate::model::DrawError;
use crate::random::Draws;
use crate::size_hints::Length;
use crate::{Case, Size, SizeHints};
use rand::Rng;

pub const NEAR_MATCHES: u64 = 7;
/// A Thue-Morse word of this length and its complement collide modulo 2^32 for any odd base, and of the next modulo 2^64.
pub const SHORT_THUE_MORSE: usize = 128;
const LONG_THUE_MORSE: usize = 1024;
/// Multiplying by an even base so often leaves nothing of a letter in 64 bits.
const FORGOTTEN_AFTER: usize = 64;
/// A row of indexes may name two parts of a word in so many ways.
const TEMPLATES: usize = 6;
const USUAL_BASES: [u64; 10] = [31, 131, 13331, 233, 257, 37, 29, 53, 137, 911_382_323];
const USUAL_MODULI: [u64; 4] = [1_000_000_007, 998_244_353, 1_000_000_009, 1 << 32];

/// Draws two words that nearly match. The variant says where the odd letter is in the shorter or the only one.
pub fn near_match<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let variant = recipe.variant(NEAR_MATCHES);
    let is_the_second_shorter = variant != 1 && (recipe.is_textbook(NEAR_MATCHES) || recipe.random.one_in(2));
    let percents = if is_the_second_shorter { [100, 50] } else { [50, 100] };
    let mut editable =
        recipe.editable(&SizeHints { lengths: percents.map(Length::Percent).into(), ..SizeHints::one_test() })?;
    let lengths = || editable.columns.iter().filter(|column| column.kind == ColumnKind::Letters).map(|word| word.len());
    let shortest = lengths().min();
    editable.set_columns(|word| {
        let length = word.len();
        let is_pattern = Some(word.len()) == shortest;
        let letter = |at: usize| match variant {
            0 | 1 => i128::from(is_pattern && at == length - 1),
            2 => i128::from(is_pattern && at == length / 2),
            3 => 0,
            4 => i128::from(is_pattern && at == 0),
            5 => fibonacci_letter(at),
            _ => (at + 1).trailing_zeros().into(),
        };
        (word.kind == ColumnKind::Letters).then(|| (0..length).map(letter).collect())
    });
    Ok(editable)
}

/// Spells the word with the most nested borders: a letter is the last digit of its place in Zeckendorf's notation.
fn fibonacci_letter(mut at: usize) -> i128 {
    let (mut small, mut large) = (1, 2);
    while large <= at {
        (small, large) = (large, small + large);
    }
    while small > 1 {
        at -= if small <= at { small } else { 0 };
        (small, large) = (large - small, small);
    }
    at as i128
}

pub fn thue_morse<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let parity =
        |length: usize| [0, 1].map(|flip| (0..length).map(|at| ((at.count_ones() + flip) % 2) as u8).collect());
    let pair: Pair = match recipe.variant(4) {
        0 | 1 => parity(LONG_THUE_MORSE),
        2 => parity(SHORT_THUE_MORSE),
        _ => {
            [0, 1].map(|odd| (0..=2 * FORGOTTEN_AFTER).map(|at| if at == FORGOTTEN_AFTER { odd } else { 0 }).collect())
        }
    };
    side_by_side(recipe, &pair)
}

pub fn anti_hash<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let is_textbook = recipe.is_textbook(1);
    let random = &mut recipe.random;
    let mut usual = |choices: &[u64]| {
        let likeliest = random.random_range(0..choices.len()).min(random.random_range(0..choices.len()));
        choices[if is_textbook { 0 } else { likeliest }]
    };
    let hash = Polynomial { base: usual(&USUAL_BASES), modulus: usual(&USUAL_MODULI), is_rising: false };
    let rising = Polynomial { is_rising: true, ..hash };
    let hashes = [vec![hash], vec![rising], vec![hash, rising]];
    match colliding(&hashes[recipe.variant(3) as usize], &alphabet(recipe)?, &mut recipe.random) {
        Some(pair) => side_by_side(recipe, &pair),
        None => recipe.editable(&SizeHints::default()),
    }
}

/// Gives the alphabet of the first word, or an empty one if there is no word.
pub fn alphabet(recipe: &Recipe) -> Result<Vec<u8>, DrawError> {
    let small = Case { size: Size::Max, cap: Some(2), ..*recipe.case };
    Ok((recipe.blank)(&small, &SizeHints::default())?.alphabets.into_values().next().unwrap_or_default())
}

/// Draws words that are made of a pair, and indexes that point at its halves, so that a program compares the two.
pub fn side_by_side<'m>(recipe: &mut Recipe<'m, '_>, pair: &Pair) -> Result<EditableInput<'m>, DrawError> {
    let length = pair[0].len() as i128;
    let random = &mut recipe.random;
    let blocks = random.pick(&[[1, 1], [2, 1], [2, 1], [1, 2], [2, 2]]);
    let lengths = blocks.map(|blocks| Length::Exactly(blocks * length)).into();
    let exact = SizeHints { lengths, rows: Some(random.pick(&[2, 4, 12])), ..SizeHints::one_test() };
    // The second half turned round makes a word that collides with its own reverse.
    let is_mirrored = random.one_in(4);
    let first_template = random.random_range(0..TEMPLATES);
    let mut editable = recipe.editable(&if recipe.is_large() { SizeHints::one_test() } else { exact })?;
    // Two ranges, two starts and a length in any place, one range, and one position.
    let templates: [&[i128]; TEMPLATES] = [
        &[1, length, length + 1, 2 * length],
        &[1, length + 1, length],
        &[length, 1, length + 1],
        &[1, length, length + 1],
        &[1, 2 * length],
        &[length],
    ];
    let mut words = 0;
    let mut indexes = Vec::new();
    editable.set_columns(|column| match column.kind {
        ColumnKind::Letters => {
            words += 1;
            let letter = |at: usize| {
                let block = at / pair[0].len();
                let at = at % pair[0].len();
                let at = if is_mirrored && block % 2 == 1 { pair[0].len() - 1 - at } else { at };
                i128::from(pair[(words + block) % 2][at])
            };
            Some((0..column.len()).map(letter).collect())
        }
        ColumnKind::Index => {
            indexes.extend((!indexes.contains(&column.variable)).then_some(column.variable));
            let nth = indexes.iter().position(|&known| known == column.variable)?;
            let first = column.low.min(1);
            let template = |row: usize| templates[(first_template + row) % templates.len()];
            Some((0..column.len()).map(|row| template(row)[nth % template(row).len()] - 1 + first).collect())
        }
        ColumnKind::Value | ColumnKind::Vertex => None,
    });
    Ok(editable)
}
