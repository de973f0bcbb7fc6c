//! How much memory a program is charged for.
//!
//! That is its peak resident size, which includes its code and is never below its launcher's. Both take a few MiB, so a
//! small figure says little of the program. It is then charged at most a page for each of its page faults, which leaves
//! out nearly all code.

use crate::system::platform::{ResourceUsage, platform};
use crate::system::sys;
use crate::task::MIB;
use std::sync::LazyLock;

/// Up to this limit, code and the launcher would decide verdicts.
const TIGHT_LIMIT: u64 = 8 * MIB;
/// The kernel's counts of resident pages lag by up to about this much.
const LAG: u64 = MIB / 2;

/// A launcher's children start from this figure.
#[derive(Default)]
pub struct Floor(u64);

impl Floor {
    pub fn may_be(&mut self, peak: u64) -> bool {
        if peak > self.0 + LAG {
            self.0 = platform().own_peak();
        }
        peak <= self.0 + LAG
    }
}

pub fn is_tight(limit: u64) -> bool {
    limit <= TIGHT_LIMIT
}

/// Gives the charge of a program that is still running.
pub fn so_far(seen: ResourceUsage, limit: u64) -> u64 {
    match seen.page_faults {
        _ if !is_tight(limit) => seen.memory,
        Some(faults) => touched(seen.memory, faults),
        // This much may be code. The figures at the run's end will tell.
        None => seen.memory.saturating_sub(TIGHT_LIMIT),
    }
}

/// A process with no fault yet is a fork that waits for its first turn, and all that it holds is its launcher's.
pub fn touched(resident: u64, faults: u64) -> u64 {
    static ARE_COUNTED: LazyLock<bool> = LazyLock::new(sys::are_page_faults_counted);
    if *ARE_COUNTED { resident.min(faults * rustix::param::page_size() as u64) } else { resident }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_that_has_not_run_yet_is_charged_nothing() {
        assert_eq!(touched(2 * MIB, 0), if sys::are_page_faults_counted() { 0 } else { 2 * MIB });
    }
}
