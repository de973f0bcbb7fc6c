//! Learns a description from sample inputs: first the layout, then the rules that every sample obeyed.
//! A rule is kept when in doubt, since a larger valid counterexample is useful and an invalid one is not.
//! The result depends on the samples alone, and time and memory grow in step with them.

mod column;
mod describe;
mod layout;
mod ranges;
mod rules;
mod table;
mod weaken;

use crate::{Described, Model, Rules, count_tokens};
use describe::{Learnt, SeenSize};
use layout::{Node, Samples};
use weaken::UNBOUNDED;

/// Samples that have more between them are refused.
pub const MOST_SAMPLED_TOKENS: usize = 8_000_000;
const MOST_SAMPLED_BYTES: usize = 1 << 27;

pub struct Inferred {
    /// Counts may fall to 1 here.
    pub model: Described,
    /// This model is for use where a validator knows the rules. It is `None` if it would be the same.
    pub loose: Option<Described>,
    /// This model only ties values to each other, whatever their ranges.
    relations: Option<Described>,
    layout: Vec<Node>,
    sizes: Vec<SeenSize>,
}

/// Gives `None` when no description fits every sample, or the one that does is past what the language can state, as
/// with more than 500 names. One sample is enough.
pub fn infer(texts: &[&[u8]]) -> Option<Inferred> {
    let total = |measure: fn(&[u8]) -> usize| texts.iter().map(|text| measure(text)).sum::<usize>();
    if total(<[u8]>::len) > MOST_SAMPLED_BYTES || total(count_tokens) > MOST_SAMPLED_TOKENS {
        return None;
    }
    let (layout, Learnt { description, sizes }) = best_reading(texts)?;
    let model = Described::built(description.clone()).ok()?;
    let fits = texts.iter().all(|text| model.validate(text, Rules::default()).is_ok());
    let relations = Described::built(weaken::only_relations(description.clone())).ok();
    let loose = Described::built(weaken::loosened(description)).ok().filter(|loose| loose.summary() != model.summary());
    fits.then_some(Inferred { model, loose, relations, layout, sizes })
}

/// Picks the layout with the most rules, since a wrong one mixes unlike lines and so finds fewer.
fn best_reading(texts: &[&[u8]]) -> Option<(Vec<Node>, Learnt)> {
    let joined = texts.join(&b'\n');
    let samples = Samples::new(&joined, texts.iter().map(|text| text.len()));
    let read = |layout: Vec<Node>| {
        let learnt = describe::describe(&layout, &samples.columns(&layout)?)?;
        Some((layout, learnt))
    };
    // If any likely layout shows a rule that cannot be stated, another would only hide that rule.
    let readings: Vec<_> = layout::likeliest(&samples).into_iter().map(read).collect::<Option<_>>()?;
    readings.into_iter().min_by_key(|(_, learnt)| {
        std::cmp::Reverse(learnt.description.0.iter().flatten().map(table::worth).sum::<u32>())
    })
}

impl Inferred {
    /// Says whether the lines and counts of an input are as in the samples, whatever its values.
    pub fn is_layout_of(&self, text: &[u8]) -> bool {
        Samples::new(text, [text.len()]).have(&self.layout)
    }

    /// Says how an input of this layout breaks a relation that held between the values of every sample.
    pub fn broken_relation(&self, text: &[u8]) -> Option<String> {
        let error = self.relations.as_ref()?.validate(text, Rules::default()).err()?.to_string();
        let error = error.replace(&format!("from -{UNBOUNDED} to"), "up to").replace(&format!("to {UNBOUNDED}"), "up");
        self.is_layout_of(text).then_some(error)
    }

    /// Lists the counts of an input that are below all those of the samples: name, value, and least seen.
    pub fn counts_below_seen(&self, text: &[u8]) -> Vec<(String, i128, i128)> {
        let Some(columns) = Samples::new(text, [text.len()]).columns(&self.layout) else { return Vec::new() };
        let below = |size: &SeenSize| {
            let least = size.least_in(&columns).filter(|&least| least < size.least_seen)?;
            Some((size.name.clone(), least, size.least_seen))
        };
        self.sizes.iter().filter_map(below).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::infer;

    #[test]
    fn a_relation_that_every_sample_kept_is_named_and_a_new_value_is_none() {
        let rows: [(&[&str], &str, &str, &str); 5] = [
            (&["3\n90 17 55\n", "2\n71 80\n", "4\n33 99 12 64\n"], "2\n0 5000\n", "2\n1 1\n", "line 2"),
            (&["40 71\n", "60 62\n", "13 20\n", "80 99\n"], "0 7000\n", "5 4\n", "from 6 up"),
            (&["2\nab\nbca\n", "3\ncc\nab\nbbb\n", "2\nca\nacb\n"], "2\nz\nzyx\n", "2\na\na\n", "line 3"),
            (&["2\n1.5 -2.25\n", "3\n7.5 0.25 3.75\n", "2\n-4.5 8.0\n"], "2\n-99.0 99.0\n", "2\n1.0 1.0\n", "line 2"),
            (&["4 2\n1 2\n4 3\n", "5 3\n5 1\n2 3\n4 2\n", "3 1\n3 1\n"], "90 1\n7 90\n", "2 1\n1 1\n", "line 2"),
        ];
        for (samples, keeps, breaks, words) in rows {
            let inferred = infer(&samples.iter().map(|text| text.as_bytes()).collect::<Vec<_>>()).unwrap();
            assert_eq!(inferred.broken_relation(keeps.as_bytes()), None, "{keeps}");
            let broken = inferred.broken_relation(breaks.as_bytes());
            assert!(broken.as_ref().is_some_and(|broken| broken.contains(words)), "{breaks}: {broken:?}");
        }
    }
}
