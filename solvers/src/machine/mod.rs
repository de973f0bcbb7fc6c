//! Speed-ups that depend on the processor or the kernel. None changes a result, and all of the crate's `unsafe` is here.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod compare;
pub mod pages;

/// Runs `job` with AVX2 and the newer bit instructions where the processor has them.
///
/// Only inlined code gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn with_best_instructions<R>(job: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        if has_avx2() {
            // SAFETY: every feature that the function enables has just been detected.
            return unsafe { with_avx2(job) };
        }
    }
    job()
}

/// Takes as many numbers from `text` as vector instructions can, which may be none, and returns how many.
pub fn read_plain_numbers(text: &mut &[u8], numbers: &mut [u64]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: every feature that the function enables has just been detected.
        return unsafe { avx2::read_plain(text, numbers) };
    }
    let _ = (text, numbers);
    0
}

/// Says whether the processor has AVX2 and the bit instructions of the same age.
#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// Starts loading `items[index]` into the cache. The index may be out of bounds.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
