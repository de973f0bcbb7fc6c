//! How much memory a program is charged for.
//!
//! That is its peak resident size, which includes its code and is never below its launcher's. Both take a few MiB, so a
//! small figure says little of the program. It is then charged at most a page for each of its page faults, which leaves
//! out nearly all code.

use crate::system::tree;
use crate::task::MIB;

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
            self.0 = tree::own_peak();
        }
        peak <= self.0 + LAG
    }
}

pub fn is_tight(limit: u64) -> bool {
    limit <= TIGHT_LIMIT
}

/// Some sandboxes count no faults.
pub fn touched(resident: u64, faults: u64) -> u64 {
    let are_counted = cfg!(target_os = "linux") && faults > 0;
    if are_counted { resident.min(faults * rustix::param::page_size() as u64) } else { resident }
}
