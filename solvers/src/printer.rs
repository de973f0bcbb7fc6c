//! Writes unsigned decimal numbers, eight digits at a time.

const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;
const EIGHT_DIGITS: u32 = 100_000_000;

/// The numbers, none above `largest`, with `separator` between them and a newline after the last.
pub fn join(numbers: impl ExactSizeIterator<Item = u32>, largest: u32, separator: u8) -> Vec<u8> {
    let widest = largest.max(1).ilog10() as usize + 1;
    // Eight spare bytes, since every write is a whole word.
    let mut text = vec![0; numbers.len() * (widest + 1) + 8];
    let mut end = 0;
    for number in numbers {
        if number < EIGHT_DIGITS {
            end += write_trimmed(&mut text[end..], digits(number));
        } else {
            let high = u64::from(number / EIGHT_DIGITS);
            end += write_trimmed(&mut text[end..], (high / 10) << 48 | (high % 10) << 56);
            text[end..end + 8].copy_from_slice(&(digits(number % EIGHT_DIGITS) | ASCII_ZEROS).to_le_bytes());
            end += 8;
        }
        text[end] = separator;
        end += 1;
    }
    text.truncate(end);
    if let Some(last) = text.last_mut() {
        *last = b'\n';
    }
    text
}

/// Writes the digits without their leading zeros, and returns how many that leaves.
#[inline(always)]
fn write_trimmed(text: &mut [u8], digits: u64) -> usize {
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    text[..8].copy_from_slice(&(digits >> (8 * zeros) | ASCII_ZEROS).to_le_bytes());
    8 - zeros
}

/// The eight digits of a number below 10^8, one a byte, the most significant in the lowest byte.
#[inline(always)]
fn digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8
}
