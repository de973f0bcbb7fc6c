//! Whether a run's answers vary. If they hardly do, a program that prints the commonest would nearly pass.

use crate::system::files::hash_of;

/// Answers vary enough once this many, or one in so many, differ from the commonest.
const ENOUGH_OTHERS: u64 = 10;
const OTHERS_ONE_IN: u64 = 100;
/// So much of an answer is kept, to show it.
const KEPT_BYTES: usize = 64;

/// This counts each distinct answer, until there are too many for one to dominate.
#[derive(Default)]
pub struct Variety(Vec<Seen>);

struct Seen {
    hash: u64,
    start: Vec<u8>,
    times: u64,
}

impl Variety {
    pub fn note(&mut self, answer: &[u8]) {
        if self.is_wide() {
            return;
        }
        // With several tests in a file, NO three times is no other answer than NO twice.
        let mut lines: Vec<&[u8]> = answer.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
        lines.dedup();
        let text = lines.join(&b'\n');
        self.count(Seen { hash: hash_of(&text), start: text[..text.len().min(KEPT_BYTES)].into(), times: 1 });
    }

    pub fn add(&mut self, other: Variety) {
        other.0.into_iter().for_each(|seen| self.count(seen));
    }

    /// The start of the answer that nearly all of several cases had, and how many had another.
    pub fn dominant(&self) -> Option<(&[u8], u64)> {
        let commonest = self.0.iter().max_by_key(|seen| seen.times)?;
        let total: u64 = self.0.iter().map(|seen| seen.times).sum();
        let others = total - commonest.times;
        (total > 1 && others < ENOUGH_OTHERS && others * OTHERS_ONE_IN < total).then_some((&commonest.start, others))
    }

    fn is_wide(&self) -> bool {
        self.0.len() as u64 > ENOUGH_OTHERS
    }

    fn count(&mut self, seen: Seen) {
        let is_wide = self.is_wide();
        match self.0.iter_mut().find(|known| known.hash == seen.hash) {
            Some(known) => known.times += seen.times,
            None if is_wide => {}
            None => self.0.push(seen),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Variety;

    fn others(answers: &[(&str, usize)]) -> Option<u64> {
        let mut variety = Variety::default();
        for &(answer, times) in answers {
            let mut share = Variety::default();
            (0..times).for_each(|_| share.note(answer.as_bytes()));
            variety.add(share);
        }
        variety.dominant().map(|(_, others)| others)
    }

    #[test]
    fn an_answer_dominates_only_if_the_others_are_few_and_rare() {
        assert_eq!(others(&[("NO\n", 20), ("NO\nNO \nNO", 20)]), Some(0));
        assert_eq!(others(&[("NO", 5000), ("YES", 3)]), Some(3));
        assert_eq!(others(&[("NO", 5000), ("YES", 10)]), None);
        assert_eq!(others(&[("NO", 50), ("NO\nYES", 1)]), None);
        assert_eq!(others(&[("NO", 1)]), None);
    }
}
