//! The values that may count something, and the counts that they can make.

use super::{Field, ListLength, Node};
use crate::infer::table::cost;

/// A constant up to this is as likely a flag or a kind as a count.
const LARGEST_FLAG: i128 = 2;

#[derive(Clone, Copy)]
pub struct CountCandidate {
    pub field: Field,
    /// The field has this value in every sample, if it never varies. Such a field can fit by coincidence.
    pub constant: Option<i128>,
    pub is_used: bool,
    /// This is set if it is the largest label in some rows, as the number of vertices is.
    pub bounds_labels: bool,
    pub is_alone_on_its_line: bool,
}

impl CountCandidate {
    pub fn idle_cost(&self) -> u32 {
        let has_purpose = self.is_used || self.bounds_labels;
        if has_purpose || self.constant <= Some(LARGEST_FLAG) { 0 } else { cost::IDLE_CONSTANT }
    }

    /// Says whether it makes this count, and may do so by chance.
    pub fn is_doubtful_as(&self, count: ListLength) -> bool {
        count.follows(self.field) && self.constant.is_some() && !self.is_alone_on_its_line
    }
}

/// Lists every count that the counters can make, with its cost.
pub fn counts(counters: &[CountCandidate]) -> Vec<(ListLength, u32)> {
    let mut counts = Vec::new();
    for (rank, counter) in counters.iter().enumerate() {
        if counter.constant.is_some_and(|value| value <= 1) {
            continue;
        }
        let has_idle_twin = counters[..rank].iter().any(|other| !other.is_used && other.constant == counter.constant);
        let (odd, turn) = match counter.constant {
            None => (cost::ODD_COUNT, 0),
            Some(_) if counter.is_used => (cost::ODD_COUNT_OF_CONSTANT, cost::CONSTANT_USED_AGAIN),
            Some(_) if has_idle_twin => (cost::ODD_COUNT_OF_CONSTANT, cost::CONSTANT_OUT_OF_TURN),
            Some(_) => (cost::ODD_COUNT_OF_CONSTANT, 0),
        };
        let base = rank as u32 * cost::LATER_COUNTER + turn;
        let linear = |times, plus| ListLength::Linear { field: counter.field, times, plus };
        counts.extend([
            (linear(1, 0), base),
            (linear(1, -1), base + cost::ONE_FEWER),
            (linear(1, 1), base + odd / 2),
            (linear(2, 0), base + odd),
            (linear(1, -2), base + odd),
            (linear(3, 0), base + odd + cost::TRIPLE_COUNT),
        ]);
        counts.extend(
            counters[..=rank].iter().map(|other| (ListLength::Product(other.field, counter.field), base + odd)),
        );
    }
    counts
}

pub fn mark_used(node: &Node, counters: &mut [CountCandidate]) {
    let count = match node {
        Node::Line(line) => line.array,
        Node::Either(_) => None,
        Node::Repeat(count, body) => {
            body.iter().for_each(|inner| mark_used(inner, counters));
            Some(*count)
        }
    };
    for counter in counters {
        counter.is_used |= count.is_some_and(|count| count.uses(counter.field));
    }
}
