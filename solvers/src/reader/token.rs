//! Reads one number on any processor, eight digits at a time where it can.

use crate::{Unusable, require};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// Takes the first number from `text`.
#[inline(always)]
pub fn take_number(text: &mut &[u8]) -> Result<u64, Unusable> {
    let (value, length) = match text.first_chunk().and_then(plain_number) {
        Some(found) => found,
        None => any_number(text)?,
    };
    *text = &text[length..];
    Ok(value)
}

/// Reads the usual token, 1 to 15 digits and a blank, and gives its value and its length with the blank.
#[inline(always)]
fn plain_number(window: &[u8; 16]) -> Option<(u64, usize)> {
    let both = u128::from_le_bytes(*window);
    let (first, second) = (both as u64 ^ (0x30 * EACH_BYTE), (both >> 64) as u64 ^ (0x30 * EACH_BYTE));
    let (value, length) = match leading_digits(first) {
        0 => return None,
        length @ 1..8 => (eight_digits(first << (64 - 8 * length)), length),
        _ => match leading_digits(second) {
            more @ 0..8 => {
                let tail = eight_digits(second << 8 << (56 - 8 * more));
                (eight_digits(first) * POWERS_OF_TEN[more] + tail, 8 + more)
            }
            _ => return None,
        },
    };
    window[length].is_ascii_whitespace().then_some((value, length + 1))
}

/// Counts how many bytes, from the lowest up, are below 10.
#[inline(always)]
fn leading_digits(bytes: u64) -> usize {
    let too_large = (bytes.wrapping_add(0x76 * EACH_BYTE) | bytes) & (0x80 * EACH_BYTE);
    too_large.trailing_zeros() as usize / 8
}

/// Gives the number whose digits are these bytes, the lowest byte first.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Reads the first token in any spelling, and gives its value and how many bytes to pass.
fn any_number(text: &[u8]) -> Result<(u64, usize), Unusable> {
    let token = text.trim_ascii_start();
    let digits = token.strip_prefix(b"+").unwrap_or(token);
    let (mut value, mut length) = (0u64, 0);
    for byte in digits.iter().take_while(|byte| !byte.is_ascii_whitespace()) {
        require(byte.is_ascii_digit() && value < u64::MAX / 10)?;
        value = value * 10 + u64::from(byte - b'0');
        length += 1;
    }
    require(length > 0)?;
    Ok((value, text.len() - digits.len() + length))
}
