//! Writes unsigned decimal numbers, eight digits at a time.

use crate::machine::{self, pages};
use crate::threads::Threads;

const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;
const EIGHT_DIGITS: u32 = 100_000_000;
/// So many bytes hold any number and its separator, written in whole words.
const WINDOW: usize = 17;

/// Writes the numbers with `separator` between them and a newline after the last.
pub fn join(numbers: &[u32], separator: u8, threads: Threads) -> Vec<u8> {
    let mut text;
    if threads == Threads::One {
        text = vec![0; 11 * numbers.len() + WINDOW];
        let length = write_all(&mut text, numbers, separator);
        text.truncate(length);
    } else {
        let (front, back) = numbers.split_at(numbers.len() / 2);
        let front_length = printed_length(front);
        text = vec![0; front_length + printed_length(back)];
        pages::prefer_huge(&mut text);
        let (front_text, back_text) = text.split_at_mut(front_length);
        threads.join(|| write_all(front_text, front, separator), || write_all(back_text, back, separator));
    }
    if let Some(last) = text.last_mut() {
        *last = b'\n';
    }
    text
}

fn printed_length(numbers: &[u32]) -> usize {
    let with_separator = |&number: &u32| 2 + (1..10).map(|power| u32::from(number >= 10u32.pow(power))).sum::<u32>();
    machine::with_best_instructions(
        #[inline(always)]
        || numbers.iter().map(with_separator).sum::<u32>() as usize,
    )
}

/// Writes each number and a separator, and returns the length.
fn write_all(text: &mut [u8], numbers: &[u32], separator: u8) -> usize {
    pages::map_now(text);
    let mut end = 0;
    for &number in numbers {
        if let Some(window) = text[end..].first_chunk_mut() {
            end += write(window, number, separator);
        } else {
            let mut window = [0; WINDOW];
            let length = write(&mut window, number, separator);
            text[end..end + length].copy_from_slice(&window[..length]);
            end += length;
        }
    }
    end
}

#[inline(always)]
fn write(window: &mut [u8; WINDOW], number: u32, separator: u8) -> usize {
    let length = if number < EIGHT_DIGITS {
        write_trimmed(window, digits(number))
    } else {
        let high = u64::from(number / EIGHT_DIGITS);
        let start = write_trimmed(window, (high / 10) << 48 | (high % 10) << 56);
        window[start..start + 8].copy_from_slice(&(digits(number % EIGHT_DIGITS) | ASCII_ZEROS).to_le_bytes());
        start + 8
    };
    window[length] = separator;
    length + 1
}

/// Writes the digits without their leading zeros, and returns how many that leaves.
#[inline(always)]
fn write_trimmed(text: &mut [u8], digits: u64) -> usize {
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    text[..8].copy_from_slice(&(digits >> (8 * zeros) | ASCII_ZEROS).to_le_bytes());
    8 - zeros
}

/// Gives the eight digits of a number below 10^8, one a byte, the most significant in the lowest byte.
#[inline(always)]
fn digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8
}
