//! The same slip in several places, as copying makes it.

use super::proposals::{Proposal, Proposals, RARE, Splice};
use std::collections::BTreeMap;

/// An edit in all places is so much less likely than in one.
const OF_A_SINGLE: f32 = 0.5;
/// A repair of more lines is no small one.
const MOST_PLACES: usize = 6;

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax();
    let mut groups: BTreeMap<(Option<usize>, &str, &str), Vec<&Proposal>> = BTreeMap::new();
    let is_plain = |it: &&Proposal| !it.span.is_empty() && !it.is_a_statement_of_its_own && !it.is_fixed_at_build;
    for proposal in proposals.all().iter().filter(|it| it.odds >= RARE).filter(is_plain) {
        let was = &syntax.text[proposal.span.clone()];
        // They are those on one line, and those in the whole source.
        for line in [Some(syntax.place_of(proposal.span.start).0), None] {
            groups.entry((line, was, &proposal.replacement)).or_default().push(proposal);
        }
    }
    let mut together = Vec::new();
    for mut group in groups.into_values() {
        group.dedup_by_key(|it| it.span.clone());
        if (2..=MOST_PLACES).contains(&group.len()) {
            let splices: Vec<Splice> = group.iter().map(|it| (it.span.clone(), it.replacement.clone())).collect();
            let odds = group.iter().map(|it| it.odds).fold(f32::MAX, f32::min);
            together.push((splices, OF_A_SINGLE * odds, group[0].aim));
        }
    }
    for (splices, odds, aim) in together {
        proposals.several(splices, odds, aim);
    }
}
