//! Few sets that hold all that any holds: the greediest first, and then without those that the later ones made needless.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Gives the places of the chosen ones. Of two that are as good, the earlier is taken.
pub fn cover<T: Ord>(offers: &[BTreeSet<T>]) -> Vec<usize> {
    let (mut open, mut chosen): (BTreeSet<&T>, Vec<usize>) = (offers.iter().flatten().collect(), Vec::new());
    while !open.is_empty() {
        let gain = |&place: &usize| Reverse(offers[place].iter().filter(|item| open.contains(item)).count());
        let Some(best) = (0..offers.len()).min_by_key(gain) else { break };
        open.retain(|item| !offers[best].contains(item));
        chosen.push(best);
    }
    for place in chosen.clone() {
        let is_held_elsewhere = |item| chosen.iter().any(|&other| other != place && offers[other].contains(item));
        if offers[place].iter().all(is_held_elsewhere) {
            chosen.retain(|&other| other != place);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn the_greediest_goes_again_if_the_others_hold_all_of_it() {
        let offers = [vec![1, 2, 3, 4], vec![1, 2, 5], vec![3, 4, 6], vec![], vec![6]].map(BTreeSet::from_iter);
        assert_eq!(super::cover(&offers), [1, 2]);
    }
}
