//! Turns plain text into numbers with vector instructions: find the tokens in 64 bytes, then convert each in one go.

use std::arch::x86_64::*;

const BLOCK: usize = 64;
const MAX_DIGITS: usize = 16;

/// The sixteen bytes from index n are a shuffle that moves n bytes to the end of a vector, with zeros before them.
static RIGHT_ALIGN: [u8; 2 * MAX_DIGITS] = {
    let mut table = [0x80; 2 * MAX_DIGITS];
    let mut at = 0;
    while at < MAX_DIGITS {
        table[MAX_DIGITS + at] = at as u8;
        at += 1;
    }
    table
};

/// Reads numbers from the start of `text`, and returns how many. Stops near the end of either slice, and before a
/// block that holds anything but blanks and tokens of at most 16 digits.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn read_plain(text: &mut &[u8], numbers: &mut [u64]) -> usize {
    let (mut rest, mut count) = (*text, 0);
    while let (Some(window), Some(slots)) =
        (rest.first_chunk::<{ BLOCK + MAX_DIGITS }>(), numbers[count..].first_chunk_mut::<{ BLOCK / 2 }>())
    {
        let (low, high) = (classify(&window[..32]), classify(&window[32..]));
        let (digits, blanks) = (low.0 | high.0 << 32, low.1 | high.1 << 32);
        if digits | blanks != u64::MAX || has_long_token(digits) {
            break;
        }
        let (mut starts, mut ends) = (digits & !(digits << 1), blanks & digits << 1);
        let whole_tokens = ends.count_ones() as usize;
        for slot in &mut slots[..whole_tokens] {
            let (start, end) = (starts.trailing_zeros() as usize % BLOCK, ends.trailing_zeros() as usize);
            *slot = convert(&window[start..], end - start);
            (starts, ends) = (_blsr_u64(starts), _blsr_u64(ends));
        }
        count += whole_tokens;
        rest = &rest[BLOCK - digits.leading_ones() as usize..];
    }
    *text = rest;
    count
}

fn has_long_token(digits: u64) -> bool {
    [1, 2, 4, 8, 1].iter().fold(digits, |runs, shift| runs & runs >> shift) != 0
}

/// Gives a bit for each digit and a bit for each blank, among the first 32 bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn classify(bytes: &[u8]) -> (u64, u64) {
    let bytes = _mm256_set_m128i(load(&bytes[16..]), load(bytes));
    let values = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
    let digits = _mm256_cmpeq_epi8(values, _mm256_min_epu8(values, _mm256_set1_epi8(9)));
    // Each blank sits at the index of its low four bits, so only a blank looks up itself.
    let blank_table = _mm256_broadcastsi128_si256(load(b" \0\0\0\0\0\0\0\0\t\n\0\x0C\r\0\0"));
    let blanks = _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(blank_table, bytes));
    (u64::from(_mm256_movemask_epi8(digits) as u32), u64::from(_mm256_movemask_epi8(blanks) as u32))
}

/// Gives the value of the first `length` bytes, which are digits.
#[inline]
#[target_feature(enable = "avx2")]
fn convert(bytes: &[u8], length: usize) -> u64 {
    let digits = _mm_shuffle_epi8(_mm_and_si128(load(bytes), _mm_set1_epi8(0x0F)), load(&RIGHT_ALIGN[length..]));
    let pairs = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
    let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    let eights = _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
    let halves = _mm_cvtsi128_si64(eights) as u64;
    (halves & 0xFFFF_FFFF) * 100_000_000 + (halves >> 32)
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m128i {
    let bits = u128::from_le_bytes(*bytes.first_chunk().expect("every caller leaves sixteen bytes"));
    _mm_set_epi64x((bits >> 64) as i64, bits as i64)
}
