//! Whether a failure on a known killer is the killer's doing. Its input is also large, so it trips plain bugs too.

use crate::assess::is_tiny;
use crate::task::{Failure, Origin, Verdict};
use generators::{Family, Harm, count_tokens, tokens};
use std::collections::HashSet;

/// Numbers up to this are all over any input.
const COMMON_NUMBER: u128 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attribution {
    Killer,
    /// The failure is of the kind that the killer aims at, but only minimizing would tell.
    Unknown,
    Other,
}

/// `minimized` is what minimizing made of the failure's input, if it ran to its end.
pub fn attribution(origin: &Origin, found: &Failure, minimized: Option<&[u8]>) -> Attribution {
    let Origin::Drawn { family: Family { killer: Some(threat), .. }, .. } = origin else { return Attribution::Other };
    let aims_at_time = threat.harm == Harm::Slowness;
    let is_an_overrun = matches!(found.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
    let needs_it = match minimized.map(|input| kept_and_changed(&found.input, input)) {
        Some((kept, changed)) if aims_at_time && is_an_overrun => kept >= changed && !minimized.is_some_and(is_tiny),
        Some((kept, changed)) => kept > changed,
        None if aims_at_time => is_an_overrun,
        None => return Attribution::Unknown,
    };
    if needs_it { Attribution::Killer } else { Attribution::Other }
}

/// Minimizing lowers every value that the failure can do without. So one that it has left alone matters as it is.
fn kept_and_changed(found: &[u8], minimized: &[u8]) -> (usize, usize) {
    // Counts and indexes change whenever something is deleted.
    let most_common = COMMON_NUMBER.max(count_tokens(found) as u128);
    let number = |token: &[u8]| std::str::from_utf8(token).ok()?.parse().map(i128::unsigned_abs).ok();
    let telling =
        tokens(minimized).filter(|token| number(token).map_or(token.len() > 1, |number| number > most_common));
    let known: HashSet<&[u8]> = tokens(found).collect();
    let (kept, changed): (Vec<_>, Vec<_>) = telling.partition(|token| known.contains(token));
    (kept.len(), changed.len())
}

#[cfg(test)]
mod tests {
    use super::kept_and_changed;

    #[test]
    fn only_values_that_minimizing_left_alone_speak_for_a_killer() {
        assert_eq!(kept_and_changed(b"2\n561\n3215031751\n", b"1\n3215031751\n"), (1, 0));
        assert_eq!(kept_and_changed(b"1\n999999866000004473\n", b"1\n3037000500\n"), (0, 1));
        assert_eq!(kept_and_changed(b"3\n561 7 1105\n", b"2\n1 1\n"), (0, 0));
    }
}
