//! Compares a short array with one value. The compiler's own vector code for these loops is several times slower.

#[cfg(not(target_arch = "x86_64"))]
pub use plain::*;
#[cfg(target_arch = "x86_64")]
pub use sse2::*;

#[cfg(any(test, not(target_arch = "x86_64")))]
mod plain {
    /// Says how many of the sorted counts are at most `limit`.
    #[inline(always)]
    pub fn count_at_most_u16(counts: &[u16; 32], limit: u16) -> usize {
        counts.iter().map(|&count| u16::from(count <= limit)).sum::<u16>().into()
    }

    /// Says how many of the sorted counts are at most `limit`.
    #[inline(always)]
    pub fn count_at_most_i32(counts: &[i32; 32], limit: i32) -> usize {
        counts.iter().map(|&count| u32::from(count <= limit)).sum::<u32>() as usize
    }

    /// Sets a bit for each item that equals `wanted`.
    #[inline(always)]
    pub fn places_of(items: &[i16; 16], wanted: i16) -> u64 {
        items.iter().rfold(0, |places, &item| places << 1 | u64::from(item == wanted))
    }

    /// Gives the place of the first item whose half is `half`, or 8.
    #[inline(always)]
    pub fn find_half(items: &[u32; 8], half: u32) -> usize {
        (0..8).zip(items).fold(8, |first: u32, (at, item)| first.min(if item / 2 == half { at } else { 8 })) as usize
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[inline(always)]
    pub fn count_at_most_u16(counts: &[u16; 32], limit: u16) -> usize {
        // SAFETY: every x86-64 has SSE2, and any bytes are a valid vector.
        unsafe {
            let parts = transmute::<[u16; 32], [__m128i; 4]>(*counts);
            let limit = _mm_set1_epi16(limit as i16);
            let within = |at: usize| _mm_cmpeq_epi16(_mm_subs_epu16(parts[at], limit), _mm_setzero_si128());
            let sixteen = |at| _mm_movemask_epi8(_mm_packs_epi16(within(at), within(at + 1))) as u32;
            (sixteen(0) | sixteen(2) << 16).trailing_ones() as usize
        }
    }

    #[inline(always)]
    pub fn count_at_most_i32(counts: &[i32; 32], limit: i32) -> usize {
        // SAFETY: every x86-64 has SSE2, and any bytes are a valid vector.
        unsafe {
            let parts = transmute::<[i32; 32], [__m128i; 8]>(*counts);
            let above = |at: usize| _mm_cmpgt_epi32(parts[at], _mm_set1_epi32(limit));
            let eight = |at| _mm_packs_epi32(above(at), above(at + 1));
            let sixteen = |at| _mm_movemask_epi8(_mm_packs_epi16(eight(at), eight(at + 2))) as u32;
            (sixteen(0) | sixteen(4) << 16).trailing_zeros() as usize
        }
    }

    #[inline(always)]
    pub fn places_of(items: &[i16; 16], wanted: i16) -> u64 {
        // SAFETY: every x86-64 has SSE2, and any bytes are a valid vector.
        unsafe {
            let parts = transmute::<[i16; 16], [__m128i; 2]>(*items);
            let equal = |at: usize| _mm_cmpeq_epi16(parts[at], _mm_set1_epi16(wanted));
            _mm_movemask_epi8(_mm_packs_epi16(equal(0), equal(1))) as u64
        }
    }

    #[inline(always)]
    pub fn find_half(items: &[u32; 8], half: u32) -> usize {
        // SAFETY: every x86-64 has SSE2, and any bytes are a valid vector.
        unsafe {
            let parts = transmute::<[u32; 8], [__m128i; 2]>(*items);
            let equal = |at: usize| _mm_cmpeq_epi32(_mm_srli_epi32::<1>(parts[at]), _mm_set1_epi32(half as i32));
            (_mm_movemask_epi8(_mm_packs_epi32(equal(0), equal(1))) | 1 << 16).trailing_zeros() as usize / 2
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn vector_and_plain_code_agree() {
        let counts: [u16; 32] = from_fn(|at| at as u16 / 2 * 4_000);
        let wide_counts = counts.map(i32::from);
        for limit in 0..=u16::MAX {
            assert_eq!(count_at_most_u16(&counts, limit), plain::count_at_most_u16(&counts, limit));
            let limit = i32::from(limit) - 1;
            assert_eq!(count_at_most_i32(&wide_counts, limit), plain::count_at_most_i32(&wide_counts, limit));
        }
        let repeating = from_fn(|at| at as i16 % 5 - 1);
        for wanted in -2..5 {
            assert_eq!(places_of(&repeating, wanted), plain::places_of(&repeating, wanted));
        }
        let items = [9, 2, 3, 0, 14, 8, 21, 7];
        for half in 0..12 {
            assert_eq!(find_half(&items, half), plain::find_half(&items, half));
        }
    }
}
