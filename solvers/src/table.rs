//! Zeroed arrays that sit on huge pages when they are large, which saves most page faults and TLB misses.

use std::ops::{Deref, DerefMut};

use crate::machine::pages::{self, HUGE_PAGE};

pub struct Table<T> {
    storage: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Table<T> {
    /// `T` should be an integer or an array of integers, whose zeros come from the kernel untouched.
    #[inline]
    pub fn zeroed(length: usize) -> Table<T> {
        if length * size_of::<T>() < HUGE_PAGE {
            return Table { storage: vec![T::default(); length], start: 0 };
        }
        let per_page = HUGE_PAGE / size_of::<T>();
        let padded = length.next_multiple_of(per_page);
        let mut storage = vec![T::default(); padded + per_page];
        let start = storage.as_ptr().align_offset(HUGE_PAGE).min(per_page);
        pages::prefer_huge(&mut storage[start..start + padded]);
        storage.truncate(start + length);
        Table { storage, start }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..]
    }
}

impl<T> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..]
    }
}
