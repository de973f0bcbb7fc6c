//! Barking Dogs!: play out every second, and in it every pair of dogs.

/// Counts how often each dog barks in seconds 0 to T.
///
/// Affords every valid input: T (D + F) is at most 11 million.
pub fn solve(input: &str) -> Option<String> {
    let mut next = crate::reader(input);
    let waits: Vec<u64> = (0..next()).map(|_| next()).collect();
    let pairs: Vec<(usize, usize)> = (0..next()).map(|_| (next() as usize - 1, next() as usize - 1)).collect();
    let last_second = next();

    let mut barks = vec![0; waits.len()];
    // The second in which each dog will bark, or `None` while it sleeps.
    let mut barks_at = vec![None; waits.len()];
    barks_at[0] = Some(0);

    // Nothing happens in a second without a bark, so go from one bark to the next.
    while let Some(now) = barks_at.iter().flatten().copied().min().filter(|&now| now <= last_second) {
        for &(barker, listener) in &pairs {
            if barks_at[barker] == Some(now) && barks_at[listener].is_none() {
                barks_at[listener] = Some(now + waits[listener]);
            }
        }
        for dog in 0..waits.len() {
            if barks_at[dog] == Some(now) {
                barks[dog] += 1;
                barks_at[dog] = None;
            }
        }
    }
    Some(crate::join(barks.into_iter(), '\n'))
}
