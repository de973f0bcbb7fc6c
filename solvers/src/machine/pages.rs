//! Advice that spares Linux most page faults on fresh memory. Other systems get none.

use std::ffi::c_int;

pub const HUGE_PAGE: usize = 2 << 20;
/// Every usual size of small page divides this.
const SMALL_PAGES: usize = 64 << 10;

const MADV_HUGEPAGE: c_int = 14;
const MADV_POPULATE_WRITE: c_int = 23;

/// Asks for as many huge pages as fit inside `items`.
pub fn prefer_huge<T>(items: &mut [T]) {
    advise(items, HUGE_PAGE, MADV_HUGEPAGE);
}

/// Maps the pages under `items` in one call, instead of one fault each.
pub fn map_now<T>(items: &mut [T]) {
    advise(items, SMALL_PAGES, MADV_POPULATE_WRITE);
}

/// Gives the advice for all the whole, aligned units of `unit` bytes inside `items`.
#[inline]
fn advise<T>(items: &mut [T], unit: usize, advice: c_int) {
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % unit;
    let length = size_of_val(items).saturating_sub(skipped) / unit * unit;
    #[cfg(all(target_os = "linux", not(miri)))]
    if length > 0 {
        unsafe extern "C" {
            fn madvise(address: *mut std::ffi::c_void, length: usize, advice: c_int) -> c_int;
        }
        // SAFETY: the range lies inside `items`, and neither advice changes its contents. A refusal only costs speed.
        unsafe { madvise(start.add(skipped).cast(), length, advice) };
    }
    let _ = (length, advice);
}
